/* An object becomes a chain of steps: its sound, its text, and its action. The first step holds its
 * cell, key and flags, and the last its `next`. Those two have their places before any is compiled,
 * so that objects can name each other in any order. */
#include "engines/dungeon/adventure/adventure.h"

#include <string.h>

#include "base/names.h"
#include "engines/dungeon/adventure/steps.h"

bool level_has_triggers(const Level *level)
{
    for (guint i = 0; i < level->map->objects->len; i++) {
        const TriggerClass *class;
        if (!trigger_class_of(level->map->objects->pdata[i], &class, NULL) || class)
            return true;
    }
    return false;
}

int adventure_sound(const Adventure *adventure, const char *kind, const char *name)
{
    const Node *pieces = node_find(adventure->sounds, kind);
    for (int i = 0; pieces && pieces->kind == NODE_MAP && i < node_count(pieces); i++)
        if (g_str_equal(node_child(pieces, i)->key, name))
            return i;
    return NO_SOUND;
}

static Trigger *trigger_at(const Compiler *compiler, int index)
{
    return &g_array_index(compiler->script->triggers, Trigger, index);
}

static int add_trigger(const Compiler *compiler, const TiledObject *object)
{
    g_array_append_vals(compiler->script->triggers, &(Trigger){.object = object}, 1);
    return compiler->script->triggers->len - 1;
}

/* Whether it may need more than one step. What it does to a door, it does to each side. */
static bool has_steps(const Compiler *compiler, const Entry *entry)
{
    Action action = entry->class->action;
    const TiledObject *target = NULL;
    if (action == ACTION_SINGLE_USE || action == ACTION_AVAILABLE)
        tiled_object_of(compiler->level->map, given(entry->object, "target"), &target, NULL);
    return entry_has_prefix(entry, PREFIX_SOUND) || entry_has_prefix(entry, PREFIX_TEXT) ||
           action == ACTION_PARAMETER ||
           (target && g_ascii_strcasecmp(target->class_name, "door") == 0);
}

/* Of the triggers in a cell, the first that can fire does. So those that need a key go first. */
static int by_priority(const void *left, const void *right)
{
    const TiledObject *a = ((const Entry *)left)->object, *b = ((const Entry *)right)->object;
    return !given(a, "key") != !given(b, "key") ? !given(a, "key") - !given(b, "key")
                                                : (a->id > b->id) - (a->id < b->id);
}

static bool fail_for_room(const Compiler *compiler, const TiledObject *object)
{
    return fail_at_object(compiler->error, object,
                          "takes this level past %d triggers, of which a door is two and a 'text' "
                          "or a 'sound' one more; split the level",
                          MOST_TRIGGERS);
}

static void place_head(const Compiler *compiler, Entry *entry, int side)
{
    entry->heads[side] = entry->tails[side] = add_trigger(compiler, entry->object);
}

/* Its text is then neither its first step nor its last. */
static bool has_sound_and_text(const Entry *entry)
{
    return entry_has_prefix(entry, PREFIX_SOUND) && entry_has_prefix(entry, PREFIX_TEXT);
}

static void place_tail(const Compiler *compiler, Entry *entry, int side)
{
    if (has_sound_and_text(entry))
        entry->texts[side] = add_trigger(compiler, entry->object);
    if (has_steps(compiler, entry))
        entry->tails[side] = add_trigger(compiler, entry->object);
}

static bool place_all(const Compiler *compiler, void (*place)(const Compiler *, Entry *, int side))
{
    for (guint i = 0; i < compiler->entries->len; i++) {
        Entry *entry = &g_array_index(compiler->entries, Entry, i);
        for (int side = 0; side < entry->sides; side++)
            place(compiler, entry, side);
        if (compiler->script->triggers->len > MOST_TRIGGERS)
            return fail_for_room(compiler, entry->object);
    }
    return true;
}

