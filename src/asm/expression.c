#include "asm/expression.h"

#include <string.h>

typedef struct {
    const char *next;
    GHashTable *symbols;
    bool failed;
} Parser;

typedef struct {
    const char *token;
    char code;
    int precedence;
} Operator;

/* Longer tokens stand before their prefixes. */
static const Operator operators[] = {
    {"||", 'o', 1}, {"&&", 'a', 2}, {"==", '=', 6}, {"!=", 'n', 6}, {"<=", 'l', 7}, {">=", 'g', 7},
    {"<<", 'L', 8}, {">>", 'R', 8}, {"|", '|', 3},  {"^", '^', 4},  {"&", '&', 5},  {"<", '<', 7},
    {">", '>', 7},  {"+", '+', 9},  {"-", '-', 9},  {"*", '*', 10}, {"/", '/', 10}, {"%", '%', 10},
};

static bool looks_at(Parser *parser, const char *token)
{
    while (*parser->next == ' ')
        parser->next++;
    return *parser->next == *token && strncmp(parser->next, token, strlen(token)) == 0;
}

static bool accept(Parser *parser, const char *token)
{
    bool found = looks_at(parser, token);
    if (found)
        parser->next += strlen(token);
    return found;
}

static int parse_binary(Parser *parser, int precedence);

static int parse_until_bracket(Parser *parser)
{
    int value = parse_binary(parser, 0);
    parser->failed |= !accept(parser, ")");
    return value;
}

static int parse_number(Parser *parser, int base)
{
    char *end;
    int value = g_ascii_strtoll(parser->next, &end, base);
    parser->failed |= end == parser->next;
    parser->next = end;
    return value;
}

static int parse_symbol(Parser *parser)
{
    const char *start = parser->next;
    while (is_symbol_character(*parser->next))
        parser->next++;
    g_autofree char *name = g_strndup(start, parser->next - start);
    void *value = NULL;
    parser->failed |= !g_hash_table_lookup_extended(parser->symbols, name, NULL, &value);
    return GPOINTER_TO_INT(value);
}

static int parse_unary(Parser *parser)
{
    if (accept(parser, "$"))
        return parse_number(parser, 16);
    if (g_ascii_isdigit(*parser->next))
        return parse_number(parser, 10);
    if (accept(parser, "%"))
        return parse_number(parser, 2);
    if (accept(parser, "-"))
        return -parse_unary(parser);
    if (accept(parser, "~"))
        return ~parse_unary(parser);
    if (accept(parser, "!"))
        return !parse_unary(parser);
    if (accept(parser, "("))
        return parse_until_bracket(parser);
    if (accept(parser, "lo("))
        return parse_until_bracket(parser) & 0xff;
    if (accept(parser, "hi("))
        return parse_until_bracket(parser) >> 8 & 0xff;
    if (parser->next[0] == '\'' && parser->next[1] && parser->next[2] == '\'') {
        parser->next += 3;
        return (unsigned char)parser->next[-2];
    }
    return parse_symbol(parser);
}

static int apply(Parser *parser, char code, int left, int right)
{
    if ((strchr("/%", code) && right == 0) || (strchr("LR", code) && (right < 0 || right > 31))) {
        parser->failed = true;
        return 0;
    }
    /* clang-format off */
    switch (code) {
    case 'o': return left || right;
    case 'a': return left && right;
    case '=': return left == right;
    case 'n': return left != right;
    case 'l': return left <= right;
    case 'g': return left >= right;
    case 'L': return (int)((unsigned)left << right);
    case 'R': return left >> right;
    case '|': return left | right;
    case '^': return left ^ right;
    case '&': return left & right;
    case '<': return left < right;
    case '>': return left > right;
    case '+': return left + right;
    case '-': return left - right;
    case '*': return left * right;
    case '/': return left / right;
    default:  return left % right;
    }
    /* clang-format on */
}

static const Operator *next_operator(Parser *parser)
{
    for (size_t i = 0; *parser->next && i < G_N_ELEMENTS(operators); i++)
        if (looks_at(parser, operators[i].token))
            return &operators[i];
    return NULL;
}

/* Takes operators that bind tighter than `precedence`. */
static int parse_binary(Parser *parser, int precedence)
{
    int value = parse_unary(parser);
    const Operator *next;
    while ((next = next_operator(parser)) && next->precedence > precedence) {
        accept(parser, next->token);
        int right = parse_binary(parser, next->precedence);
        value = apply(parser, next->code, value, right);
    }
    return value;
}

bool expression_evaluate(const char *text, GHashTable *symbols, int *value)
{
    Parser parser = {text, symbols, false};
    *value = parse_binary(&parser, 0);
    return !parser.failed && !*parser.next;
}

char **expression_symbols(const char *text)
{
    GPtrArray *names = g_ptr_array_new();
    while (*text) {
        const char *start = text++;
        bool is_word = is_symbol_character(*start) || *start == '$';
        while (is_word && is_symbol_character(*text))
            text++;
        if (*start == '\'' && text[0] && text[1] == '\'')
            text += 2;
        else if ((g_ascii_isalpha(*start) || *start == '_') && *text != '(')
            g_ptr_array_add(names, g_strndup(start, text - start));
    }
    g_ptr_array_add(names, NULL);
    return (char **)g_ptr_array_free(names, FALSE);
}
