/* The files behind a map, and the values and properties in them. */
#include <math.h>
#include <string.h>

#include "read/file.h"
#include "read/json.h"
#include "read/tiled/reader.h"

enum { NODE_BYTES = 200, MOST_MEMBERS = 1024 };

/* After this, the lists that the reader walks are known to be lists of maps. */
static bool check_lists(const Node *map, GError **error)
{
    if (node_count(map) > MOST_MEMBERS)
        return fail_at(error, map->place, "this has over %d keys", MOST_MEMBERS);
    const char *const *lists =
        KEYS("layers", "tilesets", "tiles", "objects", "properties", "chunks", "tileproperties");
    for (int i = 0; i < node_count(map); i++) {
        const Node *child = node_child(map, i);
        bool is_list = g_strv_contains(lists, child->key), sound = child->kind == NODE_LIST;
        for (int j = 0; is_list && sound && j < node_count(child); j++) {
            sound = node_child(child, j)->kind == NODE_MAP;
            if (sound && !check_lists(node_child(child, j), error))
                return false;
        }
        if (is_list && !sound)
            return fail_at(error, child->place,
                           "'%s' must be a list of objects; save it again from Tiled 1.2 or later",
                           child->key);
        if (g_str_equal(child->key, "object") && !check_lists(child, error))
            return false;
    }
    return true;
}

static Node *decode(TiledReader *reader, const char *path, GError **error)
{
    g_autoptr(GBytes) file = file_read(path, error);
    if (!file ||
        !project_spend(reader->project, 8 * g_bytes_get_size(file), (Place){.file = path}, error))
        return NULL;
    if (g_bytes_get_size(file) > LARGEST_DOCUMENT) {
        fail_at(error, (Place){.file = path},
                "the file is over the limit of %d MB; choose a compressed layer format",
                LARGEST_DOCUMENT >> 20);
        return NULL;
    }
    /* Tilesets and templates go by many suffixes, so the first bracket tells the format. */
    const char *text = g_bytes_get_data(file, NULL);
    bool is_json = text[strcspn(text, "{<")] == '{';
    g_autoptr(Node) root = is_json ? json_decode(path, file, error) : tmx_decode(path, file, error);
    return root && node_check_map(root, NULL, NULL, error) && check_lists(root, error)
               ? g_steal_pointer(&root)
               : NULL;
}

const Node *reader_document(TiledReader *reader, const char *path, const char *type, GError **error)
{
    Node *root = g_hash_table_lookup(reader->documents, path);
    if (!root && (root = decode(reader, path, error)))
        g_hash_table_insert(reader->documents, (char *)path, root);
    if (!root || !*text_at(root, "type") || g_str_equal(text_at(root, "type"), type))
        return root;
    fail_at(error, root->place, "a Tiled %s is needed here, but this file is a '%s'", type,
            text_at(root, "type"));
    return NULL;
}

const Picture *reader_picture(TiledReader *reader, const Node *owner, const char *key,
                              GError **error)
{
    if (!node_check_map(owner, NULL, KEYS(key), error))
        return NULL;
    const Animation *file = project_animation(reader->project, node_find(owner, key), error);
    return file ? animation_frame(file, 0) : NULL;
}

const char *text_at(const Node *map, const char *key)
{
    const Node *node = node_find(map, key);
    return node && node->text ? node->text : "";
}

const char *class_of(const Node *map)
{
    return *text_at(map, "class") ? text_at(map, "class") : text_at(map, "type");
}

bool flag_at(const Node *map, const char *key, bool otherwise)
{
    const char *text = text_at(map, key);
    return *text ? !g_strv_contains(KEYS("0", "false"), text) : otherwise;
}

bool read_real(const Node *node, double *value, GError **error)
{
    const char *text = NULL;
    if (!node_text(node, &text, error))
        return false;
    if (!text)
        return true;
    char *end;
    *value = g_ascii_strtod(text, &end);
    return (!*end && fabs(*value) <= FARTHEST) ||
           fail_at(error, node->place, "'%s' must be a number from -%d to %d, not '%s'", node->key,
                   FARTHEST, FARTHEST, text);
}

bool read_colour(const Node *node, Colour *colour, GError **error)
{
    const char *text = NULL;
    if (!node_text(node, &text, error))
        return false;
    if (!text)
        return true;
    if (!g_regex_match_simple("^#?([[:xdigit:]]{2}){3,4}$", text, 0, 0))
        return fail_at(error, node->place, "'%s' must be a colour such as #ff00ff, not '%s'",
                       node->key, text);
    text += *text == '#';
    *colour = g_ascii_strtoull(text, NULL, 16) | (strlen(text) == 6 ? OPAQUE : 0);
    return true;
}

bool read_point(const Node *map, const char *x, const char *y, Point *point, GError **error)
{
    double across = 0, down = 0;
    if (!read_real(node_find(map, x), &across, error) ||
        !read_real(node_find(map, y), &down, error))
        return false;
    *point = (Point){lround(across), lround(down)};
    return true;
}

bool read_size(const Node *map, const char *width, const char *height, Size *size, GError **error)
{
    return node_check_map(map, NULL, KEYS(width, height), error) &&
           node_int(node_find(map, width), 1, LARGEST_MAP_SIDE, &size->width, error) &&
           node_int(node_find(map, height), 1, LARGEST_MAP_SIDE, &size->height, error);
}

static bool merge_properties(TiledReader *reader, Node *into, const Node *owner, GError **error);

/* Sets a member of `into`. The members of a class override one by one. */
static bool merge_value(TiledReader *reader, Node *into, const char *key, const Node *value,
                        bool is_property, GError **error)
{
    const char *text = value->text ? value->text : "";
    if (!project_spend(reader->project, NODE_BYTES + strlen(key) + strlen(text) + node_count(into),
                       value->place, error))
        return false;
    Node *member = into->kind == NODE_MAP ? (Node *)node_find(into, key) : NULL;
    member = member ? member : node_add(into, value->kind, key, value->place);
    if (member->kind != NODE_MAP || value->kind != NODE_MAP)
        g_ptr_array_set_size(member->children, 0);
    g_free(member->text);
    member->text = g_strdup(value->text);
    member->kind = value->kind;
    member->place = member->key_place = value->place;
    if (is_property)
        return merge_properties(reader, member, value, error);
    for (int i = 0; i < node_count(value); i++)
        if (!merge_value(reader, member, node_child(value, i)->key, node_child(value, i), false,
                         error))
            return false;
    return true;
}

/* XML nests a class's members as further properties; JSON has them as an object. */
static bool merge_properties(TiledReader *reader, Node *into, const Node *owner, GError **error)
{
    for (int i = 0; i < count_at(owner, "properties"); i++) {
        const Node *property = item_at(owner, "properties", i);
        if (!node_check_map(property, NULL, KEYS("name", "value"), error))
            return false;
        const Node *value = node_find(property, "value");
        bool nests = g_str_equal(text_at(property, "type"), "class") && value->kind == NODE_TEXT;
        if (!merge_value(reader, into, text_at(property, "name"), nests ? property : value, nests,
                         error))
            return false;
    }
    return true;
}

const Node *reader_properties(TiledReader *reader, const Node *const *owners, int count,
                              GError **error)
{
    Node *properties = node_new(NODE_MAP, owners[count - 1]->place);
    properties->key = g_strdup("properties");
    g_ptr_array_add(reader->properties, properties);
    for (int i = 0; i < count; i++)
        if (!merge_properties(reader, properties, owners[i], error))
            return NULL;
    return properties;
}
