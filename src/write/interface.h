/* The files through which a game reaches our code. */
#pragma once

#include "write/spelling.h"

#define HEADER_NAME "blitsmith.h"
#define INCLUDE_NAME "blitsmith.inc"

/* The C header. It holds no addresses, so it can be written before layout. */
GString *interface_header(const Build *build);

/* An include file with the constants and the calls. Before the program is resolved there are no
 * addresses: the calls are then declared for the linker, or else stand at 0. */
GString *interface_include(const Build *build, const Dialect *dialect, bool with_addresses);

/* The address at which C enters a call. */
int interface_c_entry(const Build *build, const Call *call);

/* The parts of that include file: its heading with the constants, and single lines. */
GString *interface_constants(const Build *build, const Dialect *dialect, const Spelling *spelling);
void interface_equate(GString *text, const Dialect *dialect, const char *name, int value);
void interface_export(GString *text, const Dialect *dialect, const char *name);
