#include "engines/dungeon/adventure/steps.h"

#include <string.h>

static const Property prefixes[] = {{"sound", TYPE_SOUND, FIELD_FIRST, false},
                                    {"text", TYPE_TEXT, FIELD_FIRST, false}};
static const Action prefix_actions[] = {ACTION_SOUND, ACTION_TEXT};

bool entry_has_prefix(const Entry *entry, Prefix prefix)
{
    return given(entry->object, prefixes[prefix].name) &&
           entry->class->action != prefix_actions[prefix];
}

uint8_t *steps_add(Steps *steps, Action action)
{
    uint8_t *fields = steps->fields[steps->count++];
    fields[FIELD_FLAGS] = AVAILABLE | action;
    return fields;
}

static void add_setter(Steps *steps, Action action, int trigger, int field, int value)
{
    memcpy(steps_add(steps, action) + FIELD_FIRST, (uint8_t[]){trigger, field, value}, 3);
}

bool door_facing(const Compiler *compiler, const TiledObject *door, int *facing)
{
    bool passes[2], one_way = false;
    for (Facing way = NORTH; way <= EAST; way++)
        passes[way] = level_is_open(compiler->level, pose_offset((Pose){door->cell, way}, 1, 0)) &&
                      level_is_open(compiler->level, pose_offset((Pose){door->cell, way}, -1, 0));
    *facing = passes[NORTH] ? NORTH : EAST;
    if (!node_bool(given(door, "one-way"), &one_way, compiler->error) ||
        !node_choice(given(door, "facing"), facing_names, facing, compiler->error))
        return false;
    return given(door, "facing") || (passes[NORTH] != passes[EAST] && !one_way) ||
           fail_at(compiler->error, door->place,
                   "%s; set its 'facing' to the way that the player goes through",
                   one_way ? "a one-way door needs a front"
                           : "a door must stand between two open cells, on one line only");
}

static bool add_door(const Compiler *compiler, const Entry *entry, int side, Steps *steps)
{
    int facing;
    if (!door_facing(compiler, entry->object, &facing))
        return false;
    Point beyond = pose_offset((Pose){entry->object->cell, facing}, side ? -1 : 1, 0);
    if (!level_locate(compiler->level, &beyond))
        return fail_at(compiler->error, entry->object->place,
                       "it leads to cell %d,%d, outside the map", beyond.x, beyond.y);
    add_setter(steps, ACTION_DOOR, beyond.x, beyond.y, entry->heads[!side]);
    return true;
}

static void note_item(const Compiler *compiler, const TiledObject *object,
                      const TriggerClass *class, int number)
{
    GameItem *item = adventure_item(compiler->adventure, number);
    item->is_given |= class->second;
    item->wanter = item->wanter || class->second ? item->wanter : object;
    item->tile = item->tile || !class_is(class, "item") ? item->tile : object->tile;
}

/* A new text or sound goes to the step that shows or plays the old one. */
static bool add_prefix_setters(Compiler *compiler, Reading reading, const Entry *target, int side,
                               Steps *steps)
{
    for (Prefix i = PREFIX_SOUND; i < PREFIXES; i++) {
        uint8_t fields[FIELDS];
        unsigned filled = 0;
        if (entry_has_prefix(target, i) &&
            !property_encode(compiler, reading, prefix_actions[i], &prefixes[i], fields, &filled))
            return false;
        int step = i == PREFIX_TEXT && entry_has_prefix(target, PREFIX_SOUND) ? target->texts[side]
                                                                              : target->heads[side];
        for (Field field = FIELD_FIRST; field < FIELDS; field++)
            if (filled >> field & 1)
                add_setter(steps, ACTION_PARAMETER, step, field, fields[field]);
    }
    return true;
}

static bool check_new_parameters(const Compiler *compiler, const Entry *entry, const Entry *target)
{
    for (const Property *own = entry->class->properties + 1; own->name; own++) {
        const char *name = own->name + strlen("new-");
        const Node *node = given(entry->object, own->name);
        bool fits = g_strv_contains(KEYS("key", "next"), name) ||
                    (g_strv_contains(KEYS("text", "sound"), name) && given(target->object, name));
        for (const Property *its = target->class->properties; its->name; its++)
            fits |= g_str_equal(its->name, name) && target->class->action != ACTION_PARAMETER &&
                    (its->field || given(entry->object, "new-level"));
        if (node && !fits && g_strcmp0(node->text, "0") != 0)
            return fail_at(compiler->error, node->place,
                           "the %s that is object %d has no '%s' to change", target->class->name,
                           target->object->id, name);
    }
    return true;
}

