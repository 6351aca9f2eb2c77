#pragma once

#include "engines/dungeon/adventure/solver.h"
#include "write/html/exhibits.h"

/* Shows each level's textures, and its map with the triggers and the walkthrough. `adventure` and
 * `solution` may be NULL. */
void levels_exhibit(const GPtrArray *levels, const Adventure *adventure, const Solution *solution,
                    Exhibits *exhibits);

/* Each tile is stretched to `size`. */
Picture *tiles_side_by_side(const TiledTile *const *tiles, int count, Size size, int per_row);
