/* The code that decides what each column shows, around the routines that draw it; and the choice
 * among those routines' forms. */
#pragma once

#include "engines/dungeon/c64/dungeon.h"

/* Emits the constants and the zero page that all of the dungeon's code uses. */
void renderer_emit_names(const Dungeon *dungeon, Program *program);

void renderer_offer(Dungeon *dungeon, Build *build);
void renderer_emit_chosen(Dungeon *dungeon, Build *build);

/* Faces are numbered through all groups, and each group's end with one that stands for no wall. */
int renderer_first_face(const Geometry *geometry, int group);
