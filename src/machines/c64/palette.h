/* The C64's sixteen colours. No two paint programs agree on them. */
#pragma once

#include "art/palette.h"

enum { C64_PENS = 16, PEN_BLACK = 0, PEN_WHITE = 1, PEN_DARK_GREY = 11, PEN_GREY = 12 };
enum { PEN_LIGHT_GREY = 15 };

extern const Colour c64_palette[C64_PENS];
extern const Colour *const c64_other_palettes[];
extern const char *const c64_pen_names[C64_PENS + 1];

static inline Palette c64_colours(void)
{
    return (Palette){"c64", c64_palette, C64_PENS, c64_other_palettes};
}

/* Orders pens from dark to light. */
int c64_brightness(int pen);
