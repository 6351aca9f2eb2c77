#include "read/json.h"

#include <jansson.h>
#include <string.h>

enum { MOST_BRACKETS = MOST_DOCUMENT_NODES / 4, MOST_QUOTES = 4 * MOST_DOCUMENT_NODES };

/* Jansson keeps no places, but it keeps the order of objects: so this follows it through the text,
 * from one opening brace to the next. */
typedef struct {
    const char *next;
    Place place;
    int nodes;
} Cursor;

static char advance(Cursor *cursor)
{
    char c = *cursor->next++;
    cursor->place.line += c == '\n';
    cursor->place.column = c == '\n' ? 0 : cursor->place.column + ((c & 0xc0) != 0x80);
    return c;
}

static Place next_object(Cursor *cursor)
{
    bool quoted = false;
    for (char c; (c = advance(cursor)) != '{' || quoted;) {
        if (c == '\\')
            advance(cursor);
        quoted ^= c == '"';
    }
    return cursor->place;
}

static bool is_number_list(const json_t *value)
{
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!json_is_integer(json_array_get(value, i)))
            return false;
    return json_array_size(value) > 0;
}

static char *text_of(const json_t *value)
{
    if (json_is_string(value))
        return g_strdup(json_string_value(value));
    if (!json_is_array(value))
        return json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    GString *list = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(value); i++)
        g_string_append_printf(list, "%s%" JSON_INTEGER_FORMAT, i ? "," : "",
                               json_integer_value(json_array_get(value, i)));
    return g_string_free(list, FALSE);
}

static bool convert(Cursor *cursor, json_t *value, Node *node, int depth, GError **error)
{
    if (depth > DEEPEST_DOCUMENT || ++cursor->nodes > MOST_DOCUMENT_NODES)
        return fail_at(error, node->place, "the file is over the limit of %d levels or %d values",
                       DEEPEST_DOCUMENT, MOST_DOCUMENT_NODES);
    if (json_is_object(value)) {
        node->kind = NODE_MAP;
        node->place = node->key_place = next_object(cursor);
        const char *key;
        json_t *member;
        json_object_foreach(value, key, member)
        {
            if (!convert(cursor, member, node_add(node, NODE_TEXT, key, node->place), depth + 1,
                         error))
                return false;
        }
    } else if (json_is_array(value) && !is_number_list(value)) {
        node->kind = NODE_LIST;
        for (size_t i = 0; i < json_array_size(value); i++)
            if (!convert(cursor, json_array_get(value, i),
                         node_add(node, NODE_TEXT, node->key, node->place), depth + 1, error))
                return false;
    } else {
        node->text = text_of(value);
    }
    return true;
}

/* Jansson has no limits of its own, and takes some hundred bytes for each pair of brackets. */
static bool check_size(const char *path, GBytes *file, GError **error)
{
    gsize size, brackets = 0, quotes = 0;
    const char *text = g_bytes_get_data(file, &size);
    for (gsize i = 0; i < size; i++) {
        brackets += text[i] == '{' || text[i] == '[';
        quotes += text[i] == '"';
    }
    return (size <= LARGEST_DOCUMENT && brackets <= MOST_BRACKETS && quotes <= MOST_QUOTES) ||
           fail_at(error, (Place){.file = path},
                   "the file is over the limit of %d MB, %d objects and lists, or %d values",
                   LARGEST_DOCUMENT >> 20, MOST_BRACKETS, MOST_DOCUMENT_NODES);
}

Node *json_decode(const char *path, GBytes *file, GError **error)
{
    const char *text = g_bytes_get_data(file, NULL);
    size_t mark = g_str_has_prefix(text, "\xef\xbb\xbf") ? 3 : 0;
    if (!check_size(path, file, error))
        return NULL;
    json_error_t problem;
    json_t *value =
        json_loadb(text + mark, g_bytes_get_size(file) - mark, JSON_REJECT_DUPLICATES, &problem);
    if (!value) {
        fail_at(error, (Place){path, problem.line, problem.column}, "not valid JSON in UTF-8: %s",
                problem.text);
        return NULL;
    }
    Cursor cursor = {text + mark, {path, 1, 0}, 0};
    g_autoptr(Node) root = node_new(NODE_TEXT, cursor.place);
    root->key = g_strdup("file");
    bool converted = convert(&cursor, value, root, 0, error);
    json_decref(value);
    return converted ? g_steal_pointer(&root) : NULL;
}
