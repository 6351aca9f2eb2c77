/* The classes of object that a level can have: the one table behind the compiler, its messages and
 * the forms in Tiled. */
#pragma once

#include "engines/dungeon/adventure/trigger.h"

typedef enum {
    TYPE_CELL,    /* an object, or "x,y"; it fills two fields */
    TYPE_TRIGGER, /* an object */
    TYPE_FACING,
    TYPE_SWITCH, /* the action's bit, or none */
    TYPE_BLOCK_TEXTURE,
    TYPE_TEXTURE,
    TYPE_COLOUR,
    TYPE_ITEM,
    TYPE_TEXT, /* it fills two fields */
    TYPE_SOUND,
    TYPE_LEVEL, /* with `to` and `facing`, it fills three */
    TYPE_FUNCTION,
    TYPE_NUMBER,
    /* These fill no field by themselves. */
    TYPE_OFF,
    TYPE_ON,
    TYPE_EVENT,
    TYPE_NAME,
    TYPE_TRISTATE,
} PropertyType;

typedef struct {
    const char *name;
    PropertyType type;
    Field field; /* or 0 */
    bool required;
} Property;

enum { MOST_OWN_PROPERTIES = 17 };

typedef struct {
    const char *name;
    Action action;
    uint8_t second; /* the value of FIELD_SECOND, unless a property fills it */
    Property properties[MOST_OWN_PROPERTIES + 1];
} TriggerClass;

/* Those of an object that only marks a place, of a wall's tile and of a map. */
extern const Property place_properties[], tile_properties[], map_properties[];

GStrv property_names(const Property *properties);

/* Whether only a trigger has a use for a property. */
bool is_trigger_property(const char *name);

/* NULL for an object that only marks a place. Fails on a class or a property that is unknown. */
bool trigger_class_of(const TiledObject *object, const TriggerClass **class, GError **error);

bool class_is(const TriggerClass *class, const char *name);

static inline const Node *given(const TiledObject *object, const char *name)
{
    return property_of(object->properties, name);
}

/* A Tiled project in which these classes are forms. */
GString *classes_tiled_project(void);
