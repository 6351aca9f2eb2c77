#include "engines/sprites/bitmap/rehearsal.h"

#include <string.h>

#include "art/planes.h"
#include "engines/bitmap/screen.h"

static Z80Arguments call(Rehearsal *rehearsal, int address, Z80Arguments arguments)
{
    if (!rehearsal->error)
        z80_rig_call(rehearsal->rig, address, &arguments, &rehearsal->cycles, &rehearsal->error);
    return arguments;
}

Z80Arguments rehearse_call(Rehearsal *rehearsal, const char *name, Z80Arguments arguments)
{
    return call(rehearsal, program_symbol(rehearsal->program, name), arguments);
}

static void permit_window(Rehearsal *rehearsal, int block)
{
    Rect part = rehearsal->stage->cast->window;
    const Bitmap *bitmap = rehearsal->stage->bitmap;
    int across = bitmap->pixels_per_byte;
    for (int plane = 0; plane < bitmap->planes; plane++)
        for (int y = part.y; y < part.y + part.height; y++)
            z80_rig_permit_writes(rehearsal->rig,
                                  bitmap->blocks[block] +
                                      bitmap_offset(bitmap, part.x / across, y, plane),
                                  part.width / across, true);
}

void rehearsal_permit_scenery(Rehearsal *rehearsal, bool permitted)
{
    const Stage *stage = rehearsal->stage;
    if (rehearsal->error)
        return;
    screen_permit_blocks(rehearsal->rig, stage->bitmap, screen_blocks(rehearsal->program),
                         permitted);
    for (int page = 0; page <= stage->paged; page++)
        permit_window(rehearsal, page);
}

Rehearsal *rehearsal_new(const Build *build, const Stage *stage)
{
    Rehearsal *rehearsal = g_new(Rehearsal, 1);
    *rehearsal = (Rehearsal){.stage = stage,
                             .program = build->program,
                             .background = art_new(stage->bitmap->size, 0),
                             .canvas = art_new(stage->bitmap->size, 0),
                             .expected = g_malloc0(bitmap_bytes(stage->bitmap)),
                             .head = program_symbol(build->program, "bs_head"),
                             .update = program_symbol(build->program, "bs_update")};
    reference_init(&rehearsal->reference, stage->cast);
    rehearsal->rig = screen_rig_new(build, &rehearsal->error);
    return rehearsal;
}

void rehearsal_free(Rehearsal *rehearsal)
{
    g_clear_pointer(&rehearsal->rig, z80_rig_free);
    g_clear_error(&rehearsal->error);
    art_free(rehearsal->background);
    art_free(rehearsal->canvas);
    g_free(rehearsal->expected);
    g_free(rehearsal);
}

void rehearse_show(Rehearsal *rehearsal, int slot, int image, Point position)
{
    reference_show(&rehearsal->reference, slot, image, position);
    rehearse_call(rehearsal, "bs_show", (Z80Arguments){slot, position.y, position.x, image});
}

void rehearse_hide(Rehearsal *rehearsal, int slot)
{
    reference_hide(&rehearsal->reference, slot);
    rehearse_call(rehearsal, "bs_hide", (Z80Arguments){.a = slot});
}

void rehearse_image(Rehearsal *rehearsal, int slot, int image)
{
    rehearsal->reference.sprites[slot].image = image;
    rehearse_call(rehearsal, "bs_image", (Z80Arguments){.a = slot, .hl = image});
}

void rehearse_move(Rehearsal *rehearsal, int slot, Point position)
{
    reference_move(&rehearsal->reference, slot, position);
    rehearse_call(rehearsal, "bs_move", (Z80Arguments){slot, position.y, position.x, 0});
}

void rehearse_head(Rehearsal *rehearsal, int slot, int heading)
{
    rehearsal->reference.sprites[slot].heading = heading;
    call(rehearsal, rehearsal->head, (Z80Arguments){.a = slot, .hl = heading});
}

void rehearse_clear(Rehearsal *rehearsal)
{
    for (int slot = 0; slot < rehearsal->stage->cast->count; slot++)
        if (rehearsal->reference.sprites[slot].visible)
            rehearse_hide(rehearsal, slot);
    for (int page = 0; page <= rehearsal->stage->paged; page++)
        rehearse_update(rehearsal);
}

static void expect(Rehearsal *rehearsal, const char *name, int slot, int got, int wanted)
{
    if (got != wanted && !rehearsal->error)
        fail(&rehearsal->error, FAULT_OURS, "%s gives %d for slot %d, not %d", name, got, slot,
             wanted);
}