static bool list_entries(Compiler *compiler)
{
    const GPtrArray *objects = compiler->level->map->objects;
    for (guint i = 0; i < objects->len; i++) {
        Entry entry = {.object = objects->pdata[i]};
        if (!trigger_class_of(entry.object, &entry.class, compiler->error))
            return false;
        entry.sides = class_is(entry.class, "door") ? 2 : 1;
        if (entry.class)
            g_array_append_val(compiler->entries, entry);
    }
    g_array_sort(compiler->entries, by_priority);
    if (!place_all(compiler, place_head))
        return false;
    compiler->script->scanned = compiler->script->triggers->len;
    return place_all(compiler, place_tail);
}

static bool is_chained_to(const Compiler *compiler, const TiledObject *object)
{
    for (guint i = 0; i < 2 * compiler->entries->len; i++) {
        const TiledObject *other = g_array_index(compiler->entries, Entry, i / 2).object,
                          *next = NULL;
        tiled_object_of(compiler->level->map, given(other, i % 2 ? "new-next" : "next"), &next,
                        NULL);
        if (next == object)
            return true;
    }
    return false;
}

typedef enum { EVENT_ENTER, EVENT_USE, EVENT_NEVER } Event;

static Event usual_event(const Compiler *compiler, const Entry *entry, bool solid)
{
    const TiledObject *object = entry->object;
    bool is_door = entry->sides == 2;
    if (!object->tile && !is_door && is_chained_to(compiler, object))
        return EVENT_NEVER;
    return solid || is_door || !level_is_open(compiler->level, object->cell) ? EVENT_USE
                                                                             : EVENT_ENTER;
}

static bool read_flags(const Compiler *compiler, const Entry *entry, int side, bool solid,
                       uint8_t *flags)
{
    static const uint8_t events[] = {
        [EVENT_ENTER] = ON_ENTER, [EVENT_USE] = ON_USE, [EVENT_NEVER] = 0};
    const TiledObject *object = entry->object;
    bool single_use = class_is(entry->class, "item"), available = true, one_way = false;
    int event = usual_event(compiler, entry, solid);
    GError **error = compiler->error;
    bool read = node_choice(given(object, "on"), KEYS("enter", "use", "never"), &event, error) &&
                node_bool(given(object, "single-use"), &single_use, error) &&
                node_bool(given(object, "available"), &available, error) &&
                node_bool(given(object, "one-way"), &one_way, error);
    *flags = events[event] | (single_use ? SINGLE_USE : 0) |
             (available && !(side && one_way) ? AVAILABLE : 0);
    return read;
}

static bool fill_head(Compiler *compiler, const Entry *entry, int side, bool solid)
{
    const TiledObject *object = entry->object;
    Trigger *head = trigger_at(compiler, entry->heads[side]);
    int facing = SAME_FACING;
    uint8_t flags;
    if (!read_flags(compiler, entry, side, solid, &flags) ||
        !property_key(compiler, object, given(object, "key"), &head->fields[FIELD_KEY]) ||
        !node_choice(given(object, "when-facing"), facing_names, &facing, compiler->error) ||
        (entry->sides == 2 && !door_facing(compiler, object, &facing)))
        return false;
    head->is_head = true;
    head->fields[FIELD_FLAGS] = flags | action_of(head->fields);
    if (!(flags & (ON_ENTER | ON_USE)) && !object->tile)
        return true; /* it may lie anywhere, even beside the map */
    if (!is_in_level(compiler->level, object->cell))
        return fail_at(compiler->error, object->place, "it is outside the map; move it in");
    head->fields[FIELD_X] = object->cell.x | (facing == SAME_FACING ? 0 : ONE_SIDED);
    head->fields[FIELD_Y] = object->cell.y | (facing + 2 * side) % FACINGS << FACING_SHIFT;
    compiler->level->blocks[level_index(compiler->level, object->cell)] |= BLOCK_TRIGGER;
    return true;
}

/* Steps that no other trigger can name have no place yet. */
static int place_of_step(const Compiler *compiler, const Entry *entry, int side, int step,
                         int count)
{
    if (step == 0)
        return entry->heads[side];
    if (step == count - 1)
        return entry->tails[side];
    if (step == 1 && has_sound_and_text(entry))
        return entry->texts[side];
    return add_trigger(compiler, entry->object);
}

