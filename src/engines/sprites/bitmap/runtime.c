#include "engines/sprites/bitmap/runtime.h"

#include "art/planes.h"
#include "asm/source.h"
#include "engines/bitmap/screen.h"
#include "engines/sprites/bitmap/piece_code.h"
#include "engines/sprites/bitmap/tables.h"

#define FOLDER "engines/sprites/bitmap/"

/* Bounds on the time that the run-time spends with interrupts off. The proof checks the sum. */
enum {
    PAGE = 256,
    THREADING_CYCLES = 25,
    MOVER_CYCLES = 200,
    PLACING_CYCLES = 800,
    SHORT_SURVEY = 16, /* with more slots, each sprite lets interrupts in before it looks around */
    SURVEY_CYCLES = 750,
    SURVEY_CYCLES_PER_SLOT = 85,
};

/* The pixels that any image covers, from its hot spot. */
static Rect extent(const Cast *cast)
{
    Point least = {0, 0}, most = {0, 0};
    for (guint i = 0; i < cast->images->len; i++) {
        const Image *image = cast_image(cast, i);
        least = (Point){MIN(least.x, -image->hot_spot.x), MIN(least.y, -image->hot_spot.y)};
        most = (Point){MAX(most.x, image->art->size.width - image->hot_spot.x),
                       MAX(most.y, image->art->size.height - image->hot_spot.y)};
    }
    return (Rect){least.x, least.y, most.x - least.x, most.y - least.y};
}

Point runtime_reach(const Stage *stage)
{
    Rect all = extent(stage->cast);
    Size step = stage->cast->step;
    int across = 0;
    for (int x = 0; x < stage->phases * step.width; x += step.width) {
        int last_in_byte = (x + all.x + all.width - 1) | (stage->bitmap->pixels_per_byte - 1);
        across = MAX(across, (last_in_byte - all.x - x) / step.width);
    }
    return (Point){across, (all.height - 1) / step.height};
}

/* The survey compares single bytes, so very large sprites on a fine grid always count as touching.
 */
static bool tests_touching(const Stage *stage)
{
    Point reach = runtime_reach(stage);
    int last_x = stage->cast->window.width / stage->cast->step.width + 1;
    return stage->cast->exact && last_x + reach.x + 1 < PAGE && 2 * reach.y + 2 < PAGE;
}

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
    program_define(program, "UNDER_XOR", screen ^ stage_surface(stage).under);
    for (int plane = 0; plane < bitmap->planes; plane++)
        emit(program, "FLOOR_%d equ %d", plane, planes_fill(stage->floor, plane, bitmap));
}

static void declare_grid(const Stage *stage, Program *program)
{
    Size step = stage->cast->step;
    Rect all = extent(stage->cast);
    Point reach = runtime_reach(stage);
    Point hit = {(all.width - 1) / step.width, (all.height - 1) / step.height};
    program_define(program, "PHASES", stage->phases);
    program_define(program, "PHASE_SHIFT", log2_of(stage->phases));
    program_define(program, "X_SHIFT", log2_of(step.width));
    program_define(program, "Y_SHIFT", log2_of(step.height));
    program_define(program, "X_BIAS", 1 - stage->first.x / step.width);
    program_define(program, "Y_BIAS", 1 - stage->first.y / step.height);
    program_define(program, "FIRST_ADDRESS",
                   stage->bitmap->blocks[0] + stage_offset(stage, (Point){1, 1}));
    emit(program, "REACH_X equ %d\nSPAN_X equ 2*REACH_X+2", reach.x);
    emit(program, "REACH_Y equ %d\nSPAN_Y equ 2*REACH_Y+2", reach.y);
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
    program_define(program, "LONG_SURVEY", cast->count > SHORT_SURVEY);
    program_define(program, "TESTS_TOUCHING", tests_touching(stage));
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
    int longest = PLACING_CYCLES;
    if (cast->exact && cast->count <= SHORT_SURVEY)
        longest = SURVEY_CYCLES + SURVEY_CYCLES_PER_SLOT * cast->count;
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
    if (tests_touching(stage) && !stage->paged)
        tables_emit_steps(runtime_reach(stage), program);
    tables_emit_images(stage, variants, program);
}
