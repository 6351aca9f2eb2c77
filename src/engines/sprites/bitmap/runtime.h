/* The hand-written part of the sprite code, fitted to a project. */
#pragma once

#include "engines/sprites/bitmap/variants.h"

/* Defines the constants and macros that the run-time and the pieces use. */
void runtime_declare(const Stage *stage, Program *program);

/* Emits the calls, the loops and all the tables. Before the planner has chosen, it assumes the
 * plan that makes them largest, to measure them. */
void runtime_emit(const Stage *stage, const Variants *variants, Program *program);
