#include "engines/sprites/bitmap/runtime.h"

#include "art/planes.h"
#include "asm/source.h"
#include "engines/bitmap/screen.h"
#include "engines/sprites/bitmap/neighbours.h"
#include "engines/sprites/bitmap/piece_code.h"
#include "engines/sprites/bitmap/tables.h"

#define FOLDER "engines/sprites/bitmap/"

/* Bounds on the time that the run-time spends with interrupts off. The proof checks the sum. */
enum {
    PAGE = 256,
    THREADING_CYCLES = 25,
    MOVER_CYCLES = 200,
    PLACING_CYCLES = 800,
};

static bool has_scanlines(const Cast *cast)
{
    for (guint i = 0; i < cast->images->len; i++)
        if (cast_image(cast, i)->style == STYLE_SCANLINE)
            return true;
    return false;
}

static void declare_window(const Stage *stage, Program *program)
{
    const Bitmap *bitmap = stage->bitmap;
    Rect window = stage->cast->window;
    int across = bitmap->pixels_per_byte, screen = bitmap->blocks[0];
    program_define(program, "WINDOW_X", window.x);
    program_define(program, "WINDOW_Y", window.y);
    program_define(program, "WINDOW_COLUMNS", window.width / across);
    program_define(program, "WINDOW_ROWS", window.height);
    program_define(program, "WINDOW_ADDRESS",
                   screen + bitmap_offset(bitmap, window.x / across, window.y, 0));
    program_define(program, "PAGE_XOR", screen ^ bitmap->blocks[1]);
    program_define(program, "PAGE_STEP", (uint16_t)(bitmap->blocks[1] - screen));
    program_define(program, "UNDER_XOR", screen ^ stage_surface(stage).under);
    for (int plane = 0; plane < bitmap->planes; plane++)
        emit(program, "FLOOR_%d equ %d", plane, planes_fill(stage->floor, plane, bitmap));
}

static void declare_grid(const Stage *stage, Program *program)
{
    Size step = stage->cast->step;
    Rect all = stage_extent(stage);
    Point hit = {(all.width - 1) / step.width, (all.height - 1) / step.height};
    program_define(program, "PHASES", stage->phases);
    program_define(program, "PHASE_SHIFT", log2_of(stage->phases));
    program_define(program, "X_SHIFT", log2_of(step.width));
    program_define(program, "Y_SHIFT", log2_of(step.height));
    program_define(program, "X_BIAS", 1 - stage->first.x / step.width);
    program_define(program, "Y_BIAS", 1 - stage->first.y / step.height);
    program_define(program, "FIRST_ADDRESS",
                   stage->bitmap->blocks[0] + stage_offset(stage, (Point){1, 1}));
    emit(program, "HIT_REACH_X equ %d\nHIT_SPAN_X equ 2*HIT_REACH_X+1", hit.x);
    emit(program, "HIT_REACH_Y equ %d\nHIT_SPAN_Y equ 2*HIT_REACH_Y+1", hit.y);
    screen_define_multiply(program, "times_step_bytes", step.height * stage->bitmap->row_stride,
                           ceil_div(stage->cast->window.height, step.height));
}

void runtime_declare(const Stage *stage, Program *program)
{
    const Cast *cast = stage->cast;
    program_define(program, "SLOT_COUNT", cast->count);
    program_define(program, "NO_SLOT", NO_SLOT);
    program_define(program, "SLOT_SIZE", stage->paged ? 32 : 16);
    program_define(program, "EXACT", cast->exact);
    program_define(program, "PAGED", stage->paged);
    program_define(program, "RESTORES", stage->restores);
    program_define(program, "MASKED", stage_is_masked(stage));
    program_define(program, "WALKS", cast_has_walks(cast));
    program_define(program, "HOT_SPOTS", cast_has_hot_spots(cast));
    program_define(program, "SCANLINES", has_scanlines(cast));
    program_define(program, "COLLISIONS", cast->collisions);
    declare_window(stage, program);
    declare_grid(stage, program);
    emit_file(program, FOLDER "slots.asm");
    emit_file(program, FOLDER "grid.asm");
    emit_file(program, FOLDER "pour.asm");
}

static int casting_stretch(const Stage *stage, const Casting *casting)
{
    int draw = piece_stretch(stage, casting->draw);
    int longest = MAX(draw, piece_stretch(stage, casting->erase));
    if (stage->cast->exact || stage->paged)
        longest = MAX(longest, piece_stretch(stage, casting->cover)) + PLACING_CYCLES;
    for (int way = 0; way < DIRECTIONS; way++) {
        const Piece *move = casting->moves[way];
        int then_draw = move && move->shared ? MOVER_CYCLES + draw : 0;
        longest = MAX(longest, piece_stretch(stage, move) + then_draw);
    }
    return longest + THREADING_CYCLES;
}

/* How many slots may go by before interrupts are let in. */
static int group_size(const Stage *stage, const Variants *variants)
{
    const Cast *cast = stage->cast;
    int longest = cast->exact ? neighbours_cycles(stage) : PLACING_CYCLES;
    g_autoptr(GArray) castings = variants_castings(variants);
    for (guint i = 0; i < castings->len; i++)
        longest = MAX(longest, casting_stretch(stage, &g_array_index(castings, Casting, i)));
    int most = MAX(1, (stage->machine->longest_safe_di - 2 * PLACING_CYCLES) / longest);
    return ceil_div(cast->count, ceil_div(cast->count, most));
}

void runtime_emit(const Stage *stage, const Variants *variants, Program *program)
{
    int group = group_size(stage, variants), count = stage->cast->count;
    program_define(program, "SLOT_TABLE",
                   group < count || count * program_symbol(program, "SLOT_SIZE") > PAGE);
    tables_emit_slots(stage, group, program);
    emit_file(program, FOLDER "calls.asm");
    emit_file(program, FOLDER "update.asm");
    emit_file(program, FOLDER "clip.asm");
    if (program_symbol(program, "SURVEYS"))
        emit_file(program, FOLDER "survey.asm");
    if (stage->paged)
        emit_file(program, FOLDER "pages.asm");
    else
        emit_file(program, FOLDER "moved.asm");
    if (stage->cast->collisions)
        emit_file(program, FOLDER "hits.asm");
    if (stage->cast->exact)
        neighbours_emit(stage, program);
    tables_emit_images(stage, variants, program);
}
