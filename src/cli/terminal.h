/* What the command shows while it works, and when it fails. */
#pragma once

#include "build.h"

/* Prints "blitsmith: " and the message, in colour on a terminal unless NO_COLOR is set. */
void terminal_print_error(const char *message);

/* A line on the terminal that appears once the work has taken a second, and goes when it ends. */
typedef struct Progress Progress;

Progress *progress_new(void);
void progress_free(Progress *progress);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Progress, progress_free)

/* `deed` must last. `total` is 0 where the amount of work is not known. */
void progress_set(Progress *progress, const char *deed, int done, int total);

Build *build_with_progress(const char *path, BuildOptions options, GError **error);
