/* The outside compiler that builds a project's `program` around our code. */
#pragma once

#include "build.h"
#include "link/compilers.h"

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

    /* What a project may choose. Both lists end with NULL, and the first compiler is the default.
     */
    const Compiler *const *compilers;
    const Dialect *const *assemblers;
};
