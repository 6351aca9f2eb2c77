/* Our own drawing of the ZX81's letters, digits and signs, for the built-in ROM. */
#pragma once

#include "machines/zx81/characters.h"

/* From CODE_FIRST_TEXT on. # stands for the pound sign. */
#define FONT_ASCII "\"#$:?()><=+-*/;,.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"

Glyph font_glyph(int index);
