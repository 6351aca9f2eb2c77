/* The profiler's recent figures, as the window shows them. */
#pragma once

#include "play/profiler.h"

enum { LEGEND_ROWS = 12 };

/* Starts as all zeros. */
typedef struct {
    struct LegendRow {
        int function, cycles; /* in a mean update */
        int ink;              /* which a function keeps for as long as it is listed */
    } rows[LEGEND_ROWS];
    int row_count;
    int mean;

    Profile earlier; /* when the rows were last worked out */
} Legend;

void legend_clear(Legend *legend);

/* Call it after each frame. */
void legend_update(Legend *legend, const Profile *profile);

Colour legend_colour(const Legend *legend, int function);
