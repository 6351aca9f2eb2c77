/* A file that play leaves behind, such as a screenshot. It never replaces one that it did not make.
 */
#pragma once

#include "base/error.h"

typedef struct {
    char *path;
    bool is_ours; /* so that it may be written again */
} Keepsake;

/* If the path is taken, this first moves to a free one: name-2.png, name-3.png and so on. It takes
 * over the contents. */
bool keepsake_write(Keepsake *keepsake, GBytes *contents, GError **error);

void keepsake_clear(Keepsake *keepsake);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Keepsake, keepsake_clear)
