#include "write/operand.h"

#include <string.h>

#include "asm/expression.h"

/* A name or a number, but none with a leading 0, which some assemblers take for octal. */
#define TERM "(?!0\\d)\\$?\\w+"

static GRegex *compile(const char *pattern)
{
    return g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
}

Translator translator_make(const Dialect *dialect, const Excerpt *excerpt, const Spelling *spelling)
{
    return (Translator){
        dialect,
        excerpt,
        spelling,
        .sum = compile("^(?:-" TERM "|" TERM "(?:[-+*]" TERM ")*)$"),
        .bits = compile("^" TERM "(?<sign>[&|^]|<<|>>)" TERM "(?:\\k<sign>" TERM ")*$"),
        .offsets = compile("(?<=\\w)(?:[-+]\\d+)+$"),
        .idle_brackets = compile("(?<!\\w)\\((" TERM ")\\)"),
    };
}

void translator_clear(Translator *translator)
{
    g_regex_unref(translator->sum);
    g_regex_unref(translator->bits);
    g_regex_unref(translator->offsets);
    g_regex_unref(translator->idle_brackets);
}

/* Assemblers differ in their operators and in how those bind, and one that relocates can only add
 * to a label. So an expression is kept if it is a sum of products with at most one label, which
 * stands first, or if it is the distance between two labels of one section. */
static bool is_portable(const Translator *translator, const char *sum)
{
    if (!g_regex_match(translator->sum, sum, 0, NULL))
        return false;
    const Excerpt *excerpt = translator->excerpt;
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

static GString *respell(const Translator *translator, const char *text)
{
    g_autofree char *named = spelling_of_expression(translator->spelling, text);
    GString *result = g_string_new(named);
    g_string_replace(result, "$", translator->dialect->hex, 0);
    return result;
}

/* Constants joined by one bitwise operator need no precedence, so they are kept too. */
static char *translate_bits(const Translator *translator, const char *text)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(translator->bits, text, 0, &match))
        return NULL;
    g_auto(GStrv) names = expression_symbols(text);
    for (char **name = names; *name; name++)
        if (g_hash_table_contains(translator->excerpt->labels, *name) ||
            excerpt_value(translator->excerpt, *name) < 0)
            return NULL;
    g_autofree char *sign = g_match_info_fetch_named(match, "sign");
    const char *own = *sign == '^' ? translator->dialect->exclusive_or : NULL;
    g_autofree char *spaced = g_strdup_printf(" %s ", own ? own : sign);
    GString *result = respell(translator, text);
    g_string_replace(result, sign, spaced, 0);
    return g_string_free(result, FALSE);
}

/* Takes over `text`. */
static GString *wrap(const char *pattern, GString *text)
{
    GString *result = g_string_new(NULL);
    dialect_fill(result, pattern, &text->str);
    g_string_free(text, TRUE);
    return result;
}

/* Turns table+32+16 into table+48, and table+0 into table. */
static void gather_offsets(const Translator *translator, GString *sum)
{
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0;
    if (!g_regex_match(translator->offsets, sum->str, 0, &match) ||
        !g_match_info_fetch_pos(match, 0, &start, NULL))
        return;
    g_autofree char *numbers = g_strconcat("0", sum->str + start, NULL);
    int offset = excerpt_value(translator->excerpt, numbers);
    g_string_truncate(sum, start);
    if (offset != 0)
        g_string_append_printf(sum, "%+d", offset);
}

char *translate_operand(const Translator *translator, const char *expression)
{
    const Dialect *dialect = translator->dialect;
    if (*expression == '$' && !expression[1 + strspn(expression + 1, "0123456789abcdef")])
        return g_strconcat(dialect->hex, expression + 1, NULL); /* as most data is */
    g_autofree char *bare =
        g_regex_replace(translator->idle_brackets, expression, -1, 0, "\\1", 0, NULL);
    g_autoptr(GString) sum = g_string_new(bare);
    g_string_replace(sum, " ", "", 0);
    char *bits = translate_bits(translator, sum->str);
    if (bits)
        return bits;
    const char *half = g_str_has_prefix(sum->str, "lo(")   ? dialect->low
                       : g_str_has_prefix(sum->str, "hi(") ? dialect->high
                                                           : NULL;
    if (half)
        g_string_erase(g_string_truncate(sum, sum->len - 1), 0, strlen("lo("));
    if (!is_portable(translator, sum->str) ||
        (half && excerpt_value(translator->excerpt, sum->str) < 0))
        return NULL;
    gather_offsets(translator, sum);
    GString *result = respell(translator, sum->str);
    if (half && dialect->group && strpbrk(sum->str, "+-*"))
        result = wrap(dialect->group, result);
    return g_string_free(half ? wrap(half, result) : result, FALSE);
}
