/* The AY-3-8910: three square waves, noise and one envelope. */
#pragma once

#include "audio/chip.h"

extern const SoundChip ay_chip;
