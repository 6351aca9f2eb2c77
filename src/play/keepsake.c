#include "play/keepsake.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>

static bool claim(Keepsake *keepsake, GError **error)
{
    g_autofree char *wanted = g_strdup(keepsake->path), *name = g_path_get_basename(wanted);
    const char *suffix = strrchr(name, '.') ? strrchr(name, '.') : "";
    int stem = strlen(wanted) - strlen(suffix);
    for (int number = 2;; number++) {
        int file = g_open(keepsake->path, O_WRONLY | O_CREAT | O_EXCL, 0666);
        if (file >= 0)
            return g_close(file, error);
        if (errno != EEXIST)
            return fail_at(error, (Place){.file = wanted}, "cannot write it: %s",
                           g_strerror(errno));
        g_free(keepsake->path);
        keepsake->path = g_strdup_printf("%.*s-%d%s", stem, wanted, number, suffix);
    }
}

bool keepsake_write(Keepsake *keepsake, GBytes *contents, GError **error)
{
    g_autoptr(GBytes) owned = contents;
    keepsake->is_ours = keepsake->is_ours || claim(keepsake, error);
    return keepsake->is_ours && g_file_set_contents(keepsake->path, g_bytes_get_data(owned, NULL),
                                                    g_bytes_get_size(owned), error);
}

void keepsake_clear(Keepsake *keepsake)
{
    g_free(keepsake->path);
    *keepsake = (Keepsake){0};
}
