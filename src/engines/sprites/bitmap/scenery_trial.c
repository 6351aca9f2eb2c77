#include "engines/sprites/bitmap/scenery_trial.h"

#include "art/planes.h"
#include "engines/bitmap/screen.h"
#include "engines/sprites/bitmap/trials.h"

enum { SPRITE_CYCLES = 8000000, EXTRA_CHANGES = 16 };

typedef struct {
    Rehearsal *rehearsal;
    const Scenery *scenery;
    Tally *tallies;
    uint8_t *tiles; /* what the map should hold */
} Trial;

static void paint(Rehearsal *rehearsal, const Art *art, Rect where)
{
    art_paint(rehearsal->background, art, (Point){where.x, where.y}, where);
    rehearsal_repaint(rehearsal, where);
}

static void expect_look(Trial *trial, int cell, int index)
{
    const Scenery *scenery = trial->scenery;
    const Look *look = scenery_look(scenery, index);
    paint(trial->rehearsal, look->art,
          scenery_cell(scenery, cell % scenery->cells.width, cell / scenery->cells.width));
    if (trial->tiles)
        trial->tiles[cell] = look->tile;
}

static void expect_background(Trial *trial, int index)
{
    const Background *background = scenery_background(trial->scenery, index);
    for (int cell = 0; cell < trial->scenery->cells.width * trial->scenery->cells.height; cell++)
        expect_look(trial, cell, background->looks ? background->looks[cell] : TILE_EMPTY);
    if (background->picture)
        paint(trial->rehearsal, background->picture, art_bounds(background->picture));
    reference_init(&trial->rehearsal->reference, trial->rehearsal->stage->cast);
}

static void call_on_screen(Rehearsal *rehearsal, const char *name, Z80Arguments arguments)
{
    rehearsal->cycles = 0;
    rehearsal_permit_scenery(rehearsal, true);
    rehearse_call(rehearsal, name, arguments);
    rehearsal_permit_scenery(rehearsal, false);
    rehearsal->cases++;
}

static void check_screen(Rehearsal *rehearsal)
{
    if (!rehearsal->error)
        screen_holds(rehearsal->rig, rehearsal->stage->bitmap, screen_blocks(rehearsal->program),
                     rehearsal->background, &rehearsal->error);
}

/* Where the project has promised that sprites keep to a plain floor, the trials get one. */
static void lay_floor(Rehearsal *rehearsal)
{
    const Stage *stage = rehearsal->stage;
    if (stage->restores || rehearsal->error)
        return;
    g_autoptr(Art) floor = art_new(stage->bitmap->size, stage->floor);
    paint(rehearsal, floor, stage->cast->window);
    for (int page = 0; page <= stage->paged; page++)
        planes_encode(floor, stage->cast->window, stage->bitmap,
                      z80_rig_memory(rehearsal->rig) + stage->bitmap->blocks[page]);
}

void trial_start(Rehearsal *rehearsal, const Scenery *scenery)
{
    const Stage *stage = rehearsal->stage;
    g_autoptr(Art) floor = art_new(stage->bitmap->size, stage->floor);
    call_on_screen(rehearsal, "bs_init", (Z80Arguments){0});
    if (!stage->restores)
        paint(rehearsal, floor, stage->cast->window);
    if (scenery->backgrounds->len)
        expect_background(&(Trial){.rehearsal = rehearsal, .scenery = scenery}, 0);
    check_screen(rehearsal);
    lay_floor(rehearsal);
}

