#include "engines/sprites/bitmap/neighbours.h"

#include <string.h>

#include "asm/source.h"

enum { PAGE = 256, GROUP_SLOTS = 8, LOOK_CYCLES = 700, GROUP_CYCLES = 280 };

typedef struct {
    int last; /* position; one step outside the window, like position 0 */
    int reach;
    bool padded; /* so that no look runs off either end; otherwise the code must stop it */
    int before, size;
} Axis;

static Axis make_axis(int pixels, int step, int reach)
{
    Axis axis = {ceil_div(pixels, step) + 1, reach, true, reach + 2, 0};
    axis.size = axis.before + axis.last + 1 + reach;
    if (axis.size >= PAGE)
        axis = (Axis){axis.last, reach, false, 1, axis.last + 2};
    return axis;
}

/* Every slot starts at the last position. */
static void place_axis(Axis axis, char name, int start, uint8_t *group, Program *program)
{
    memset(group + start + axis.before + axis.last, 0xff, axis.size - axis.before - axis.last);
    emit(program, "%c_ORIGIN equ %d\n%c_LAST equ %d\n%c_REACH equ %d\n%c_PADDED equ %d", name,
         (start + axis.before) % PAGE, name, axis.last, name, axis.reach, name, axis.padded);
}

void neighbours_emit(const Stage *stage, Program *program)
{
    const Cast *cast = stage->cast;
    Point reach = stage_reach(stage);
    Axis x = make_axis(cast->window.width, cast->step.width, reach.x);
    Axis y = make_axis(cast->window.height, cast->step.height, reach.y);
    int pages = 1 + x.size + y.size <= PAGE ? 1 : 2, y_start = pages == 1 ? 1 + x.size : PAGE;
    int groups = ceil_div(cast->count, GROUP_SLOTS);
    uint8_t group[2 * PAGE] = {0};

    emit(program, "section bs_sets_state, align 256");
    program_define(program, "GROUP_PAGES", pages);
    place_axis(x, 'X', 1, group, program);
    place_axis(y, 'Y', y_start, group, program);
    emit(program, "bs_sets:");
    for (int i = 0; i < groups; i++)
        emit_bytes(program, group, i + 1 < groups ? pages * PAGE : y_start + y.size);
    emit_file(program, "engines/sprites/bitmap/neighbours.asm");
}

int neighbours_cycles(const Stage *stage)
{
    return LOOK_CYCLES + GROUP_CYCLES * ceil_div(stage->cast->count, GROUP_SLOTS);
}
