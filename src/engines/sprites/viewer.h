#pragma once

#include "engines/sprites/cast.h"

/* Emits a Z80 `bs_main` that walks every image about the window, through the public calls alone. */
void viewer_emit(const Cast *cast, Program *program);
