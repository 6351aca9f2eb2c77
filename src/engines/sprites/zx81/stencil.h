/* An image at one alignment, as masks on character cells, and the code that applies them. */
#pragma once

#include "asm/program.h"
#include "engines/sprites/cast.h"

/* Which quarters of a cell are covered, and which of those are black. */
typedef struct {
    uint8_t opaque, black;
} Mask;

typedef struct {
    Size size; /* in cells */
    bool half_rows;
    Mask *masks;
} Stencil;

/* `shift` is 0 or 1 pixels each way. With `half_rows` every row of pixels is a row of cells. */
Stencil *stencil_new(const Art *art, Point shift, bool half_rows);
void stencil_free(Stencil *stencil);

/* The table that update.asm describes. */
void stencil_emit_table(const Stencil *stencil, Program *program);

/* Code that draws at HL and logs what it covers. Unless the set `erasers` has it already, the code
 * that undoes it follows, and joins the set. */
void stencil_emit_code(const Stencil *stencil, GHashTable *erasers, Program *program);
