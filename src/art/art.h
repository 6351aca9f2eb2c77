/* A picture in a machine's pens. */
#pragma once

#include "art/palette.h"

enum { TRANSPARENT = 0xff };

typedef struct {
    Size size;
    uint8_t *pens; /* row by row */
} Art;

Art *art_new(Size size, int pen);
Art *art_copy(const Art *art);
void art_free(Art *art);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Art, art_free)

/* An empty list that owns the Arts which are added to it. */
GPtrArray *art_list_new(void);

/* The pens that it uses. */
PenSet art_pens(const Art *art);

/* A part of `art`, with the pen `paper` where that is transparent or lies outside it. */
Art *art_cut(const Art *art, Rect part, int paper);

/* Paints the opaque pixels of `art` that fall within `clip`. */
void art_paint(Art *canvas, const Art *art, Point at, Rect clip);

static inline uint8_t *art_pen(const Art *art, int x, int y)
{
    return &art->pens[y * art->size.width + x];
}

static inline Rect art_bounds(const Art *art)
{
    return (Rect){0, 0, art->size.width, art->size.height};
}
