/* MAME's PC-6001mkII, with stand-ins for NEC's ROMs. */
#pragma once

#include "support/mame.h"

/* Boots a cartridge or a tape, and returns the last frame. `script` is MameRun's `each_frame`. */
Picture *mame_run_pc6001mk2(Scratch *scratch, const Output *image, int frames, const char *script);
