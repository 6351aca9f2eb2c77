/* Slips in a map that are no error, but make a game that does not do what its author meant. */
#pragma once

#include "engines/dungeon/adventure/adventure.h"

/* These add a message, with its place, to `warnings` for each. */
void slips_in_level(const Level *level, GPtrArray *warnings);
void slips_in_adventure(const Adventure *adventure, GPtrArray *warnings);
