/* A tree of settings in which every value remembers its place, and typed access to it. */
#pragma once

#include "base/colour.h"
#include "base/error.h"
#include "base/geometry.h"

typedef enum { NODE_TEXT, NODE_LIST, NODE_MAP } NodeKind;

typedef struct {
    NodeKind kind;
    Place place;
    char *key; /* what the value is called; the items of a list share the list's key */
    Place key_place;
    char *text;          /* NODE_TEXT */
    GPtrArray *children; /* of Node, in the file's order; empty for NODE_TEXT */
} Node;

Node *node_new(NodeKind kind, Place place);
/* Adds a child to a list or a map. */
Node *node_add(Node *parent, NodeKind kind, const char *key, Place place);
void node_free(Node *node);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Node, node_free)

static inline int node_count(const Node *node)
{
    return node->children->len;
}

static inline const Node *node_child(const Node *node, int index)
{
    return node->children->pdata[index];
}

/* NULL if `map` is NULL or lacks the key. */
const Node *node_find(const Node *map, const char *key);

/* Checks that `node` is a map with none but the `known` keys, and with all that are `required`.
 * Both lists end in NULL; `known` is NULL where users choose the keys, and so may `required` be. */
bool node_check_map(const Node *node, const char *const *known, const char *const *required,
                    GError **error);
#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Each of these reads one value. Given NULL, it succeeds and leaves the default in place. */
bool node_text(const Node *node, const char **value, GError **error);
bool node_int(const Node *node, int least, int most, int *value, GError **error);
bool node_bool(const Node *node, bool *value, GError **error);
bool node_choice(const Node *node, const char *const *choices, int *index, GError **error);
bool node_bytes(const Node *node, int *bytes, GError **error);             /* 24576 or 24k */
bool node_size(const Node *node, int most, Size *size, GError **error);    /* 6x12 */
bool node_rect(const Node *node, Size bounds, Rect *rect, GError **error); /* {x: 0, ...} */
/* The same four keys, from a map that may hold others. */
bool node_rect_within(const Node *map, Size bounds, Rect *rect, GError **error);

enum { NO_NUMBER = -1 };

/* Either a colour ("#ff00ff" or magenta), with NO_NUMBER, or else a number up to 255. `node` must
 * not be NULL. */
bool node_colour(const Node *node, Colour *colour, int *number, GError **error);
