/* Expressions in assembly source: C's integer operators, lo() and hi(), symbols, and numbers in
 * decimal, in hex after $, in binary after %, or as 'c'. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Fails on bad syntax, or on a name that `symbols` (names to GINT_TO_POINTER values) lacks. */
bool expression_evaluate(const char *text, GHashTable *symbols, int *value);

/* The names in an expression, in their written order. */
char **expression_symbols(const char *text);

static inline bool is_symbol_character(char c)
{
    return g_ascii_isalnum(c) || c == '_';
}
