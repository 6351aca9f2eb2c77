/* Scrolling on the ZX81. */
#pragma once

#include "engines/engine.h"
#include "engines/scroll/reference.h"
#include "prove/zx81_rig.h"

extern const Engine zx81_scroll_engine;

/* The project's scrolling window, or NULL. */
const Scroll *zx81_scroll_of(const Build *build);

/* Rows of cells above and below the window that are never shown and that sprites may spill into, so
 * that those which enter and leave need no clipping. */
int zx81_guard_rows(const Scroll *scroll);

/* Compares what the display would show now, read from memory as its driver would. With `driven` the
 * driver then runs a frame, and that is compared too. */
bool zx81_check_screen(const Build *build, Zx81Rig *rig, const Screen *wanted, bool driven,
                       GError **error);

/* Runs every step of every map in both directions, with reversals, jumps and queries, and adds the
 * time of each single step to `steps`. */
bool zx81_prove_scroll(Build *build, const Scroll *scroll, Tally *steps, GError **error);
