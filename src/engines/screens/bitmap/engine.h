/* Whole pictures on a Z80 machine's bitmap screen. */
#pragma once

#include "engines/engine.h"

extern const Engine bitmap_screens_engine;
