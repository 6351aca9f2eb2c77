#include "engines/dungeon/c64/adventure/things.h"

#include <string.h>

#include "art/nearest.h"
#include "asm/source.h"
#include "engines/dungeon/c64/level_data.h"
#include "engines/dungeon/c64/renderer.h"
#include "machines/c64/palette.h"

enum { NIBBLES = 6, MOST_SPOTS = 3 * THING_ROWS, NEVER = 0xff, SCREEN_LEFT = 24, SCREEN_TOP = 50 };

static bool fits(unsigned pens, unsigned shared)
{
    return __builtin_popcount(pens & ~shared) <= 1;
}

/* The pair of pens that leaves most of the pictures with one of their own, or none. */
static unsigned choose_shared(const unsigned *pens, int count)
{
    unsigned best = 0;
    for (int pair = 0, most = -1; pair < C64_PENS * C64_PENS; pair++) {
        unsigned shared = 1U << pair / C64_PENS | 1U << pair % C64_PENS;
        int fitting = 0;
        for (int i = 0; i < count; i++)
            fitting += fits(pens[i], shared);
        if (fitting > most && pair / C64_PENS != pair % C64_PENS) {
            most = fitting;
            best = shared;
        }
    }
    return best;
}

static bool blame_colour(const Level *level, const TiledTile *tile, const Art *art,
                         const ThingColours *colours, unsigned extra, GError **error)
{
    int pen = g_bit_nth_msf(extra, -1);
    g_auto(Marks) marks = {0};
    art_mark(&marks, tile->picture, art, 1U << pen);
    return fail_at_marks(
        error, &marks,
        "tile %d of '%s' has this %s as well as %s, but a thing in the level '%s' can have only "
        "one colour beside the %s and %s that they all share",
        tile->id, tile->tileset->name, c64_pen_names[pen], c64_pen_names[g_bit_nth_lsf(extra, -1)],
        level->name, c64_pen_names[colours->shared[0]], c64_pen_names[colours->shared[1]]);
}

static bool all_fit(const GPtrArray *arts, unsigned *pens, unsigned *shared)
{
    for (guint i = 0; i < arts->len; i++)
        pens[i] = art_pens(arts->pdata[i]);
    *shared = choose_shared(pens, arts->len);
    bool fitting = true;
    for (guint i = 0; i < arts->len; i++)
        fitting &= fits(pens[i], *shared);
    return fitting;
}

/* The two pens that suit all the pictures best, and then the third that suits each. */
static GPtrArray *reduce(Pictures pictures)
{
    GPtrArray *arts = art_nearest(pictures, c64_colours(), 0, 2);
    PenSet shared = 0;
    for (int i = 0; i < pictures.count; i++)
        shared |= art_pens(arts->pdata[i]);
    g_ptr_array_set_size(arts, 0);
    for (int i = 0; i < pictures.count; i++)
        g_ptr_array_extend_and_steal(
            arts, art_nearest((Pictures){&pictures.each[i], 1}, c64_colours(), shared, 1));
    return arts;
}

static bool colour_level(Game *game, int number, GError **error)
{
    const GPtrArray *tiles = game->adventure->scripts[number].pictures;
    ThingColours *colours = &game->thing_colours[number];
    g_autoptr(GPtrArray) pictures = g_ptr_array_new();
    for (guint i = 0; i < tiles->len; i++)
        g_ptr_array_add(pictures, ((const TiledTile *)tiles->pdata[i])->picture);
    g_autoptr(GPtrArray) arts = art_convert(pictures_of(pictures), c64_colours(), error);
    unsigned pens[MOST_THING_PICTURES] = {0}, shared;
    if (!arts)
        return false;
    if (!all_fit(arts, pens, &shared) && pictures_of(pictures).each[0]->convertible) {
        g_ptr_array_unref(arts);
        arts = reduce(pictures_of(pictures));
        all_fit(arts, pens, &shared);
    }
    colours->shared[0] = g_bit_nth_lsf(shared, -1);
    colours->shared[1] = g_bit_nth_msf(shared, -1);
    for (guint i = 0; i < tiles->len; i++) {
        g_hash_table_insert(game->thing_art, tiles->pdata[i], g_ptr_array_steal_index(arts, 0));
        if (!fits(pens[i], shared))
            return blame_colour(game->adventure->levels->pdata[number], tiles->pdata[i],
                                things_art(game, tiles->pdata[i]), colours, pens[i] & ~shared,
                                error);
        colours->own[i] = MAX(g_bit_nth_lsf(pens[i] & ~shared, -1), 0);
    }
    return true;
}

