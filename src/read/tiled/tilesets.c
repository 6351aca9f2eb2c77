/* Tilesets, and the tiles that are cut from them when they are first used. */
#include <string.h>

#include "read/tiled/reader.h"

enum { MOST_TILESETS = 256, TILE_BYTES = 400 };

void tileset_free(void *data)
{
    Tileset *tileset = data;
    g_hash_table_unref(tileset->entries);
    g_hash_table_unref(tileset->tiles);
    g_free(tileset);
}

void tile_free(void *data)
{
    TiledTile *tile = data;
    g_clear_pointer(&tile->picture, picture_free);
    g_free(tile);
}

/* How a tileset's one picture is divided. */
typedef struct {
    const Picture *picture;
    Size tile;
    int margin, spacing, columns, rows;
} Grid;

static bool read_grid(TiledReader *reader, const Node *node, Grid *grid, GError **error)
{
    int saved_columns = 0;
    if (!read_size(node, "tilewidth", "tileheight", &grid->tile, error) ||
        !node_int(node_find(node, "margin"), 0, LARGEST_MAP_SIDE, &grid->margin, error) ||
        !node_int(node_find(node, "spacing"), 0, LARGEST_MAP_SIDE, &grid->spacing, error) ||
        !node_int(node_find(node, "columns"), 0, LARGEST_MAP_SIDE, &saved_columns, error) ||
        !(grid->picture = reader_picture(reader, node, "image", error)))
        return false;
    int slack = grid->spacing - grid->margin;
    grid->columns = MAX(0, grid->picture->width + slack) / (grid->tile.width + grid->spacing);
    grid->rows = MAX(0, grid->picture->height + slack) / (grid->tile.height + grid->spacing);
    return saved_columns == 0 || saved_columns == grid->columns ||
           fail_at(
               error, node->place,
               "the tileset was saved with %d columns, but %s now has %d; open the map in Tiled "
               "and let it adjust the tiles",
               saved_columns, grid->picture->path, grid->columns);
}

static bool count_tiles(TiledReader *reader, Tileset *tileset, GError **error)
{
    const Node *node = tileset->node;
    int *count = &tileset->face.tile_count;
    Grid grid = {0};
    if (node_find(node, "image") && !node_find(node, "tilecount") &&
        !read_grid(reader, node, &grid, error))
        return false;
    *count = grid.columns * grid.rows;
    if (!node_int(node_find(node, "tilecount"), 0, FARTHEST, count, error))
        return false;
    for (int i = 0, id; i < count_at(node, "tiles"); i++) {
        const Node *entry = item_at(node, "tiles", i);
        if (!node_check_map(entry, NULL, KEYS("id"), error) ||
            !node_int(node_find(entry, "id"), 0, FARTHEST, &id, error))
            return false;
        g_hash_table_insert(tileset->entries, GINT_TO_POINTER(id), (Node *)entry);
        if (!node_find(node, "image"))
            *count = MAX(*count, id + 1);
    }
    return true;
}

/* The tileset itself, given the element that holds it or names its file. */
static const Node *follow_source(TiledReader *reader, const Node *reference, GError **error)
{
    if (!node_find(reference, "source"))
        return reference;
    const char *path = project_file(reader->project, node_find(reference, "source"), error);
    const Node *node = path ? reader_document(reader, path, "tileset", error) : NULL;
    if (!node_find(node, "source"))
        return node;
    fail_at(error, node->place, "a tileset file cannot name a further 'source'");
    return NULL;
}

static Tileset *add_tileset(TiledMap *map, const Node *node, int first_gid, GError **error)
{
    if (map->tilesets->len == MOST_TILESETS) {
        fail_at(error, map->place, "the map is over the limit of %d tilesets", MOST_TILESETS);
        return NULL;
    }
    Tileset *tileset = g_new(Tileset, 1);
    *tileset = (Tileset){{text_at(node, "name"), first_gid, 0, node->place},
                         node,
                         g_hash_table_new(NULL, NULL),
                         g_hash_table_new(NULL, NULL)};
    g_ptr_array_add(map->tilesets, tileset);
    return count_tiles(map->reader, tileset, error) ? tileset : NULL;
}

static const Node *read_reference(TiledReader *reader, const Node *reference, int *first_gid,
                                  GError **error)
{
    return node_check_map(reference, NULL, KEYS("firstgid"), error) &&
                   node_int(node_find(reference, "firstgid"), 1, GID_BITS, first_gid, error)
               ? follow_source(reader, reference, error)
               : NULL;
}

bool map_read_tilesets(TiledMap *map, GError **error)
{
    const Node *root = map->reader->root;
    for (int i = 0, first_gid; i < count_at(root, "tilesets"); i++) {
        const Node *node =
            read_reference(map->reader, item_at(root, "tilesets", i), &first_gid, error);
        if (!node || !add_tileset(map, node, first_gid, error))
            return false;
    }
    return true;
}

const Node *tile_entry(const TiledTile *tile)
{
    return g_hash_table_lookup(((const Tileset *)tile->tileset)->entries,
                               GINT_TO_POINTER(tile->id));
}

static const Picture *find_in_grid(TiledReader *reader, const TiledTile *tile, Rect *rect,
                                   Place place, GError **error)
{
    Grid grid = {0};
    if (!read_grid(reader, ((const Tileset *)tile->tileset)->node, &grid, error))
        return NULL;
    if (tile->id >= grid.columns * grid.rows) {
        fail_at(error, place, "this uses tile %d of the tileset '%s', but %s holds only %d",
                tile->id, tile->tileset->name, grid.picture->path, grid.columns * grid.rows);
        return NULL;
    }
    *rect = (Rect){grid.margin + tile->id % grid.columns * (grid.tile.width + grid.spacing),
                   grid.margin + tile->id / grid.columns * (grid.tile.height + grid.spacing),
                   grid.tile.width, grid.tile.height};
    return grid.picture;
}

