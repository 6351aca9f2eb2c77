/* The window's lettering: ASCII from the space on, and then a box for any other character. */
#pragma once

#include <stdbool.h>

enum { GLYPH_WIDTH = 5, GLYPH_HEIGHT = 8, GLYPHS = 96 };

bool font_has_ink(int glyph, int x, int y);
