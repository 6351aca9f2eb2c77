/* Builds of a test's own assembly, with a machine's system code and images but no engine. */
#pragma once

#include "support/scratch.h"

/* `project` is the project file's text, and `source` must define `bs_main`. Numbers named at its
 * start are defined before the system code, as an engine's are when it loads. */
Build *bare_build(Scratch *scratch, const char *project, const char *source, GError **error);
Build *must_build_bare(Scratch *scratch, const char *project, const char *source);

/* The source in tests/data/`path`, after the lines that the format gives. */
char *source_with_constants(const char *path, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The output whose name ends in `suffix`. */
const Output *find_output(const Build *build, const char *suffix);
