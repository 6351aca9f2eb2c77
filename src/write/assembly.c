#include "write/assembly.h"

#include <string.h>

#include "asm/expression.h"
#include "write/excerpt.h"
#include "write/interface.h"

/* A name or a number, but none with a leading 0, which some assemblers take for octal. */
#define TERM "(?!0\\d)\\$?\\w+"

enum { INDENT = 8, COMMENT_COLUMN = 32 };

typedef struct {
    const Build *build;
    const Dialect *dialect;
    const Excerpt *excerpt;
    GString *text;
    GString *line;
    GString *folded;     /* the expressions that this line has as plain numbers */
    GHashTable *defined; /* names, so far */
    GRegex *sum, *bits, *idle_brackets;
    int address; /* at which the assembler stands */
} Printer;

static int value_of(const Printer *printer, const char *expression)
{
    int value = 0;
    expression_evaluate(expression, printer->build->program->symbols, &value);
    return value;
}

/* Assemblers differ in their operators and in how those bind, and one that relocates can only add
 * to a label. So an expression is kept if it is a sum of products with at most one label, which
 * stands first, or if it is the distance between two labels of one section. */
static bool is_portable(const Printer *printer, const char *sum)
{
    if (!g_regex_match(printer->sum, sum, 0, NULL))
        return false;
    const Excerpt *excerpt = printer->excerpt;
    g_auto(GStrv) names = expression_symbols(sum);
    int labels = 0;
    for (char **name = names; *name; name++)
        labels += g_hash_table_contains(excerpt->labels, *name);
    if (labels == 0)
        return true;
    if (!g_hash_table_contains(excerpt->labels, names[0]) || !g_str_has_prefix(sum, names[0]))
        return false;
    const char *rest = sum + strlen(names[0]);
    if (labels == 1)
        return *rest != '*';
    return *rest == '-' && g_str_equal(rest + 1, names[1]) &&
           g_hash_table_lookup(excerpt->homes, names[0]) ==
               g_hash_table_lookup(excerpt->homes, names[1]);
}

/* Constants joined by one bitwise operator need no precedence, so they are kept too. */
static char *translate_bits(const Printer *printer, const char *text)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(printer->bits, text, 0, &match))
        return NULL;
    g_auto(GStrv) names = expression_symbols(text);
    for (char **name = names; *name; name++)
        if (g_hash_table_contains(printer->excerpt->labels, *name) || value_of(printer, *name) < 0)
            return NULL;
    g_autofree char *sign = g_match_info_fetch_named(match, "sign");
    const char *own = *sign == '^' ? printer->dialect->exclusive_or : NULL;
    g_autofree char *spaced = g_strdup_printf(" %s ", own ? own : sign);
    GString *result = g_string_new(text);
    g_string_replace(result, sign, spaced, 0);
    g_string_replace(result, "$", printer->dialect->hex, 0);
    return g_string_free(result, FALSE);
}

static char *fold(Printer *printer, const char *expression)
{
    g_string_append_printf(printer->folded, "%s %s", printer->folded->len ? "," : "", expression);
    return dialect_number(printer->dialect, value_of(printer, expression));
}

static char *translate(Printer *printer, const char *expression)
{
    const Dialect *dialect = printer->dialect;
    g_autofree char *bare =
        g_regex_replace(printer->idle_brackets, expression, -1, 0, "\\1", 0, NULL);
    g_autoptr(GString) sum = g_string_new(bare);
    g_string_replace(sum, " ", "", 0);
    char *bits = translate_bits(printer, sum->str);
    if (bits)
        return bits;
    const char *pattern = g_str_has_prefix(sum->str, "lo(")   ? dialect->low
                          : g_str_has_prefix(sum->str, "hi(") ? dialect->high
                                                              : NULL;
    if (pattern)
        g_string_erase(g_string_truncate(sum, sum->len - 1), 0, strlen("lo("));
    if (!is_portable(printer, sum->str))
        return fold(printer, expression);
    g_string_replace(sum, "$", dialect->hex, 0);
    GString *result = g_string_new(NULL);
    dialect_fill(result, pattern ? pattern : "*", &sum->str);
    return g_string_free(result, FALSE);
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
    if (line->len > 0 && (comment || printer->folded->len > 0))
        pad(line, COMMENT_COLUMN);
    if (printer->folded->len > 0)
        g_string_append_printf(line, ";%s%s", printer->folded->str, comment ? ":" : "");
    else if (comment)
        g_string_append_c(line, ';');
    g_string_append_printf(printer->text, "%s%s\n", line->str, comment ? comment : "");
    g_string_truncate(line, 0);
    g_string_truncate(printer->folded, 0);
}

