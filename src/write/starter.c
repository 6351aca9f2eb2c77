#include "write/starter.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "base/embedded.h"
#include "base/names.h"
#include "machines/machine.h"

#define IN_C "main.c"
#define IN_ASSEMBLY "main.asm"

enum { LONGEST_NAME = 16 };

static bool check_machine(const char *name, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (const Machine *const *machine = machines; *machine; machine++)
        g_strv_builder_add(builder, (*machine)->name);
    g_auto(GStrv) names = g_strv_builder_end(builder);
    if (name && g_strv_contains((const char *const *)names, name))
        return true;
    g_autofree char *advice =
        name ? name_advice(name, (const char *const *)names) : g_strjoinv(", ", names);
    return name ? fail(error, FAULT_USAGE, "there is no machine '%s'; %s", name, advice)
                : fail(error, FAULT_USAGE, "add --machine, with one of: %s", advice);
}

static GString *project_text(const char *model, bool in_assembly, const char *folder)
{
    g_autofree char *path = g_canonicalize_filename(folder, NULL);
    g_autofree char *base = g_filename_display_basename(path);
    g_autoptr(GHashTable) taken = name_set_new();
    GString *text = g_string_new(NULL);
    g_string_printf(text, "name: %.*s\n%s", LONGEST_NAME, name_to_symbol(base, taken), model);
    if (in_assembly && !g_string_replace(text, IN_C, IN_ASSEMBLY, 0))
        g_string_append(text, "\nprogram: [" IN_ASSEMBLY "]\n");
    return text;
}

static void add_files(Outputs *files, const char *machine, bool in_assembly, const char *folder)
{
    g_autofree char *prefix = g_strdup_printf("../starters/%s/", machine);
    for (const EmbeddedFile *file = embedded_files; file->path; file++) {
        if (!g_str_has_prefix(file->path, prefix))
            continue;
        const char *name = file->path + strlen(prefix);
        if (g_str_equal(name, PROJECT_FILE))
            outputs_add_text(files, project_text(file->text, in_assembly, folder), "%s", name);
        else if (!g_str_equal(name, in_assembly ? IN_C : IN_ASSEMBLY))
            outputs_add(files, g_bytes_new_static(file->text, file->size), "%s", name);
    }
}

/* The system refuses a name that is taken, even by a link that leads nowhere. `made` gets the path
 * as soon as the file exists. */
static bool create(const char *folder, const Output *file, GPtrArray *made, GError **error)
{
    g_autofree char *path = g_build_filename(folder, file->name, NULL);
    FILE *stream = g_fopen(path, "wbx");
    if (!stream && errno == EEXIST)
        return fail_at(error, (Place){.file = path},
                       "this exists already, so nothing was written; choose another folder");
    if (stream) {
        g_ptr_array_add(made, g_strdup(path));
        gsize size;
        const void *bytes = g_bytes_get_data(file->contents, &size);
        bool written = fwrite(bytes, 1, size, stream) == size;
        if (fclose(stream) == 0 && written)
            return true;
    }
    return fail_at(error, (Place){.file = path}, "cannot write it: %s", g_strerror(errno));
}

static bool create_all(const Outputs *files, const char *folder, GError **error)
{
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return fail_at(error, (Place){.file = folder}, "cannot make this folder: %s",
                       g_strerror(errno));
    g_autoptr(GPtrArray) made = g_ptr_array_new_with_free_func(g_free);
    bool written = true;
    for (guint i = 0; written && i < files->files->len; i++)
        written = create(folder, files->files->pdata[i], made, error);
    for (guint i = 0; !written && i < made->len; i++)
        g_remove(made->pdata[i]);
    return written;
}

char **starter_write(const char *machine, bool in_assembly, const char *folder, GError **error)
{
    if (!check_machine(machine, error))
        return NULL;
    Outputs *files = outputs_new();
    add_files(files, machine, in_assembly, folder);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (guint i = 0; i < files->files->len; i++)
        g_strv_builder_add(names, ((const Output *)files->files->pdata[i])->name);
    bool written = create_all(files, folder, error);
    outputs_free(files);
    return written ? g_strv_builder_end(names) : NULL;
}
