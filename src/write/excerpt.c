#include "write/excerpt.h"

#include <string.h>

#include "asm/expression.h"
#include "base/names.h"

bool excerpt_defines(const Excerpt *excerpt, const char *name)
{
    const Section *home = g_hash_table_lookup(excerpt->homes, name);
    return home && g_ptr_array_find(excerpt->sections, home, NULL);
}

static void note_definition(Excerpt *excerpt, const Section *section, const Item *item)
{
    g_hash_table_insert(excerpt->homes, item->name, (Section *)section);
    bool is_address = item->kind == ITEM_LABEL && !section->blank;
    g_auto(GStrv) names = expression_symbols(item->kind == ITEM_EQUATE ? item->values[0] : "");
    for (char **name = names; *name; name++)
        is_address |= g_hash_table_contains(excerpt->labels, *name);
    if (is_address)
        g_hash_table_add(excerpt->labels, item->name);
}

static void note_definitions(Excerpt *excerpt, ItemKind kind)
{
    for (guint i = 0; i < excerpt->program->sections->len; i++) {
        const Section *section = program_section_at(excerpt->program, i);
        for (guint j = 0; j < section->items->len; j++)
            if (section_item(section, j)->kind == kind)
                note_definition(excerpt, section, section_item(section, j));
    }
}

int excerpt_value(const Excerpt *excerpt, const char *expression)
{
    int value = 0;
    expression_evaluate(expression, excerpt->program->symbols, &value);
    return value;
}

static void add_symbols(GPtrArray *names, const char *expression)
{
    g_autofree char **found = expression_symbols(expression);
    for (char **name = found; *name; name++)
        g_ptr_array_add(names, *name);
}

GPtrArray *item_symbols(const Item *item)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < MOST_OPERANDS && item->instruction.operands[i]; i++)
        add_symbols(names, item->instruction.operands[i]);
    for (char **value = item->values; value && *value; value++)
        add_symbols(names, *value);
    return names;
}

static bool is_constant_of(const Section *section, const char *name)
{
    for (guint i = 0; i < section->items->len; i++)
        if (g_strcmp0(section_item(section, i)->name, name) == 0)
            return section_item(section, i)->is_constant;
    return false;
}

/* A label or a variable brings its section in; a constant from elsewhere only needs its value. */
static void follow(Excerpt *excerpt, const char *name)
{
    if (!g_hash_table_add(excerpt->used, g_strdup(name)) || excerpt_defines(excerpt, name))
        return;
    Section *home = g_hash_table_lookup(excerpt->homes, name);
    if (g_hash_table_contains(excerpt->labels, name) ||
        (home && home->blank && !is_constant_of(home, name)))
        g_ptr_array_add(excerpt->sections, home);
}

static void follow_section(Excerpt *excerpt, const Section *section)
{
    for (guint i = 0; i < section->items->len; i++) {
        g_autoptr(GPtrArray) names = item_symbols(section_item(section, i));
        for (guint j = 0; j < names->len; j++)
            follow(excerpt, names->pdata[j]);
    }
}

static int by_address(const void *a, const void *b)
{
    const Section *left = *(Section *const *)a, *right = *(Section *const *)b;
    return left->address != right->address ? left->address - right->address
                                           : left->size - right->size;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

Excerpt *excerpt_new(const Program *program)
{
    Excerpt *excerpt = g_new(Excerpt, 1);
    *excerpt = (Excerpt){program,
                         g_ptr_array_new(),
                         g_hash_table_new(g_str_hash, g_str_equal),
                         g_hash_table_new(g_str_hash, g_str_equal),
                         name_set_new(),
                         g_ptr_array_new_with_free_func(g_free)};
    note_definitions(excerpt, ITEM_LABEL);
    note_definitions(excerpt, ITEM_EQUATE);
    for (guint i = 0; i < program->sections->len; i++)
        if (program_section_at(program, i)->owner == OWNER_ENGINE)
            g_ptr_array_add(excerpt->sections, program_section_at(program, i));

    for (guint i = 0; i < excerpt->sections->len; i++)
        follow_section(excerpt, excerpt->sections->pdata[i]);
    g_autofree void **names = g_hash_table_get_keys_as_array(excerpt->used, NULL);
    for (void **name = names; *name; name++)
        if (!excerpt_defines(excerpt, *name))
            g_ptr_array_add(excerpt->outside, g_strdup(*name));
    g_ptr_array_sort(excerpt->sections, by_address);
    g_ptr_array_sort(excerpt->outside, by_name);
    return excerpt;
}

void excerpt_free(Excerpt *excerpt)
{
    g_ptr_array_unref(excerpt->sections);
    g_ptr_array_unref(excerpt->outside);
    g_hash_table_unref(excerpt->homes);
    g_hash_table_unref(excerpt->labels);
    g_hash_table_unref(excerpt->used);
    g_free(excerpt);
}