static bool add_parameter_setters(Compiler *compiler, const Entry *entry, const Entry *target,
                                  int side, Steps *steps)
{
    Reading reading = {entry->object, "new-"};
    const TriggerClass *class = target->class;
    uint8_t fields[FIELDS] = {0};
    unsigned filled = 0;
    for (const Property *property = class->properties;
         class->action != ACTION_PARAMETER && property->name; property++)
        if (!property_encode(compiler, reading, class->action, property, fields, &filled))
            return false;
    if (class->action == ACTION_ITEM && filled)
        note_item(compiler, entry->object, class, fields[FIELD_FIRST]);
    const Node *key = reading_find(reading, "key"), *next = reading_find(reading, "next");
    if (g_strcmp0(next ? next->text : NULL, "none") == 0) {
        fields[FIELD_NEXT] = NO_TRIGGER;
        filled |= 1 << FIELD_NEXT;
    } else if (!property_encode(compiler, reading, class->action,
                                &(Property){"next", TYPE_TRIGGER, FIELD_NEXT, false}, fields,
                                &filled)) {
        return false;
    }
    if (!property_key(compiler, entry->object, key, &fields[FIELD_KEY]))
        return false;
    if (key)
        add_setter(steps, ACTION_PARAMETER, target->heads[side], FIELD_KEY, fields[FIELD_KEY]);
    for (Field field = FIELD_NEXT; field < FIELDS; field++)
        if (filled >> field & 1)
            add_setter(steps, ACTION_PARAMETER, target->tails[side], field, fields[field]);
    return add_prefix_setters(compiler, reading, target, side, steps);
}

static bool add_action(Compiler *compiler, const Entry *entry, Steps *steps)
{
    const TiledObject *object = entry->object;
    Action action = entry->class->action;
    uint8_t fields[FIELDS] = {[FIELD_SECOND] = entry->class->second};
    if (action <= ACTION_TEXTURE || action == ACTION_TELEPORT)
        memcpy(fields + FIELD_FIRST,
               (uint8_t[]){object->cell.x, object->cell.y,
                           action == ACTION_TELEPORT ? SAME_FACING : 0},
               3);
    unsigned filled = 0;
    for (const Property *property = entry->class->properties; property->name; property++)
        if (!property_encode(compiler, (Reading){object, ""}, action, property, fields, &filled))
            return false;
    if (action == ACTION_ITEM)
        note_item(compiler, object, entry->class, fields[FIELD_FIRST]);
    if (action != ACTION_PARAMETER)
        add_setter(steps, action, fields[FIELD_FIRST], fields[FIELD_SECOND], fields[FIELD_THIRD]);
    if (action < ACTION_SINGLE_USE || action > ACTION_PARAMETER)
        return true;

    const Entry *target = NULL;
    bool one_way = false;
    if (!property_entry(compiler, given(object, "target"), &target))
        return false;
    if (action == ACTION_PARAMETER)
        return check_new_parameters(compiler, entry, target) &&
               add_parameter_setters(compiler, entry, target, 0, steps) &&
               (target->sides == 1 || add_parameter_setters(compiler, entry, target, 1, steps));
    node_bool(given(target->object, "one-way"), &one_way, NULL);
    if (target->sides == 2 && !(one_way && action == ACTION_AVAILABLE && fields[FIELD_THIRD]))
        add_setter(steps, action, target->heads[1], FIELD_FLAGS, fields[FIELD_THIRD]);
    return true;
}

bool steps_compile(Compiler *compiler, const Entry *entry, int side, Steps *steps)
{
    unsigned filled = 0;
    for (Prefix i = PREFIX_SOUND; i < PREFIXES; i++)
        if (entry_has_prefix(entry, i) &&
            !property_encode(compiler, (Reading){entry->object, ""}, prefix_actions[i],
                             &prefixes[i], steps_add(steps, prefix_actions[i]), &filled))
            return false;
    return entry->sides == 2 ? add_door(compiler, entry, side, steps)
                             : add_action(compiler, entry, steps);
}
