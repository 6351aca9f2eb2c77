#include "engines/dungeon/adventure/classes.h"

#include <jansson.h>

#include "base/names.h"
#include "machines/c64/palette.h"

const uint8_t action_masks[MASKED_ACTIONS] = {
    BLOCK_VISIBLE, BLOCK_SOLID, BLOCK_TEXTURE | BLOCK_SEE_THROUGH, SINGLE_USE, AVAILABLE, 0xff};

/* clang-format off */
#define REQUIRED(name, type, field) {name, TYPE_##type, FIELD_##field, true}
#define OPTIONAL(name, type, field) {name, TYPE_##type, FIELD_##field, false}
#define SETTING(name, type) {name, TYPE_##type, 0, false}

static const Property common[] = {
    SETTING("on", EVENT), SETTING("when-facing", FACING), SETTING("key", ITEM),
    SETTING("single-use", OFF), SETTING("available", ON), SETTING("next", TRIGGER),
    SETTING("text", TEXT), SETTING("sound", SOUND), {0},
};

static const TriggerClass classes[] = {
    {"teleport", ACTION_TELEPORT, 0, {REQUIRED("to", CELL, FIRST), OPTIONAL("facing", FACING, THIRD)}},
    {"door", ACTION_DOOR, 0, {SETTING("facing", FACING), SETTING("one-way", OFF)}},
    {"set-visible", ACTION_VISIBLE, 0, {OPTIONAL("target", CELL, FIRST), OPTIONAL("value", SWITCH, THIRD)}},
    {"set-solid", ACTION_SOLID, 0, {OPTIONAL("target", CELL, FIRST), OPTIONAL("value", SWITCH, THIRD)}},
    {"set-texture", ACTION_TEXTURE, 0,
     {OPTIONAL("target", CELL, FIRST), REQUIRED("texture", BLOCK_TEXTURE, THIRD)}},
    {"set-colours", ACTION_COLOURS, 0,
     {REQUIRED("texture", TEXTURE, FIRST), REQUIRED("darker", COLOUR, SECOND),
      REQUIRED("lighter", COLOUR, THIRD)}},
    {"set-single-use", ACTION_SINGLE_USE, FIELD_FLAGS,
     {REQUIRED("target", TRIGGER, FIRST), OPTIONAL("value", SWITCH, THIRD)}},
    {"set-available", ACTION_AVAILABLE, FIELD_FLAGS,
     {REQUIRED("target", TRIGGER, FIRST), OPTIONAL("value", SWITCH, THIRD)}},
    {"set-parameters", ACTION_PARAMETER, 0,
     {REQUIRED("target", TRIGGER, FIRST), SETTING("new-key", ITEM), SETTING("new-next", TRIGGER),
      SETTING("new-text", TEXT), SETTING("new-sound", SOUND), SETTING("new-to", CELL),
      SETTING("new-facing", FACING), SETTING("new-target", CELL), SETTING("new-value", TRISTATE),
      SETTING("new-texture", TEXTURE), SETTING("new-darker", COLOUR), SETTING("new-lighter", COLOUR),
      SETTING("new-item", ITEM), SETTING("new-level", LEVEL), SETTING("new-function", FUNCTION),
      SETTING("new-first", NAME), SETTING("new-second", NAME)}},
    {"give", ACTION_ITEM, true, {REQUIRED("item", ITEM, FIRST)}},
    {"take", ACTION_ITEM, false, {REQUIRED("item", ITEM, FIRST)}},
    {"item", ACTION_ITEM, true, {REQUIRED("item", ITEM, FIRST), SETTING("single-use", ON)}},
    {"creature", ACTION_NOTHING, 0, {SETTING("solid", ON)}},
    {"text", ACTION_TEXT, 0, {REQUIRED("text", TEXT, FIRST)}},
    {"sound", ACTION_SOUND, 0, {REQUIRED("sound", SOUND, FIRST)}},
    {"level", ACTION_LEVEL, 0,
     {REQUIRED("level", LEVEL, FIRST), SETTING("to", NAME), SETTING("facing", FACING)}},
    {"end", ACTION_END, 0, {{0}}},
    {"call", ACTION_CALL, 0,
     {REQUIRED("function", FUNCTION, FIRST), OPTIONAL("first", NUMBER, SECOND),
      OPTIONAL("second", NUMBER, THIRD), SETTING("harmless", OFF)}},
};

const Property place_properties[] = {SETTING("facing", FACING), {0}};
const Property tile_properties[] = {
    SETTING("name", NAME), SETTING("solid", ON), SETTING("visible", ON),
    SETTING("see-through", OFF), SETTING("keep", OFF), {0},
};
const Property map_properties[] = {
    SETTING("title", NAME), SETTING("tune", NAME), SETTING("wrap", OFF), SETTING("edge", NAME),
    SETTING("shared-colour", COLOUR), {0},
};
/* clang-format on */

static const char *const places[] = {"start", "place", NULL};

bool class_is(const TriggerClass *class, const char *name)
{
    return class && g_str_equal(class->name, name);
}

static bool has_property(const Property *properties, const char *name)
{
    while (properties->name && !g_str_equal(properties->name, name))
        properties++;
    return properties->name;
}

bool is_trigger_property(const char *name)
{
    bool found = has_property(common, name);
    for (size_t i = 0; i < G_N_ELEMENTS(classes); i++)
        found |= has_property(classes[i].properties, name);
    return found && !has_property(place_properties, name);
}

