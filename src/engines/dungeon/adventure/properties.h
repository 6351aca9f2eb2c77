/* The values of an object's properties, as the fields of a trigger. */
#pragma once

#include "engines/dungeon/adventure/adventure.h"
#include "engines/dungeon/adventure/classes.h"

/* An object that is a trigger. A door has two sides, each with a chain of its own. */
typedef struct {
    const TiledObject *object;
    const TriggerClass *class;
    int sides;
    /* The first and the last trigger of each side; they are one if it has only one step. */
    int heads[2], tails[2];
    int texts[2]; /* the step between them that shows its text, if it has a sound too */
} Entry;

typedef struct {
    Adventure *adventure;
    Level *level;
    Script *script;
    GArray *entries;
    GHashTable *text_offsets;
    const TiledObject *object; /* that is being compiled */
    GError **error;
} Compiler;

/* Where a property's value is read from: `set-parameters` has "new-" before each name. */
typedef struct {
    const TiledObject *object;
    const char *prefix;
} Reading;

const Node *reading_find(Reading reading, const char *name);

/* Fills the property's fields, and sets their bits in `*filled`. Does nothing if it has no value.
 */
bool property_encode(Compiler *compiler, Reading reading, Action action, const Property *property,
                     uint8_t *fields, unsigned *filled);

/* The trigger that a property names; NULL stays if it names nothing. */
bool property_entry(Compiler *compiler, const Node *node, const Entry **entry);

bool property_key(Compiler *compiler, const TiledObject *object, const Node *node, uint8_t *key);

bool is_in_level(const Level *level, Point cell);
