#include "engines/sprites/bitmap/scenery.h"

#include <string.h>

#include "art/match.h"
#include "base/names.h"
#include "read/tiled.h"

enum { MOST_BACKGROUNDS = 128, MOST_LOOKS = 255 };

static const Call background_calls[] = {
    {"void", "bs_background", "uint8_t background", "Shows a background, and hides every sprite."},
    {0},
};

static const Call tile_calls[] = {
    {"uint8_t", "bs_tile_at", "int16_t x, int16_t y",
     "The tile at a pixel of the screen, or BS_NONE outside the map."},
    {"void", "bs_set_tile", "uint8_t column, uint8_t row, uint8_t tile",
     "Changes a cell of the map, on the screen too."},
    {"const uint8_t *", "bs_tiles", "void", "The map's tiles as they are now, row by row."},
    {0},
};

typedef struct {
    Build *build;
    Scenery *scenery;
    Rect window;
    int floor;
    GPtrArray *maps;       /* for each background, its TiledMap or NULL */
    GPtrArray *tile_names; /* by number */
    GHashTable *symbols;
} Reader;

static void background_clear(void *data)
{
    Background *background = data;
    g_clear_pointer(&background->picture, art_free);
    g_free(background->looks);
}

static void look_clear(void *look)
{
    g_clear_pointer(&((Look *)look)->art, art_free);
}

/* What fills the screen starts at its corner, and anything else at the window's. */
static bool find_origin(const Reader *reader, Size size, Place place, Point *origin, GError **error)
{
    Size screen = reader->build->machine->bitmap->size;
    bool whole = size.width == screen.width && size.height == screen.height;
    *origin = whole ? (Point){0, 0} : (Point){reader->window.x, reader->window.y};
    return (origin->x + size.width <= screen.width && origin->y + size.height <= screen.height) ||
           fail_at(error, place,
                   "a background of %dx%d does not fit the %dx%d screen from the window's corner "
                   "at (%d, %d); make it smaller",
                   size.width, size.height, screen.width, screen.height, origin->x, origin->y);
}

static Art *read_picture(const Reader *reader, const Node *node, GError **error)
{
    const Machine *machine = reader->build->machine;
    g_autoptr(Picture) picture =
        project_screen_picture(reader->build->project, node, machine->bitmap->size, error);
    Point origin;
    if (!picture ||
        !find_origin(reader, (Size){picture->width, picture->height}, node->place, &origin, error))
        return NULL;
    g_autoptr(Art) art = art_from_picture(picture, palette_of(machine), error);
    if (!art)
        return NULL;
    Art *screen = art_new(machine->bitmap->size, reader->floor);
    art_paint(screen, art, origin, art_bounds(screen));
    return screen;
}

static bool join_grid(Reader *reader, const TiledMap *map, GError **error)
{
    Scenery *scenery = reader->scenery;
    Size cells = map->size, tile = map->tile_size;
    int across = reader->build->machine->bitmap->pixels_per_byte;
    if (scenery->cells.width && (memcmp(&cells, &scenery->cells, sizeof cells) != 0 ||
                                 memcmp(&tile, &scenery->tile_size, sizeof tile) != 0))
        return fail_at(error, map->place,
                       "all maps share one grid, and the first has %dx%d tiles of %dx%d; resize "
                       "this one to match",
                       scenery->cells.width, scenery->cells.height, scenery->tile_size.width,
                       scenery->tile_size.height);
    if (tile.width % across)
        return fail_at(error, map->place, "tiles are %d pixels wide; make that a multiple of %d",
                       tile.width, across);
    scenery->cells = cells;
    scenery->tile_size = tile;
    return find_origin(reader, (Size){cells.width * tile.width, cells.height * tile.height},
                       map->place, &scenery->origin, error);
}

static bool read_background(Reader *reader, const Node *node, GError **error)
{
    Project *project = reader->build->project;
    bool is_map = node->text && tiled_is_map(node->text);
    const char *path = is_map ? project_file(project, node, error) : NULL;
    TiledMap *map = path ? tiled_read(project, path, error) : NULL;
    Background background = {.picture = is_map ? NULL : read_picture(reader, node, error)};
    g_ptr_array_add(reader->maps, map);
    g_array_append_val(reader->scenery->backgrounds, background);
    return map ? join_grid(reader, map, error) : background.picture != NULL;
}

