/* The files through which a game reaches our code. */
#pragma once

#include "build.h"
#include "write/dialect.h"

#define HEADER_NAME "blitsmith.h"

/* The C header. It holds no addresses, so it can be written before layout. */
GString *interface_header(const Build *build);

/* An include file with the constants and, once the program is resolved, the calls' addresses. */
GString *interface_include(const Build *build, const Dialect *dialect, bool with_addresses);

/* The address at which C enters a call. */
int interface_c_entry(const Build *build, const Call *call);
