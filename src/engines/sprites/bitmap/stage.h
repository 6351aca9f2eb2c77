/* Where sprites play on a bitmap screen: the grid, the pages and what lies under them. */
#pragma once

#include "engines/sprites/bitmap/shape.h"
#include "search/search.h"

typedef struct {
    const Cast *cast;
    const Machine *machine;
    const Bitmap *bitmap;
    bool paged;    /* one page is drawn while another is shown */
    bool restores; /* erasing copies from a clean background; otherwise it paints `floor` */
    int floor;     /* a pen */

    int phases;  /* places within a byte where a sprite can stand */
    Point first; /* the pixel of the grid's first point in the window, whose steps are (1, 1) */
    GPtrArray *shapes;
} Stage;

/* Fills in what follows from the settings at the top of the struct. */
void stage_prepare(Stage *stage);
void stage_clear(Stage *stage);

static inline const Shape *stage_shape(const Stage *stage, int image, int phase)
{
    return stage->shapes->pdata[image * stage->phases + phase];
}

/* Whether the shared code must draw through masks. */
static inline bool stage_is_masked(const Stage *stage)
{
    return stage->cast->exact || stage->restores;
}

/* The points of the grid, in steps, at which image `index` is wholly inside the window. */
Rect stage_inside(const Stage *stage, int index);

/* The pixels that any image covers, from its hot spot. */
Rect stage_extent(const Stage *stage);

/* How many steps apart two sprites can be and still share a byte. */
Point stage_reach(const Stage *stage);

/* Where a step leads. */
typedef struct {
    int image, phase;
    Point cells;      /* how far the byte that holds the hot spot moves */
    int corner_moves; /* how far the shape's first byte does, in video memory */
} Arrival;
Arrival stage_arrival(const Stage *stage, int image, int phase, int heading);

/* The offset in video memory of the byte that holds a point of the grid. */
int stage_offset(const Stage *stage, Point steps);

Surface stage_surface(const Stage *stage);
