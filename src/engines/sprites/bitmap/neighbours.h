/* The tables in which `overlap: exact` looks for a sprite's neighbours: see neighbours.asm. */
#pragma once

#include "engines/sprites/bitmap/stage.h"

/* Defines their constants, and emits them as they are before any sprite is shown. */
void neighbours_emit(const Stage *stage, Program *program);

/* A bound on the time that one sprite's look takes. */
int neighbours_cycles(const Stage *stage);
