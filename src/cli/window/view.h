/* What the window shows: the game, the profiler beside it, and words over it. */
#pragma once

#include "cli/window/canvas.h"
#include "cli/window/legend.h"
#include "play/run.h"

typedef struct {
    const Run *run;
    const Legend *legend; /* or NULL to leave the profiler out */
    bool shows_help;
    const char *error, *status; /* or NULL */
} View;

void view_draw(Canvas *canvas, View view);