/* Takes over `filling`. */
static void put_directive(Printer *printer, const char *pattern, char *filling)
{
    pad(printer->line, INDENT);
    dialect_fill(printer->line, pattern, &filling);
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

static bool has_displacement(const Opcode *opcode)
{
    for (int i = 0; i < opcode->encoding_length; i++)
        if (opcode->encoding[i] == OPERAND_DISPLACEMENT)
            return true;
    return false;
}

static void put_instruction(Printer *printer, const Instruction *instruction)
{
    const Opcode *opcode = instruction->opcode;
    g_auto(GStrv) operands = g_new0(char *, MOST_OPERANDS + 1);
    for (int i = 0; i < MOST_OPERANDS && instruction->operands[i]; i++) {
        const char *operand = instruction->operands[i];
        /* Not every assembler takes a negative number after the + of an index. */
        bool hides_sign =
            i == 0 && has_displacement(opcode) && *operand != '-' && value_of(printer, operand) < 0;
        operands[i] = hides_sign ? fold(printer, operand) : translate(printer, operand);
    }
    g_autoptr(GString) words = g_string_new(NULL);
    if (!printer->dialect->instruction) {
        dialect_fill(words, opcode->syntax, operands);
    } else if (!printer->dialect->instruction(words, opcode, operands)) {
        put_directive(printer, printer->dialect->bytes,
                      encoding_as_bytes(printer, opcode, operands));
        dialect_fill(g_string_assign(printer->folded, " "), opcode->syntax, instruction->operands);
        return;
    }
    put_directive(printer, "*", g_strdup(words->str));
}

static char *translate_list(Printer *printer, char *const *values)
{
    GString *list = g_string_new(NULL);
    for (; *values; values++) {
        g_autofree char *value = translate(printer, *values);
        g_string_append_printf(list, "%s%s", value, values[1] ? "," : "");
    }
    return g_string_free(list, FALSE);
}

/* Takes over `value`. */
static void put_equate(Printer *printer, const char *name, char *value)
{
    dialect_equate(printer->dialect, printer->line, name, value);
    g_hash_table_add(printer->defined, (char *)name);
    g_free(value);
}

static void put_value(Printer *printer, const char *name)
{
    put_equate(printer, name, dialect_number(printer->dialect, value_of(printer, name)));
}

/* An assembler of two passes needs an equate's value in the first. */
static char *translate_equate(Printer *printer, const char *expression)
{
    g_auto(GStrv) names = expression_symbols(expression);
    bool splits_label = false;
    for (char **name = names; *name; name++) {
        if (!g_hash_table_contains(printer->defined, *name))
            return fold(printer, expression);
        splits_label |=
            g_hash_table_contains(printer->excerpt->labels, *name) && strchr(expression, '(');
    }
    return splits_label ? fold(printer, expression) : translate(printer, expression);
}

static void put_item(Printer *printer, const Section *section, const Item *item)
{
    const Dialect *dialect = printer->dialect;
    if (item->name && g_hash_table_contains(printer->defined, item->name))
        return; /* one of the game's constants, which stand at the top */
    if (item->kind == ITEM_EQUATE) {
        put_equate(printer, item->name, translate_equate(printer, item->values[0]));
    } else if (item->kind == ITEM_LABEL && section->blank) {
        put_value(printer, item->name);
    } else if (item->kind == ITEM_LABEL) {
        g_string_append_printf(printer->line, "%s:", item->name);
        g_hash_table_add(printer->defined, item->name);
    } else if (item->kind == ITEM_INSTRUCTION) {
        put_instruction(printer, &item->instruction);
    } else if (item->kind == ITEM_SPACE && !section->blank && item->size > 0) {
        put_directive(printer, dialect->space, g_strdup_printf("%d", item->size));
    } else if (item->kind != ITEM_SPACE && item->size > 0) {
        put_directive(printer, item->kind == ITEM_WORDS ? dialect->words : dialect->bytes,
                      translate_list(printer, item->values));
    } else if (!item->comment) {
        return;
    }
    end_line(printer, item->comment);
}

static void move_to(Printer *printer, int address)
{
    const Dialect *dialect = printer->dialect;
    if (address == printer->address)
        return;
    if (dialect->fills_gaps && printer->address != UNPLACED)
        put_directive(printer, dialect->space, g_strdup_printf("%d", address - printer->address));
    else
        put_directive(printer, dialect->origin, g_strdup_printf("%s%04x", dialect->hex, address));
    end_line(printer, NULL);
}

static void put_section(Printer *printer, const Section *section)
{
    g_string_append_printf(printer->text, "\n; ---- %s: %d bytes%s at $%04x\n", section->name,
                           section->size, section->blank ? " of working memory" : "",
                           section->address);
    if (!section->blank) {
        move_to(printer, section->address);
        printer->address = section->address + section->size;
    }
    for (guint i = 0; i < section->items->len; i++) {
        const Item *item = section_item(section, i);
        const Item *before = i > 0 ? section_item(section, i - 1) : NULL;
        bool opens =
            item->kind == ITEM_COMMENT || (item->kind == ITEM_LABEL && !strstr(item->name, "__"));
        if (opens && before && before->kind == ITEM_INSTRUCTION)
            g_string_append_c(printer->text, '\n');
        put_item(printer, section, item);
    }
}

static bool is_import(const Api *api, const char *name)
{
    bool found = false;
    for (guint i = 0; *name == '_' && i < api->imports->len; i++)
        found |= g_str_equal(g_array_index(api->imports, Import, i).name, name + 1);
    return found;
}

static void put_constants(Printer *printer)
{
    const GArray *constants = printer->build->api->constants;
    for (guint i = 0; i < constants->len; i++)
        g_hash_table_add(printer->defined, g_array_index(constants, Constant, i).name);
    for (guint i = 0; i < printer->excerpt->outside->len; i++) {
        const char *name = printer->excerpt->outside->pdata[i];
        if (g_hash_table_contains(printer->defined, name))
            continue;
        if (is_import(printer->build->api, name))
            put_directive(printer, printer->dialect->export, g_strdup(name));
        else
            put_value(printer, name);
        end_line(printer, NULL);
    }
}

/* Makes the calls visible to the linker, under their names for C too. */
static void put_exports(Printer *printer)
{
    const GArray *calls = printer->build->api->calls;
    g_string_append(printer->text, "\n; ---- Entry points\n");
    for (guint i = 0; i < calls->len; i++) {
        const char *name = g_array_index(calls, Call, i).name;
        if (!excerpt_defines(printer->excerpt, name))
            continue;
        g_autofree char *for_c = g_strconcat("_", name, NULL);
        interface_export(printer->text, printer->dialect, name);
        interface_export(printer->text, printer->dialect, for_c);
        if (excerpt_defines(printer->excerpt, for_c))
            continue;
        dialect_equate(printer->dialect, printer->line, for_c, name);
        end_line(printer, NULL);
    }
}

static GRegex *compile(const char *pattern)
{
    return g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
}

GString *assembly_write(const Build *build, const Dialect *dialect)
{
    g_autoptr(Excerpt) excerpt = excerpt_new(build->program);
    g_autoptr(GString) line = g_string_new(NULL);
    g_autoptr(GString) folded = g_string_new(NULL);
    g_autoptr(GHashTable) defined = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GRegex) sum = compile("^(?:-" TERM "|" TERM "(?:[-+*]" TERM ")*)$");
    g_autoptr(GRegex) bits =
        compile("^" TERM "(?<sign>[&|^]|<<|>>)" TERM "(?:\\k<sign>" TERM ")*$");
    g_autoptr(GRegex) idle_brackets = compile("(?<!\\w)\\((" TERM ")\\)");
    Printer printer = {.build = build,
                       .dialect = dialect,
                       .excerpt = excerpt,
                       .text = interface_constants(build, dialect),
                       .line = line,
                       .folded = folded,
                       .defined = defined,
                       .sum = sum,
                       .bits = bits,
                       .idle_brackets = idle_brackets,
                       .address = UNPLACED};
    put_constants(&printer);
    g_string_append(printer.text, dialect->preamble);
    for (guint i = 0; i < excerpt->sections->len; i++)
        put_section(&printer, excerpt->sections->pdata[i]);
    if (dialect->export)
        put_exports(&printer);
    return printer.text;
}
