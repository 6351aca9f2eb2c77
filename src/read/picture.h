/* A picture as the artist saved it, before any machine's colours are chosen. */
#pragma once

#include "base/colour.h"
#include "base/error.h"
#include "base/geometry.h"

enum { LARGEST_PICTURE_SIDE = 32768, MOST_PICTURE_PIXELS = 1 << 24, MOST_TABLE_ENTRIES = 256 };

/* Where a picture lies in the one that it was cut from: its first pixel, and the steps to the next
 * pixel and the next row. */
typedef struct {
    Point origin, across, down;
} Cutting;

typedef struct Picture Picture;
struct Picture {
    char *path; /* for messages */
    int width, height;
    Colour *pixels;   /* row by row */
    bool convertible; /* its colours may be changed to suit the machine */

    /* A cutting remembers its source, so that errors can point into the user's file. */
    Picture *source;
    Cutting cutting;

    /* These are set only in a picture that has no source. */
    int frame_number; /* from 1, if the file has several frames */
    uint8_t *indices; /* into the table, row by row, or NULL */
    Colour *table;
    int table_size;
};

bool picture_check_size(Place place, int width, int height, GError **error);

/* A transparent picture. It lives until all its shares and cuttings are freed too. */
Picture *picture_new(const char *path, int width, int height);
Picture *picture_share(const Picture *picture);
void picture_free(Picture *picture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Picture, picture_free)

/* The first frame of a file in any format. */
Picture *picture_read(const char *path, GError **error);

/* Makes a picture indexed, with every index 0. */
void picture_set_table(Picture *picture, const Colour *table, int size);

/* A tile is turned over its diagonal first, and mirrored then. */
typedef struct {
    bool across, down, diagonal;
} Flips;

/* What lies outside the source is transparent. */
Picture *picture_cut(const Picture *source, Rect part);
Picture *picture_cut_flipped(const Picture *source, Rect part, Flips flips);

/* One pixel for each block of a picture that was saved enlarged. Unless the picture is
 * convertible, each block must be one colour. */
Picture *picture_shrink(const Picture *source, Size block, GError **error);

/* Makes one colour transparent, and returns the number of such pixels. */
int picture_clear_colour(Picture *picture, Colour colour);

/* The uncut picture behind a cutting. If `pixel` is not NULL, it is changed to its place there. */
const Picture *picture_file(const Picture *picture, Point *pixel);

/* A pixel's entry in its file's table of colours, or -1 if it has none. */
int picture_index(const Picture *picture, int x, int y);

static inline Colour picture_at(const Picture *picture, int x, int y)
{
    return picture->pixels[y * picture->width + x];
}

static inline Size picture_size(const Picture *picture)
{
    return (Size){picture->width, picture->height};
}

static inline Rect picture_bounds(const Picture *picture)
{
    return (Rect){0, 0, picture->width, picture->height};
}
