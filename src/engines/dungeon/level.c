#include "engines/dungeon/level.h"

#include <string.h>

#include "base/names.h"
#include "machines/c64/palette.h"
#include "read/marks.h"

const char *const facing_names[FACINGS + 1] = {"north", "east", "south", "west"};

const Node *property_of(const Node *properties, const char *name)
{
    const Node *node = node_find(properties, name);
    bool unset = node && node->text && (!*node->text || g_str_equal(node->text, UNSET_PROPERTY));
    return unset ? NULL : node;
}

char *object_title(const TiledObject *object)
{
    if (!*object->class_name && !*object->name)
        return g_strdup_printf("object %d", object->id);
    const char *kind = *object->class_name ? object->class_name : "object";
    return *object->name ? g_strdup_printf("%s '%s' (object %d)", kind, object->name, object->id)
                         : g_strdup_printf("%s (object %d)", kind, object->id);
}

bool fail_at_object(GError **error, const TiledObject *object, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *title = object_title(object);
    return fail_at(error, object->place, "%s %s", title, message);
}

bool level_locate(const Level *level, Point *cell)
{
    Size size = level->size;
    if (level->wraps)
        *cell = (Point){cell->x - floor_div(cell->x, size.width) * size.width,
                        cell->y - floor_div(cell->y, size.height) * size.height};
    return rect_holds((Rect){0, 0, size.width, size.height}, cell->x, cell->y);
}

uint8_t level_block(const Level *level, const uint8_t *blocks, Point cell)
{
    return level_locate(level, &cell) ? blocks[level_index(level, cell)] : level->edge;
}

static int find_texture(const Level *level, const TiledTile *tile)
{
    for (int i = 0; i < level->texture_count; i++)
        if (level->textures[i].tile == tile)
            return i;
    return -1;
}

static const char *tile_name(const TiledTile *tile)
{
    const Node *name = node_find(tile->properties, "name");
    if (name && name->text && *name->text)
        return name->text;
    return g_str_equal(tile->class_name, "wall") ? "" : tile->class_name;
}

const char *level_texture_name(const Level *level, int texture)
{
    return tile_name(level->textures[texture].tile);
}

bool level_texture(const Level *level, const Node *property, int *texture, GError **error)
{
    const char *name = NULL;
    if (!node_text(property, &name, error))
        return false;
    const char *names[MOST_TEXTURES + 1] = {NULL}, **last = names;
    for (int i = 0; name && i < level->texture_count; i++) {
        g_autofree char *id = g_strdup_printf("%d", level->textures[i].tile->id);
        if (g_str_equal(name, id) || g_str_equal(name, level_texture_name(level, i))) {
            *texture = i;
            return true;
        }
        if (*level_texture_name(level, i))
            *last++ = level_texture_name(level, i);
    }
    if (!name)
        return true;
    g_autofree char *advice = *names ? name_advice(name, names) : NULL;
    return fail_at(error, property->place, "this level has no texture '%s'; %s", name,
                   advice ? advice : "give the id or the class of a tile that it loads");
}

static bool fail_for_room(const TiledTile *tile, const char *use, GError **error)
{
    return fail_at_rect(error, tile->picture, picture_bounds(tile->picture),
                        "tile %d of '%s', %s, would be a seventeenth texture, and a level can "
                        "have 16; a flipped tile counts as another",
                        tile->id, tile->tileset->name, use);
}

static bool add_used_tiles(Level *level, GError **error)
{
    for (int i = 0; i < level->size.width * level->size.height; i++) {
        Point cell = {i % level->size.width, i / level->size.width};
        const TiledTile *tile = tiled_top_tile(level->map, cell.x, cell.y);
        if (!tile || find_texture(level, tile) >= 0)
            continue;
        g_autofree char *use = g_strdup_printf("first used at cell %d,%d of %s", cell.x, cell.y,
                                               level->map->place.file);
        if (level->texture_count == MOST_TEXTURES)
            return fail_for_room(tile, use, error);
        level->textures[level->texture_count++].tile = tile;
    }
    return level->texture_count > 0 ||
           fail_at(error, level->map->place, "this map has no walls; paint some on a tile layer");
}

/* The tiles of the walls' tilesets that the map does not show, but that the game may. */
static GPtrArray *unused_tiles(const Level *level)
{
    GPtrArray *tiles = g_ptr_array_new();
    for (guint i = 0; i < level->map->tilesets->len; i++) {
        const TiledTileset *tileset = level->map->tilesets->pdata[i];
        bool has_walls = false;
        for (int j = 0; j < level->texture_count; j++)
            has_walls |= level->textures[j].tile->tileset == tileset;
        for (int id = 0; has_walls && id < tileset->tile_count; id++) {
            const TiledTile *tile =
                tiled_tile(level->map, tileset->first_gid + id, tileset->place, NULL);
            if (tile && find_texture(level, tile) < 0)
                g_ptr_array_add(tiles, (void *)tile);
        }
    }
    return tiles;
}

/* A small tileset is loaded whole. Of a larger one, a level takes the tiles that it uses, and those
 * that ask to be kept. */
