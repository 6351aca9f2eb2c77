#include "write/assembly.h"

#include <string.h>

#include "asm/expression.h"
#include "link/fitting.h"
#include "write/interface.h"
#include "write/operand.h"

enum { INDENT = 8, COMMENT_COLUMN = 32 };

typedef struct {
    const Build *build;
    const Dialect *dialect;
    const Excerpt *excerpt;
    const Spelling *spelling;
    const Translator *translator;
    bool swaps_index;
    const Section *section;
    GString *head, *body; /* of the section; the head defines the constants that are new in it */
    GString *line;
    GString *folded;     /* the expressions that this line has as plain numbers */
    GHashTable *defined; /* names, so far */
    GPtrArray *waiting;  /* equates of labels that are still to come */
    bool was_bare;       /* the last section had only its heading */
    int address;         /* at which the assembler stands */
} Printer;

static bool is_defined(const Printer *printer, const char *name)
{
    return g_hash_table_contains(printer->defined, name);
}

static void mark_defined(Printer *printer, const char *name)
{
    g_hash_table_add(printer->defined, g_strdup(name));
}

static bool is_label(const Printer *printer, const char *name)
{
    return g_hash_table_contains(printer->excerpt->labels, name);
}

/* A constant is defined above the first section that uses it, unless that defines it itself. */
static void introduce_constants(Printer *printer, const char *expression)
{
    g_auto(GStrv) names = expression_symbols(expression);
    for (char **name = names; *name; name++) {
        if (is_defined(printer, *name) || is_label(printer, *name) ||
            g_hash_table_lookup(printer->excerpt->homes, *name) == printer->section)
            continue;
        interface_equate(printer->head, printer->dialect, spelling_of(printer->spelling, *name),
                         excerpt_value(printer->excerpt, *name));
        mark_defined(printer, *name);
    }
}

static char *fold(Printer *printer, const char *expression, int value)
{
    g_autofree char *named = spelling_of_expression(printer->spelling, expression);
    g_string_append_printf(printer->folded, "%s %s", printer->folded->len ? "," : "", named);
    return dialect_number(printer->dialect, value);
}

/* `size` is that of the field which it fills, or 0. */
static char *translate(Printer *printer, const char *expression, int size)
{
    int value = excerpt_value(printer->excerpt, expression);
    if (value < 0 && size > 0 && printer->dialect->unsigned_only)
        return fold(printer, expression, value & ((1 << 8 * size) - 1));
    char *text = translate_operand(printer->translator, expression);
    if (!text)
        return fold(printer, expression, value);
    introduce_constants(printer, expression);
    return text;
}

static void pad(GString *line, gsize column)
{
    do
        g_string_append_c(line, ' ');
    while (line->len < column);
}

static void end_line(Printer *printer, const char *comment)
{
    GString *line = printer->line;
    if (comment || printer->folded->len > 0) {
        g_autofree char *words = spelling_of_comment(printer->spelling, comment ? comment : "");
        if (line->len > 0)
            pad(line, COMMENT_COLUMN);
        g_string_append_printf(line, "%s%s%s%s", printer->dialect->comment, printer->folded->str,
                               comment && printer->folded->len > 0 ? ":" : "", words);
    }
    g_string_append_c(g_string_append(printer->body, line->str), '\n');
    g_string_truncate(line, 0);
    g_string_truncate(printer->folded, 0);
}

/* Takes over `filling`. */
static void put_directive(Printer *printer, const char *pattern, char *filling)
{
    pad(printer->line, INDENT);
    dialect_fill(printer->line, pattern, (char *[]){filling, filling});
    g_free(filling);
}

static char *encoding_as_bytes(const Printer *printer, const Opcode *opcode, char *const *operands)
{
    GString *list = g_string_new(NULL);
    for (int i = 0; i < opcode->encoding_length; i++) {
        if (opcode->encoding[i] < OPERAND_BYTE)
            g_string_append_printf(list, "%s%02x,", printer->dialect->hex, opcode->encoding[i]);
        else
            g_string_append_printf(list, "%s,", *operands++);
    }
    return g_string_free(g_string_truncate(list, list->len - 1), FALSE);
}

static char *translate_field(Printer *printer, const char *operand, int field, Statement *statement)
{
    int value = excerpt_value(printer->excerpt, operand);
    statement->small_word |= field == OPERAND_WORD && value >= 0 && value < 0x100;
    /* Not every assembler takes a negative number after the + of an index. */
    if (field == OPERAND_DISPLACEMENT && *operand != '-' && value < 0)
        return fold(printer, operand, value);
    return translate(printer, operand, field == OPERAND_BYTE ? 1 : 2);
}

