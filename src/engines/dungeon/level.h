/* A Tiled map as a level: blocks, their textures, and where the player starts. */
#pragma once

#include "engines/dungeon/perspective.h"
#include "engines/dungeon/texture.h"

enum { LARGEST_LEVEL = 64 };

/* A block is a byte. */
enum {
    BLOCK_TEXTURE = 0x0f,
    BLOCK_TRIGGER = 0x10, /* the cell has one */
    BLOCK_SOLID = 0x20,
    BLOCK_SEE_THROUGH = 0x40, /* as its texture is */
    BLOCK_VISIBLE = 0x80,
};

extern const char *const facing_names[FACINGS + 1];

typedef struct {
    TiledMap *map;
    char *name; /* its file's, without the suffix */
    Size size;
    bool wraps;
    uint8_t edge; /* the block that stands all round a level that does not wrap */
    uint8_t blocks[LARGEST_LEVEL * LARGEST_LEVEL]; /* row by row */
    Pose start;
    int shared_pen;
    Texture textures[MOST_TEXTURES];
    int texture_count;
} Level;

/* The name of the level in a file. */
char *level_name_of(const char *path);

Level *level_read(Project *project, const Node *file, GError **error);
void level_free(Level *level);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Level, level_free)

/* The number of the texture that a property names: by a tile's id, or by its class or `name`. */
bool level_texture(const Level *level, const Node *property, int *texture, GError **error);

/* The name that level_texture knows a texture by, or "". */
const char *level_texture_name(const Level *level, int texture);

/* Brings a cell into a level that wraps. Returns false if it is outside one that does not. */
bool level_locate(const Level *level, Point *cell);

/* The block at any cell, with `blocks` in place of the level's own. */
uint8_t level_block(const Level *level, const uint8_t *blocks, Point cell);

static inline bool level_is_open(const Level *level, Point cell)
{
    return !(level_block(level, level->blocks, cell) & BLOCK_SOLID);
}

static inline int level_index(const Level *level, Point cell)
{
    return cell.y * level->size.width + cell.x;
}

/* In Tiled, a choice that has not been made. */
#define UNSET_PROPERTY "default"

/* Like node_find, but NULL for an empty value and for UNSET_PROPERTY too. */
const Node *property_of(const Node *properties, const char *name);

/* Blames an object, by its map, id and name. Returns false. */
bool fail_at_object(GError **error, const TiledObject *object, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
char *object_title(const TiledObject *object);
