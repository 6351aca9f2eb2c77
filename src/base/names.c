#include "base/names.h"

#include <string.h>

enum { LONGEST_COMPARED = 32, LONGEST_SYMBOL = 32, CLOSE_ENOUGH = 2 };

static int edit_distance(const char *a, const char *b)
{
    int length = MIN(strlen(b), LONGEST_COMPARED);
    int row[LONGEST_COMPARED + 1];
    for (int j = 0; j <= length; j++)
        row[j] = j;
    for (int i = 0; a[i] && i < LONGEST_COMPARED; i++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= length; j++) {
            int replace = diagonal + (g_ascii_tolower(a[i]) != b[j - 1]);
            diagonal = row[j];
            row[j] = MIN(replace, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

const char *name_closest(const char *word, const char *const *known)
{
    const char *closest = known[0];
    for (const char *const *name = known; *name; name++)
        if (edit_distance(word, *name) < edit_distance(word, closest))
            closest = *name;
    return closest && edit_distance(word, closest) <= MIN(CLOSE_ENOUGH, (int)strlen(word) - 1)
               ? closest
               : NULL;
}

char *name_advice(const char *word, const char *const *known)
{
    const char *closest = name_closest(word, known);
    if (closest)
        return g_strdup_printf("did you mean '%s'?", closest);
    g_autofree char *list = g_strjoinv(", ", (char **)known);
    return g_strdup_printf("use one of: %s", list);
}

/* GLib spells only Latin letters. Any that we cannot spell is its number, so that a symbol does not
 * depend on the other names. */
static void spell(gunichar letter, GString *ascii)
{
    static const char *const cyrillic[] = {
        "a", "b", "v", "g", "d", "e", "zh", "z",  "i",  "j",    "k", "l", "m", "n", "o",  "p",
        "r", "s", "t", "u", "f", "h", "c",  "ch", "sh", "shch", "",  "y", "",  "e", "yu", "ya"};
    char utf8[8] = {0};
    g_unichar_to_utf8(letter, utf8);
    g_autofree char *latin = g_str_to_ascii(utf8, "C");
    gunichar index = g_unichar_tolower(letter) - U'а';
    if (index < G_N_ELEMENTS(cyrillic))
        g_string_append(ascii, cyrillic[index]);
    else if (*latin == '?' && g_unichar_isalnum(letter))
        g_string_append_printf(ascii, "u%x", letter);
    else
        g_string_append(ascii, latin);
}

const char *name_to_symbol(const char *name, GHashTable *taken)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *composed = g_utf8_normalize(valid, -1, G_NORMALIZE_NFC);
    g_autoptr(GString) ascii = g_string_new(NULL);
    for (const char *c = composed; *c && ascii->len < LONGEST_SYMBOL; c = g_utf8_next_char(c))
        spell(g_utf8_get_char(c), ascii);
    g_autofree char *stem = g_ascii_strdown(ascii->str, MIN(ascii->len, LONGEST_SYMBOL));
    g_strcanon(stem, G_CSET_a_2_z G_CSET_DIGITS, '_');

    char *symbol = g_strdup(stem);
    for (int number = 2; g_hash_table_contains(taken, symbol); number++) {
        g_free(symbol);
        symbol = g_strdup_printf("%s_%d", stem, number);
    }
    g_hash_table_add(taken, symbol);
    return symbol;
}

GHashTable *name_set_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}
