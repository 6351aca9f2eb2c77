#include "write/outputs.h"

#include <errno.h>
#include <glib/gstdio.h>

static void output_free(void *data)
{
    Output *output = data;
    g_free(output->name);
    g_bytes_unref(output->contents);
    g_free(output);
}

Outputs *outputs_new(void)
{
    Outputs *outputs = g_new(Outputs, 1);
    outputs->files = g_ptr_array_new_with_free_func(output_free);
    return outputs;
}

void outputs_free(Outputs *outputs)
{
    g_ptr_array_unref(outputs->files);
    g_free(outputs);
}

void outputs_add(Outputs *outputs, GBytes *contents, const char *format, ...)
{
    Output *output = g_new(Output, 1);
    va_list arguments;
    va_start(arguments, format);
    *output = (Output){g_strdup_vprintf(format, arguments), contents};
    va_end(arguments);
    g_ptr_array_add(outputs->files, output);
}

/* Where a file system has no inode numbers, only the paths can tell. */
static bool is_same_file(const char *a, const char *b)
{
    GStatBuf first, second;
    if (g_stat(a, &first) != 0 || g_stat(b, &second) != 0)
        return false;
    if (first.st_ino != 0)
        return first.st_dev == second.st_dev && first.st_ino == second.st_ino;
    g_autofree char *one = g_canonicalize_filename(a, NULL);
    g_autofree char *other = g_canonicalize_filename(b, NULL);
    return g_ascii_strcasecmp(one, other) == 0;
}

bool outputs_spare_inputs(const Outputs *outputs, const char *folder, const GPtrArray *inputs,
                          GError **error)
{
    for (guint i = 0; i < outputs->files->len; i++) {
        const Output *output = outputs->files->pdata[i];
        g_autofree char *path = g_build_filename(folder, output->name, NULL);
        for (guint j = 0; j < inputs->len; j++)
            if (is_same_file(path, inputs->pdata[j]))
                return fail_at(error, (Place){.file = inputs->pdata[j]},
                               "the output '%s' would replace this file, which the project reads; "
                               "change the project's 'name' or the output folder",
                               output->name);
    }
    return true;
}

static bool fail_to_write(GError **error, const char *path)
{
    return fail(error, FAULT_INPUT, "%s: cannot write it: %s", path, g_strerror(errno));
}

static bool store(const Output *output, const char *staging, const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(staging, output->name, NULL);
    g_autofree char *final = g_build_filename(folder, output->name, NULL);
    if (g_file_test(final, G_FILE_TEST_IS_DIR))
        return fail_at(error, (Place){.file = final}, "a folder is in this output's way; move it");
    gsize size;
    const char *bytes = g_bytes_get_data(output->contents, &size);
    g_autoptr(GError) failure = NULL;
    return g_file_set_contents(path, bytes, size, &failure) ||
           fail_at(error, (Place){.file = final},
                   "cannot write it, so the earlier outputs stay (%s)", failure->message);
}

bool outputs_write(const Outputs *outputs, const char *folder, GError **error)
{
    g_autofree char *staging = g_build_filename(folder, ".new-XXXXXX", NULL);
    if (g_mkdir_with_parents(folder, 0777) != 0 || !g_mkdtemp(staging))
        return fail_to_write(error, folder);

    bool written = true;
    for (guint i = 0; written && i < outputs->files->len; i++)
        written = store(outputs->files->pdata[i], staging, folder, error);
    for (guint i = 0; i < outputs->files->len; i++) {
        const Output *output = outputs->files->pdata[i];
        g_autofree char *staged = g_build_filename(staging, output->name, NULL);
        g_autofree char *path = g_build_filename(folder, output->name, NULL);
        written = written && (g_rename(staged, path) == 0 || fail_to_write(error, path));
        g_remove(staged);
    }
    g_rmdir(staging);
    return written;
}
