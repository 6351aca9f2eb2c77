#include "write/dependencies.h"

#include <string.h>

static void append_path(GString *text, const char *path, bool is_target)
{
    for (const char *c = path; *c; c++) {
        /* Make has no escape for these, but it matches the file with a wildcard in their place. */
        if (strchr(";=|\\", *c) || g_ascii_iscntrl(*c)) {
            g_string_append_c(text, '?');
            continue;
        }
        if (*c == '$')
            g_string_append_c(text, '$');
        else if (strchr(" #:*?[", *c) || (*c == '%' && is_target))
            g_string_append_c(text, '\\');
        g_string_append_c(text, *c);
    }
}

GString *dependencies_write(const Outputs *outputs, const char *folder, const GPtrArray *inputs)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < outputs->files->len; i++) {
        const Output *output = outputs->files->pdata[i];
        g_autofree char *path = g_build_filename(folder, output->name, NULL);
        append_path(text, path, true);
        g_string_append_c(text, i + 1 < outputs->files->len ? ' ' : ':');
    }
    for (guint i = 0; i < inputs->len; i++)
        append_path(g_string_append(text, " \\\n  "), inputs->pdata[i], false);
    g_string_append(text, "\n\n");
    /* Empty rules, so that Make goes on when an input has been removed. */
    for (guint i = 0; i < inputs->len; i++) {
        append_path(text, inputs->pdata[i], true);
        g_string_append(text, ":\n");
    }
    return text;
}
