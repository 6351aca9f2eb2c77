/* The Z80's instructions, in Zilog's syntax. Their bus cycles are written with:
 *   f  an opcode fetch, 4 T        r, w  a memory read or write, 3 T
 *   p  a port access, 4 T          1-9   that many T inside the CPU */
#pragma once

#include "asm/isa.h"

InstructionSet *z80_isa_new(void);

/* T-states, with `fetch_wait` more for each opcode fetch. */
int z80_t_states(const Opcode *opcode, bool taken, int fetch_wait);
