/* The sound engine for a C64's SID. Where the project has the key `sound`, the machine calls
 * `sound_start` once, `bs_sound_tick` every frame, and `sound_hush` before it stops the ticks. */
#pragma once

#include "engines/engine.h"

extern const Engine sid_sound_engine;
