#pragma once

#include "engines/text/bitmap/font.h"

/* Prints every character and some numbers, inside the screen and over its edges. `tallies` gets
 * the time of a glyph in each font, as part of a whole row of text. */
bool text_prove(const GPtrArray *fonts, Build *build, Tally *tallies, GError **error);
