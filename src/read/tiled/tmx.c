/* Tiled's XML files, as trees in the shape of its JSON ones. */
#include <expat.h>
#include <string.h>

#include "read/json.h"
#include "read/tiled/reader.h"

typedef struct {
    const char *tag, *list, *type;
} Listed;

/* Elements that JSON gathers in lists. */
static const Listed listed[] = {
    {"layer", "layers", "tilelayer"},
    {"objectgroup", "layers", "objectgroup"},
    {"imagelayer", "layers", "imagelayer"},
    {"group", "layers", "group"},
    {"tileset", "tilesets", NULL},
    {"tile", "tiles", NULL},
    {"object", "objects", NULL},
    {"property", "properties", NULL},
    {"chunk", "chunks", NULL},
};

typedef struct {
    XML_Parser parser;
    const char *path;
    Node *root;
    Node *open[DEEPEST_DOCUMENT + 1]; /* the node that each open element adds to */
    int depth, nodes;
    bool in_data;
    GString *text;
    GError *error;
} Decoder;

static Place here(const Decoder *decoder)
{
    return (Place){decoder->path, XML_GetCurrentLineNumber(decoder->parser),
                   XML_GetCurrentColumnNumber(decoder->parser) + 1};
}

static void add_text(Decoder *decoder, Node *map, const char *key, const char *text, Place place)
{
    node_add(map, NODE_TEXT, key, place)->text = g_strdup(text);
    decoder->nodes++;
}

static const char *attribute(const char **attributes, const char *name)
{
    while (*attributes && !g_str_equal(*attributes, name))
        attributes += 2;
    return *attributes ? attributes[1] : NULL;
}

static Node *add_element(Decoder *decoder, Node *parent, const char *tag, Place place)
{
    bool in_template = parent == decoder->root && g_str_equal(text_at(parent, "type"), "template");
    for (size_t i = 0; !in_template && i < G_N_ELEMENTS(listed); i++) {
        if (!g_str_equal(tag, listed[i].tag))
            continue;
        Node *list = (Node *)node_find(parent, listed[i].list);
        list = list ? list : node_add(parent, NODE_LIST, listed[i].list, place);
        Node *item = node_add(list, NODE_MAP, tag, place);
        if (listed[i].type)
            add_text(decoder, item, "type", listed[i].type, place);
        return item;
    }
    if (g_strv_contains(KEYS("properties", "data", "image"), tag))
        return parent;
    /* Of the rest, one of a kind is all that is read; keeping more would make maps slow to search.
     */
    return node_count(parent) < DEEPEST_DOCUMENT ? node_add(parent, NODE_MAP, tag, place) : NULL;
}

static void add_attributes(Decoder *decoder, Node *node, const char *tag, const char **attributes)
{
    Place place = here(decoder);
    bool is_image = g_str_equal(tag, "image");
    for (; *attributes && node_count(node) < DEEPEST_DOCUMENT; attributes += 2) {
        if (!is_image)
            add_text(decoder, node, attributes[0], attributes[1], place);
        else if (g_str_equal(attributes[0], "source"))
            add_text(decoder, node, "image", attributes[1], place);
        else if (g_str_equal(attributes[0], "trans"))
            add_text(decoder, node, "transparentcolor", attributes[1], place);
    }
}

static void stop(Decoder *decoder, const char *reason)
{
    if (!decoder->error)
        fail_at(&decoder->error, here(decoder), "%s", reason);
    XML_StopParser(decoder->parser, XML_FALSE);
}

static void on_start(void *data, const char *tag, const char **attributes)
{
    Decoder *decoder = data;
    if (decoder->depth == DEEPEST_DOCUMENT || decoder->nodes > MOST_DOCUMENT_NODES) {
        stop(decoder, "the file is over the limit on nesting or on the number of values");
        return;
    }
    Node *parent = decoder->open[decoder->depth], *node = NULL;
    if (decoder->in_data && g_str_equal(tag, "tile")) {
        const char *gid = attribute(attributes, "gid");
        g_string_append_printf(decoder->text, "%s,", gid ? gid : "0");
    } else if (decoder->depth == 0) {
        node = decoder->root = node_new(NODE_MAP, here(decoder));
        node->key = g_strdup(tag);
        add_text(decoder, node, "type", tag, node->place);
    } else if (parent) {
        node = add_element(decoder, parent, tag, here(decoder));
        decoder->nodes++;
    }
    if (node) {
        add_attributes(decoder, node, tag, attributes);
        g_string_truncate(decoder->text, 0);
    }
    decoder->in_data |= g_str_equal(tag, "data");
    decoder->open[++decoder->depth] = node;
}

static void on_end(void *data, const char *tag)
{
    Decoder *decoder = data;
    if (decoder->error)
        return;
    Node *node = decoder->open[decoder->depth--];
    const char *key = g_strv_contains(KEYS("data", "chunk"), tag) ? "data"
                      : g_str_equal(tag, "property")              ? "value"
                                                                  : NULL;
    if (node && key && !node_find(node, key))
        add_text(decoder, node, key, decoder->text->str, node->place);
    if (key)
        g_string_truncate(decoder->text, 0);
    decoder->in_data &= !g_str_equal(tag, "data");
}

static void on_text(void *data, const char *text, int length)
{
    g_string_append_len(((Decoder *)data)->text, text, length);
}

/* Entities can multiply a file. Tiled has never written a doctype that declares any. */
static void on_doctype(void *data, G_GNUC_UNUSED const char *name, G_GNUC_UNUSED const char *system,
                       G_GNUC_UNUSED const char *owner, int has_declarations)
{
    if (has_declarations)
        stop(data, "a map cannot declare XML entities; remove the DOCTYPE");
}

Node *tmx_decode(const char *path, GBytes *file, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    Decoder decoder = {.parser = XML_ParserCreate(NULL), .path = path, .text = text};
    XML_SetUserData(decoder.parser, &decoder);
    XML_SetElementHandler(decoder.parser, on_start, on_end);
    XML_SetCharacterDataHandler(decoder.parser, on_text);
    XML_SetStartDoctypeDeclHandler(decoder.parser, on_doctype);
    if (!XML_Parse(decoder.parser, g_bytes_get_data(file, NULL), g_bytes_get_size(file),
                   XML_TRUE)) {
        if (!decoder.error)
            fail_at(&decoder.error, here(&decoder), "not valid XML: %s; save it again from Tiled",
                    XML_ErrorString(XML_GetErrorCode(decoder.parser)));
        g_propagate_error(error, decoder.error);
        g_clear_pointer(&decoder.root, node_free);
    }
    XML_ParserFree(decoder.parser);
    return decoder.root;
}
