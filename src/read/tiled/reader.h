/* What the parts of the Tiled reader share. Both file formats become a tree in the shape of the
 * JSON one, so the rest is written once. */
#pragma once

#include "read/tiled.h"

#define FLIP_ACROSS 0x80000000U
#define FLIP_DOWN 0x40000000U
#define FLIP_DIAGONAL 0x20000000U
#define GID_BITS 0x0fffffffU
#define UNTINTED (OPAQUE | RGB_BITS)

enum { FARTHEST = 1 << 24 }; /* in pixels or cells */

struct TiledReader {
    Project *project;
    const Node *root;
    GHashTable *documents; /* by their paths among the project's inputs */
    GPtrArray *properties; /* every map of them that was made */
    int64_t cells;         /* that the file holds */
    Point origin;          /* the file's cell that is our top left one */
};

typedef struct {
    TiledTileset face; /* what users of the reader see */
    const Node *node;
    GHashTable *entries; /* the Node of each tile that has one, by id */
    GHashTable *tiles;   /* by id and flips */
} Tileset;

typedef struct {
    TiledLayer face;
    const Node *node;
    Colour tint;            /* with the opacity as its alpha */
    const Node *blend_mode; /* or NULL for the normal one */
    GArray *chunks;         /* until the cells are made */
} Layer;

typedef struct {
    TiledObject face;
    bool rotated;
    int depth; /* by which it is sorted for drawing */
} Object;

/* A rectangle of a tile layer as it is in the file. */
typedef struct {
    Rect rect;
    uint32_t *gids;
    Place place;
} Chunk;

/* document.c */

/* `type` is "map", "tileset" or "template". */
const Node *reader_document(TiledReader *reader, const char *path, const char *type,
                            GError **error);
/* The picture that `owner` has under `key`. */
const Picture *reader_picture(TiledReader *reader, const Node *owner, const char *key,
                              GError **error);
/* The properties of each owner that is not NULL; later ones override earlier ones. */
const Node *reader_properties(TiledReader *reader, const Node *const *owners, int count,
                              GError **error);

const char *text_at(const Node *map, const char *key); /* or "" */
const char *class_of(const Node *map);
bool flag_at(const Node *map, const char *key, bool otherwise);
/* Given NULL, these succeed and leave the default in place. */
bool read_real(const Node *node, double *value, GError **error);
bool read_colour(const Node *node, Colour *colour, GError **error);
bool read_point(const Node *map, const char *x, const char *y, Point *point, GError **error);
bool read_size(const Node *map, const char *width, const char *height, Size *size, GError **error);

static inline int count_at(const Node *map, const char *key)
{
    return node_find(map, key) ? node_count(node_find(map, key)) : 0;
}

static inline const Node *item_at(const Node *map, const char *key, int index)
{
    return node_child(node_find(map, key), index);
}

/* tmx.c */
Node *tmx_decode(const char *path, GBytes *file, GError **error);

/* render.c */
Colour colour_multiply(Colour a, Colour b);

/* cells.c */
bool layer_read_chunks(TiledReader *reader, Layer *layer, GError **error);
/* Settles the map's size, and turns every layer's chunks into cells. */
bool map_make_cells(TiledMap *map, GError **error);

/* tilesets.c */
bool map_read_tilesets(TiledMap *map, GError **error);
/* A template counts its tiles by a tileset of its own. */
const TiledTile *template_tile(TiledMap *map, const Node *template, uint32_t gid, Place place,
                               GError **error);
const Node *tile_entry(const TiledTile *tile);
void tileset_free(void *data);
void tile_free(void *data);

/* objects.c */
bool layer_read_objects(TiledMap *map, const Layer *layer, GError **error);