static const Picture *find_in_collection(TiledReader *reader, const TiledTile *tile, Rect *rect,
                                         Place place, GError **error)
{
    const Node *entry = tile_entry(tile);
    if (!entry) {
        fail_at(error, place, "this uses tile %d of the tileset '%s', which has no such picture",
                tile->id, tile->tileset->name);
        return NULL;
    }
    const Picture *picture = reader_picture(reader, entry, "image", error);
    return picture && node_rect_within(entry, (Size){picture->width, picture->height}, rect, error)
               ? picture
               : NULL;
}

/* Tiled cannot show every format, so a tile may stand in for part of another file. A `texture`
 * that is no file's name is the game's own property. */
static bool stands_in(const TiledTile *tile)
{
    return strchr(text_at(tile->properties, "texture"), '.');
}

static const Picture *find_texture(TiledReader *reader, const TiledTile *tile, Rect *rect,
                                   GError **error)
{
    const Picture *picture = reader_picture(reader, tile->properties, "texture", error);
    if (!picture)
        return NULL;
    *rect = picture_bounds(picture);
    return node_rect(node_find(tile->properties, "cut"), picture_size(picture), rect, error)
               ? picture
               : NULL;
}

static bool fill_tile(TiledReader *reader, TiledTile *tile, uint32_t flips, Place place,
                      GError **error)
{
    const Node *node = ((const Tileset *)tile->tileset)->node, *entry = tile_entry(tile);
    const Node blank = {.place = node->place};
    if (!(tile->properties =
              reader_properties(reader, (const Node *[]){entry ? entry : &blank}, 1, error)))
        return false;
    Rect rect = {0};
    Colour transparent = 0;
    const Picture *sheet = stands_in(tile) ? find_texture(reader, tile, &rect, error)
                           : node_find(node, "image")
                               ? find_in_grid(reader, tile, &rect, place, error)
                               : find_in_collection(reader, tile, &rect, place, error);
    if (!sheet || !read_colour(node_find(node, "transparentcolor"), &transparent, error) ||
        !read_point(node_find(node, "tileoffset"), "x", "y", &tile->offset, error) ||
        !project_spend(reader->project, TILE_BYTES + sizeof(Colour) * rect.width * rect.height,
                       place, error))
        return false;
    tile->class_name = class_of(entry);
    tile->picture = picture_cut_flipped(
        sheet, rect, (Flips){flips & FLIP_ACROSS, flips & FLIP_DOWN, flips & FLIP_DIAGONAL});
    picture_clear_colour(tile->picture, transparent);
    tile->place = entry ? entry->place : node->place;
    return true;
}

/* `number` is an id with flips. */
static const TiledTile *tile_of(TiledMap *map, Tileset *tileset, uint32_t number, Place place,
                                GError **error)
{
    number &= GID_BITS | FLIP_ACROSS | FLIP_DOWN | FLIP_DIAGONAL;
    TiledTile *tile = g_hash_table_lookup(tileset->tiles, GUINT_TO_POINTER(number));
    if (tile)
        return tile;
    tile = g_new(TiledTile, 1);
    *tile = (TiledTile){.index = map->tiles->len,
                        .gid = tileset->face.first_gid + (number & GID_BITS),
                        .id = number & GID_BITS,
                        .tileset = &tileset->face};
    if (!fill_tile(map->reader, tile, number, place, error)) {
        tile_free(tile);
        return NULL;
    }
    g_ptr_array_add(map->tiles, tile);
    g_hash_table_insert(tileset->tiles, GUINT_TO_POINTER(number), tile);
    return tile;
}

const TiledTile *tiled_tile(TiledMap *map, uint32_t gid, Place place, GError **error)
{
    Tileset *owner = NULL;
    for (guint i = 0; i < map->tilesets->len; i++) {
        Tileset *tileset = map->tilesets->pdata[i];
        uint32_t first = tileset->face.first_gid;
        if (first <= (gid & GID_BITS) && (!owner || first > owner->face.first_gid))
            owner = tileset;
    }
    if (owner)
        return tile_of(map, owner, gid - owner->face.first_gid, place, error);
    fail_at(error, place, "this uses tile %u, which is in none of the map's tilesets",
            gid & GID_BITS);
    return NULL;
}

const TiledTile *template_tile(TiledMap *map, const Node *template, uint32_t gid, Place place,
                               GError **error)
{
    int first_gid;
    const Node *node = NULL;
    if (!node_check_map(template, NULL, KEYS("tileset"), error) ||
        !(node = read_reference(map->reader, node_find(template, "tileset"), &first_gid, error)))
        return NULL;
    Tileset *owner = NULL;
    uint32_t next_gid = 1;
    for (guint i = 0; i < map->tilesets->len; i++) {
        Tileset *tileset = map->tilesets->pdata[i];
        next_gid = MAX(next_gid, tileset->face.first_gid + MAX(1, tileset->face.tile_count));
        owner = tileset->node == node ? tileset : owner;
    }
    if (!owner && !(owner = add_tileset(map, node, next_gid, error)))
        return NULL;
    return tile_of(map, owner, gid - first_gid, place, error);
}
