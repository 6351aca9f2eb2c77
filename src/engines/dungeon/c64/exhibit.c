/* The dungeon's art for report.html. */
#include "engines/dungeon/exhibit.h"

#include "engines/dungeon/c64/dungeon.h"

enum { THINGS_PER_ROW = 8, THING_PIXELS = 24 };

static Art *frame_to_art(const Frame *frame)
{
    Art *art = art_new((Size){8 * SCREEN_COLUMNS, 8 * PICTURE_ROWS}, 0);
    for (int y = 0; y < art->size.height; y++) {
        for (int x = 0; x < art->size.width; x++) {
            int cell = y / 8 * SCREEN_COLUMNS + x / 8;
            const uint8_t pens[] = {0, frame->screen[cell] >> 4, frame->screen[cell] & 15,
                                    frame->colours[cell]};
            *art_pen(art, x, y) = pens[frame->bitmap[8 * cell + y % 8] >> (6 - (x & 6)) & 3];
        }
    }
    return art;
}

static void exhibit_things(const Game *game, const Level *level, int number, Exhibits *exhibits)
{
    const GPtrArray *tiles = game->adventure->scripts[number].pictures;
    if (tiles->len == 0)
        return;
    Picture *source = tiles_side_by_side((const TiledTile *const *)tiles->pdata, tiles->len,
                                         (Size){THING_PIXELS, THING_HEIGHT}, THINGS_PER_ROW);
    Art *shown = art_new((Size){source->width, source->height}, TRANSPARENT);
    for (int i = 0; i < source->width * source->height; i++) {
        int x = i % source->width, y = i / source->width;
        guint index = y / THING_HEIGHT * THINGS_PER_ROW + x / THING_PIXELS;
        if (index < tiles->len)
            shown->pens[i] =
                thing_pen(things_art(game, tiles->pdata[index]), (Size){THING_WIDTH, THING_HEIGHT},
                          x % THING_PIXELS * THING_WIDTH / THING_PIXELS, y % THING_HEIGHT);
    }
    g_autofree char *name = g_strconcat(level->name, ": things", NULL);
    exhibits_add(exhibits, name, "its tiles", (Exhibit){.source = source, .shown = shown});
}

void dungeon_exhibit(void *state, Build *build, Exhibits *exhibits)
{
    const Dungeon *dungeon = state;
    const Game *game = dungeon->game;
    levels_exhibit(dungeon->levels, game ? game->adventure : NULL, game ? game->solution : NULL,
                   exhibits);
    for (guint i = 0; game && i < dungeon->levels->len; i++)
        exhibit_things(game, dungeon_level(dungeon, i), i, exhibits);
    if (game && game->frame)
        exhibits_add_file(exhibits, build,
                          node_find(node_find(build->project->root, "dungeon"), "frame"),
                          (Exhibit){.shown = frame_to_art(game->frame)});
}
