#include "engines/dungeon/adventure/properties.h"

#include <string.h>

#include "base/names.h"
#include "machines/c64/palette.h"

enum { MOST_TEXT_BYTES = 0x8000 };

bool is_in_level(const Level *level, Point cell)
{
    return rect_holds((Rect){0, 0, level->size.width, level->size.height}, cell.x, cell.y);
}

const Node *reading_find(Reading reading, const char *name)
{
    g_autofree char *whole = g_strconcat(reading.prefix, name, NULL);
    return given(reading.object, whole);
}

/* `*marker` is left alone if the cell is given in numbers. */
static bool read_cell(const Level *level, const Node *node, Point *cell, const TiledObject **marker,
                      GError **error)
{
    g_auto(GStrv) parts = g_regex_split_simple("^\\s*(-?\\d{1,6})\\s*,\\s*(-?\\d{1,6})\\s*$",
                                               node->text ? node->text : "", 0, 0);
    const TiledObject *object = NULL;
    if (g_strv_length(parts) > 2)
        *cell = (Point){g_ascii_strtoll(parts[1], NULL, 10), g_ascii_strtoll(parts[2], NULL, 10)};
    else if (!tiled_object_of(level->map, node, &object, error))
        return false;
    if (object) {
        *cell = object->cell;
        *marker = object;
    }
    return is_in_level(level, *cell) ||
           fail_at(error, node->place, "'%s' points at cell %d,%d, outside the %dx%d map of %s",
                   node->key, cell->x, cell->y, level->size.width, level->size.height, level->name);
}

static bool read_facing(const Node *node, int *facing, GError **error)
{
    return node_choice(node, facing_names, facing, error);
}

bool property_entry(Compiler *compiler, const Node *node, const Entry **entry)
{
    const TiledObject *object = NULL;
    if (!tiled_object_of(compiler->level->map, node, &object, compiler->error))
        return false;
    for (guint i = 0; object && i < compiler->entries->len; i++) {
        *entry = &g_array_index(compiler->entries, Entry, i);
        if ((*entry)->object == object)
            return true;
    }
    return !object ||
           fail_at(compiler->error, node->place,
                   "'%s' names object %d, which is no trigger; give that a class, or name another",
                   node->key, object->id);
}

static char *fold(const char *name)
{
    g_autofree char *composed = g_utf8_normalize(name, -1, G_NORMALIZE_NFC);
    return g_strstrip(g_utf8_casefold(composed, -1));
}

static bool same_name(const char *a, const char *b)
{
    g_autofree char *left = fold(a), *right = fold(b);
    return g_str_equal(left, right);
}

static bool read_item(Compiler *compiler, const Node *node, int *number)
{
    Adventure *adventure = compiler->adventure;
    const char *name;
    if (!node_text(node, &name, compiler->error))
        return false;
    for (*number = 1; *number < (int)adventure->items->len; ++*number)
        if (same_name(adventure_item(adventure, *number)->name, name))
            return true;
    if (*number > MOST_ITEMS)
        return fail_at(compiler->error, node->place, "a game can have only %d items", MOST_ITEMS);
    GameItem item = {g_strstrip(g_strdup(name)), .label = *name == '_' ? NULL : g_byte_array_new()};
    g_array_append_val(adventure->items, item);
    return !item.label ||
           typeset(adventure->typesetter, item.name, (TextShape){ITEM_NAME_WIDTH, 1, false},
                   node->place, item.label, compiler->error);
}

bool property_key(Compiler *compiler, const TiledObject *object, const Node *node, uint8_t *key)
{
    int number = NO_KEY;
    if (node && g_strcmp0(node->text, "none") != 0 && !read_item(compiler, node, &number))
        return false;
    GameItem *item = adventure_item(compiler->adventure, *key = number);
    item->is_key = true;
    item->wanter = item->wanter ? item->wanter : object;
    return true;
}

static bool read_text(Compiler *compiler, const Node *node, int *offset)
{
    GByteArray *texts = compiler->script->texts;
    const char *text;
    if (!node_text(node, &text, compiler->error))
        return false;
    if ((*offset = GPOINTER_TO_INT(g_hash_table_lookup(compiler->text_offsets, text))))
        return true;
    g_hash_table_insert(compiler->text_offsets, (char *)text,
                        GINT_TO_POINTER(*offset = texts->len));
    return typeset(compiler->adventure->typesetter, text, (TextShape){.width = PANEL_WIDTH},
                   node->place, texts, compiler->error) &&
           (texts->len <= MOST_TEXT_BYTES ||
            fail_at(compiler->error, node->place, "a level can have only %d letters of text",
                    MOST_TEXT_BYTES));
}

static bool read_sound(const Compiler *compiler, const Node *node, int *number)
{
    const char *name;
    return node_text(node, &name, compiler->error) &&
           ((*number = adventure_sound(compiler->adventure, "effects", name)) != NO_SOUND ||
            fail_at(compiler->error, node->place,
                    "there is no sound '%s'; add it to the project's 'effects'", name));
}

static bool read_function(const Compiler *compiler, const Node *node, int *number)
{
    GArray *functions = compiler->adventure->functions;
    const char *name;
    if (!node_text(node, &name, compiler->error))
        return false;
    if (!g_regex_match_simple("\\A[A-Za-z_][A-Za-z0-9_]{0,60}\\z", name, 0, 0))
        return fail_at(compiler->error, node->place, "'%s' is not the name of a function", name);
    if (!compiler->adventure->has_program)
        return fail_at(compiler->error, node->place,
                       "there is no function '%s', because the project has no 'program'", name);
    for (*number = 0; *number < (int)functions->len; ++*number)
        if (g_str_equal(g_array_index(functions, Function, *number).name, name))
            return true;
    g_array_append_vals(functions, &(Function){name, compiler->object}, 1);
    return functions->len <= MOST_FUNCTIONS ||
           fail_at(compiler->error, node->place, "triggers can call only %d functions",
                   MOST_FUNCTIONS);
}

