/* Levels as the C64 holds them and as they arrive: the first inside the program, and each as a file
 * for the disk and for the cartridge. */
#pragma once

#include "engines/dungeon/c64/dungeon.h"

/* How far outside the map the tables of rows and columns reach. */
enum { REACH = DEEPEST };

/* Emits the level's place in memory, from `address` on, and returns the address after it. */
int level_data_place(Dungeon *dungeon, int address, Program *program);

/* Emits the strips' section, whose end holds the first level, and adds the levels' files. */
void level_data_add(Dungeon *dungeon, Build *build);
