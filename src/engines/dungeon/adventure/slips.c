#include "engines/dungeon/adventure/slips.h"

#include "base/names.h"
#include "engines/dungeon/adventure/classes.h"

/* Takes over the error. */
static void warn(GPtrArray *warnings, GError *slip)
{
    if (!g_ptr_array_find_with_equal_func(warnings, slip->message, g_str_equal, NULL))
        g_ptr_array_add(warnings, g_strdup(slip->message));
    g_error_free(slip);
}

/* Maps and tiles may have properties for other tools, so only a near miss counts. */
static void check_spelling(const Node *properties, const Property *known, GPtrArray *warnings)
{
    g_auto(GStrv) names = property_names(known);
    for (int i = 0; i < node_count(properties); i++) {
        const Node *property = node_child(properties, i);
        const char *meant = name_closest(property->key, (const char *const *)names);
        if (!meant || node_find(properties, meant))
            continue;
        GError *slip = NULL;
        fail_at(&slip, property->place, "the property '%s' does nothing; did you mean '%s'?",
                property->key, meant);
        warn(warnings, slip);
    }
}

/* An object that is no trigger only marks a cell. */
static void check_marker(const TiledObject *object, GPtrArray *warnings)
{
    GError *slip = NULL;
    if (object->tile && !*object->class_name)
        fail_at_object(&slip, object, "does not show; give it the class 'item' or 'creature'");
    for (int i = 0; !slip && i < node_count(object->properties); i++) {
        const char *name = node_child(object->properties, i)->key;
        if (given(object, name) && is_trigger_property(name))
            fail_at_object(&slip, object, "only marks a cell, so its '%s' does nothing; %s", name,
                           *object->class_name ? "put that on a trigger in the same cell"
                                               : "give it a class, such as 'text' or 'door'");
    }
    if (slip)
        warn(warnings, slip);
    check_spelling(object->properties, place_properties, warnings);
}

void slips_in_level(const Level *level, GPtrArray *warnings)
{
    check_spelling(level->map->properties, map_properties, warnings);
    for (int i = 0; i < level->texture_count; i++)
        check_spelling(level->textures[i].unflipped->properties, tile_properties, warnings);
    for (guint i = 0; i < level->map->objects->len; i++) {
        const TriggerClass *class;
        if (trigger_class_of(level->map->objects->pdata[i], &class, NULL) && !class)
            check_marker(level->map->objects->pdata[i], warnings);
    }
}

/* Whether a cell's block has the bit that an action sets, and no trigger seems to clear it. */
static bool stays(const Adventure *adventure, int number, Point cell, Action action)
{
    const Level *level = adventure->levels->pdata[number];
    const Script *script = &adventure->scripts[number];
    for (guint i = 0; i < script->triggers->len; i++) {
        const uint8_t *fields = script_trigger(script, i)->fields;
        if (action_of(fields) == action && fields[FIELD_FIRST] == cell.x &&
            fields[FIELD_SECOND] == cell.y)
            return false;
    }
    return level_block(level, level->blocks, cell) & action_masks[action];
}

static void check_arrival(const Adventure *adventure, int level, const Trigger *trigger,
                          GPtrArray *warnings)
{
    Action action = action_of(trigger->fields);
    Point cell = {trigger->fields[FIELD_FIRST], trigger->fields[FIELD_SECOND] & COORDINATE};
    level = action == ACTION_LEVEL ? trigger->fields[FIELD_THIRD] : level;
    if ((action != ACTION_TELEPORT && action != ACTION_DOOR && action != ACTION_LEVEL) ||
        !stays(adventure, level, cell, ACTION_SOLID))
        return;
    GError *slip = NULL;
    fail_at_object(&slip, trigger->object,
                   "puts the player inside the solid block at cell %d,%d of the level '%s'; lead "
                   "it to an open cell",
                   cell.x, cell.y, ((const Level *)adventure->levels->pdata[level])->name);
    warn(warnings, slip);
}

static void check_thing(const Adventure *adventure, int level, const TiledObject *thing,
                        GPtrArray *warnings)
{
    if (!stays(adventure, level, thing->cell, ACTION_VISIBLE))
        return;
    GError *slip = NULL;
    fail_at_object(&slip, thing,
                   "is inside the wall at cell %d,%d, and never shows; move it to an open cell",
                   thing->cell.x, thing->cell.y);
    warn(warnings, slip);
}

void slips_in_adventure(const Adventure *adventure, GPtrArray *warnings)
{
    for (guint level = 0; level < adventure->levels->len; level++) {
        const Script *script = &adventure->scripts[level];
        for (guint i = 0; i < script->triggers->len; i++)
            check_arrival(adventure, level, script_trigger(script, i), warnings);
        for (guint i = 0; i < script->things->len; i++)
            check_thing(adventure, level,
                        script_trigger(script, script_thing(script, i)->trigger)->object, warnings);
    }
}
