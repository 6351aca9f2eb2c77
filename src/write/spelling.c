#include "write/spelling.h"

#include <string.h>

#include "asm/expression.h"
#include "base/names.h"
#include "link/fitting.h"

#define LOCAL_MARK "__" /* between a routine's name and its local label's: see asm/source.h */

struct Spelling {
    const Build *build;
    const Dialect *dialect;
    GHashTable *names; /* ours to the user's */
    GHashTable *taken; /* the user's, as the assembler tells them apart */
};

char *with_prefix(const Build *build, const char *text)
{
    const char *prefix = build->fitting->prefix;
    g_autofree char *upper = g_ascii_strup(prefix, -1);
    GString *result = g_string_new(NULL);
    for (const char *c = text; *c; c++) {
        bool opens = c == text || !is_symbol_character(c[-1]);
        if (opens && (g_str_has_prefix(c, "bs_") || g_str_has_prefix(c, "BS_")))
            g_string_append(result, *c++ == 'b' ? prefix : upper);
        else
            g_string_append_c(result, *c);
    }
    return g_string_free(result, FALSE);
}

/* Takes over `wanted`, which gains underscores until it is unlike every other name. */
static void assign(Spelling *spelling, const char *name, char *wanted)
{
    g_autoptr(GString) text = g_string_new(wanted);
    g_free(wanted);
    if (g_hash_table_contains(spelling->names, name))
        return;
    while (!g_hash_table_add(spelling->taken, spelling->dialect->ignores_case
                                                  ? g_ascii_strdown(text->str, -1)
                                                  : g_strdup(text->str)))
        g_string_append_c(text, '_');
    g_hash_table_insert(spelling->names, g_strdup(name), g_strdup(text->str));
}

static void assign_inner(Spelling *spelling, const char *name)
{
    bool for_c = *name == '_';
    g_autoptr(GString) text = g_string_new(name + for_c);
    if (g_ascii_strncasecmp(text->str, "bs_", strlen("bs_")) != 0)
        g_string_prepend(text, g_ascii_isupper(*text->str) ? "BS_" : "bs_");
    g_string_replace(text, LOCAL_MARK, "_", 0);
    g_string_append(text, for_c ? "_from_c" : "");
    assign(spelling, name, with_prefix(spelling->build, text->str));
}

/* Without a linker there is no C, whose underscore some assemblers would take for a local label. */
static void assign_public(Spelling *spelling)
{
    const Build *build = spelling->build;
    bool links = spelling->dialect->export;
    for (guint i = 0; i < build->api->imports->len; i++) {
        const char *name = g_array_index(build->api->imports, Import, i).name;
        g_autofree char *ours = g_strconcat("_", name, NULL);
        assign(spelling, ours, g_strdup(ours + !links));
    }
    for (guint i = 0; i < build->api->calls->len; i++) {
        const Call *call = &g_array_index(build->api->calls, Call, i);
        g_autofree char *entry = compiler_entry(build->program, call);
        assign(spelling, call->name, with_prefix(build, call->name));
        if (links)
            assign(spelling, entry, g_strconcat("_", spelling_of(spelling, call->name), NULL));
    }
    for (guint i = 0; i < build->api->constants->len; i++) {
        const char *name = g_array_index(build->api->constants, Constant, i).name;
        assign(spelling, name, with_prefix(build, name));
    }
}

/* The labels of a section that are named after the routine in which they stand. */
static void find_locals(const Section *section, GHashTable *locals)
{
    g_autofree char *stem = NULL;
    for (guint i = 0; i < section->items->len; i++) {
        const Item *item = section_item(section, i);
        if (item->kind != ITEM_LABEL)
            continue;
        if (!strstr(item->name, LOCAL_MARK)) {
            g_free(stem);
            stem = g_strconcat(item->name, LOCAL_MARK, NULL);
        } else if (stem && g_str_has_prefix(item->name, stem) &&
                   g_ascii_isalpha(item->name[strlen(stem)])) {
            g_hash_table_insert(locals, item->name, item->name + strlen(stem));
        }
    }
}

