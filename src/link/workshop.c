#include "link/workshop.h"

#include <glib/gstdio.h>
#include <string.h>

#include "read/file.h"
#include "write/interface.h"

enum { LONGEST_QUOTATION = 4000 };

Workshop *workshop_new(GError **error)
{
    char *folder = g_dir_make_tmp("blitsmith-XXXXXX", error);
    return folder ? g_memdup2(&(Workshop){folder}, sizeof(Workshop)) : NULL;
}

void workshop_free(Workshop *workshop)
{
    g_autoptr(GDir) listing = g_dir_open(workshop->folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = workshop_path(workshop, name);
        g_remove(path);
    }
    g_rmdir(workshop->folder);
    g_free(workshop->folder);
    g_free(workshop);
}

char *workshop_path(const Workshop *workshop, const char *name)
{
    return g_build_filename(workshop->folder, name, NULL);
}

bool workshop_write(const Workshop *workshop, const char *name, GString *text, GError **error)
{
    g_autoptr(GString) owned = text;
    g_autofree char *path = workshop_path(workshop, name);
    return g_file_set_contents_full(path, owned->str, owned->len, G_FILE_SET_CONTENTS_CONSISTENT,
                                    0600, error);
}

GString *workshop_read(const Workshop *workshop, const char *name, GError **error)
{
    g_autofree char *path = workshop_path(workshop, name);
    g_autoptr(GBytes) file = file_read(path, error);
    return file ? g_string_new_len(g_bytes_get_data(file, NULL), g_bytes_get_size(file)) : NULL;
}

bool workshop_run(const Workshop *workshop, const char *const *command, const char *package,
                  Place place, GString *said, GError **error)
{
    g_autofree char *out = NULL;
    g_autofree char *err = NULL;
    g_autoptr(GError) failure = NULL;
    int status;
    if (!g_spawn_sync(workshop->folder, (char **)command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                      &out, &err, &status, &failure))
        return fail_at(error, place,
                       "this needs the program '%s'; install it (on Debian: apt install %s). %s",
                       command[0], package, failure->message);
    g_autofree char *words = g_strstrip(g_strconcat(out, err, NULL));
    if (!g_spawn_check_wait_status(status, NULL))
        return fail_at(error, place, "%s says:\n%.*s", command[0], LONGEST_QUOTATION, words);
    if (said)
        g_string_append(said, words);
    return true;
}

/* Tools give absolute paths, also for what the project has under a relative one. */
static bool is_input(const Project *project, const char *absolute)
{
    bool found = false;
    for (guint i = 0; !found && i < project->inputs->len; i++) {
        g_autofree char *known = g_canonicalize_filename(project->inputs->pdata[i], NULL);
        found = g_str_equal(known, absolute);
    }
    return found;
}

GPtrArray *workshop_rule_paths(const Workshop *workshop, const char *rule)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) words = g_regex_split_simple("(?:\\\\\\r?\\n|(?<!\\\\)\\s)+", rule, 0, 0);
    for (char **word = words; *word; word++) {
        g_autoptr(GString) path = g_string_new(*word);
        g_string_replace(path, "\\", "", 0);
        g_string_replace(path, "$$", "$", 0);
        if (g_path_is_absolute(path->str) && !g_str_has_suffix(path->str, "/" HEADER_NAME) &&
            !g_str_has_prefix(path->str, workshop->folder) &&
            g_file_test(path->str, G_FILE_TEST_IS_REGULAR))
            g_ptr_array_add(paths, g_strdup(path->str));
    }
    return paths;
}

bool workshop_add_inputs(const Workshop *workshop, const char *rule_file, Project *project,
                         GError **error)
{
    g_autoptr(GString) rule = workshop_read(workshop, rule_file, error);
    if (!rule)
        return false;
    g_autoptr(GPtrArray) paths = workshop_rule_paths(workshop, rule->str);
    for (guint i = 0; i < paths->len; i++)
        if (!is_input(project, paths->pdata[i]))
            project_add_input(project, paths->pdata[i]);
    return true;
}
