#include "link/labels.h"

bool labels_read(const Workshop *workshop, const char *file, const char *pattern, Build *build,
                 GError **error)
{
    g_autoptr(GString) text = workshop_read(workshop, file, error);
    if (!text)
        return false;
    int start = program_symbol(build->program, "bs_main");
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text->str, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *digits = g_match_info_fetch_named(match, "address");
        int address = g_ascii_strtoll(digits, NULL, 16);
        if (address >= start && address < start + build->game_bytes)
            g_hash_table_insert(build->game_labels, GINT_TO_POINTER(address),
                                g_match_info_fetch_named(match, "name"));
    }
    return true;
}
