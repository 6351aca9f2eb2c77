#include "base/stamp.h"

#include <glib/gstdio.h>

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

/* Copying and moving can keep the time of modification, but not that of the change of status. */
Stamp stamp_of(const char *path)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0)
        return (Stamp){0};
    return (Stamp){status.st_ctim.tv_sec * G_USEC_PER_SEC + status.st_ctim.tv_nsec / 1000,
                   status.st_size, status.st_ino};
}