static void ask_for_tile(Trial *trial, Point pixel)
{
    const Scenery *scenery = trial->scenery;
    Rehearsal *rehearsal = trial->rehearsal;
    int column = floor_div(pixel.x - scenery->origin.x, scenery->tile_size.width);
    int row = floor_div(pixel.y - scenery->origin.y, scenery->tile_size.height);
    bool inside =
        rect_holds((Rect){0, 0, scenery->cells.width, scenery->cells.height}, column, row);
    int wanted = inside ? trial->tiles[row * scenery->cells.width + column] : TILE_OUTSIDE;
    rehearsal->cycles = 0;
    int got =
        rehearse_call(rehearsal, "bs_tile_at", (Z80Arguments){.hl = pixel.x, .de = pixel.y}).a;
    if (inside)
        tally_add(&trial->tallies[FIGURE_TILE_AT], rehearsal->cycles, 1);
    if (got != wanted && !rehearsal->error)
        fail(&rehearsal->error, FAULT_OURS, "bs_tile_at(%d, %d) gives %d, not %d", pixel.x, pixel.y,
             got, wanted);
    rehearsal->cases++;
}

/* Asks at two corners of each cell, and of a ring of cells around the map. */
static void ask_for_tiles(Trial *trial)
{
    for (int row = -1; row <= trial->scenery->cells.height; row++) {
        for (int column = -1; column <= trial->scenery->cells.width; column++) {
            Rect cell = scenery_cell(trial->scenery, column, row);
            ask_for_tile(trial, (Point){cell.x, cell.y});
            ask_for_tile(trial, (Point){cell.x + cell.width - 1, cell.y + cell.height - 1});
            ask_for_tile(trial, (Point){cell.x + 256, cell.y});
        }
    }
}

/* Sets every tile somewhere. Numbers one past the last must change nothing. */
static void change_tiles(Trial *trial, GRand *random)
{
    const Scenery *scenery = trial->scenery;
    for (int i = 0; i < scenery->tile_count + EXTRA_CHANGES; i++) {
        int beyond = i >= scenery->tile_count, tile = i % (scenery->tile_count + 1);
        int column = g_rand_int_range(random, 0, scenery->cells.width + beyond);
        int row = g_rand_int_range(random, 0, scenery->cells.height + beyond);
        call_on_screen(trial->rehearsal, "bs_set_tile",
                       (Z80Arguments){.a = column, .hl = row, .bc = tile << 8});
        if (tile == scenery->tile_count || column == scenery->cells.width ||
            row == scenery->cells.height)
            continue;
        expect_look(trial, row * scenery->cells.width + column, tile);
        tally_add(&trial->tallies[FIGURE_SET_TILE], trial->rehearsal->cycles, 1);
    }
}

void trial_scenery(Rehearsal *rehearsal, const Scenery *scenery, Tally tallies[SCENERY_FIGURES])
{
    const Cast *cast = rehearsal->stage->cast;
    g_autofree uint8_t *tiles = g_malloc0(scenery->cells.width * scenery->cells.height + 1);
    g_autoptr(GRand) random = g_rand_new_with_seed(0);
    Trial trial = {rehearsal, scenery, tallies, tiles};
    for (guint index = 0; index < scenery->backgrounds->len; index++) {
        /* A sprite in the far corner must go, whether or not the background reaches it. */
        rehearse_show(rehearsal, 0, 0,
                      (Point){cast->window.x + cast->window.width - 2,
                              cast->window.y + cast->window.height - 2});
        rehearse_update(rehearsal);
        call_on_screen(rehearsal, "bs_background", (Z80Arguments){.a = index});
        tally_add(&tallies[FIGURE_BACKGROUND], rehearsal->cycles, 1);
        expect_background(&trial, index);
        check_screen(rehearsal);
        if (scenery->cells.width) {
            change_tiles(&trial, random);
            check_screen(rehearsal);
            ask_for_tiles(&trial);
        }
        lay_floor(rehearsal);
        trial_chaos(rehearsal, index, SPRITE_CYCLES / scenery->backgrounds->len);
        if (!rehearsal->stage->restores || !scenery->cells.width)
            continue;
        /* A tile that changes under a sprite must not harm it. */
        rehearse_show(rehearsal, 0, 0,
                      (Point){cast->window.x + cast->window.width / 2,
                              cast->window.y + cast->window.height / 2});
        rehearse_update(rehearsal);
        change_tiles(&trial, random);
        rehearse_update(rehearsal);
        rehearse_clear(rehearsal);
    }
}
