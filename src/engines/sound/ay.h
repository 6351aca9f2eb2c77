/* The sound engine for a Z80 with an AY-3-8910.
 *
 * Where the project has the key `sound`, the machine calls `bs_sound_tick` once a frame, from its
 * interrupt or not. That spoils AF, BC, DE, HL and the AY's selected register. Its add_system also
 * defines these constants:
 *
 *   AY_SELECT, AY_WRITE  the ports
 *   AY_CLOCK             in Hz
 *   AY_PORT_BITS         the top two bits of register 7 */
#pragma once

#include "engines/engine.h"

extern const Engine ay_sound_engine;
