/* Plays a number of frames without a window, and saves or prints what was asked for. */
#pragma once

#include "play/run.h"

typedef struct {
    int frames;
    char *shot, *gif, *wav; /* paths, or NULL */
    gboolean checks_flicker;
} Headless;

/* `build` is NULL for an image file. No output may replace one of the paths in `inputs`. */
bool headless_play(const Headless *wishes, Run *run, const Build *build, const GPtrArray *inputs,
                   GError **error);

/* The run must have a profiler. Fails if no update has ended. */
bool print_profile(const Run *run, GError **error);
