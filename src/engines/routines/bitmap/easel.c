#include "art/planes.h"
#include "engines/bitmap/screen.h"
#include "engines/routines/routines.h"

#define TOP_LEFT "BS_VIDEO_ADDRESS"

static void encode(const Easel *easel, const Art *art, Point at, Store *store)
{
    store->value =
        planes_byte(art, at.x, at.y, store->plane, easel->build->machine->bitmap, &store->keep);
}

static int decode(const Easel *easel, const uint8_t *cell, Point within)
{
    const Bitmap *bitmap = easel->build->machine->bitmap;
    int pen = 0;
    for (int bit = 1; bit < easel->build->machine->pen_count; bit <<= 1)
        for (int plane = 0; plane < bitmap->planes; plane++)
            if (cell[plane * bitmap->plane_stride] & bitmap->pen_bits(bit, plane, within.x))
                pen |= bit;
    return pen;
}

static uint8_t noise(GRand *random)
{
    return g_rand_int(random);
}

static void *rig_new(const Easel *easel, uint8_t **memory, GError **error)
{
    Z80Rig *rig = z80_rig_new(easel->build, error);
    if (rig) {
        screen_permit_blocks(rig, easel->build->machine->bitmap, 1, true);
        *memory = z80_rig_memory(rig);
    }
    return rig;
}

static bool call(void *rig, const Easel *easel, const char *label, int address, bool harassed,
                 int *cycles, GError **error)
{
    z80_rig_set_interrupts(rig, harassed ? INTERRUPTS_ALWAYS : INTERRUPTS_ON);
    return z80_rig_call(rig, program_symbol(easel->build->program, label),
                        &(Z80Arguments){.hl = address}, cycles, error);
}

static void *load(Build *build, const Node *settings, GError **error)
{
    const Bitmap *bitmap = build->machine->bitmap;
    api_add_constant(build->api, bitmap->blocks[0], TOP_LEFT);
    program_define(build->program, TOP_LEFT, bitmap->blocks[0]);
    Easel easel = {.build = build,
                   .cell = {bitmap->pixels_per_byte, 1},
                   .cells = {bitmap->size.width / bitmap->pixels_per_byte, bitmap->size.height},
                   .row_stride = bitmap->row_stride,
                   .planes = bitmap->planes,
                   .plane_stride = bitmap->plane_stride,
                   .label = TOP_LEFT,
                   .top_bits = bitmap->blocks[0],
                   .masks = true,
                   .encode = encode,
                   .decode = decode,
                   .noise = noise,
                   .rig_new = rig_new,
                   .call = call,
                   .rig_free = (GDestroyNotify)z80_rig_free};
    return routines_load(build, settings, easel, error);
}

const Engine bitmap_routines_engine = ROUTINES_ENGINE(load);
