/* The outside compiler that builds a project's `program` around our code. */
#pragma once

#include "build.h"
#include "write/dialect.h"

enum { MOST_DIALECTS = 8 };

typedef struct Toolchain Toolchain;

struct Toolchain {
    /* Compiles the sources against build->api, and sets build->game_bytes, which the planner
     * keeps free. Returns the state that `link` gets. */
    void *(*compile)(Build *build, const Node *sources, GError **error);
    /* Links them in the memory that layout has left, adds the bytes to build->binary, and defines
     * `bs_main`. */
    bool (*link)(void *game, Build *build, GError **error);
    void (*free)(void *game);
    /* Optional. Adds to build->outputs what else a game needs to be linked by hand. */
    void (*add_files)(Build *build);

    const char *convention;                 /* follows each prototype in the C header; or NULL */
    const Dialect *dialects[MOST_DIALECTS]; /* in which the engines' code is written out */
};
