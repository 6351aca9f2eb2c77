/* Orthogonal Tiled maps, from .tmx or .tmj. Groups are flattened, templates are applied, and an
 * infinite map is cropped to its tiles, so users of this see none of them.
 *
 * Properties are NODE_MAPs, never NULL, to be read with node_find, node_bool and so on. A class-
 * typed property is a nested map, and a file is relative to its node's place. Strings are "" where
 * the map gives none. The map owns everything below. */
#pragma once

#include "read/project.h"

enum { LARGEST_MAP_SIDE = 32768, MOST_MAP_CELLS = 1 << 22 /* over all layers */ };

typedef struct {
    const char *name;
    uint32_t first_gid;
    int tile_count; /* one more than the highest id; a collection of images may have holes */
    Place place;
} TiledTileset;

/* A tile of a tileset. Each way in which the map flips it is a tile of its own. */
typedef struct {
    int index;    /* in map->tiles */
    uint32_t gid; /* without the flips */
    int id;       /* within its tileset */
    const TiledTileset *tileset;
    const char *class_name;
    const Node *properties;
    Picture *picture; /* as the map shows it; its path is the tileset's picture */
    Point offset;     /* by which its tileset shifts it when it is drawn */
    Place place;
} TiledTile;

typedef enum { LAYER_TILES, LAYER_OBJECTS, LAYER_IMAGE } LayerKind;

typedef struct {
    LayerKind kind;
    const char *name, *class_name;
    const Node *properties;
    bool visible;            /* false inside a hidden group too */
    Point offset;            /* in pixels, with its groups' */
    const TiledTile **cells; /* LAYER_TILES: the whole map row by row, NULL where it is empty */
    Place place;
} TiledLayer;

typedef struct {
    int id;
    const char *name, *class_name; /* its `class` or `type`, or else its template's or its tile's */
    const Node *properties;        /* likewise */
    Rect box;                      /* in pixels from the map's top left; a point has no size */
    Point cell;                    /* that holds the middle of the box; it may be outside the map */
    const TiledTile *tile;         /* or NULL */
    bool visible;
    const TiledLayer *layer;
    Place place;
} TiledObject;

typedef struct TiledReader TiledReader;

typedef struct {
    Size size;      /* in cells */
    Size tile_size; /* of a cell, in pixels */
    const char *class_name;
    const Node *properties;
    GPtrArray *tilesets; /* of TiledTileset */
    GPtrArray *tiles;    /* of TiledTile: those in use, in the order of their first use */
    GPtrArray *layers;   /* of TiledLayer, from the back to the front */
    GPtrArray *objects;  /* of TiledObject, from all layers */
    Place place;
    TiledReader *reader;
} TiledMap;

/* Whether a file's name is that of a map rather than of a picture. */
bool tiled_is_map(const char *path);

/* Every file that this reads joins the project's inputs. The project must outlive the map. */
TiledMap *tiled_read(Project *project, const char *path, GError **error);
void tiled_free(TiledMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TiledMap, tiled_free)

static inline const TiledTile *tiled_cell(const TiledMap *map, const TiledLayer *layer, int x,
                                          int y)
{
    return layer->cells[y * map->size.width + x];
}

/* The frontmost tile of the visible layers at a cell, or NULL. */
const TiledTile *tiled_top_tile(const TiledMap *map, int x, int y);

/* A tile by its global id, whether or not the map uses it yet. `place` is blamed if there is none.
 */
const TiledTile *tiled_tile(TiledMap *map, uint32_t gid, Place place, GError **error);

/* The object that a property names, by reference (its id) or by a name that only one object has.
 * Given NULL, or a reference to nothing, it succeeds and leaves `*object` alone. */
bool tiled_object_of(const TiledMap *map, const Node *property, const TiledObject **object,
                     GError **error);

/* The visible tile layers, image layers and tile objects over the map's background colour, or else
 * over transparency. */
Picture *tiled_render(const TiledMap *map, GError **error);
