#include "asm/program.h"

#include "asm/expression.h"
#include "asm/source.h"

static void item_clear(void *data)
{
    Item *item = data;
    for (int i = 0; i < MOST_OPERANDS; i++)
        g_free(item->instruction.operands[i]);
    g_free(item->name);
    g_strfreev(item->values);
    g_free(item->comment);
}

static void section_free(void *data)
{
    Section *section = data;
    g_array_unref(section->items);
    g_free(section->name);
    g_free(section);
}

Program *program_new(const InstructionSet *isa)
{
    Program *program = g_new0(Program, 1);
    program->isa = isa;
    program->sections = g_ptr_array_new_with_free_func(section_free);
    program->symbols = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    program->source = source_new();
    return program;
}

Program *program_fork(const Program *parent)
{
    Program *program = program_new(parent->isa);
    GHashTableIter symbols;
    g_hash_table_iter_init(&symbols, parent->symbols);
    for (void *name, *value; g_hash_table_iter_next(&symbols, &name, &value);)
        program_define(program, name, GPOINTER_TO_INT(value));
    source_inherit(program->source, parent->source);
    return program;
}

static void prefix_names(char **text, GHashTable *names, const char *prefix)
{
    if (!*text)
        return;
    GString *renamed = g_string_new(NULL);
    for (const char *start = *text, *end = start; *start; start = end) {
        while (is_symbol_character(*end) || *end == '$')
            end++;
        end += end == start;
        g_autofree char *word = g_strndup(start, end - start);
        g_string_append(renamed, g_hash_table_contains(names, word) ? prefix : "");
        g_string_append(renamed, word);
    }
    g_free(*text);
    *text = g_string_free(renamed, FALSE);
}

static void prefix_section(Section *section, GHashTable *names, const char *prefix)
{
    g_autofree char *name = section->name;
    section->name = g_strconcat(prefix, name, NULL);
    for (guint i = 0; i < section->items->len; i++) {
        Item *item = section_item(section, i);
        prefix_names(&item->name, names, prefix);
        for (int j = 0; j < MOST_OPERANDS; j++)
            prefix_names(&item->instruction.operands[j], names, prefix);
        for (char **value = item->values; value && *value; value++)
            prefix_names(value, names, prefix);
    }
}

void program_join(Program *parent, Program *fork, const char *prefix)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GHashTableIter symbols;
    g_hash_table_iter_init(&symbols, fork->symbols);
    for (void *name, *value; g_hash_table_iter_next(&symbols, &name, &value);) {
        if (program_has(parent, name))
            continue;
        g_autofree char *renamed = g_strconcat(prefix, name, NULL);
        program_define(parent, renamed, GPOINTER_TO_INT(value));
        g_hash_table_add(names, g_strdup(name));
    }
    for (guint i = 0; i < fork->sections->len; i++) {
        const Section *section = program_section_at(fork, i);
        for (guint j = 0; j < section->items->len; j++)
            if (section_item(section, j)->name)
                g_hash_table_add(names, g_strdup(section_item(section, j)->name));
    }
    while (fork->sections->len > 0) {
        Section *section = g_ptr_array_steal_index(fork->sections, 0);
        prefix_section(section, names, prefix);
        g_ptr_array_add(parent->sections, section);
    }
    if (fork->error)
        program_fail(parent, "%s", fork->error->message);
}

void program_free(Program *program)
{
    g_ptr_array_unref(program->sections);
    g_hash_table_unref(program->symbols);
    source_free(program->source);
    g_clear_error(&program->error);
    g_free(program);
}

Section *program_section(Program *program, Owner owner, const char *name)
{
    Section *section = g_new(Section, 1);
    *section = (Section){.name = g_strdup(name),
                         .owner = owner,
                         .address = UNPLACED,
                         .alignment = 1,
                         .items = g_array_new(FALSE, FALSE, sizeof(Item))};
    g_array_set_clear_func(section->items, item_clear);
    g_ptr_array_add(program->sections, section);
    return section;
}

void program_append(Program *program, Item item)
{
    if (program->sections->len == 0) {
        if (item.kind != ITEM_COMMENT && item.kind != ITEM_EQUATE)
            program_fail(program, "code stands before the first section");
        item_clear(&item);
        return;
    }
    Section *section = program_last_section(program);
    if (item.size < 0)
        program_fail(program, "a size cannot be negative");
    if (section->blank && item.size > 0 && item.kind != ITEM_SPACE)
        program_fail(program, "a blank section can hold only `ds`");
    item.offset = section->size;
    section->size += item.size;
    g_array_append_val(section->items, item);
}

void program_define(Program *program, const char *name, int value)
{
    if (!g_hash_table_insert(program->symbols, g_strdup(name), GINT_TO_POINTER(value)))
        program_fail(program, "'%s' is defined twice", name);
}

void program_redefine(Program *program, const char *name, int value)
{
    if (g_hash_table_insert(program->symbols, g_strdup(name), GINT_TO_POINTER(value)))
        program_fail(program, "'%s' is not defined", name);
}

bool program_has(const Program *program, const char *name)
{
    return g_hash_table_contains(program->symbols, name);
}

int program_symbol(const Program *program, const char *name)
{
    g_assert(program_has(program, name));
    return GPOINTER_TO_INT(g_hash_table_lookup(program->symbols, name));
}

void program_fail(Program *program, const char *format, ...)
{
    if (program->error)
        return;
    va_list arguments;
    va_start(arguments, format);
    program->error = g_error_new_valist(BLITSMITH_ERROR, FAULT_OURS, format, arguments);
    va_end(arguments);
}

int program_size(const Program *program, Owner owner)
{
    int size = 0;
    for (guint i = 0; i < program->sections->len; i++)
        if (program_section_at(program, i)->owner == owner)
            size += program_section_at(program, i)->size;
    return size;
}

static void define_item(Program *program, const Section *section, const Item *item)
{
    int value = section->address + item->offset;
    if (item->is_constant)
        return;
    if (item->kind == ITEM_EQUATE &&
        !expression_evaluate(item->values[0], program->symbols, &value))
        program_fail(program, "cannot work out '%s' for '%s'", item->values[0], item->name);
    program_define(program, item->name, value);
}

static void define_all(Program *program, ItemKind kind)
{
    for (guint i = 0; i < program->sections->len; i++) {
        const Section *section = program_section_at(program, i);
        for (guint j = 0; j < section->items->len; j++)
            if (section_item(section, j)->kind == kind)
                define_item(program, section, section_item(section, j));
    }
}

bool program_resolve(Program *program, GError **error)
{
    if (source_is_open(program->source))
        program_fail(program, "an `if`, a macro or a `rept` has no end");
    define_all(program, ITEM_LABEL);
    define_all(program, ITEM_EQUATE);
    return !program->error || fail(error, FAULT_OURS, "%s", program->error->message);
}

int section_cycles(const Section *section, int (*cycles)(const Opcode *opcode, bool taken))
{
    int total = 0;
    for (guint i = 0; i < section->items->len; i++)
        if (section_item(section, i)->kind == ITEM_INSTRUCTION)
            total += cycles(section_item(section, i)->instruction.opcode, false);
    return total;
}
