/* A looping GIF that runs at the speed of its source. Each frame holds only what has changed. */
#pragma once

#include "base/geometry.h"
#include "read/picture.h"

typedef struct Gif Gif;

typedef struct {
    Size size;
    int pixel_width; /* each pen is repeated this many times across */
    const Colour *palette;
    int pen_count; /* at most 255 */
    double frames_per_second;
} GifFormat;

Gif *gif_new(GifFormat format);
void gif_free(Gif *gif);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gif, gif_free)

/* `pens` are row by row. Viewers cannot show more than 50 frames a second, so some may be dropped.
 */
void gif_add_frame(Gif *gif, const uint8_t *pens);

/* The file. No more frames may be added. */
GBytes *gif_finish(Gif *gif);
