#pragma once

#include "engines/sprites/bitmap/scenery.h"

/* Emits bs_init, and the calls and data of the scenery. */
void scenery_emit(const Scenery *scenery, Rect window, Build *build);
