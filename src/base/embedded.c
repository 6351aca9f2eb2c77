#include "base/embedded.h"

#include <glib.h>

const EmbeddedFile *embedded_file(const char *path)
{
    const EmbeddedFile *file = embedded_files;
    while (file->path && !g_str_equal(file->path, path))
        file++;
    g_assert(file->path);
    return file;
}