/* An assembler forgets its local labels at any other definition. Drops from `locals` those that
 * appear on both sides of one, which makes them such definitions in their turn. */
static bool drop_far_locals(const Excerpt *excerpt, GHashTable *locals)
{
    g_autoptr(GHashTable) scopes = name_set_new();
    guint before = g_hash_table_size(locals);
    int scope = 0;
    for (guint i = 0; i < excerpt->sections->len; i++) {
        const Section *section = excerpt->sections->pdata[i];
        scope++;
        for (guint j = 0; j < section->items->len; j++) {
            const Item *item = section_item(section, j);
            g_autoptr(GPtrArray) names = item_symbols(item);
            if (item->name && g_hash_table_contains(locals, item->name))
                g_ptr_array_add(names, g_strdup(item->name));
            else if (item->name)
                scope++;
            for (guint k = 0; k < names->len; k++) {
                int seen = GPOINTER_TO_INT(g_hash_table_lookup(scopes, names->pdata[k]));
                if ((seen && seen != scope) || item->kind == ITEM_EQUATE)
                    g_hash_table_remove(locals, names->pdata[k]);
                g_hash_table_insert(scopes, g_strdup(names->pdata[k]), GINT_TO_POINTER(scope));
            }
        }
    }
    return g_hash_table_size(locals) < before;
}

static void assign_excerpt(Spelling *spelling, const Excerpt *excerpt)
{
    const char *mark = spelling->dialect->local;
    g_autoptr(GHashTable) locals = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; mark && i < excerpt->sections->len; i++)
        if (!((const Section *)excerpt->sections->pdata[i])->blank)
            find_locals(excerpt->sections->pdata[i], locals);
    for (bool dropped = mark; dropped;)
        dropped = drop_far_locals(excerpt, locals);

    for (guint i = 0; i < excerpt->sections->len; i++) {
        const Section *section = excerpt->sections->pdata[i];
        for (guint j = 0; j < section->items->len; j++) {
            const char *name = section_item(section, j)->name;
            const char *local = name ? g_hash_table_lookup(locals, name) : NULL;
            if (local)
                g_hash_table_insert(spelling->names, g_strdup(name),
                                    g_strconcat(mark, local, NULL));
            else if (name)
                assign_inner(spelling, name);
        }
    }
    for (guint i = 0; i < excerpt->outside->len; i++)
        assign_inner(spelling, excerpt->outside->pdata[i]);
}

Spelling *spelling_new(const Build *build, const Dialect *dialect, const Excerpt *excerpt)
{
    Spelling *spelling = g_new(Spelling, 1);
    *spelling =
        (Spelling){build, dialect, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                   name_set_new()};
    assign_public(spelling);
    if (excerpt)
        assign_excerpt(spelling, excerpt);
    return spelling;
}

void spelling_free(Spelling *spelling)
{
    g_hash_table_unref(spelling->names);
    g_hash_table_unref(spelling->taken);
    g_free(spelling);
}

const char *spelling_of(const Spelling *spelling, const char *name)
{
    const char *own = g_hash_table_lookup(spelling->names, name);
    return own ? own : name;
}

static char *respell(const Spelling *spelling, const char *text, bool spares_words)
{
    GString *result = g_string_new(NULL);
    for (const char *c = text; *c;) {
        const char *end = c + 1;
        while ((is_symbol_character(*c) || *c == '$' || *c == '\'') && is_symbol_character(*end))
            end++;
        g_autofree char *word = g_strndup(c, end - c);
        bool spared = spares_words && !strchr(word, '_');
        g_string_append(result, spared ? word : spelling_of(spelling, word));
        c = end;
    }
    return g_string_free(result, FALSE);
}

char *spelling_of_expression(const Spelling *spelling, const char *expression)
{
    return respell(spelling, expression, false);
}

char *spelling_of_comment(const Spelling *spelling, const char *comment)
{
    g_autofree char *text = respell(spelling, comment, true);
    return g_str_has_prefix(spelling->build->fitting->prefix, "bs_")
               ? g_steal_pointer(&text)
               : with_prefix(spelling->build, text);
}
