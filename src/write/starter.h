/* The small games that `blitsmith new` writes. They are the folders of starters/, embedded. */
#pragma once

#include "base/error.h"

/* Writes a machine's game into `folder`, which is made if need be, and names the game after it. If
 * any of its files is there already, nothing is written. Returns the names of the files. */
char **starter_write(const char *machine, bool in_assembly, const char *folder, GError **error);
