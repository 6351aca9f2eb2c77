/* A trigger as the game holds it: eight bytes. An object in Tiled becomes one, or a short chain. */
#pragma once

#include "engines/dungeon/level.h"

typedef enum {
    FIELD_X, /* with ONE_SIDED */
    FIELD_Y, /* with the facing that a ONE_SIDED trigger needs, from FACING_SHIFT up */
    FIELD_KEY,
    FIELD_FLAGS, /* with the action */
    FIELD_NEXT,
    FIELD_FIRST,
    FIELD_SECOND,
    FIELD_THIRD,
    FIELDS,
} Field;

enum { COORDINATE = 0x3f, ONE_SIDED = 0x80, FACING_SHIFT = 6, SAME_FACING = FACINGS };
enum { ACTION = 0x0f, ON_ENTER = 0x10, ON_USE = 0x20, SINGLE_USE = 0x40, AVAILABLE = 0x80 };
enum { NO_KEY = 0, NO_TRIGGER = 0xff, MOST_TRIGGERS = NO_TRIGGER, MOST_ITEMS = 127 };

/* A chain that is longer than this is cut off. */
enum { LONGEST_CHAIN = 255 };

/* With what each has in its last three fields. The first six change some bits of one byte. */
typedef enum {
    ACTION_VISIBLE,    /* x, y, bits */
    ACTION_SOLID,      /* x, y, bits */
    ACTION_TEXTURE,    /* x, y, bits */
    ACTION_SINGLE_USE, /* trigger, FIELD_FLAGS, bits */
    ACTION_AVAILABLE,  /* trigger, FIELD_FLAGS, bits */
    ACTION_PARAMETER,  /* trigger, field, value */
    ACTION_COLOURS,    /* texture, darker, lighter */
    ACTION_TELEPORT,   /* x, y, facing or SAME_FACING */
    ACTION_DOOR,       /* x, y, twin */
    ACTION_ITEM,       /* item, whether it is held */
    ACTION_TEXT,       /* its offset among the level's texts, the low byte first */
    ACTION_SOUND,      /* effect */
    ACTION_LEVEL,      /* x, y with the facing, level */
    ACTION_END,
    ACTION_CALL, /* function, first argument, second argument */
    ACTION_NOTHING,
    ACTIONS,
} Action;

enum { MASKED_ACTIONS = ACTION_PARAMETER + 1 };
extern const uint8_t action_masks[MASKED_ACTIONS];

typedef struct {
    uint8_t fields[FIELDS];
    const TiledObject *object;
    bool is_head;   /* of its object's chain: it holds the cell, the key and the flags */
    bool is_opaque; /* it calls code whose effect the solver cannot see */
} Trigger;

static inline Action action_of(const uint8_t *fields)
{
    return fields[FIELD_FLAGS] & ACTION;
}

static inline Point cell_of(const uint8_t *fields)
{
    return (Point){fields[FIELD_X] & COORDINATE, fields[FIELD_Y] & COORDINATE};
}
