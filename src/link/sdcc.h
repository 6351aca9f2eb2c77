/* Z80 games: C and .s files through SDCC, or .asm files through pasmo. */
#pragma once

#include "link/toolchain.h"

/* What a machine needs beyond SDCC's ordinary code. Each part is optional. */
typedef struct {
    const char *const *flags; /* for the compiler */
    /* Changes the assembly that the compiler made from the C file at `source`. */
    bool (*rewrite)(GString *assembly, Place source, GError **error);
    /* Embedded files in SDCC's dialect, or in C if they end in .c.in. Each is linked only if it is
     * needed, and in preference to SDCC's own library. */
    const char *const *library;
    /* Whether the routines that a game takes from SDCC's library must be built anew from their
     * sources, with `flags` and `rewrite`. */
    bool rebuilds_library;
} SdccTarget;

extern const Toolchain sdcc_toolchain;

/* For a machine's own Toolchain: its `compile` calls this, and it shares the rest. Linking
 * leaves the game between the symbols bs_main and bs_game_end. */
void *sdcc_compile(const SdccTarget *target, Build *build, const Node *sources, GError **error);
bool sdcc_link(void *state, Build *build, GError **error);
void sdcc_free(void *state);

#define SDCC_TOOLCHAIN(compile_function)                                                           \
    {                                                                                              \
        .compile = (compile_function), .link = sdcc_link, .free = sdcc_free,                       \
        .compilers = z80_compilers, .assemblers = z80_assemblers                                   \
    }
