/* Projects that build quickly, around a test's own program. */
#pragma once

#include "support/scratch.h"

/* Writes `source` to the file `program`, and a project for it that ends with the lines in `more`.
 * Returns the project's path. */
const char *write_game(Scratch *scratch, const char *machine, const char *program,
                       const char *source, const char *more);
