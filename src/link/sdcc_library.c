#include "link/sdcc_library.h"

struct SdccLibrary {
    char *sources;       /* the folder */
    GHashTable *modules; /* by the symbols that they define */
    GHashTable *defined;
    GQueue used;
};

static char *find_library(const char *search_dirs)
{
    g_auto(GStrv) lines = g_strsplit(search_dirs, "\n", 0);
    for (char **line = lines; *line; line++) {
        g_autofree char *path = g_build_filename(g_strstrip(*line), "z80.lib", NULL);
        if (g_path_is_absolute(path) && g_file_test(path, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&path);
    }
    return NULL;
}

/* Calls `take` with the two groups of each line that matches. */
static void for_each_match(const char *pattern, const char *text, SdccLibrary *library,
                           void (*take)(SdccLibrary *library, char *first, char *second))
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        take(library, g_match_info_fetch(match, 1), g_match_info_fetch(match, 2));
}

/* Where two modules define a symbol, the linker takes the first. */
static void take_definition(SdccLibrary *library, char *module, char *symbol)
{
    if (!g_hash_table_contains(library->modules, symbol))
        g_hash_table_insert(library->modules, g_steal_pointer(&symbol), g_steal_pointer(&module));
    g_free(module);
    g_free(symbol);
}

SdccLibrary *sdcc_library_open(const Workshop *workshop, Place place, GError **error)
{
    g_autoptr(GString) folders = g_string_new(NULL), symbols = g_string_new(NULL);
    if (!workshop_run(workshop, KEYS("sdcc", "-mz80", "--print-search-dirs"), "sdcc", place,
                      folders, error))
        return NULL;
    g_autofree char *archive = find_library(folders->str);
    g_autofree char *sources = archive ? g_canonicalize_filename("../../src", archive) : NULL;
    if (!sources || !g_file_test(sources, G_FILE_TEST_IS_DIR)) {
        fail_at(error, place,
                "this machine needs the sources of SDCC's library, which are not in its lib/src; "
                "on Debian, install sdcc-libraries");
        return NULL;
    }
    if (!workshop_run(workshop, KEYS("sdnm", "-A", "-g", archive), "sdcc", place, symbols, error))
        return NULL;
    SdccLibrary *library = g_new(SdccLibrary, 1);
    *library = (SdccLibrary){
        g_steal_pointer(&sources), g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), G_QUEUE_INIT};
    for_each_match(":(\\w+)\\.rel:\\w+ [^U] (\\w+)", symbols->str, library, take_definition);
    return library;
}

void sdcc_library_free(SdccLibrary *library)
{
    g_queue_clear_full(&library->used, g_free);
    g_hash_table_unref(library->defined);
    g_hash_table_unref(library->modules);
    g_free(library->sources);
    g_free(library);
}

static void take_symbol(SdccLibrary *library, char *symbol, char *role)
{
    if (*role == 'D')
        g_hash_table_add(library->defined, symbol);
    else
        g_queue_push_tail(&library->used, symbol);
    g_free(role);
}

void sdcc_library_note(SdccLibrary *library, const char *object)
{
    for_each_match("^S (\\w+) (Def|Ref)", object, library, take_symbol);
}

char *sdcc_library_next_source(SdccLibrary *library)
{
    while (library->used.length > 0) {
        char *symbol = g_queue_pop_head(&library->used);
        const char *module = g_hash_table_lookup(library->modules, symbol);
        if (!g_hash_table_add(library->defined, symbol) || !module)
            continue;
        g_autofree char *assembly = g_strdup_printf("%s/z80/%s.s", library->sources, module);
        return g_file_test(assembly, G_FILE_TEST_EXISTS)
                   ? g_steal_pointer(&assembly)
                   : g_strdup_printf("%s/%s.c", library->sources, module);
    }
    return NULL;
}
