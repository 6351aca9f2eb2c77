/* The unrolled code that touches the screen, in each of its forms.
 *
 * A shape's routine takes the column in Y, strip * textures + texture in X, `colour` and
 * `stale_rings`, and the page in the V flag. It colours its cells, draws its lines, clears what the
 * page's last picture had beyond them, and keeps X and V. In the STORE_ABSOLUTE form there is one
 * for each side, which needs no column and only the texture. */
#pragma once

#include "engines/dungeon/c64/dungeon.h"

void routines_emit_shape(const Dungeon *dungeon, int shape, StoreMode mode, Program *program);
void routines_emit_chore(const Dungeon *dungeon, Chore chore, bool loop, Program *program);

/* What the STORE_POINTER routines share. */
void routines_emit_row_pointers(Program *program);

/* The label at which a shape's routine draws its lines and nothing else, with 8 * column in Y. */
char *routines_pixels_label(const Dungeon *dungeon, int shape, StoreMode mode, int page);
