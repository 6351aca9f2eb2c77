#pragma once

#include "engines/sprites/bitmap/variants.h"

/* Runs the trials on all cores, and reports their figures. */
bool sprites_prove(const Stage *stage, const Variants *variants, const Art *background,
                   Build *build, GError **error);
