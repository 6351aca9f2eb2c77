#include "engines/sprites/bitmap/scenery_code.h"

#include "asm/source.h"
#include "engines/bitmap/screen.h"

static void emit_backgrounds(const Scenery *scenery, Build *build)
{
    Program *program = build->program;
    screen_need_pictures(program);
    emit(program, "section bs_backgrounds\nbs_backgrounds:");
    for (guint i = 0; i < scenery->backgrounds->len; i++)
        emit(program, "dw bs_background_%u", i);
    for (guint i = 0; i < scenery->backgrounds->len; i++) {
        const Background *background = scenery_background(scenery, i);
        g_autofree char *label = g_strdup_printf("bs_background_%u_packed", i);
        emit(program, "section bs_background_%u\nbs_background_%u:\nld hl,%s\njp %s", i, i, label,
             background->picture ? "bs_show_backdrop" : "bs_show_map");
        if (background->picture)
            screen_emit_picture(build, label, background->picture);
        else
            screen_emit_packed(program, label, background->looks,
                               scenery->cells.width * scenery->cells.height);
    }
}

static void emit_tiles(const Scenery *scenery, Build *build)
{
    const Bitmap *bitmap = build->machine->bitmap;
    Program *program = build->program;
    Size tile = scenery->tile_size, cells = scenery->cells;
    int columns = tile.width / bitmap->pixels_per_byte;
    program_define(program, "MAP_X", scenery->origin.x);
    program_define(program, "MAP_Y", scenery->origin.y);
    program_define(program, "MAP_COLUMNS", cells.width);
    program_define(program, "MAP_ROWS", cells.height);
    program_define(program, "TILE_WIDTH", tile.width);
    program_define(program, "TILE_HEIGHT", tile.height);
    program_define(program, "TILE_COUNT", scenery->tile_count);
    screen_define_multiply(program, "times_map_columns", cells.width, cells.height);
    screen_define_multiply(program, "times_tile_row", tile.height * bitmap->row_stride,
                           cells.height);
    screen_define_multiply(program, "times_look_bytes", columns * tile.height * bitmap->planes,
                           scenery->looks->len);
    emit_file(program, "engines/sprites/bitmap/tiles.asm");

    emit(program, "section bs_looks\nbs_tile_of_look:");
    for (guint i = 0; i < scenery->looks->len; i++)
        emit(program, "db %d", scenery_look(scenery, i)->tile);
    emit(program, "bs_look_pixels:");
    for (guint i = 0; i < scenery->looks->len; i++)
        screen_emit_block(program, bitmap, scenery_look(scenery, i)->art, 0, bitmap->planes - 1);
}

static bool map_leaves_gaps(const Scenery *scenery, Rect window)
{
    Rect map =
        rects_hull(scenery_cell(scenery, 0, 0),
                   scenery_cell(scenery, scenery->cells.width - 1, scenery->cells.height - 1));
    Rect covered = rects_intersect(map, window);
    return scenery->cells.width && (covered.width < window.width || covered.height < window.height);
}

void scenery_emit(const Scenery *scenery, Rect window, Build *build)
{
    program_define(build->program, "MAP_LEAVES_GAPS", map_leaves_gaps(scenery, window));
    program_define(build->program, "BACKGROUNDS", scenery->backgrounds->len);
    program_define(build->program, "MAP_CELLS", scenery->cells.width * scenery->cells.height);
    emit_file(build->program, "engines/sprites/bitmap/scenery.asm");
    if (scenery->backgrounds->len)
        emit_backgrounds(scenery, build);
    if (scenery->cells.width)
        emit_tiles(scenery, build);
}
