#include "write/excerpt.h"

#include <string.h>

#include "asm/expression.h"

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

/* A label brings its section in; a constant from elsewhere only needs its value. */
static void follow(Excerpt *excerpt, const char *expression, GHashTable *used)
{
    g_auto(GStrv) names = expression_symbols(expression);
    for (char **name = names; *name; name++) {
        if (g_hash_table_add(used, g_strdup(*name)) &&
            g_hash_table_contains(excerpt->labels, *name) && !excerpt_defines(excerpt, *name))
            g_ptr_array_add(excerpt->sections, g_hash_table_lookup(excerpt->homes, *name));
    }
}

static void follow_section(Excerpt *excerpt, const Section *section, GHashTable *used)
{
    for (guint i = 0; i < section->items->len; i++) {
        const Item *item = section_item(section, i);
        for (int j = 0; j < MOST_OPERANDS && item->instruction.operands[j]; j++)
            follow(excerpt, item->instruction.operands[j], used);
        for (char **value = item->values; value && *value; value++)
            follow(excerpt, *value, used);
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
    *excerpt = (Excerpt){program, g_ptr_array_new(), g_hash_table_new(g_str_hash, g_str_equal),
                         g_hash_table_new(g_str_hash, g_str_equal),
                         g_ptr_array_new_with_free_func(g_free)};
    note_definitions(excerpt, ITEM_LABEL);
    note_definitions(excerpt, ITEM_EQUATE);
    for (guint i = 0; i < program->sections->len; i++)
        if (program_section_at(program, i)->owner == OWNER_ENGINE)
            g_ptr_array_add(excerpt->sections, program_section_at(program, i));

    g_autoptr(GHashTable) used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < excerpt->sections->len; i++)
        follow_section(excerpt, excerpt->sections->pdata[i], used);
    g_autofree void **names = g_hash_table_get_keys_as_array(used, NULL);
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
    g_free(excerpt);
}
