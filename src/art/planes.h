/* Art as the bytes of a bitmap screen. */
#pragma once

#include "art/art.h"

/* The pixels of `art` in one byte of a plane. `x` is the leftmost of them; those that lie outside
 * the art or are transparent give no bits, and are marked in `*clear` if that is not NULL. */
uint8_t planes_byte(const Art *art, int x, int y, int plane, const Bitmap *bitmap, uint8_t *clear);

/* A byte whose pixels all have one pen. */
uint8_t planes_fill(int pen, int plane, const Bitmap *bitmap);

/* Writes a part of screen-sized art, widened to whole bytes, into a copy of video memory. */
void planes_encode(const Art *screen, Rect part, const Bitmap *bitmap, uint8_t *memory);

/* Finds the one plane that holds all the colours of `art`, which was cut from `path` at `origin`.
 * If there is none, the error names the first pixel that does not belong. */
bool planes_find_single(const Art *art, const char *path, Point origin, const Machine *machine,
                        int *plane, GError **error);