const Art *things_art(const Game *game, const TiledTile *tile)
{
    return g_hash_table_lookup(game->thing_art, tile);
}

bool things_colour(Game *game, GError **error)
{
    const Adventure *adventure = game->adventure;
    game->thing_art = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)art_free);
    for (guint i = 0; i < adventure->levels->len; i++) {
        game->has_things |= adventure->scripts[i].things->len > 0;
        if (!colour_level(game, i, error))
            return false;
    }
    return true;
}

/* Only the second row of the deep view is too large for a plain sprite and too small to fill a
 * doubled one. */
int things_sizes(const Perspective *perspective)
{
    int sizes = 1;
    for (int ahead = 1; ahead <= thing_rows(perspective); ahead++)
        sizes += thing_place(perspective, ahead, 0).size.height != THING_HEIGHT;
    return sizes;
}

static Size art_size(const Perspective *perspective, int number)
{
    return thing_place(perspective, number ? 2 : 1, 0).size;
}

void things_put_art(const Dungeon *dungeon, int level, uint8_t *art)
{
    const Script *script = &dungeon->game->adventure->scripts[level];
    const ThingColours *colours = &dungeon->game->thing_colours[level];
    int sizes = things_sizes(dungeon->perspective);
    for (int i = 0; i < (int)script->pictures->len * sizes; i++, art += SPRITE_BYTES) {
        const TiledTile *tile = script->pictures->pdata[i / sizes];
        for (int j = 0; j < THING_WIDTH * THING_HEIGHT; j++) {
            int pen = thing_pen(things_art(dungeon->game, tile),
                                art_size(dungeon->perspective, i % sizes), j % THING_WIDTH,
                                j / THING_WIDTH);
            int bits = pen == TRANSPARENT          ? 0
                       : pen == colours->shared[0] ? 1
                       : pen == colours->shared[1] ? 3
                                                   : 2;
            art[j / 4] |= bits << (6 - 2 * (j % 4));
        }
        art[SPRITE_BYTES - 1] = colours->own[i / sizes];
    }
}

int things_sprite_data(int page)
{
    return c64_bitmap(page) + PICTURE_ROWS * BITMAP_ROW;
}

typedef struct {
    uint8_t seen[MOST_SPOTS], left[MOST_SPOTS], top[MOST_SPOTS], wide[MOST_SPOTS];
    uint8_t sizes[MOST_SPOTS], nibbles[MOST_SPOTS];
    uint8_t x[MOST_SPOTS * FACINGS], y[MOST_SPOTS * FACINGS];
    uint8_t groups[MOST_SPOTS * NIBBLES], faces[MOST_SPOTS * NIBBLES];
    /* For see-through walls: where in the bitmap each spot starts, and each nibble's two pixels. */
    uint8_t line_low[MOST_SPOTS], line_high[MOST_SPOTS], columns[MOST_SPOTS * NIBBLES];
    uint8_t left_rays[MOST_SPOTS * NIBBLES], right_rays[MOST_SPOTS * NIBBLES];
    int count;
} Spots;

/* A wall hides a thing if its block is nearer, or is in the same row and shows its front. */
static void add_nibble(const Geometry *geometry, int column, Point cell, uint8_t *group_number,
                       uint8_t *first_behind)
{
    *first_behind = NEVER;
    for (int number = 0; number < geometry->group_count; number++) {
        const Group *group = &geometry->groups[number];
        if (column < group->first || column >= group->end)
            continue;
        *group_number = number;
        *first_behind = renderer_first_face(geometry, number);
        for (const Face *face = group->faces; face < group->faces + group->face_count; face++) {
            int ahead = geometry->seen[face->seen].y;
            if (ahead < cell.y || (ahead == cell.y && face_shape(geometry, face, column)->is_front))
                *first_behind = renderer_first_face(geometry, number) + (face - group->faces) + 1;
        }
    }
}

