/* The C64's sixteen colours. No two paint programs agree on them. */
#pragma once

#include "read/picture.h"

enum { C64_PENS = 16, PEN_BLACK = 0, PEN_WHITE = 1, PEN_DARK_GREY = 11, PEN_GREY = 12 };
enum { PEN_LIGHT_GREY = 15, PEN_CLEAR = C64_PENS };

extern const Colour c64_palette[C64_PENS];
extern const char *const c64_pen_names[C64_PENS + 1];

/* Of the palettes in common use, the one nearest to all of these pictures together. */
const Colour *c64_palette_of(const Picture *const *pictures, int count);

/* The nearest pen, or PEN_CLEAR for a pixel that is mostly transparent. */
int c64_pen(const Colour *palette, Colour colour);

/* Orders pens from dark to light. */
int c64_brightness(int pen);
