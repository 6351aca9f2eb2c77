#include "read/node.h"

#include <string.h>

#include "base/names.h"

enum { MOST_BYTES = 1 << 24 };

Node *node_new(NodeKind kind, Place place)
{
    Node *node = g_new0(Node, 1);
    node->kind = kind;
    node->place = node->key_place = place;
    node->children = g_ptr_array_new_with_free_func((GDestroyNotify)node_free);
    return node;
}

Node *node_add(Node *parent, NodeKind kind, const char *key, Place place)
{
    Node *child = node_new(kind, place);
    child->key = g_strdup(key);
    g_ptr_array_add(parent->children, child);
    return child;
}

void node_free(Node *node)
{
    g_ptr_array_unref(node->children);
    g_free(node->key);
    g_free(node->text);
    g_free(node);
}

const Node *node_find(const Node *map, const char *key)
{
    for (int i = 0; map && map->kind == NODE_MAP && i < node_count(map); i++)
        if (g_str_equal(node_child(map, i)->key, key))
            return node_child(map, i);
    return NULL;
}

bool node_check_map(const Node *node, const char *const *known, const char *const *required,
                    GError **error)
{
    if (node->kind != NODE_MAP)
        return fail_at(error, node->place, "'%s' must hold 'key: value' pairs", node->key);
    for (int i = 0; known && i < node_count(node); i++) {
        const Node *child = node_child(node, i);
        if (g_strv_contains(known, child->key))
            continue;
        g_autofree char *advice = name_advice(child->key, known);
        return fail_at(error, child->key_place, "unknown key '%s' in '%s'; %s", child->key,
                       node->key, advice);
    }
    for (; required && *required; required++)
        if (!node_find(node, *required))
            return fail_at(error, node->key_place, "'%s' lacks the key '%s'; add it", node->key,
                           *required);
    return true;
}

bool node_text(const Node *node, const char **value, GError **error)
{
    if (!node)
        return true;
    if (node->kind != NODE_TEXT)
        return fail_at(error, node->place, "'%s' takes one value, not a list or a map", node->key);
    if (!*node->text)
        return fail_at(error, node->key_place,
                       "'%s' has no value; give it one, in quotes if it starts with #", node->key);
    *value = node->text;
    return true;
}

/* Decimal, or hexadecimal after 0x or $. A leading zero does not mean octal. */
static bool parse_number(const char *text, int least, int most, int *value)
{
    int prefix = *text == '$' ? 1 : g_ascii_strncasecmp(text, "0x", 2) == 0 ? 2 : 0;
    gint64 number;
    if (!g_ascii_string_to_signed(text + prefix, prefix ? 16 : 10, least, most, &number, NULL))
        return false;
    *value = number;
    return true;
}

bool node_int(const Node *node, int least, int most, int *value, GError **error)
{
    const char *text = NULL;
    if (!node_text(node, &text, error))
        return false;
    return !text || parse_number(text, least, most, value) ||
           fail_at(error, node->place, "'%s' must be a whole number from %d to %d, not '%s'",
                   node->key, least, most, text);
}

bool node_choice(const Node *node, const char *const *choices, int *index, GError **error)
{
    const char *text = NULL;
    if (!node_text(node, &text, error))
        return false;
    if (!text)
        return true;
    for (int i = 0; choices[i]; i++) {
        if (g_ascii_strcasecmp(text, choices[i]) == 0) {
            *index = i;
            return true;
        }
    }
    g_autofree char *advice = name_advice(text, choices);
    return fail_at(error, node->place, "'%s' cannot be '%s'; %s", node->key, text, advice);
}

bool node_bool(const Node *node, bool *value, GError **error)
{
    int index = *value;
    if (!node_choice(node, KEYS("false", "true", "no", "yes", "off", "on"), &index, error))
        return false;
    *value = index % 2;
    return true;
}

