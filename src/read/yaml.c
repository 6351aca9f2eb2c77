#include "read/yaml.h"

#include <string.h>
#include <yaml.h>

#include "read/file.h"

/* Aliases are copied out, so these limits also stop cycles and files that multiply themselves. */
enum { DEEPEST = 32, MOST_NODES = 100000, LARGEST_FILE = 256 << 10, TEXT_PER_NODE = 64 };

typedef struct {
    const char *path;
    const char *text;
    yaml_document_t document;
    int nodes;
} Reader;

static Place place_of(const Reader *reader, yaml_mark_t mark)
{
    return (Place){reader->path, mark.line + 1, mark.column + 1};
}

static Node *convert(Reader *reader, int id, const char *key, int depth, GError **error);

static bool convert_list(Reader *reader, const yaml_node_t *source, Node *list, int depth,
                         GError **error)
{
    for (const int *id = source->data.sequence.items.start; id < source->data.sequence.items.top;
         id++) {
        Node *item = convert(reader, *id, list->key, depth + 1, error);
        if (!item)
            return false;
        g_ptr_array_add(list->children, item);
    }
    return true;
}

static bool convert_map(Reader *reader, const yaml_node_t *source, Node *map, int depth,
                        GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (const yaml_node_pair_t *pair = source->data.mapping.pairs.start;
         pair < source->data.mapping.pairs.top; pair++) {
        const yaml_node_t *key = yaml_document_get_node(&reader->document, pair->key);
        Place place = place_of(reader, key->start_mark);
        if (key->type != YAML_SCALAR_NODE)
            return fail_at(error, place, "a key must be a plain name");
        const char *name = (const char *)key->data.scalar.value;
        const Node *twin = g_hash_table_lookup(seen, name);
        if (twin)
            return fail_at(error, place, "'%s' is already given on line %d; remove one of them",
                           name, twin->key_place.line);
        Node *value = convert(reader, pair->value, name, depth + 1, error);
        if (!value)
            return false;
        value->key_place = place;
        g_ptr_array_add(map->children, value);
        g_hash_table_insert(seen, value->key, value);
    }
    return true;
}

static Node *convert(Reader *reader, int id, const char *key, int depth, GError **error)
{
    const yaml_node_t *source = yaml_document_get_node(&reader->document, id);
    g_autoptr(Node) node = node_new(NODE_TEXT, place_of(reader, source->start_mark));
    node->key = g_strdup(key);
    bool converted = true;
    size_t length = source->type == YAML_SCALAR_NODE ? source->data.scalar.length : 0;
    reader->nodes += 1 + (length + strlen(key)) / TEXT_PER_NODE;
    if (depth > DEEPEST || reader->nodes > MOST_NODES) {
        converted = fail_at(error, node->place,
                            "more than %d levels or %d values; does an alias include itself?",
                            DEEPEST, MOST_NODES);
    } else if (source->type == YAML_SEQUENCE_NODE) {
        node->kind = NODE_LIST;
        converted = convert_list(reader, source, node, depth, error);
    } else if (source->type == YAML_MAPPING_NODE) {
        node->kind = NODE_MAP;
        converted = convert_map(reader, source, node, depth, error);
    } else if (memchr(source->data.scalar.value, 0, length)) {
        converted = fail_at(error, node->place,
                            "a value cannot hold a zero character; in a path, "
                            "write / for \\");
    } else {
        node->text = g_strdup((const char *)source->data.scalar.value);
    }
    return converted ? g_steal_pointer(&node) : NULL;
}

static int line_at(const Reader *reader, size_t offset)
{
    int line = 1;
    for (size_t i = 0; i < offset; i++)
        line += reader->text[i] == '\n';
    return line;
}

static bool fail_syntax(const Reader *reader, const yaml_parser_t *parser, GError **error)
{
    const char *hard_space = strstr(reader->text, "\u00a0");
    if (parser->error != YAML_READER_ERROR && hard_space)
        return fail_at(
            error, place_of(reader, parser->problem_mark),
            "not valid YAML: %s; line %d has a no-break space, so type that again as a plain one",
            parser->problem, line_at(reader, hard_space - reader->text));
    if (parser->error != YAML_READER_ERROR)
        return fail_at(error, place_of(reader, parser->problem_mark),
                       "not valid YAML: %s; check the indentation (spaces, not tabs), the "
                       "brackets and the quotes",
                       parser->problem);
    Place place = {reader->path, line_at(reader, parser->problem_offset), 0};
    return fail_at(error, place, "%s; save the file as UTF-8", parser->problem);
}

/* Loads the next document. `root` stays NULL at the end of the file. */
static bool read_document(Reader *reader, yaml_parser_t *parser, Node **root, GError **error)
{
    if (!yaml_parser_load(parser, &reader->document))
        return fail_syntax(reader, parser, error);
    bool empty = !yaml_document_get_root_node(&reader->document);
    if (!empty)
        *root = convert(reader, 1, "project", 0, error);
    yaml_document_delete(&reader->document);
    return empty || *root;
}

static bool check_single(const char *path, const Node *root, const Node *second, GError **error)
{
    if (!root)
        return fail_at(error, (Place){.file = path}, "the file is empty; start with 'machine:'");
    if (second && (second->kind != NODE_TEXT || *second->text))
        return fail_at(error, second->place, "a second document starts here; remove the '---'");
    return true;
}

/* libyaml takes quadratic time over deep brackets, so they are refused before it loads them. */
static bool check_depth(const Reader *reader, size_t size, GError **error)
{
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)reader->text, size);
    yaml_event_t event;
    Place place = {0};
    int depth = 0;
    while (depth <= DEEPEST && yaml_parser_parse(&parser, &event) && event.type != YAML_NO_EVENT) {
        depth += event.type == YAML_SEQUENCE_START_EVENT || event.type == YAML_MAPPING_START_EVENT;
        depth -= event.type == YAML_SEQUENCE_END_EVENT || event.type == YAML_MAPPING_END_EVENT;
        place = place_of(reader, event.start_mark);
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    return depth <= DEEPEST || fail_at(error, place, "this is more than %d levels deep", DEEPEST);
}

Node *yaml_read(const char *path, GError **error)
{
    g_autoptr(GBytes) file = file_read(path, error);
    if (!file)
        return NULL;
    if (g_bytes_get_size(file) > LARGEST_FILE) {
        fail_at(error, (Place){.file = path}, "the file is over the limit of %d KB",
                LARGEST_FILE >> 10);
        return NULL;
    }
    Reader reader = {.path = path, .text = g_bytes_get_data(file, NULL)};
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)reader.text,
                                 g_bytes_get_size(file));
    g_autoptr(Node) root = NULL;
    g_autoptr(Node) second = NULL;
    bool read = check_depth(&reader, g_bytes_get_size(file), error) &&
                read_document(&reader, &parser, &root, error) &&
                read_document(&reader, &parser, &second, error) &&
                check_single(path, root, second, error);
    yaml_parser_delete(&parser);
    return read ? g_steal_pointer(&root) : NULL;
}
