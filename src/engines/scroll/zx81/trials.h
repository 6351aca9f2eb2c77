/* Tries out the designs: each on each map alone, and then in mixes that cover all the maps. */
#pragma once

#include "engines/scroll/zx81/methods.h"

/* No packing takes less than a byte for a half row, so more of the maps need not be looked at. */
enum { MOST_HALF_ROWS = 16000 };

typedef struct {
    Mix mix;
    int bytes;
    bool ran; /* it was not too large to run */
    Tally steps[MOST_MAPS];
    GError *error;
} Trial;

typedef struct {
    const Scroll *scroll;
    const InstructionSet *isa;
    Company company;
    Mix allowed;
    GArray *alone; /* of Trial, map by map */
    GArray *whole; /* of Trial */
} Trials;

/* Fills in `alone` and `whole`. */
bool trials_run(Trials *trials, int threads, GError **error);
void trials_clear(Trials *trials);

/* What a mix takes for the first `most` half rows of the maps. */
int trials_bytes(const Trials *trials, const Mix *mix, int most);

/* The design that a mix gives a map, or -1. */
int mix_design_of(const Mix *mix, int map);

static inline Trial *trial_at(const GArray *trials, guint index)
{
    return &g_array_index(trials, Trial, index);
}
