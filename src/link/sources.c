#include "link/sources.h"

#include <string.h>

#include "read/file.h"

enum { MOST_SOURCES = 256, DEEPEST_INCLUDE = 8 };

static void source_clear(void *data)
{
    GameSource *source = data;
    g_free(source->absolute);
    g_free(source->folder);
}

static bool add_source(GArray *list, Project *project, const Node *node,
                       const char *const *suffixes, GError **error)
{
    const char *path = project_file(project, node, error);
    if (!path)
        return false;
    const char *dot = strrchr(path, '.');
    const char *const *suffix = suffixes;
    while (*suffix && (!dot || g_ascii_strcasecmp(dot, *suffix) != 0))
        suffix++;
    if (!*suffix) {
        g_autofree char *known = g_strjoinv(", ", (char **)suffixes);
        return fail_at(error, node->place, "'%s' is not a source file; its name must end in: %s",
                       node->text, known);
    }
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    if (strpbrk(absolute, "\"\\\r\n"))
        return fail_at(error, node->place,
                       "compilers cannot name a path with a double quote, a backslash or a line "
                       "break in it; rename %s",
                       absolute);
    for (guint i = 0; i < list->len; i++)
        if (g_str_equal(g_array_index(list, GameSource, i).absolute, absolute))
            return fail_at(error, node->place, "'%s' is listed twice; remove one", node->text);
    GameSource source = {path, g_strdup(absolute), g_path_get_dirname(absolute), *suffix};
    g_array_append_val(list, source);
    return true;
}

GArray *sources_read(Project *project, const Node *sources, const char *const *suffixes,
                     GError **error)
{
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(GameSource));
    g_array_set_clear_func(list, source_clear);
    bool listed = sources->kind == NODE_LIST;
    int count = listed ? node_count(sources) : 1;
    if (count == 0 || count > MOST_SOURCES) {
        fail_at(error, sources->place, "'program' must list from 1 to %d files, such as [main.c]",
                MOST_SOURCES);
        return NULL;
    }
    for (int i = 0; i < count; i++)
        if (!add_source(list, project, listed ? node_child(sources, i) : sources, suffixes, error))
            return NULL;
    return g_steal_pointer(&list);
}

typedef struct {
    Project *project;
    const GameSource *source;
    GRegex *directive;
    GHashTable *finished; /* paths, so that a file included often is read once */
} Scan;

static bool scan_file(Scan *scan, const char *path, int depth, GError **error);

static bool scan_line(Scan *scan, const char *line, Place place, int depth, GError **error)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(scan->directive, line, 0, &match))
        return true;
    g_autofree char *word = g_match_info_fetch(match, 1);
    g_autofree char *name = g_match_info_fetch(match, 2);
    if (g_ascii_strcasecmp(word, "org") == 0)
        return fail_at(error, place, "Blitsmith chooses the program's address; remove this 'org'");
    g_autofree char *path = file_beside(scan->source->path, name);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return true; /* ours, or one that the assembler will miss */
    const char *input = project_add_input(scan->project, path);
    if (g_ascii_strcasecmp(word, "incbin") == 0 || g_hash_table_contains(scan->finished, input))
        return true;
    if (depth == DEEPEST_INCLUDE)
        return fail_at(error, place, "includes are over %d deep; does '%s' include itself?",
                       DEEPEST_INCLUDE, name);
    return scan_file(scan, input, depth + 1, error);
}

static bool scan_file(Scan *scan, const char *path, int depth, GError **error)
{
    g_autoptr(GBytes) file = file_read(path, error);
    if (!file)
        return false;
    g_auto(GStrv) lines = g_strsplit(g_bytes_get_data(file, NULL), "\n", 0);
    for (int i = 0; lines[i]; i++)
        if (!scan_line(scan, lines[i], (Place){path, i + 1, 0}, depth, error))
            return false;
    g_hash_table_add(scan->finished, (char *)path);
    return true;
}

bool source_scan_assembly(Project *project, const GameSource *source, GError **error)
{
    g_autoptr(GRegex) directive =
        g_regex_new("^(?:\\w+:*)??\\s*\\.?\\b(include|incbin|org)\\s+(?|\"(.*?)\"|'(.*?)'|(\\S+))",
                    G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autoptr(GHashTable) finished = g_hash_table_new(NULL, NULL);
    return scan_file(&(Scan){project, source, directive, finished}, source->path, 0, error);
}
