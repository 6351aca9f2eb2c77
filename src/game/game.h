/* The game layer: the calls that every machine gives a game beside its engines'. The machine's own
 * code provides the labels bs_wait_frame, bs_frames, bs_buttons and bs_key.
 *
 * On the Z80 a call follows SDCC's __sdcccall(1): a byte comes and goes in A, a word comes in HL
 * and goes back in DE. It may spoil AF, BC, DE and HL. */
#pragma once

#include "build.h"

/* Adds the calls, and BS_UP to BS_FIRE2, to build->api. For a machine's add_system. */
void game_declare(Build *build);

/* Emits bs_random and bs_seed. */
void game_emit_z80_random(Program *program);
