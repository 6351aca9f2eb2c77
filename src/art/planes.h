/* Art as the bytes of a bitmap screen. */
#pragma once

#include "art/match.h"

/* The pixels of `art` in one byte of a plane. `x` is the leftmost of them; those that lie outside
 * the art or are transparent give no bits, and are marked in `*clear` if that is not NULL. */
uint8_t planes_byte(const Art *art, int x, int y, int plane, const Bitmap *bitmap, uint8_t *clear);

/* A byte whose pixels all have one pen. */
uint8_t planes_fill(int pen, int plane, const Bitmap *bitmap);

/* Writes a part of screen-sized art, widened to whole bytes, into a copy of video memory. */
void planes_encode(const Art *screen, Rect part, const Bitmap *bitmap, uint8_t *memory);

/* Like art_convert, for pictures whose colours must all lie in one plane, which this finds. So
 * must the pen `paper`, unless it is TRANSPARENT. */
GPtrArray *planes_convert_single(Pictures pictures, int paper, const Machine *machine, int *plane,
                                 GError **error);