/* A level is named as its file is, with or without the folder and the suffix. */
static bool find_level(const Compiler *compiler, const Node *node, int *number)
{
    const GPtrArray *levels = compiler->adventure->levels;
    const char *name, *names[MOST_LEVELS + 1] = {NULL};
    if (!node_text(node, &name, compiler->error))
        return false;
    g_autofree char *stem = level_name_of(name);
    for (*number = 0; *number < (int)levels->len; ++*number) {
        names[*number] = ((const Level *)levels->pdata[*number])->name;
        if (same_name(names[*number], stem) || same_name(names[*number], name))
            return true;
    }
    g_autofree char *advice = name_advice(stem, names);
    return fail_at(compiler->error, node->place, "the project's 'levels' have no '%s'; %s", name,
                   advice);
}

static bool read_arrival(const Compiler *compiler, Reading reading, const Node *node,
                         uint8_t *fields)
{
    int number;
    if (!find_level(compiler, node, &number))
        return false;
    const Level *level = compiler->adventure->levels->pdata[number];
    const Node *to = reading_find(reading, "to");
    const TiledObject *marker = NULL;
    Point cell = level->start.cell;
    int facing = level->start.facing;
    if ((to && !read_cell(level, to, &cell, &marker, compiler->error)) ||
        !read_facing(marker ? given(marker, "facing") : NULL, &facing, compiler->error) ||
        !read_facing(reading_find(reading, "facing"), &facing, compiler->error))
        return false;
    memcpy(fields, (uint8_t[]){cell.x, cell.y | facing << FACING_SHIFT, number}, 3);
    return true;
}

/* A teleport turns the player as its marker says, unless it has a facing of its own. */
static bool read_target_cell(const Compiler *compiler, const Node *node, Action action,
                             uint8_t *fields, unsigned *filled)
{
    const TiledObject *marker = NULL;
    Point cell = {fields[FIELD_FIRST], fields[FIELD_SECOND]};
    int facing = SAME_FACING;
    if (!read_cell(compiler->level, node, &cell, &marker, compiler->error) ||
        (marker && !read_facing(given(marker, "facing"), &facing, compiler->error)))
        return false;
    fields[FIELD_FIRST] = cell.x;
    fields[FIELD_SECOND] = cell.y;
    if (action == ACTION_TELEPORT && facing != SAME_FACING) {
        fields[FIELD_THIRD] = facing;
        *filled |= 1 << FIELD_THIRD;
    }
    return true;
}

static bool read_number(Compiler *compiler, const Node *node, PropertyType type, Action action,
                        int *value)
{
    const Entry *entry = NULL;
    bool on = false, read;
    switch (type) {
    case TYPE_TRIGGER:
        read = property_entry(compiler, node, &entry);
        *value = entry ? entry->heads[0] : NO_TRIGGER;
        return read;
    case TYPE_SWITCH:
        read = node_bool(node, &on, compiler->error);
        *value = on ? action_masks[action] : 0;
        return read;
    case TYPE_BLOCK_TEXTURE:
        read = level_texture(compiler->level, node, value, compiler->error);
        *value |= read && compiler->level->textures[*value].see_through ? BLOCK_SEE_THROUGH : 0;
        return read;
    /* clang-format off */
    case TYPE_FACING:   return read_facing(node, value, compiler->error);
    case TYPE_TEXTURE:  return level_texture(compiler->level, node, value, compiler->error);
    case TYPE_COLOUR:   return node_choice(node, c64_pen_names, value, compiler->error);
    case TYPE_ITEM:     return read_item(compiler, node, value);
    case TYPE_TEXT:     return read_text(compiler, node, value);
    case TYPE_SOUND:    return read_sound(compiler, node, value);
    case TYPE_FUNCTION: return read_function(compiler, node, value);
    default:            return node_int(node, 0, UINT8_MAX, value, compiler->error);
        /* clang-format on */
    }
}

bool property_encode(Compiler *compiler, Reading reading, Action action, const Property *property,
                     uint8_t *fields, unsigned *filled)
{
    const Node *node = reading_find(reading, property->name);
    PropertyType type = property->type;
    bool names_object = type == TYPE_CELL || type == TYPE_TRIGGER;
    if (node && names_object && g_strcmp0(node->text, "0") == 0)
        return !property->required || *reading.prefix ||
               fail_at(compiler->error, node->place, "'%s' names no object; choose one", node->key);
    if (!node || !property->field)
        return true;
    int count = type == TYPE_LEVEL ? 3 : type == TYPE_CELL || type == TYPE_TEXT ? 2 : 1, value = 0;
    *filled |= ((1 << count) - 1) << property->field;
    if (type == TYPE_LEVEL)
        return read_arrival(compiler, reading, node, fields + property->field);
    if (type == TYPE_CELL)
        return read_target_cell(compiler, node, action, fields, filled);
    if (!read_number(compiler, node, type, action, &value))
        return false;
    for (int i = 0; i < count; i++)
        fields[property->field + i] = value >> 8 * i;
    return true;
}
