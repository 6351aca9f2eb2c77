/* An adventure on the C64: the settings that shape it, and its code and tables. */
#pragma once

#include "engines/dungeon/c64/dungeon.h"

/* The keys of `dungeon` that this reads. */
#define GAME_KEYS                                                                                  \
    "frame", "font", "texts", "messages", "compass", "automap", "saves", "changes", "solve",       \
        "solve-states"

enum { AWAITING_MOVE = 1, AWAITING_FIRE = 2 };

/* Sets dungeon->game, unless the project is one level with nothing but walls. */
bool game_load(Dungeon *dungeon, Build *build, const Node *settings, GError **error);

/* Searches the game, if it has triggers, and adds what that finds to the report's warnings. */
bool game_solve(Dungeon *dungeon, Build *build, const Node *settings, GError **error);
void game_free(Game *game);

/* Defines the constants by which the assembly leaves parts out; with no game, all of them. */
void game_define_features(const Dungeon *dungeon, Program *program);

void game_emit(const Dungeon *dungeon, Program *program);

/* Emits the packed font and frame, which start_adventure takes, and returns their size. `program`
 * may be NULL. */
int game_emit_cargo(const Dungeon *dungeon, Program *program);
