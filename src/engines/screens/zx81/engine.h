/* Whole pictures on the ZX81. Each is a display file, so showing one takes no time. */
#pragma once

#include "engines/engine.h"

extern const Engine zx81_screens_engine;
