/* The names in a linked game, by which the profiler knows its functions. */
#pragma once

#include "build.h"
#include "link/workshop.h"

/* Fills build->game_labels from the lines of a symbol file that match `pattern`, whose groups are
 * `name` and, in hexadecimal, `address`. */
bool labels_read(const Workshop *workshop, const char *file, const char *pattern, Build *build,
                 GError **error);