void rehearse_queries(Rehearsal *rehearsal, int slot, int first)
{
    const Sprite *sprite = &rehearsal->reference.sprites[slot];
    Z80Arguments arguments = {.a = slot, .hl = first};
    if (sprite->visible) {
        expect(rehearsal, "bs_x", slot, (int16_t)rehearse_call(rehearsal, "bs_x", arguments).de,
               sprite->position.x);
        expect(rehearsal, "bs_y", slot, (int16_t)rehearse_call(rehearsal, "bs_y", arguments).de,
               sprite->position.y);
    }
    if (rehearsal->stage->cast->collisions)
        expect(rehearsal, "bs_hit", slot, rehearse_call(rehearsal, "bs_hit", arguments).a,
               reference_hit(&rehearsal->reference, slot, first));
}

static void uncover(Rehearsal *rehearsal, Rect part)
{
    for (int y = part.y; y < part.y + part.height; y++)
        memcpy(art_pen(rehearsal->canvas, part.x, y), art_pen(rehearsal->background, part.x, y),
               part.width);
}

void rehearsal_repaint(Rehearsal *rehearsal, Rect part)
{
    uncover(rehearsal, part);
    planes_encode(rehearsal->canvas, part, rehearsal->stage->bitmap, rehearsal->expected);
}

static Rect in_whole_bytes(const Stage *stage, Rect frame)
{
    int across = stage->bitmap->pixels_per_byte, left = floor_div(frame.x, across) * across;
    Rect wide = {left, frame.y, ceil_div(frame.x + frame.width, across) * across - left,
                 frame.height};
    return rects_intersect(wide, stage->cast->window);
}

static bool shares_bytes(const Rehearsal *rehearsal, const Rect *frames, int slot)
{
    const Rect *old = rehearsal->drawn;
    for (int other = 0; other < rehearsal->stage->cast->count; other++)
        if (other != slot &&
            (rects_overlap(frames[slot], frames[other]) ||
             rects_overlap(frames[slot], old[other]) || rects_overlap(old[slot], frames[other]) ||
             rects_overlap(old[slot], old[other])))
            return true;
    return false;
}

/* Under `overlap: fast`, the frame of a sprite that touches another may hold anything. */
static bool is_excused(const Rehearsal *rehearsal, const Rect *frames, Point pixel)
{
    for (int slot = 0; !rehearsal->stage->cast->exact && slot < rehearsal->stage->cast->count;
         slot++)
        if (rect_holds(frames[slot], pixel.x, pixel.y) && shares_bytes(rehearsal, frames, slot))
            return true;
    return false;
}

static void compare_row(Rehearsal *rehearsal, const Rect *frames, const uint8_t *screen, int y,
                        int plane)
{
    const Bitmap *bitmap = rehearsal->stage->bitmap;
    int start = bitmap_offset(bitmap, 0, y, plane);
    if (memcmp(screen + start, rehearsal->expected + start, bitmap->row_stride) == 0)
        return;
    for (int column = 0; column < bitmap->row_stride && !rehearsal->error; column++) {
        Point pixel = {column * bitmap->pixels_per_byte, y};
        uint8_t got = screen[start + column], wanted = rehearsal->expected[start + column];
        if (got != wanted && !is_excused(rehearsal, frames, pixel))
            fail_at_byte(&rehearsal->error, bitmap, start + column, got, wanted);
    }
}

static void compare(Rehearsal *rehearsal, const Rect *frames)
{
    const Bitmap *bitmap = rehearsal->stage->bitmap;
    int page = rehearsal->stage->paged ? rehearsal->updates % 2 : 0;
    const uint8_t *screen = z80_rig_memory(rehearsal->rig) + bitmap->blocks[page];
    const Emulator *emulator = z80_rig_emulator(rehearsal->rig);
    if (rehearsal->stage->paged &&
        emulator->machine->hardware->shown_address(emulator) != bitmap->blocks[!page])
        fail(&rehearsal->error, FAULT_OURS, "bs_update draws on the page that is on show");
    if (memcmp(screen, rehearsal->expected, bitmap_bytes(bitmap)) == 0)
        return;
    for (int plane = 0; plane < bitmap->planes; plane++)
        for (int y = 0; y < bitmap->size.height; y++)
            compare_row(rehearsal, frames, screen, y, plane);
}

void rehearse_update(Rehearsal *rehearsal)
{
    const Stage *stage = rehearsal->stage;
    int count = stage->cast->count;
    call(rehearsal, rehearsal->update, (Z80Arguments){0});
    if (rehearsal->error)
        return;
    rehearsal->updates++;

    Rect frames[MOST_SLOTS];
    reference_step(&rehearsal->reference);
    for (int slot = 0; slot < count; slot++) {
        frames[slot] = in_whole_bytes(stage, reference_frame(&rehearsal->reference, slot));
        rehearsal->cases += rehearsal->reference.sprites[slot].visible;
        rehearsal_repaint(rehearsal, rehearsal->drawn[slot]);
    }
    reference_paint(&rehearsal->reference, rehearsal->canvas);
    for (int slot = 0; slot < count; slot++)
        planes_encode(rehearsal->canvas, frames[slot], stage->bitmap, rehearsal->expected);
    compare(rehearsal, frames);
    memcpy(rehearsal->drawn, frames, count * sizeof *frames);
}