/* A tile is named by its class, or else by its tileset and id. */
static int tile_number(Reader *reader, const TiledTile *tile)
{
    if (!tile)
        return TILE_EMPTY;
    g_autofree char *name = *tile->class_name
                                ? g_strdup(tile->class_name)
                                : g_strdup_printf("%s_%d", tile->tileset->name, tile->id);
    guint number = reader->tile_names->len;
    if (g_ptr_array_find_with_equal_func(reader->tile_names, name, g_str_equal, &number))
        return number;
    api_add_constant(reader->build->api, number, "BS_TILE_%s",
                     name_to_symbol(name, reader->symbols));
    g_ptr_array_add(reader->tile_names, g_steal_pointer(&name));
    return number;
}

static bool uses_gid(const TiledMap *map, guint used, uint32_t gid)
{
    for (guint i = 0; i < used; i++)
        if (((const TiledTile *)map->tiles->pdata[i])->gid == gid)
            return true;
    return false;
}

/* The tiles that the map uses, and those with a class, which a game may want to set. They are
 * unflipped and in their tilesets' order, so that editing a level does not change them. */
static void list_tiles(TiledMap *map, GPtrArray *tiles)
{
    guint used = map->tiles->len;
    for (guint i = 0; i < map->tilesets->len; i++) {
        const TiledTileset *tileset = map->tilesets->pdata[i];
        for (int id = 0; id < tileset->tile_count; id++) {
            const TiledTile *tile = tiled_tile(map, tileset->first_gid + id, map->place, NULL);
            if (tile && (*tile->class_name || uses_gid(map, used, tile->gid)))
                g_ptr_array_add(tiles, (TiledTile *)tile);
        }
    }
}

/* The art of the tiles and then of each map. They are converted together so that they agree. */
static GPtrArray *convert_maps(const Reader *reader, const GPtrArray *tiles, GError **error)
{
    g_autoptr(GPtrArray) pictures = g_ptr_array_new();
    g_autoptr(GPtrArray) renders = g_ptr_array_new_with_free_func((GDestroyNotify)picture_free);
    for (guint i = 0; i < tiles->len; i++)
        g_ptr_array_add(pictures, ((const TiledTile *)tiles->pdata[i])->picture);
    for (guint i = 0; i < reader->maps->len; i++) {
        if (!reader->maps->pdata[i])
            continue;
        Picture *render = tiled_render(reader->maps->pdata[i], error);
        if (!render)
            return NULL;
        g_ptr_array_add(renders, render);
        g_ptr_array_add(pictures, render);
    }
    return art_convert(pictures_of(pictures), palette_of(reader->build->machine), error);
}

static void number_tile(Reader *reader, const TiledTile *tile, const Art *art)
{
    Scenery *scenery = reader->scenery;
    Size size = scenery->tile_size;
    if (tile_number(reader, tile) < (int)scenery->looks->len)
        return;
    Rect foot = {0, art->size.height - size.height, size.width, size.height};
    Look look = {art_cut(art, foot, reader->floor), scenery->looks->len};
    g_array_append_val(scenery->looks, look);
}

/* Takes over the look's art. */
static int find_look(Scenery *scenery, Look look)
{
    int size = scenery->tile_size.width * scenery->tile_size.height;
    for (guint i = 0; i < scenery->looks->len; i++) {
        const Look *known = scenery_look(scenery, i);
        if (known->tile == look.tile && memcmp(known->art->pens, look.art->pens, size) == 0) {
            art_free(look.art);
            return i;
        }
    }
    g_array_append_val(scenery->looks, look);
    return scenery->looks->len - 1;
}

static bool cut_map(Reader *reader, const TiledMap *map, const Art *art, Background *background,
                    GError **error)
{
    Scenery *scenery = reader->scenery;
    Size tile = map->tile_size;
    int count = map->size.width * map->size.height;
    background->looks = g_malloc(count);
    for (int i = 0; i < count && scenery->looks->len <= MOST_LOOKS; i++) {
        int x = i % map->size.width, y = i / map->size.width;
        Rect cell = {x * tile.width, y * tile.height, tile.width, tile.height};
        Look look = {art_cut(art, cell, reader->floor),
                     tile_number(reader, tiled_top_tile(map, x, y))};
        background->looks[i] = find_look(scenery, look);
    }
    return scenery->looks->len <= MOST_LOOKS ||
           fail_at(error, map->place,
                   "with this map there are over %d different tiles, counting flips and "
                   "layers; use fewer",
                   MOST_LOOKS);
}

