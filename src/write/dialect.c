#include "write/dialect.h"

enum { NAME_WIDTH = 23 };

void dialect_fill(GString *text, const char *pattern, char *const *fillings)
{
    for (; *pattern; pattern++) {
        if (*pattern != '*')
            g_string_append_c(text, *pattern);
        else if (pattern[1] == '*')
            g_string_append_c(text, *pattern++);
        else
            g_string_append(text, *fillings++);
    }
}

void dialect_equate(const Dialect *dialect, GString *text, const char *name, const char *value)
{
    g_autofree char *padded = g_strdup_printf("%-*s", NAME_WIDTH, name);
    dialect_fill(text, dialect->equate, (char *[]){padded, (char *)value});
}

char *dialect_address(const Dialect *dialect, int value)
{
    return g_strdup_printf("%s%0*x", dialect->hex, value < 0x100 ? 2 : 4, value);
}

char *dialect_number(const Dialect *dialect, int value)
{
    return value < 0x100 ? g_strdup_printf("%d", value) : dialect_address(dialect, value);
}

char *swap_index_registers(const char *text)
{
    char *swapped = g_strdup(text);
    for (char *c = swapped; *c; c++) {
        bool opens = g_ascii_tolower(*c) == 'i' && (c == swapped || !g_ascii_isalnum(c[-1]));
        if (!opens || (g_ascii_tolower(c[1]) != 'x' && g_ascii_tolower(c[1]) != 'y'))
            continue;
        const char *end = c + 2 + (g_ascii_tolower(c[2]) == 'h' || g_ascii_tolower(c[2]) == 'l');
        if (!g_ascii_isalnum(*end))
            c[1] ^= 'x' ^ 'y';
    }
    return swapped;
}
