/* The SID, with a filter like the 8580's. Combined waves are the AND of their parts. */
#pragma once

#include "audio/chip.h"

extern const SoundChip sid_chip;
