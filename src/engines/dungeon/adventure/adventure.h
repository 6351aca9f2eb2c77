/* What makes levels a game: their triggers, things and texts, and the items that pass between them.
 */
#pragma once

#include "engines/dungeon/adventure/text.h"
#include "engines/dungeon/adventure/trigger.h"

enum { MOST_LEVELS = 26, MOST_THINGS = 64, MOST_THING_PICTURES = 32, MOST_FUNCTIONS = 100 };
enum { TITLE_WIDTH = 28, COMPASS_WIDTH = 8, ITEM_NAME_WIDTH = 18, NO_SOUND = 0xff };

/* An item or a creature. It stands in its trigger's cell for as long as that is available. */
typedef struct {
    int trigger;
    int picture;
    bool solid;
} Thing;

typedef struct {
    GArray *triggers;
    int scanned; /* the triggers after this many are only ever chained to */
    GArray *things;
    GPtrArray *pictures; /* of TiledTile */
    GByteArray *texts;   /* the level's title is first */
    int tune;            /* or NO_SOUND */
} Script;

typedef struct {
    char *name;
    GByteArray *label;         /* its name as text; NULL if the player never sees it */
    const TiledTile *tile;     /* its picture, or NULL */
    const TiledObject *wanter; /* the first trigger that has it as its key, or takes it; or NULL */
    bool is_key, is_given;
} GameItem;

typedef struct {
    const char *name;
    const TiledObject *caller; /* the first */
} Function;

typedef struct {
    const GPtrArray *levels;
    const Node *sounds; /* the project's `sound`, or NULL */
    bool has_program;
    Typesetter *typesetter;
    Script scripts[MOST_LEVELS];
    GArray *items; /* numbered from 1, so the first is empty */
    GArray *functions;
} Adventure;

/* Whether a level has anything but walls and places. */
bool level_has_triggers(const Level *level);

/* Compiles the objects of all levels. This sets BLOCK_TRIGGER in their cells. */
Adventure *adventure_read(Project *project, const GPtrArray *levels, const Node *font,
                          GError **error);
void adventure_free(Adventure *adventure);

/* The number of one of the project's `effects` or `tunes`, or NO_SOUND. */
int adventure_sound(const Adventure *adventure, const char *kind, const char *name);

static inline const Trigger *script_trigger(const Script *script, guint index)
{
    return &g_array_index(script->triggers, Trigger, index);
}

static inline const Thing *script_thing(const Script *script, guint index)
{
    return &g_array_index(script->things, Thing, index);
}

static inline GameItem *adventure_item(const Adventure *adventure, guint number)
{
    return &g_array_index(adventure->items, GameItem, number);
}
