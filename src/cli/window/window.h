/* Plays a game in a window, until that is closed. */
#pragma once

#include "play/reloader.h"
#include "play/run.h"

/* Without a display, the error names the options that need none. */
bool window_check_display(GError **error);

/* `record` is where the input goes, or NULL. With `options.with_profile` the profiler is on show
 * from the start, and its table is printed at the end. */
bool window_play(Bootable *bootable, RunOptions options, const char *record, Reloader *reloader,
                 GError **error);
