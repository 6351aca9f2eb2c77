#pragma once

#include "engines/dungeon/adventure/solver.h"
#include "write/html/exhibits.h"

/* Shows each level's textures, and its map with the triggers and the walkthrough. `adventure` and
 * `solution` may be NULL. */
void levels_exhibit(const GPtrArray *levels, const Adventure *adventure, const Solution *solution,
                    Exhibits *exhibits);
