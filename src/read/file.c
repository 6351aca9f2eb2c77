#include "read/file.h"

#include <errno.h>
#include <glib/gstdio.h>

static bool check_file(const char *path, GError **error)
{
    Place place = {.file = path};
    GStatBuf status;
    if (g_stat(path, &status) != 0)
        return fail_at(error, place, "cannot read it: %s", g_strerror(errno));
    if (!S_ISREG(status.st_mode))
        return fail_at(error, place, "this is a folder or a device; name a file");
    if (status.st_size > LARGEST_INPUT_FILE)
        return fail_at(error, place, "the file is over the limit of %d MB",
                       LARGEST_INPUT_FILE >> 20);
    return true;
}

GBytes *file_read(const char *path, GError **error)
{
    char *contents;
    gsize size;
    if (!check_file(path, error) || !g_file_get_contents(path, &contents, &size, error))
        return NULL;
    return g_bytes_new_take(contents, size);
}

char *file_beside(const char *from, const char *name)
{
    g_autofree char *portable = g_strdelimit(g_strdup(name), "\\", '/');
    g_autofree char *folder = g_path_get_dirname(from);
    if (g_path_is_absolute(portable) || g_str_equal(folder, "."))
        return g_steal_pointer(&portable);
    return g_build_filename(folder, portable, NULL);
}
