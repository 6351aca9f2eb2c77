/* How our code is to fit into the user's own build: the tools, the names, the memory and the
 * registers that a project chooses. */
#pragma once

#include "link/compilers.h"
#include "link/territory.h"

#define FITTING_KEYS                                                                               \
    "assembler", "compiler", "prefix", "origin", "memory", "screen", "zero-page", "untouched"
#define DEFAULT_PREFIX "bs"

struct Fitting {
    const Compiler *compiler;
    const Dialect *dialects[MOST_DIALECTS + 1]; /* in which the code is written; ends with NULL */
    char *prefix;                               /* in lower case, without its underscore */
    Territory territory;
};

/* Sets build->fitting, and replaces build->machine with one that has the chosen memory. */
bool fitting_read(Build *build, GError **error);
void fitting_free(Fitting *fitting);

/* Adds the machine's system code, as chosen, and every call's entry point for the compiler. */
bool fitting_add_system(Build *build, GError **error);
