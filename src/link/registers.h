/* The registers that a project's `untouched` keeps for itself, at every moment: for an interrupt
 * handler, say, or a ROM's. */
#pragma once

#include "build.h"

/* Checks the setting itself, before any work is done. */
bool registers_check(const Build *build, GError **error);

/* Once all code is emitted: moves the engines from one index register to the other where that is
 * asked for and possible, and fails if they still touch what they may not. */
bool registers_spare(Build *build, GError **error);
