/* What the player holds: a list of names, and pictures to the left of the viewport. */
#pragma once

#include "engines/dungeon/c64/dungeon.h"

enum { ICON_CELLS = 3 };

/* The number of places for pictures, which are as many as can ever be filled, or as fit. */
int inventory_slots(const Game *game);

/* The top left character cell of one of them. */
int inventory_slot_cell(int slot);

void inventory_emit(const Game *game, Program *program);
