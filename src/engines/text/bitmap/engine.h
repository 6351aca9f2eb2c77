/* Text and numbers on a Z80 machine's bitmap screen, from fonts compiled glyph by glyph. */
#pragma once

#include "engines/engine.h"

extern const Engine bitmap_text_engine;
