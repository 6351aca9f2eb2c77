/* 6502 games: C and .s files through cc65, ca65 and ld65. */
#pragma once

#include "link/toolchain.h"

extern const Toolchain cc65_toolchain;