static void put_instruction(Printer *printer, const Instruction *instruction)
{
    const Opcode *opcode = instruction->opcode;
    g_auto(GStrv) operands = g_new0(char *, MOST_OPERANDS + 1);
    g_autofree char *swapped = printer->swaps_index ? swap_index_registers(opcode->syntax) : NULL;
    Statement statement = {swapped ? isa_find(printer->build->isa, swapped) : opcode, operands,
                           false};
    for (int i = 0, count = 0; i < opcode->encoding_length; i++) {
        if (opcode->encoding[i] < OPERAND_BYTE)
            continue;
        operands[count] =
            translate_field(printer, instruction->operands[count], opcode->encoding[i], &statement);
        count++;
    }
    g_autoptr(GString) words = g_string_new(NULL);
    if (printer->dialect->instruction(words, statement)) {
        put_directive(printer, "*", g_strdup(words->str));
        return;
    }
    put_directive(printer, printer->dialect->bytes, encoding_as_bytes(printer, opcode, operands));
    dialect_fill(g_string_assign(printer->folded, " "), opcode->syntax, operands);
}

static char *translate_list(Printer *printer, char *const *values, int size)
{
    GString *list = g_string_new(NULL);
    for (; *values; values++) {
        g_autofree char *value = translate(printer, *values, size);
        g_string_append_printf(list, "%s%s", value, values[1] ? "," : "");
    }
    return g_string_free(list, FALSE);
}

/* Takes over `value`. */
static void put_equate(Printer *printer, const Item *item, char *value)
{
    dialect_equate(printer->dialect, printer->line, spelling_of(printer->spelling, item->name),
                   value);
    mark_defined(printer, item->name);
    end_line(printer, item->comment);
    g_free(value);
}

/* An assembler of two passes needs an equate's value in the first, so one that names a later label
 * waits for it. Returns whether it is written. */
static bool try_equate(Printer *printer, const Item *item)
{
    const char *expression = item->values[0];
    g_auto(GStrv) names = expression_symbols(expression);
    bool needs_value = false;
    for (char **name = names; *name; name++) {
        bool label = is_label(printer, *name);
        if (label && !is_defined(printer, *name))
            return false;
        needs_value |=
            label ? strchr(expression, '(') != NULL
                  : !is_defined(printer, *name) &&
                        g_hash_table_lookup(printer->excerpt->homes, *name) == printer->section;
    }
    put_equate(printer, item,
               needs_value ? fold(printer, expression, excerpt_value(printer->excerpt, expression))
                           : translate(printer, expression, 0));
    return true;
}

static void put_waiting_equates(Printer *printer)
{
    for (guint i = 0; i < printer->waiting->len;) {
        if (try_equate(printer, printer->waiting->pdata[i])) {
            g_ptr_array_remove_index(printer->waiting, i);
            i = 0;
        } else {
            i++;
        }
    }
}

static void put_definition(Printer *printer, const Item *item)
{
    const Dialect *dialect = printer->dialect;
    if (is_defined(printer, item->name))
        return;
    if (item->kind == ITEM_EQUATE) {
        if (g_hash_table_contains(printer->excerpt->used, item->name) && !try_equate(printer, item))
            g_ptr_array_add(printer->waiting, (Item *)item);
    } else if (printer->section->blank) {
        put_equate(printer, item,
                   dialect_address(dialect, printer->section->address + item->offset));
    } else {
        dialect_fill(printer->line, dialect->label,
                     (char *[]){(char *)spelling_of(printer->spelling, item->name)});
        mark_defined(printer, item->name);
        end_line(printer, item->comment);
    }
}

static void put_item(Printer *printer, const Item *item)
{
    const Dialect *dialect = printer->dialect;
    if (item->name) {
        put_definition(printer, item);
        return;
    }
    if (item->kind == ITEM_INSTRUCTION) {
        put_instruction(printer, &item->instruction);
    } else if (item->kind == ITEM_SPACE && !printer->section->blank && item->size > 0) {
        put_directive(printer, dialect->space, g_strdup_printf("%d", item->size));
    } else if (item->kind != ITEM_SPACE && item->size > 0) {
        bool words = item->kind == ITEM_WORDS;
        put_directive(printer, words ? dialect->words : dialect->bytes,
                      translate_list(printer, item->values, 1 + words));
    } else if (!item->comment) {
        return;
    }
    end_line(printer, item->comment);
}

static bool fills_gap(const Printer *printer, int start, int end)
{
    bool ours = false;
    for (const Region *region = printer->build->machine->regions; region->end; region++)
        ours |= region->kind == 0 && region->start <= start && end <= region->end;
    Gaps gaps = printer->dialect->gaps;
    return start != UNPLACED && (gaps == GAPS_FILLED_ALWAYS || (gaps == GAPS_FILLED_OURS && ours));
}

static void move_to(Printer *printer, int address)
{
    const Dialect *dialect = printer->dialect;
    if (address == printer->address)
        return;
    if (fills_gap(printer, printer->address, address))
        put_directive(printer, dialect->space, g_strdup_printf("%d", address - printer->address));
    else
        put_directive(printer, dialect->origin, g_strdup_printf("%04x", address));
    end_line(printer, NULL);
}

