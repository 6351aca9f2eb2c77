/* Playing a build on the built-in ZX81, and in MAME. */
#pragma once

#include "machines/zx81/computer.h"
#include "support/mame.h"

Zx81 *must_start_zx81(const Build *build);
void zx81_must_run(Zx81 *computer, int frames, Input input);

/* What is printed in a row of the display file, with ? for anything but a letter, digit or sign.
 * Inverse characters count as plain ones. */
char *zx81_row_text(const Zx81 *computer, int row);

/* Loads the build into MAME under our own ROM, and returns the 256x192 picture after `frames`.
 * `script` is more Lua for each frame. */
Picture *zx81_in_mame(Scratch *scratch, const Build *build, bool sixty_hertz, int frames,
                      const char *script);