static bool cut_maps(Reader *reader, GError **error)
{
    Scenery *scenery = reader->scenery;
    g_ptr_array_add(reader->tile_names, g_strdup(""));
    g_array_append_vals(scenery->looks,
                        &(Look){art_new(scenery->tile_size, reader->floor), TILE_EMPTY}, 1);
    api_add_calls(reader->build->api, tile_calls);
    api_add_constant(reader->build->api, TILE_EMPTY, "BS_NO_TILE");
    api_add_constant(reader->build->api, scenery->cells.width, "BS_MAP_COLUMNS");
    api_add_constant(reader->build->api, scenery->cells.height, "BS_MAP_ROWS");
    g_autoptr(GPtrArray) tiles = g_ptr_array_new();
    for (guint i = 0; i < reader->maps->len; i++)
        if (reader->maps->pdata[i])
            list_tiles(reader->maps->pdata[i], tiles);
    g_autoptr(GPtrArray) arts = convert_maps(reader, tiles, error);
    if (!arts)
        return false;
    for (guint i = 0; i < tiles->len && reader->tile_names->len <= MOST_LOOKS; i++)
        number_tile(reader, tiles->pdata[i], arts->pdata[i]);
    scenery->tile_count = scenery->looks->len;
    for (guint i = 0, next = tiles->len; i < reader->maps->len; i++)
        if (reader->maps->pdata[i] && !cut_map(reader, reader->maps->pdata[i], arts->pdata[next++],
                                               (Background *)scenery_background(scenery, i), error))
            return false;
    return true;
}

static bool read_backgrounds(Reader *reader, const Node *node, GError **error)
{
    api_add_calls(reader->build->api, background_calls);
    if (project_is_one_picture(node))
        return read_background(reader, node, error);
    if (node_count(node) == 0 || node_count(node) > MOST_BACKGROUNDS)
        return fail_at(error, node->place, "'background' takes 1 to %d files", MOST_BACKGROUNDS);
    g_autoptr(GHashTable) symbols = name_set_new();
    for (int i = 0; i < node_count(node); i++) {
        api_add_constant(reader->build->api, i, "BS_BACKGROUND_%s",
                         name_to_symbol(node_child(node, i)->key, symbols));
        if (!read_background(reader, node_child(node, i), error))
            return false;
    }
    return true;
}

static void map_free(void *map)
{
    if (map)
        tiled_free(map);
}

Scenery *scenery_read(Build *build, const Node *node, Rect window, int floor, GError **error)
{
    g_autoptr(Scenery) scenery = g_new0(Scenery, 1);
    scenery->backgrounds = g_array_new(FALSE, FALSE, sizeof(Background));
    scenery->looks = g_array_new(FALSE, FALSE, sizeof(Look));
    g_array_set_clear_func(scenery->backgrounds, background_clear);
    g_array_set_clear_func(scenery->looks, look_clear);

    g_autoptr(GPtrArray) maps = g_ptr_array_new_with_free_func(map_free);
    g_autoptr(GPtrArray) tile_names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) symbols = name_set_new();
    Reader reader = {build, scenery, window, floor, maps, tile_names, symbols};
    bool read = (!node || read_backgrounds(&reader, node, error)) &&
                (!scenery->cells.width || cut_maps(&reader, error));
    return read ? g_steal_pointer(&scenery) : NULL;
}

void scenery_free(Scenery *scenery)
{
    g_array_unref(scenery->backgrounds);
    g_array_unref(scenery->looks);
    g_free(scenery);
}

bool scenery_is_plain(const Scenery *scenery, Rect window, int *pen)
{
    if (scenery->cells.width)
        return false;
    for (guint i = 0; i < scenery->backgrounds->len; i++) {
        const Art *picture = scenery_background(scenery, i)->picture;
        if (i == 0)
            *pen = *art_pen(picture, window.x, window.y);
        for (int y = window.y; y < window.y + window.height; y++)
            for (int x = window.x; x < window.x + window.width; x++)
                if (*art_pen(picture, x, y) != *pen)
                    return false;
    }
    return true;
}

Art *scenery_paint(const Scenery *scenery, int index)
{
    const Background *background = scenery_background(scenery, index);
    if (background->picture)
        return art_copy(background->picture);
    Size cells = scenery->cells, tile = scenery->tile_size;
    Art *art = art_new((Size){cells.width * tile.width, cells.height * tile.height}, TRANSPARENT);
    for (int i = 0; i < cells.width * cells.height; i++)
        art_paint(art, scenery_look(scenery, background->looks[i])->art,
                  (Point){i % cells.width * tile.width, i / cells.width * tile.height},
                  art_bounds(art));
    return art;
}
