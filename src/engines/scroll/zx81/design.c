#include "asm/source.h"
#include "engines/scroll/zx81/methods.h"

enum { WORDS_PER_LINE = 8 };

const Design designs[DESIGN_COUNT] = {
    {METHOD_DELTAS, PACKING_COMPILED, MOTION_HALF_CELL},
    {METHOD_POINTER, PACKING_COMPILED, MOTION_HALF_CELL},
    {METHOD_POINTER, PACKING_PHRASES, MOTION_HALF_CELL},
    {METHOD_POINTER, PACKING_HALVES, MOTION_HALF_CELL},
    {METHOD_POINTER, PACKING_CHANGES, MOTION_HALF_CELL},
    {METHOD_RING, PACKING_PHRASES, MOTION_HALF_CELL},
    {METHOD_RING, PACKING_HALVES, MOTION_HALF_CELL},
    {METHOD_RING, PACKING_CHANGES, MOTION_HALF_CELL},
    {METHOD_LIST, PACKING_WHOLE, MOTION_SMOOTH},
    {METHOD_RING, PACKING_PHRASES, MOTION_SMOOTH},
    {METHOD_RING, PACKING_HALVES, MOTION_SMOOTH},
};

bool design_suits(Design design, const Scroll *scroll, const Map *map, const Company *company)
{
    bool needs_halves = design.packing == PACKING_HALVES || design.packing == PACKING_CHANGES;
    if (design.motion != scroll->motion || (needs_halves && !cells_are_blocks(map->cells)))
        return false;
    /* A compiled row is erased as it leaves, so the panel must never pass over it. */
    if (design.method == METHOD_POINTER && design.packing == PACKING_COMPILED)
        return scroll->window.height == ZX81_ROWS;
    /* Rows of the list are shared, so a sprite would show in all their places. */
    return design.method != METHOD_LIST || !company->has_sprites;
}

void emit_row_addresses(Program *program, const int *numbers, int count, const char *suffix)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        g_string_append_printf(line, "%srow_%d%s", line->len ? "," : "", numbers[i], suffix);
        if ((i + 1) % WORDS_PER_LINE == 0 || i + 1 == count) {
            emit(program, "dw %s", line->str);
            g_string_truncate(line, 0);
        }
    }
}

static void emit_fixed_files(const Scroll *scroll, int guard_rows, Program *program)
{
    for (int i = 0; i < 2; i++) {
        emit(program, "section scroll_file_%d\nds %d\nscroll_file_%d:", i, guard_rows * ZX81_STRIDE,
             i);
        zx81_emit_rows(program, scroll->panel->codes, ZX81_ROWS);
        emit(program, "ds %d", guard_rows * ZX81_STRIDE);
    }
}

/* Every method can work in the pointer's long files, wherever they have slid to. */
static void emit_files(const Mix *mix, const Scroll *scroll, const Company *company,
                       Program *program)
{
    bool slides = false;
    for (int i = 0; i < DESIGN_COUNT; i++)
        slides |= mix->maps[i] && designs[i].method == METHOD_POINTER;
    if (slides)
        repaints_emit_files(company->repaints, program);
    else
        emit_fixed_files(scroll, company->guard_rows, program);
    emit(program,
         "section scroll_hidden\nscroll_hidden: dw scroll_file_1\n"
         "; The other file, while D_FILE points at something else; otherwise its high byte is 0.\n"
         "scroll_covered: dw scroll_file_0");
}

static void emit_half_cell(const Strip *strip, Design design, const Company *company,
                           Program *program, int *shifts)
{
    emit_file(program, "engines/scroll/zx81/half_cell.asm");
    emit_file(program, "engines/scroll/zx81/count.asm");
    half_cell_emit_packing(strip, design, program, shifts);
    g_autofree char *method =
        g_strdup_printf("engines/scroll/zx81/%s.asm", METHOD_NAMES[design.method]);
    if (design.method == METHOD_POINTER)
        repaints_emit(company->repaints, program);
    emit_file(program, method);
}

static void emit_design(const Strip *strip, Design design, const Company *company, Program *program)
{
    const Scroll *scroll = strip->scroll;
    int shifts[MOST_MAPS] = {0}, steps = scroll_steps_per_half(scroll);
    program_define(program, "MAP_COUNT", scroll->map_count);
    program_define(program, "MAP_HAS_TEXT", !strip->halves.bytes);
    program_define(program, "RING", design.method == METHOD_RING);
    program_define(program, "COMPILED", design.packing == PACKING_COMPILED);
    program_define(program, "CHANGES", design.packing == PACKING_CHANGES);
    if (scroll->motion == MOTION_SMOOTH)
        smooth_emit(strip, design, program);
    else
        emit_half_cell(strip, design, company, program, shifts);
    emit_file(program, "engines/scroll/zx81/maps.asm");
    emit(program, "scroll_map_table:");
    for (int i = 0; i < scroll->map_count; i++)
        emit(program, "dw %d,%d,%d,%d ; %s", strip->first[i] * steps, strip_last(strip, i) * steps,
             shifts[i], strip->height[i], scroll->maps[i].name);
}

static char *design_prefix(Design design)
{
    return g_strdup_printf("%s_%s_", METHOD_NAMES[design.method], PACKING_NAMES[design.packing]);
}

static void emit_switch(const Mix *mix, Program *program)
{
    emit_file(program, "engines/scroll/zx81/switch.asm");
    for (int i = 0; i < DESIGN_COUNT; i++) {
        g_autofree char *prefix = design_prefix(designs[i]);
        for (int map = 0, own = 0; map < MOST_MAPS; map++)
            if (mix->maps[i] >> map & 1)
                emit(program, "choose_map %d,%s,%d", map, prefix, own++);
    }
    emit(program, "ret");
    for (int i = 0; i < DESIGN_COUNT; i++) {
        g_autofree char *prefix = design_prefix(designs[i]);
        if (mix->maps[i])
            emit(program, "choose_design %s", prefix);
    }
}

static void define_shape(const Scroll *scroll, const Company *company, Program *program)
{
    program_define(program, "WINDOW_X", scroll->window.x);
    program_define(program, "WINDOW_Y", scroll->window.y);
    program_define(program, "WINDOW_WIDTH", scroll->window.width);
    program_define(program, "WINDOW_HEIGHT", scroll->window.height);
    program_define(program, "LOOPS", scroll->loops);
    program_define(program, "JUMPS_BLANK", scroll->jumps_blank);
    program_define(program, "SMOOTH", scroll->motion == MOTION_SMOOTH);
    program_define(program, "FIELDS", scroll->field_count > 0);
    program_define(program, "SPRITES", company->has_sprites);
    program_define(program, "SCREENS", company->has_screens);
}

void mix_emit(const Mix *mix, const Scroll *scroll, int most, const Company *company,
              Program *program)
{
    int used = 0;
    for (int i = 0; i < DESIGN_COUNT; i++)
        used += mix->maps[i] != 0;
    define_shape(scroll, company, program);
    for (int i = 0; i < DESIGN_COUNT; i++) {
        if (!mix->maps[i])
            continue;
        g_autoptr(Strip) strip = strip_new(scroll, mix->maps[i], most);
        g_autoptr(Program) part = used > 1 ? program_fork(program) : NULL;
        g_autofree char *prefix = design_prefix(designs[i]);
        emit_design(strip, designs[i], company, part ? part : program);
        if (part)
            program_join(program, part, prefix);
    }
    if (used > 1)
        emit_switch(mix, program);
    if (scroll->motion == MOTION_HALF_CELL)
        emit_files(mix, scroll, company, program);
}
