/* SDCC, kept away from the registers that the display owns. */
#pragma once

#include "link/toolchain.h"

extern const Toolchain zx81_toolchain;
