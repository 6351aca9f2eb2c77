/* `colours: nearest`: pictures in whatever pens make them look most like themselves. */
#pragma once

#include "art/match.h"

/* An Art for each picture, in the pens `given` and at most `more` others. A colour gets the same
 * pen in all of them. A pixel is transparent if it is more than half so. */
GPtrArray *art_nearest(Pictures pictures, Palette palette, PenSet given, int more);

/* The same in whichever of several sets of pens suits them best. */
GPtrArray *art_nearest_among(Pictures pictures, Palette palette, const PenSet *sets, int count);