static void add_place_in_bitmap(ThingPlace place, int spot, Spots *spots)
{
    int line = c64_bitmap(0) + (VIEW_ROW + place.corner.y / 8) * BITMAP_ROW + 8 * VIEW_COLUMN +
               place.corner.y % 8;
    spots->line_low[spot] = line;
    spots->line_high[spot] = line >> 8;
    for (int i = 0, nibble = NIBBLES * spot; i < NIBBLES; i++, nibble++) {
        int x = MAX(place.corner.x + 4 * place.scale * i, 0);
        spots->columns[nibble] = x - x % 8;
        spots->left_rays[nibble] = (place.scale == 2 ? 0xf0 : 0xc0) >> x % 8;
        spots->right_rays[nibble] = spots->left_rays[nibble] >> 2 * place.scale;
    }
}

static void add_spot(const Dungeon *dungeon, Point cell, Spots *spots)
{
    const Geometry *geometry = &dungeon->geometry;
    ThingPlace place = thing_place(dungeon->perspective, cell.y, cell.x);
    int spot = spots->count++;
    while (geometry->seen[spots->seen[spot]].x != cell.x ||
           geometry->seen[spots->seen[spot]].y != cell.y)
        spots->seen[spot]++;
    spots->left[spot] = SCREEN_LEFT + 8 * VIEW_COLUMN + place.corner.x;
    spots->top[spot] = SCREEN_TOP + 8 * VIEW_ROW + place.corner.y;
    spots->wide[spot] = place.scale == 2 ? 0xff : 0;
    spots->sizes[spot] = place.size.height != THING_HEIGHT;
    spots->nibbles[spot] = NIBBLES * spot;
    for (Facing facing = NORTH; facing < FACINGS; facing++) {
        Point offset = pose_offset((Pose){{REACH, REACH}, facing}, cell.y, cell.x);
        spots->x[FACINGS * spot + facing] = offset.x;
        spots->y[FACINGS * spot + facing] = offset.y;
    }
    for (int i = 0; i < NIBBLES; i++)
        add_nibble(geometry, floor_div(place.corner.x + 4 * place.scale * i, 8), cell,
                   &spots->groups[NIBBLES * spot + i], &spots->faces[NIBBLES * spot + i]);
    add_place_in_bitmap(place, spot, spots);
}

void things_emit(const Dungeon *dungeon, Program *program)
{
    Spots spots = {0};
    for (int ahead = 1; ahead <= thing_rows(dungeon->perspective); ahead++)
        for (int i = 0; i < 3; i++)
            add_spot(dungeon, (Point){thing_lane(i), ahead}, &spots);
    program_define(program, "SPRITES", MOST_THINGS_SHOWN);
    program_define(program, "SPOTS", spots.count);
    program_define(program, "THING_SOLID", THING_SOLID);
    program_define(program, "SPRITE_DATA", things_sprite_data(0));
    program_define(program, "PICTURE_SIZES", things_sizes(dungeon->perspective));
    emit_file(program, "engines/dungeon/c64/adventure/things.asm");
    emit(program, "section spots\n; The cells in which a thing can show, the nearest first.");
    emit_labelled_bytes(program, "spot_seen:", spots.seen, spots.count);
    emit_labelled_bytes(program, "spot_left:", spots.left, spots.count);
    emit_labelled_bytes(program, "spot_top:", spots.top, spots.count);
    emit_labelled_bytes(program, "spot_wide:", spots.wide, spots.count);
    emit_labelled_bytes(program, "spot_sizes:", spots.sizes, spots.count);
    emit_labelled_bytes(program, "spot_nibbles:", spots.nibbles, spots.count);
    emit_labelled_bytes(program, "spot_x: ; for each facing", spots.x, FACINGS * spots.count);
    emit_labelled_bytes(program, "spot_y:", spots.y, FACINGS * spots.count);
    emit_labelled_bytes(program, "nibble_groups:", spots.groups, NIBBLES * spots.count);
    emit_labelled_bytes(program, "nibble_faces:", spots.faces, NIBBLES * spots.count);
    if (!dungeon->see_through)
        return;
    emit_labelled_bytes(program, "spot_line_low:", spots.line_low, spots.count);
    emit_labelled_bytes(program, "spot_line_high:", spots.line_high, spots.count);
    emit_labelled_bytes(program, "nibble_columns:", spots.columns, NIBBLES * spots.count);
    emit_labelled_bytes(program, "nibble_left_rays:", spots.left_rays, NIBBLES * spots.count);
    emit_labelled_bytes(program, "nibble_right_rays:", spots.right_rays, NIBBLES * spots.count);
}
