#include "engines/sprites/bitmap/tables.h"

#include "art/planes.h"
#include "asm/source.h"

static void emit_jump(Program *program, const Piece *piece, const char *otherwise)
{
    emit(program, "jp %s", piece ? piece->label : otherwise);
}

static void emit_table(const Stage *stage, Casting casting, int image, int phase, Program *program)
{
    const char *name = cast_image(stage->cast, image)->name;
    emit(program, "bs_%s_p%d:", name, phase);
    if (!casting.draw) {
        emit(program, "ds TABLE_SHAPE ; it is never attached");
    } else {
        if (stage->paged)
            emit(program, "ds TABLE_DRAW");
        for (int way = 0; way < DIRECTIONS && !stage->paged; way++)
            emit_jump(program, casting.moves[way], "bs_edge");
        emit(program, "jp %s\njp %s", casting.draw->label, casting.erase->label);
    }
    emit(program, "dw bs_%s_p%d_shape", name, phase);
}

static void emit_special_tables(Program *program)
{
    emit(program, "bs_changed: ; after each jump, its step: bits for right, left, down and up");
    for (int heading = 0; heading <= STILL; heading++) {
        Point way = heading_steps[heading];
        emit(program, "jr .go\ndb %d",
             (way.x > 0) | (way.x < 0) << 1 | (way.y > 0) << 2 | (way.y < 0) << 3);
    }
    emit(program, "if SURVEYS\n.go: jp bs_place\nelse\n.go: jp bs_erase_slot\nendif");
    emit(program, "if !PAGED\nds 2\nbs_hidden:\nrept 8\njp .skip\nendm\n.skip: next_slot\nendif");
}

static GBytes *pixels_of(const Stage *stage, const Shape *shape)
{
    bool masked = stage_is_masked(stage);
    GByteArray *data = g_byte_array_new();
    Rect box = shape->box;
    for (int column = box.x; column < box.x + box.width; column++) {
        for (int row = box.y; row < box.y + box.height; row += shape->row_step) {
            const Cell *cell = shape_cell(shape, column, row);
            if (masked)
                g_byte_array_append(data, &(uint8_t){~cell->keep}, 1);
            for (int plane = 0; plane < stage->bitmap->planes; plane++) {
                int floor = masked ? 0 : planes_fill(stage->floor, plane, stage->bitmap);
                g_byte_array_append(data, &(uint8_t){cell->values[plane] | (floor & cell->keep)},
                                    1);
            }
        }
    }
    return g_byte_array_free_to_bytes(data);
}

/* Equal shapes share their pixels. */
static void emit_pixels(const Stage *stage, int image, int phase, GHashTable *labels,
                        Program *program)
{
    g_autoptr(GBytes) pixels = pixels_of(stage, stage_shape(stage, image, phase));
    g_autofree char *label =
        g_strdup_printf("bs_%s_p%d_pixels", cast_image(stage->cast, image)->name, phase);
    const char *twin = g_hash_table_lookup(labels, pixels);
    if (twin) {
        emit(program, "%s equ %s", label, twin);
        return;
    }
    emit(program, "%s:", label);
    emit_bytes(program, g_bytes_get_data(pixels, NULL), g_bytes_get_size(pixels));
    g_hash_table_insert(labels, g_steal_pointer(&pixels), g_steal_pointer(&label));
}

static void emit_shape(const Stage *stage, Casting casting, int index, int phase, Program *program)
{
    const Image *image = cast_image(stage->cast, index);
    const Shape *shape = stage_shape(stage, index, phase);
    Rect inside = casting.draw ? stage_inside(stage, index) : (Rect){0};
    bool hot = program_symbol(program, "HOT_SPOTS");
    emit(program, "bs_%s_p%d_shape:", image->name, phase);
    if (program_symbol(program, "WALKS"))
        emit(program, "dw %d*PHASES*TABLE_SIZE ; to the next image", image->next - index);
    if (hot)
        emit(program, "db %d,%d,%d,%d ; the steps at which it is inside\ndw %d ; its corner",
             inside.x, inside.width, inside.y, inside.height,
             bitmap_offset(stage->bitmap, shape->box.x, shape->box.y, 0));
    else
        emit(program, "db %d,%d ; how many steps are inside", inside.width, inside.height);
    if (stage->cast->exact)
        emit(program, "dw %s", casting.cover ? casting.cover->label : "0");
    if (hot)
        emit(program, "db %d,%d ; its hot spot", image->hot_spot.x, image->hot_spot.y);
    if (stage->cast->collisions)
        emit(program, "db %d ; pixels across", image->art->size.width);
    emit(program, "db %d,%d ; rows and columns\ndw bs_%s_p%d_pixels", shape->box.height,
         shape->box.width, image->name, phase);
    if (program_symbol(program, "SCANLINES"))
        emit(program, "db %d ; rows drawn", shape->box.height / shape->row_step);
}

void tables_emit_images(const Stage *stage, const Variants *variants, Program *program)
{
    int count = stage->cast->images->len;
    /* A move sets only the low byte of the next routine, unless it knows that the page changes.
     * The last two tables must share a page too. */
    emit(program, "section bs_tables, align 256\nbs_tables:");
    for (int image = 0; image < count; image++)
        for (int phase = 0; phase < stage->phases; phase++)
            emit_table(stage, variants_casting(variants, image, phase), image, phase, program);
    if (count * stage->phases % 2)
        emit(program, "ds TABLE_SIZE");
    emit_special_tables(program);

    g_autoptr(GHashTable) labels =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, g_free);
    for (int image = 0; image < count; image++) {
        for (int phase = 0; phase < stage->phases; phase++) {
            emit(program, "section bs_%s_p%d_shape", cast_image(stage->cast, image)->name, phase);
            emit_shape(stage, variants_casting(variants, image, phase), image, phase, program);
            emit_pixels(stage, image, phase, labels, program);
        }
    }
}

static void emit_record(const Stage *stage, const char *routine, const char *exit, int flags,
                        Program *program)
{
    if (!program_symbol(program, "SURVEYS"))
        exit = "bs_erased";
    emit(program, "dw %s,0,0,%s,0,bs_tables,0,%d", routine, exit, flags);
    if (stage->paged)
        emit(program, "dw 0,%s\nds 12", exit);
}

void tables_emit_slots(const Stage *stage, int group, Program *program)
{
    enum { HIDDEN = 1, NOT_A_SLOT = 0xfe };
    int count = stage->cast->count;
    emit(program, "section bs_slots_state, align 256\nbs_slots:");
    for (int slot = 0; slot < count; slot++) {
        if (slot > 0 && slot % group == 0)
            emit_record(stage, "bs_pause", "bs_survey_pause", NOT_A_SLOT | HIDDEN, program);
        emit_record(stage, stage->paged ? "bs_changed+TABLE_DRAW" : "bs_hidden+TABLE_DRAW",
                    stage->paged ? "bs_erased" : "bs_survey_next", 2 * slot | HIDDEN, program);
    }
    emit(program, "bs_last_slot:");
    if (program_symbol(program, "SURVEYS") || stage->cast->collisions)
        emit_record(stage, "bs_finish", "bs_survey_end", NOT_A_SLOT, program);
    else
        emit(program, "dw bs_finish,0");
    if (!program_symbol(program, "SLOT_TABLE"))
        return;
    emit(program, "section bs_slot_table, align 256\nbs_slot_table:");
    for (int slot = 0; slot < count; slot++)
        emit(program, "dw bs_slots+%d",
             (slot + slot / group) * program_symbol(program, "SLOT_SIZE"));
}