GStrv property_names(const Property *properties)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (; properties->name; properties++)
        g_strv_builder_add(builder, properties->name);
    return g_strv_builder_end(builder);
}

static bool check_properties(const TiledObject *object, const TriggerClass *class, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (const Property *property = class->properties; property->name; property++) {
        g_strv_builder_add(builder, property->name);
        if (property->required && !given(object, property->name))
            return fail_at_object(error, object, "lacks the property '%s'; add it", property->name);
    }
    for (const Property *property = common; property->name; property++)
        if (!has_property(class->properties, property->name))
            g_strv_builder_add(builder, property->name);
    g_auto(GStrv) known = g_strv_builder_end(builder);
    for (int i = 0; i < node_count(object->properties); i++) {
        const char *name = node_child(object->properties, i)->key;
        if (g_strv_contains((const char *const *)known, name) || !given(object, name) ||
            (object->tile && node_find(object->tile->properties, name)))
            continue;
        g_autofree char *advice = name_advice(name, (const char *const *)known);
        return fail_at_object(error, object, "cannot have the property '%s'; %s", name, advice);
    }
    return true;
}

bool trigger_class_of(const TiledObject *object, const TriggerClass **class, GError **error)
{
    g_autofree char *name = g_ascii_strdown(object->class_name, -1);
    const char *names[G_N_ELEMENTS(classes) + G_N_ELEMENTS(places)] = {places[0], places[1]};
    *class = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(classes); i++) {
        names[G_N_ELEMENTS(places) - 1 + i] = classes[i].name;
        *class = g_str_equal(name, classes[i].name) ? &classes[i] : *class;
    }
    if (*class)
        return check_properties(object, *class, error);
    g_autofree char *advice = name_advice(name, names);
    return !*name || g_strv_contains(places, name) ||
           fail_at_object(error, object, "is of no class that a level can have; %s", advice);
}

static void add_enum(json_t *types, const char *name, const char *const *words)
{
    json_t *values = json_pack("[s]", UNSET_PROPERTY);
    for (; *words; words++)
        json_array_append_new(values, json_string(*words));
    json_array_append_new(types, json_pack("{sI ss ss ss so sb}", "id",
                                           (json_int_t)json_array_size(types) + 1, "name", name,
                                           "storageType", "string", "type", "enum", "values",
                                           values, "valuesAsFlags", false));
}

static json_t *member(const Property *property)
{
    static const char *const enums[] = {[TYPE_FACING] = "facing",
                                        [TYPE_COLOUR] = "colour",
                                        [TYPE_EVENT] = "event",
                                        [TYPE_TRISTATE] = "switch"};
    const char *name = property->name;
    PropertyType type = property->type;
    if (enums[type])
        return json_pack("{ss ss ss ss}", "name", name, "propertyType", enums[type], "type",
                         "string", "value", UNSET_PROPERTY);
    if (type == TYPE_SWITCH || type == TYPE_OFF || type == TYPE_ON)
        return json_pack("{ss ss sb}", "name", name, "type", "bool", "value", type == TYPE_ON);
    if (type == TYPE_CELL || type == TYPE_TRIGGER || type == TYPE_NUMBER)
        return json_pack("{ss ss si}", "name", name, "type", type == TYPE_NUMBER ? "int" : "object",
                         "value", 0);
    return json_pack("{ss ss ss}", "name", name, "type", "string", "value", "");
}

static void add_class(json_t *types, const char *name, const char *use, const char *colour,
                      const Property *own, const Property *shared)
{
    json_t *members = json_array();
    for (const Property *property = own; property->name; property++)
        json_array_append_new(members, member(property));
    for (; shared && shared->name; shared++)
        if (!has_property(own, shared->name))
            json_array_append_new(members, member(shared));
    json_array_append_new(types,
                          json_pack("{ss sb sI so ss ss s[s]}", "color", colour, "drawFill", true,
                                    "id", (json_int_t)json_array_size(types) + 1, "members",
                                    members, "name", name, "type", "class", "useAs", use));
}

GString *classes_tiled_project(void)
{
    json_t *types = json_array();
    add_enum(types, "facing", facing_names);
    add_enum(types, "colour", c64_pen_names);
    add_enum(types, "event", KEYS("enter", "use", "never"));
    add_enum(types, "switch", KEYS("true", "false"));
    add_class(types, "dungeon", "map", "#ffa0a0a4", map_properties, NULL);
    add_class(types, "wall", "tile", "#ffa0a0a4", tile_properties, NULL);
    for (const char *const *place = places; *place; place++)
        add_class(types, *place, "object", "#ff55aa55", place_properties, NULL);
    for (const TriggerClass *class = classes; class < classes + G_N_ELEMENTS(classes); class ++)
        add_class(types, class->name, "object",
                  class->action <= ACTION_COLOURS ? "#ff5588dd" : "#ffdd8833", class->properties,
                  common);
    json_t *project =
        json_pack("{ss s[] ss s[s] so}", "automappingRulesFile", "", "commands", "extensionsPath",
                  "extensions", "folders", ".", "propertyTypes", types);
    char *json = json_dumps(project, JSON_INDENT(4));
    GString *text = g_string_append_c(g_string_new(json), '\n');
    free(json);
    json_decref(project);
    return text;
}
