#include "asm/source.h"
#include "engines/scroll/zx81/methods.h"

enum { WORDS_PER_LINE = 8 };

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

static void define_shape(const Strip *strip, Design design, const Company *company,
                         Program *program)
{
    const Scroll *scroll = strip->scroll;
    Rect window = scroll->window;
    const struct {
        const char *name;
        int value;
    } constants[] = {
        {"WINDOW_X", window.x},
        {"WINDOW_Y", window.y},
        {"WINDOW_WIDTH", window.width},
        {"WINDOW_HEIGHT", window.height},
        {"MAP_COUNT", scroll->map_count},
        {"MAP_HAS_TEXT", !strip->halves.bytes},
        {"LOOPS", scroll->loops},
        {"SMOOTH", scroll->motion == MOTION_SMOOTH},
        {"FIELDS", scroll->field_count > 0},
        {"SPRITES", company->has_sprites},
        {"SCREENS", company->has_screens},
        {"RING", design.method == METHOD_RING},
        {"COMPILED", design.packing == PACKING_COMPILED},
        {"CHANGES", design.packing == PACKING_CHANGES},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(constants); i++)
        program_define(program, constants[i].name, constants[i].value);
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
    else
        emit_fixed_files(strip->scroll, company->guard_rows, program);
    emit_file(program, method);
}

void design_emit(const Strip *strip, Design design, const Company *company, Program *program)
{
    const Scroll *scroll = strip->scroll;
    int shifts[MOST_MAPS] = {0}, steps = scroll_steps_per_half(scroll);
    define_shape(strip, design, company, program);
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