static bool store_steps(Compiler *compiler, const Entry *entry, int side, Steps *steps)
{
    const Entry *next = NULL;
    bool harmless = false;
    if (!property_entry(compiler, given(entry->object, "next"), &next) ||
        !node_bool(given(entry->object, "harmless"), &harmless, compiler->error))
        return false;
    int placed = 1 + (entry->heads[side] != entry->tails[side]) + has_sound_and_text(entry);
    while (steps->count < placed)
        steps_add(steps, ACTION_NOTHING);
    for (int i = steps->count - 1, after = next ? next->heads[0] : NO_TRIGGER; i >= 0; i--) {
        int index = place_of_step(compiler, entry, side, i, steps->count);
        Trigger *trigger = trigger_at(compiler, index);
        memcpy(trigger->fields, steps->fields[i], FIELDS);
        trigger->fields[FIELD_NEXT] = after;
        trigger->is_opaque = action_of(trigger->fields) == ACTION_CALL && !harmless;
        after = index;
    }
    return true;
}

static bool add_thing(const Compiler *compiler, const Entry *entry, bool solid)
{
    Script *script = compiler->script;
    const TiledTile *tile = entry->object->tile;
    if (!tile)
        return fail_at(compiler->error, entry->object->place,
                       "it has no picture; place it with Tiled's Insert Tile tool");
    guint picture = script->pictures->len;
    if (!g_ptr_array_find(script->pictures, tile, &picture))
        g_ptr_array_add(script->pictures, (void *)tile);
    g_array_append_vals(script->things, &(Thing){entry->heads[0], picture, solid}, 1);
    return (script->things->len <= MOST_THINGS && script->pictures->len <= MOST_THING_PICTURES) ||
           fail_at(compiler->error, entry->object->place,
                   "a level can show only %d things, with %d pictures among them", MOST_THINGS,
                   MOST_THING_PICTURES);
}

/* Tiled writes 0 for a reference to nothing. */
static bool names_object(const TiledObject *object, const char *property)
{
    return given(object, property) && g_strcmp0(given(object, property)->text, "0") != 0;
}

static bool compile_entry(Compiler *compiler, const Entry *entry)
{
    const TiledObject *object = entry->object;
    bool solid = class_is(entry->class, "creature");
    if (solid && !node_bool(given(object, "solid"), &solid, compiler->error))
        return false;
    if (entry->class->action <= ACTION_TEXTURE && !names_object(object, "target") &&
        !is_in_level(compiler->level, object->cell))
        return fail_at(compiler->error, object->place,
                       "it is outside the map, and has no 'target'");
    for (int side = 0; side < entry->sides; side++) {
        Steps steps = {0};
        if (!steps_compile(compiler, entry, side, &steps) ||
            !store_steps(compiler, entry, side, &steps) || !fill_head(compiler, entry, side, solid))
            return false;
    }
    bool is_thing = class_is(entry->class, "item") || class_is(entry->class, "creature") ||
                    (object->tile && entry->sides == 1);
    return !is_thing || add_thing(compiler, entry, solid);
}

/* Puts the object's name and id after the place at which a message starts. */
static bool blame(GError **error, const TiledObject *object)
{
    if (!error || !*error)
        return false;
    g_autofree char *title = object_title(object);
    g_autoptr(GRegex) place = g_regex_new("^(.*?:\\d+(?::\\d+)?: )", 0, 0, NULL);
    g_auto(GStrv) parts = g_regex_split_full(place, (*error)->message, -1, 0, 0, 2, NULL);
    char *message = g_strv_length(parts) == 3
                        ? g_strdup_printf("%sin %s, %s", parts[1], title, parts[2])
                        : g_strdup_printf("in %s, %s", title, (*error)->message);
    g_free((*error)->message);
    (*error)->message = message;
    return false;
}