static bool add_unused_tiles(Level *level, GError **error)
{
    g_autoptr(GPtrArray) tiles = unused_tiles(level);
    bool all_fit = level->texture_count + tiles->len <= MOST_TEXTURES;
    for (guint i = 0; i < tiles->len; i++) {
        const TiledTile *tile = tiles->pdata[i];
        bool kept = all_fit;
        if (!node_bool(node_find(tile->properties, "keep"), &kept, error))
            return false;
        if (kept && level->texture_count == MOST_TEXTURES)
            return fail_for_room(tile, "which has 'keep'", error);
        if (kept)
            level->textures[level->texture_count++].tile = tile;
    }
    return true;
}

/* Flipped tiles come last, so that a tileset's own keep their numbers. */
static int by_tile(const void *left, const void *right)
{
    const Texture *a = left, *b = right;
    bool a_flipped = a->tile != a->unflipped, b_flipped = b->tile != b->unflipped;
    if (a_flipped != b_flipped)
        return a_flipped - b_flipped;
    return a->tile->gid != b->tile->gid ? (int)(a->tile->gid - b->tile->gid)
                                        : a->tile->index - b->tile->index;
}

static bool read_textures(Level *level, GError **error)
{
    if (!add_used_tiles(level, error) || !add_unused_tiles(level, error))
        return false;
    for (Texture *texture = level->textures; texture < level->textures + level->texture_count;
         texture++) {
        const TiledTile *tile = texture->tile;
        if (!(texture->unflipped = tiled_tile(level->map, tile->gid, tile->place, error)) ||
            !node_bool(node_find(tile->properties, "see-through"), &texture->see_through, error))
            return false;
    }
    qsort(level->textures, level->texture_count, sizeof *level->textures, by_tile);
    level->shared_pen = ANY_SHARED_PEN;
    return node_choice(property_of(level->map->properties, "shared-colour"), c64_pen_names,
                       &level->shared_pen, error) &&
           textures_colour(level->textures, level->texture_count, &level->shared_pen, error);
}

static uint8_t block_of(const Level *level, int texture, bool visible, bool solid)
{
    return texture | (level->textures[texture].see_through ? BLOCK_SEE_THROUGH : 0) |
           (visible ? BLOCK_VISIBLE : 0) | (solid ? BLOCK_SOLID : 0);
}

static bool read_blocks(Level *level, GError **error)
{
    int uses[MOST_TEXTURES] = {0}, edge = 0;
    for (int i = 0; i < level->size.width * level->size.height; i++) {
        const TiledTile *tile =
            tiled_top_tile(level->map, i % level->size.width, i / level->size.width);
        bool visible = tile, solid = tile;
        if (tile && (!node_bool(node_find(tile->properties, "visible"), &visible, error) ||
                     !node_bool(node_find(tile->properties, "solid"), &solid, error)))
            return false;
        int texture = tile ? find_texture(level, tile) : 0;
        level->blocks[i] = block_of(level, texture, visible, solid);
        uses[texture] += visible && !level->textures[texture].see_through;
        edge = uses[texture] > uses[edge] ? texture : edge;
    }
    if (!level_texture(level, property_of(level->map->properties, "edge"), &edge, error))
        return false;
    level->edge = block_of(level, edge, true, true);
    return true;
}

static bool read_start(Level *level, GError **error)
{
    const TiledObject *start = NULL;
    for (guint i = 0; i < level->map->objects->len; i++) {
        const TiledObject *object = level->map->objects->pdata[i];
        if (g_ascii_strcasecmp(object->class_name, "start") != 0)
            continue;
        if (start)
            return fail_at_object(error, object, "is a second start, after object %d; remove one",
                                  start->id);
        start = object;
    }
    if (!start)
        return fail_at(error, level->map->place,
                       "this map does not say where the player starts; add an object whose class "
                       "(not its name) is 'start'");
    Point cell = start->cell;
    if (!rect_holds((Rect){0, 0, level->size.width, level->size.height}, cell.x, cell.y))
        return fail_at_object(error, start, "is outside the map; move it in");
    if (level->blocks[level_index(level, cell)] & BLOCK_SOLID)
        return fail_at_object(error, start, "is inside the solid block at cell %d,%d; move it",
                              cell.x, cell.y);
    int facing = NORTH;
    bool read = node_choice(property_of(start->properties, "facing"), facing_names, &facing, error);
    level->start = (Pose){cell, facing};
    return read;
}

char *level_name_of(const char *path)
{
    char *name = g_path_get_basename(path), *suffix = strrchr(name, '.');
    if (suffix)
        *suffix = '\0';
    return name;
}

Level *level_read(Project *project, const Node *file, GError **error)
{
    const char *path = project_file(project, file, error);
    g_autoptr(Level) level = g_new0(Level, 1);
    if (!path || !(level->map = tiled_read(project, path, error)))
        return NULL;
    level->name = level_name_of(path);
    Size size = level->size = level->map->size;
    if (size.width > LARGEST_LEVEL || size.height > LARGEST_LEVEL) {
        fail_at(error, level->map->place,
                "this map is %dx%d cells, but a level can be at most %dx%d", size.width,
                size.height, LARGEST_LEVEL, LARGEST_LEVEL);
        return NULL;
    }
    bool read = node_bool(node_find(level->map->properties, "wrap"), &level->wraps, error) &&
                read_textures(level, error) && read_blocks(level, error) &&
                read_start(level, error);
    return read ? g_steal_pointer(&level) : NULL;
}

void level_free(Level *level)
{
    for (int i = 0; i < level->texture_count; i++)
        g_free(level->textures[i].texels);
    g_clear_pointer(&level->map, tiled_free);
    g_free(level->name);
    g_free(level);
}
