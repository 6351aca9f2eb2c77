/* The colours of a machine's pens, and which of them an artist meant. */
#pragma once

#include "machines/machine.h"

enum { MOST_PENS = 32, NO_PEN = -1 };

/* Emulators and paint programs disagree on a machine's colours by about this much a channel. */
enum { NEAR_MISS = 24 };

typedef uint32_t PenSet; /* a bit for each */

typedef struct {
    const char *machine;
    const Colour *colours;
    int count;
    const Colour *const *others; /* as Machine.other_palettes */
} Palette;

static inline Palette palette_of(const Machine *machine)
{
    return (Palette){machine->name, machine->palette, machine->pen_count, machine->other_palettes};
}

static inline PenSet palette_pens(Palette palette)
{
    return ~0U >> (MOST_PENS - palette.count);
}

/* The same pens in the colours that best fit the whole file from which a picture comes. */
Palette palette_fit(Palette palette, const Picture *picture);

int palette_nearest(Palette palette, Colour colour);

/* The nearest pen if the colour is that or a near miss, and otherwise NO_PEN. */
int palette_find(Palette palette, Colour colour);
