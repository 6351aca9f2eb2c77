/* A picture in a machine's pens. */
#pragma once

#include "machines/machine.h"

enum { TRANSPARENT = 0xff };

typedef struct {
    Size size;
    uint8_t *pens; /* row by row */
} Art;

Art *art_new(Size size, int pen);
Art *art_copy(const Art *art);
void art_free(Art *art);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Art, art_free)

/* Converts part of a picture. A colour that is a near miss snaps to its pen; one that the machine
 * cannot show, or one that is half transparent, is an error that names the pixel. */
Art *art_from_picture(const Picture *picture, Rect part, const Machine *machine, GError **error);

/* The same, with `pen` where the picture is transparent. */
Art *art_over_pen(const Picture *picture, Rect part, int pen, const Machine *machine,
                  GError **error);

/* The whole of a picture that was cut from its file at `origin`, which errors take into account. */
Art *art_from_cutting(const Picture *picture, Point origin, const Machine *machine, GError **error);

/* Reads "#rrggbb", or a pen's number. Given NULL, it succeeds and leaves the default in place. */
bool art_read_pen(const Node *node, const Machine *machine, int *pen, GError **error);

/* How many frames of a size a sheet holds, read like text. `blame` is the setting of the size. */
bool art_count_frames(const Picture *sheet, Size frame, Place blame, int *count, GError **error);
Rect art_frame(const Picture *sheet, Size frame, int index);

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
