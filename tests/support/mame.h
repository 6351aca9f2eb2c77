/* Runs Debian's MAME in a scratch folder, without a window. Put the system's ROMs, or stand-ins for
 * them, under roms/SYSTEM/ there first. */
#pragma once

#include "support/pictures.h"

typedef struct {
    const char *system;
    const char *const *arguments; /* more of MAME's, or NULL */
    /* Optional. Lua that is run after each frame, and can use what mame.lua sets up: `frame` (from
     * 1), `machine`, `cpu`, `memory`, `load_file(name, address)`, `hold(port, field, held)`,
     * `shot(name)`, `dump(name, first, last)` and `finish()`. */
    const char *each_frame;
    int frames; /* after which it ends, unless `finish` was called before */
} MameRun;

/* Returns the last frame. `shot` and `dump` leave their files in the scratch folder. */
Picture *mame_run(Scratch *scratch, MameRun run);
