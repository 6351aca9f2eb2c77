#pragma once

#include "engines/sprites/bitmap/rehearsal.h"
#include "engines/sprites/bitmap/scenery.h"

typedef enum { FIGURE_BACKGROUND, FIGURE_SET_TILE, FIGURE_TILE_AT, SCENERY_FIGURES } SceneryFigure;

/* Calls bs_init, and leaves the window ready for the sprites' trials. */
void trial_start(Rehearsal *rehearsal, const Scenery *scenery);

/* Shows each background, asks for and changes its tiles, and runs sprites over it. */
void trial_scenery(Rehearsal *rehearsal, const Scenery *scenery, Tally tallies[SCENERY_FIGURES]);
