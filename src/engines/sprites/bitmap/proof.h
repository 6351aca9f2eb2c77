#pragma once

#include "engines/sprites/bitmap/scenery.h"
#include "engines/sprites/bitmap/variants.h"

/* Runs the trials on all cores, and reports their figures. */
bool sprites_prove(const Stage *stage, const Variants *variants, const Scenery *scenery,
                   Build *build, GError **error);
