#pragma once

#include "build.h"
#include "write/dialect.h"

/* The engines' sections, and whatever they refer to, as source that assembles to the same bytes. */
GString *assembly_write(const Build *build, const Dialect *dialect);
