/* From the artist's colours to a machine's pens. Every engine's pictures come this way. */
#pragma once

#include "art/art.h"
#include "read/marks.h"

typedef struct {
    const Picture *const *each;
    int count;
} Pictures;

static inline Pictures pictures_of(const GPtrArray *array)
{
    return (Pictures){(const Picture *const *)array->pdata, array->len};
}

/* An Art for each picture. A near miss snaps to its pen. A colour that the machine cannot show, or
 * that is half transparent, is an error that marks the pixels. */
GPtrArray *art_match(Pictures pictures, Palette palette, GError **error);

/* The same, but convertible pictures that do not match get the nearest pens instead. */
GPtrArray *art_convert(Pictures pictures, Palette palette, GError **error);
Art *art_from_picture(const Picture *picture, Palette palette, GError **error);

/* Marks the pixels of `picture` whose pens in `art` are among `pens`. */
void art_mark(Marks *marks, const Picture *picture, const Art *art, PenSet pens);

/* Reads a colour, or a pen's number. Given NULL, it succeeds and leaves the default in place. */
bool art_read_pen(const Node *node, const Machine *machine, int *pen, GError **error);
