/* Sprites on a Z80 machine's bitmap screen. */
#pragma once

#include "engines/engine.h"

extern const Engine bitmap_sprites_engine;
