/* A screen whose pixels lie in bytes of memory, row by row, in one or more planes. */
#pragma once

#include <stdint.h>

#include "base/geometry.h"

typedef struct {
    Size size;
    int pixels_per_byte;
    int row_stride; /* bytes from a row to the one below */
    int planes;
    int plane_stride;
    /* The bits that the pixel at `position` (0 is leftmost) of a byte has in `plane`. */
    uint8_t (*pen_bits)(int pen, int plane, int position);
    uint8_t (*pixel_mask)(int position);

    /* Addresses of screen-sized blocks, which differ only in their top two bits. The first is the
     * one shown at start-up; a second page and a clean copy of the background take the next. */
    int blocks[3];
    Size default_step; /* the grid that sprites move on */
} Bitmap;

static inline int bitmap_offset(const Bitmap *bitmap, int column, int row, int plane)
{
    return column + row * bitmap->row_stride + plane * bitmap->plane_stride;
}

enum { MOST_PHASES = 8 };

/* At how many places within a byte a sprite can stand, if it moves by `step` pixels. */
static inline int bitmap_phases(const Bitmap *bitmap, int step)
{
    return step < bitmap->pixels_per_byte ? bitmap->pixels_per_byte / step : 1;
}

static inline int bitmap_bytes(const Bitmap *bitmap)
{
    return bitmap_offset(bitmap, 0, bitmap->size.height, bitmap->planes - 1);
}