static bool read_heading(const Compiler *compiler)
{
    const Node *properties = compiler->level->map->properties;
    const Node *title = property_of(properties, "title"), *tune = property_of(properties, "tune");
    Script *script = compiler->script;
    script->tune = NO_SOUND;
    if (tune && tune->text &&
        (script->tune = adventure_sound(compiler->adventure, "tunes", tune->text)) == NO_SOUND)
        return fail_at(compiler->error, tune->place,
                       "there is no tune '%s'; add it to the project's 'tunes'", tune->text);
    return typeset(compiler->adventure->typesetter, title && title->text ? title->text : "",
                   (TextShape){TITLE_WIDTH, 1, false}, title ? title->place : (Place){0},
                   script->texts, compiler->error);
}

static bool compile_level(Adventure *adventure, int number, GError **error)
{
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_autoptr(GHashTable) text_offsets = g_hash_table_new(g_str_hash, g_str_equal);
    Script *script = &adventure->scripts[number];
    *script = (Script){.triggers = g_array_new(FALSE, FALSE, sizeof(Trigger)),
                       .things = g_array_new(FALSE, FALSE, sizeof(Thing)),
                       .pictures = g_ptr_array_new(),
                       .texts = g_byte_array_new()};
    Compiler compiler = {
        adventure, adventure->levels->pdata[number], script, entries, text_offsets, .error = error};
    if (!read_heading(&compiler) || !list_entries(&compiler))
        return false;
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        compiler.object = entry->object;
        if (!compile_entry(&compiler, entry))
            return blame(error, entry->object);
        if (script->triggers->len > MOST_TRIGGERS)
            return fail_for_room(&compiler, entry->object);
    }
    return true;
}

/* A program may give what no trigger does. */
static bool check_items(const Adventure *adventure, GError **error)
{
    const char *given_names[MOST_ITEMS + 1] = {NULL}, **last = given_names;
    const GameItem *missing = NULL;
    for (guint i = adventure->items->len - 1; i > NO_KEY; i--) {
        const GameItem *item = adventure_item(adventure, i);
        if (item->is_given)
            *last++ = item->name;
        else
            missing = item;
    }
    if (!missing || adventure->has_program)
        return true;
    g_autofree char *advice = *given_names ? name_advice(missing->name, given_names) : NULL;
    return fail_at_object(error, missing->wanter, "names the item '%s', which nothing gives; %s",
                          missing->name, advice ? advice : "add an 'item' or a 'give'");
}

static void item_clear(void *data)
{
    GameItem *item = data;
    g_free(item->name);
    g_clear_pointer(&item->label, g_byte_array_unref);
}

Adventure *adventure_read(Project *project, const GPtrArray *levels, const Node *font,
                          GError **error)
{
    Typeface *own_font = font ? typeface_read(project, font, error) : NULL;
    if (font && !own_font)
        return NULL;
    Adventure *adventure = g_new(Adventure, 1);
    *adventure = (Adventure){.levels = levels,
                             .sounds = node_find(project->root, "sound"),
                             .has_program = node_find(project->root, "program"),
                             .typesetter = typesetter_new(own_font),
                             .items = g_array_new(FALSE, TRUE, sizeof(GameItem)),
                             .functions = g_array_new(FALSE, FALSE, sizeof(Function))};
    g_array_set_clear_func(g_array_set_size(adventure->items, 1), item_clear);
    bool read = true;
    for (guint i = 0; read && i < levels->len; i++)
        read = compile_level(adventure, i, error);
    if (read && check_items(adventure, error))
        return adventure;
    adventure_free(adventure);
    return NULL;
}

void adventure_free(Adventure *adventure)
{
    for (int i = 0; i < MOST_LEVELS && adventure->scripts[i].triggers; i++) {
        g_array_unref(adventure->scripts[i].triggers);
        g_array_unref(adventure->scripts[i].things);
        g_ptr_array_unref(adventure->scripts[i].pictures);
        g_byte_array_unref(adventure->scripts[i].texts);
    }
    typesetter_free(adventure->typesetter);
    g_array_unref(adventure->items);
    g_array_unref(adventure->functions);
    g_free(adventure);
}