bool node_bytes(const Node *node, int *bytes, GError **error)
{
    const char *text = NULL;
    if (!node_text(node, &text, error))
        return false;
    if (!text)
        return true;
    g_auto(GStrv) parts = g_regex_split_simple("\\s*(k)i?b?$", text, G_REGEX_CASELESS, 0);
    int unit = parts[0] && parts[1] ? 1024 : 1;
    if (!parts[0] || !parse_number(parts[0], 0, MOST_BYTES / unit, bytes))
        return fail_at(error, node->place,
                       "'%s' must be a number of bytes such as 24576 or 24k, not '%s'", node->key,
                       text);
    *bytes *= unit;
    return true;
}

bool node_size(const Node *node, int most, Size *size, GError **error)
{
    const char *text = NULL;
    if (!node_text(node, &text, error))
        return false;
    if (!text)
        return true;
    g_auto(GStrv) parts = g_regex_split_simple("\\s*[xX×]\\s*", text, 0, 0);
    return (g_strv_length(parts) == 2 && parse_number(parts[0], 1, most, &size->width) &&
            parse_number(parts[1], 1, most, &size->height)) ||
           fail_at(error, node->place,
                   "'%s' must be WIDTHxHEIGHT, each from 1 to %d, such as 2x4, not '%s'", node->key,
                   most, text);
}

bool node_rect_within(const Node *map, Size bounds, Rect *rect, GError **error)
{
    if (!node_int(node_find(map, "x"), 0, bounds.width - 1, &rect->x, error) ||
        !node_int(node_find(map, "y"), 0, bounds.height - 1, &rect->y, error))
        return false;
    rect->width = bounds.width - rect->x;
    rect->height = bounds.height - rect->y;
    return node_int(node_find(map, "width"), 1, rect->width, &rect->width, error) &&
           node_int(node_find(map, "height"), 1, rect->height, &rect->height, error);
}

/* Four numbers in a list, or in one text with commas or spaces between them. */
static bool read_short_rect(const Node *node, Size bounds, Rect *rect, GError **error)
{
    const char *const *keys = KEYS("x", "y", "width", "height");
    g_autoptr(Node) map = node_new(NODE_MAP, node->place);
    g_auto(GStrv) words =
        g_regex_split_simple("\\s*,\\s*|\\s+", node->text ? node->text : "", 0, 0);
    if ((node->text ? (int)g_strv_length(words) : node_count(node)) != 4)
        return fail_at(error, node->place, "'%s' takes four numbers: x, y, width and height",
                       node->key);
    for (int i = 0; i < 4; i++) {
        const Node *item = node->text ? node : node_child(node, i);
        node_add(map, item->kind, keys[i], item->place)->text =
            g_strdup(node->text ? words[i] : item->text);
    }
    return node_rect_within(map, bounds, rect, error);
}

bool node_rect(const Node *node, Size bounds, Rect *rect, GError **error)
{
    if (node && node->kind != NODE_MAP)
        return read_short_rect(node, bounds, rect, error);
    return !node || (node_check_map(node, KEYS("x", "y", "width", "height"), NULL, error) &&
                     node_rect_within(node, bounds, rect, error));
}

bool node_colour(const Node *node, Colour *colour, int *number, GError **error)
{
    const char *const *names = /* as bits: red, green, blue */
        KEYS("black", "blue", "green", "cyan", "red", "magenta", "yellow", "white");
    const char *text = NULL;
    if (!node_text(node, &text, error))
        return false;
    *number = NO_NUMBER;
    int name = 0;
    if (g_regex_match_simple("^(#|\\$|0x)?[[:xdigit:]]{6}\\z", text, G_REGEX_CASELESS, 0))
        *colour = OPAQUE | g_ascii_strtoull(text + strlen(text) - 6, NULL, 16);
    else if (node_choice(node, names, &name, NULL))
        *colour = colour_of(name & 4 ? 0xff : 0, name & 2 ? 0xff : 0, name & 1 ? 0xff : 0, 0xff);
    else if (!parse_number(text, 0, G_MAXUINT8, number))
        return fail_at(
            error, node->place,
            "'%s' must be a colour such as \"#ff00ff\" or magenta, or its number, not '%s'",
            node->key, text);
    return true;
}
