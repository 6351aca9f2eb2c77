/* A map and its layers. */
#include <math.h>

#include "read/tiled/reader.h"

enum { MOST_LAYERS = 1024 };

static void layer_free(void *data)
{
    Layer *layer = data;
    g_clear_pointer(&layer->chunks, g_array_unref);
    g_free(layer->face.cells);
    g_free(layer);
}

/* Takes the settings of a layer or a group on top of those of the groups around it. */
static bool inherit(Layer *layer, const Node *node, GError **error)
{
    Point shift, *offset = &layer->face.offset;
    double opacity = 1;
    Colour tint = UNTINTED;
    if (!read_point(node, "offsetx", "offsety", &shift, error) ||
        !read_real(node_find(node, "opacity"), &opacity, error) ||
        !read_colour(node_find(node, "tintcolor"), &tint, error))
        return false;
    *offset = (Point){CLAMP(offset->x + shift.x, -FARTHEST, FARTHEST),
                      CLAMP(offset->y + shift.y, -FARTHEST, FARTHEST)};
    layer->face.visible &= flag_at(node, "visible", true);
    Colour veil = (Colour)lround(255 * CLAMP(opacity, 0, 1)) << 24 | RGB_BITS;
    layer->tint = colour_multiply(layer->tint, colour_multiply(tint, veil));
    if (!g_strv_contains(KEYS("", "normal"), text_at(node, "mode")))
        layer->blend_mode = node_find(node, "mode");
    layer->node = node;
    return true;
}

static bool add_layer(TiledMap *map, const Layer *settings, GError **error)
{
    const Node *node = settings->node;
    if (map->layers->len == MOST_LAYERS)
        return fail_at(error, node->place, "the map is over the limit of %d layers", MOST_LAYERS);
    Layer *layer = g_memdup2(settings, sizeof(Layer));
    g_ptr_array_add(map->layers, layer);
    layer->face.name = text_at(node, "name");
    layer->face.class_name = text_at(node, "class");
    layer->face.place = node->place;
    return (layer->face.properties = reader_properties(map->reader, &node, 1, error)) &&
           (layer->face.kind != LAYER_TILES || layer_read_chunks(map->reader, layer, error));
}

static bool read_layers(TiledMap *map, const Layer *group, GError **error)
{
    enum { GROUP = LAYER_IMAGE + 1 };
    const char *const *types = KEYS("tilelayer", "objectgroup", "imagelayer", "group");
    for (int i = 0, type; i < count_at(group->node, "layers"); i++) {
        const Node *node = item_at(group->node, "layers", i);
        Layer layer = *group;
        if (!node_check_map(node, NULL, KEYS("type"), error) ||
            !node_choice(node_find(node, "type"), types, &type, error) ||
            !inherit(&layer, node, error))
            return false;
        layer.face.kind = type;
        if (type == GROUP ? !read_layers(map, &layer, error) : !add_layer(map, &layer, error))
            return false;
    }
    return true;
}

static bool read_objects(TiledMap *map, GError **error)
{
    for (guint i = 0; i < map->layers->len; i++)
        if (!layer_read_objects(map, map->layers->pdata[i], error))
            return false;
    return true;
}

static bool read_map(TiledMap *map, const Node *root, GError **error)
{
    map->reader->root = root;
    map->place = root->place;
    map->class_name = text_at(root, "class");
    if (!node_check_map(root, NULL, KEYS("orientation"), error))
        return false;
    if (!g_str_equal(text_at(root, "orientation"), "orthogonal"))
        return fail_at(error, root->place, "this map is %s; only an orthogonal one can be used",
                       text_at(root, "orientation"));
    return read_size(root, "tilewidth", "tileheight", &map->tile_size, error) &&
           (map->properties = reader_properties(map->reader, &root, 1, error)) &&
           map_read_tilesets(map, error) &&
           read_layers(map, &(Layer){.face.visible = true, .node = root, .tint = UNTINTED},
                       error) &&
           map_make_cells(map, error) && read_objects(map, error);
}

TiledMap *tiled_read(Project *project, const char *path, GError **error)
{
    TiledReader *reader = g_new(TiledReader, 1);
    *reader = (TiledReader){
        .project = project,
        .documents = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)node_free),
        .properties = g_ptr_array_new_with_free_func((GDestroyNotify)node_free)};
    g_autoptr(TiledMap) map = g_new(TiledMap, 1);
    *map = (TiledMap){.tilesets = g_ptr_array_new_with_free_func(tileset_free),
                      .tiles = g_ptr_array_new_with_free_func(tile_free),
                      .layers = g_ptr_array_new_with_free_func(layer_free),
                      .objects = g_ptr_array_new_with_free_func(g_free),
                      .reader = reader};
    const Node *root = reader_document(reader, project_add_input(project, path), "map", error);
    return root && read_map(map, root, error) ? g_steal_pointer(&map) : NULL;
}

void tiled_free(TiledMap *map)
{
    g_ptr_array_unref(map->objects);
    g_ptr_array_unref(map->layers);
    g_ptr_array_unref(map->tiles);
    g_ptr_array_unref(map->tilesets);
    g_ptr_array_unref(map->reader->properties);
    g_hash_table_unref(map->reader->documents);
    g_free(map->reader);
    g_free(map);
}

bool tiled_is_map(const char *path)
{
    return g_regex_match_simple("\\.(tmx|tmj|json|xml)$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

const TiledTile *tiled_top_tile(const TiledMap *map, int x, int y)
{
    for (int i = map->layers->len - 1; i >= 0; i--) {
        const TiledLayer *layer = map->layers->pdata[i];
        if (layer->cells && layer->visible && tiled_cell(map, layer, x, y))
            return tiled_cell(map, layer, x, y);
    }
    return NULL;
}
