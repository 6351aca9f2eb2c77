/* An image at one phase, as bytes of the screen. */
#pragma once

#include "engines/sprites/cast.h"
#include "search/search.h"

typedef struct {
    uint8_t keep; /* the bits of the pixels that it leaves alone */
    uint8_t values[MOST_PLANES];
    uint8_t changes; /* bit n is set if it changes plane n of the background */
} Cell;

typedef struct {
    Rect box;     /* in bytes and rows, from the byte that holds the hot spot */
    int row_step; /* 2 if every other row is not part of it */
    Cell *cells;
} Shape;

/* The hot spot is `phase` times `step` pixels into its byte. `floor` is the pen that lies under the
 * shape, or TRANSPARENT if that can be any. */
Shape *shape_new(const Image *image, int phase, int step, int floor, const Bitmap *bitmap);
Shape *shape_copy(const Shape *shape);
void shape_free(Shape *shape);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Shape, shape_free)

/* NULL where the shape, which may itself be NULL, has no cell. */
Cell *shape_cell(const Shape *shape, int column, int row);

/* Adds to the changes of `shape` those of `other`, whose hot spot is at `at`. With `within`, only
 * the changes that it has too. */
void shape_absorb(Shape *shape, const Shape *other, Point at, const Shape *within);

/* The least box that holds all its changes. It is empty if there are none. */
Rect shape_extent(const Shape *shape);

/* Makes it change every cell of its extent, in each plane in which it changes any. */
void shape_fill_extent(Shape *shape);

/* A copy without the changes of `other`, whose hot spot is at `at`. */
Shape *shape_less(const Shape *shape, const Shape *other, Point at);

/* A copy of the cells within `part`. */
Shape *shape_crop(const Shape *shape, Rect part);