static void put_items(Printer *printer, const Section *section)
{
    for (guint i = 0; i < section->items->len; i++) {
        const Item *item = section_item(section, i);
        const Item *before = i > 0 ? section_item(section, i - 1) : NULL;
        const Item *after = i + 1 < section->items->len ? section_item(section, i + 1) : NULL;
        bool opens =
            item->kind == ITEM_COMMENT || (item->kind == ITEM_LABEL && !strstr(item->name, "__"));
        bool after_data = before && !before->name && before->values && item->kind == ITEM_COMMENT;
        if (after_data || (opens && before && before->kind == ITEM_INSTRUCTION))
            g_string_append_c(printer->body, '\n');
        /* A variable's comment stands on its `ds`, which working memory does not print. */
        if (section->blank && item->kind == ITEM_LABEL && after && after->kind == ITEM_SPACE &&
            after->comment) {
            Item variable = *item;
            variable.comment = after->comment;
            put_item(printer, &variable);
            i++;
        } else {
            put_item(printer, item);
        }
    }
}

static void put_section(Printer *printer, const Section *section, GString *text)
{
    printer->section = section;
    if (!section->blank) {
        move_to(printer, section->address);
        printer->address = section->address + section->size;
    }
    put_items(printer, section);
    put_waiting_equates(printer);
    /* Working memory without names makes a close list. */
    bool is_bare = printer->body->len == 0;
    g_string_append(text, is_bare && printer->was_bare ? "" : "\n");
    printer->was_bare = is_bare;
    g_autofree char *name = with_prefix(printer->build, section->name);
    g_string_append_printf(
        text, "%s ---- %s: %d bytes%s at $%04x\n%s%s%s", printer->dialect->comment, name,
        section->size, section->blank ? " of working memory" : "", section->address,
        printer->head->str, printer->head->len > 0 ? "\n" : "", printer->body->str);
    g_string_truncate(printer->head, 0);
    g_string_truncate(printer->body, 0);
}

/* The heading holds the constants, and the game itself provides the imports. */
static void declare_interface(Printer *printer, GString *text)
{
    const Api *api = printer->build->api;
    const Dialect *dialect = printer->dialect;
    for (guint i = 0; i < api->constants->len; i++)
        mark_defined(printer, g_array_index(api->constants, Constant, i).name);
    for (guint i = 0; i < api->imports->len; i++) {
        g_autofree char *ours = g_strconcat("_", g_array_index(api->imports, Import, i).name, NULL);
        const char *name = spelling_of(printer->spelling, ours);
        mark_defined(printer, ours);
        if (dialect->export)
            interface_export(text, dialect, name);
        else
            g_string_append_printf(text, "%s Your game must define %s.\n", dialect->comment, name);
    }
    if (printer->swaps_index)
        g_string_append_printf(text,
                               "%s Assemble this with -IXIY, as zcc does for this machine: each ix "
                               "below is the real IY, and the reverse.\n",
                               dialect->comment);
    g_string_append(text, dialect->preamble ? dialect->preamble : "");
}

/* Makes the calls visible to the linker, under their names for C too. */
static void put_exports(const Printer *printer, GString *text)
{
    const GArray *calls = printer->build->api->calls;
    g_string_append_printf(text, "\n%s ---- Entry points\n", printer->dialect->comment);
    for (guint i = 0; i < calls->len; i++) {
        const Call *call = &g_array_index(calls, Call, i);
        if (!excerpt_defines(printer->excerpt, call->name))
            continue;
        const char *name = spelling_of(printer->spelling, call->name);
        g_autofree char *for_c = g_strconcat("_", name, NULL);
        g_autofree char *entry = compiler_entry(printer->build->program, call);
        g_autofree char *both = g_strconcat(name, ", ", for_c, NULL);
        bool is_own = !g_str_equal(entry, call->name);
        interface_export(text, printer->dialect,
                         is_own && !excerpt_defines(printer->excerpt, entry) ? name : both);
        if (!is_own) {
            dialect_equate(printer->dialect, text, for_c, name);
            g_string_append_c(text, '\n');
        }
    }
}

GString *assembly_write(const Build *build, const Dialect *dialect)
{
    g_autoptr(Excerpt) excerpt = excerpt_new(build->program);
    g_autoptr(Spelling) spelling = spelling_new(build, dialect, excerpt);
    g_auto(Translator) translator = translator_make(dialect, excerpt, spelling);
    g_autoptr(GString) head = g_string_new(NULL), body = g_string_new(NULL);
    g_autoptr(GString) line = g_string_new(NULL), folded = g_string_new(NULL);
    g_autoptr(GHashTable) defined = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    Printer printer = {build,
                       dialect,
                       excerpt,
                       spelling,
                       &translator,
                       .swaps_index = g_strcmp0(dialect->swaps_index_on, build->machine->name) == 0,
                       .head = head,
                       .body = body,
                       .line = line,
                       .folded = folded,
                       .defined = defined,
                       .waiting = waiting,
                       .address = UNPLACED};
    GString *text = interface_constants(build, dialect, spelling);
    declare_interface(&printer, text);
    /* Working memory comes first, so that every assembler knows which addresses are short. */
    for (int blank = 1; blank >= 0; blank--)
        for (guint i = 0; i < excerpt->sections->len; i++)
            if (((const Section *)excerpt->sections->pdata[i])->blank == blank)
                put_section(&printer, excerpt->sections->pdata[i], text);
    if (dialect->export)
        put_exports(&printer, text);
    return text;
}
