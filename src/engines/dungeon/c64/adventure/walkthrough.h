#pragma once

#include "engines/dungeon/c64/dungeon.h"

/* Plays the solver's route on the built-in machine through the game's own controls, and after each
 * move compares the C64's level, triggers and items with the rules. If the route wins, what was
 * pressed becomes an output. */
bool walkthrough_prove(const Dungeon *dungeon, Build *build, GError **error);
