/* The .p6 tape: a BASIC program that pokes in a reader and runs it, then the reader's own block. */
#pragma once

#include "asm/program.h"

/* The ROM's entries that the reader calls. */
enum { ROM_TAPE_OPEN = 0x1a61, ROM_TAPE_BYTE = 0x1a70, ROM_TAPE_CLOSE = 0x1aaa };

/* Defines those, and TAPE_MARKER, which comes just before the payload. */
void tape_define_symbols(Program *program);

GBytes *tape_make(const char *name, int reader_address, const GByteArray *reader,
                  const GByteArray *payload);

/* Does what CLOAD and RUN would do with such a tape, up to its EXEC, whose address this returns.
 * `*position` is then past the BASIC program. Returns -1 for any other tape. */
int tape_run_basic(GBytes *tape, uint8_t *memory, gsize *position);
