/* Text, numbers and gauges in the ZX81's own characters. */
#pragma once

#include "engines/engine.h"

extern const Engine zx81_text_engine;
