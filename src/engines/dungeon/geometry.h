/* Everything that can show in each column of the viewport, worked out from the perspective.
 *
 * A strip is one byte column of one face of a block. Strips whose rays have the same heights, in
 * either order, have the same shape and so share their drawing code. A row is a run of lines in
 * which no ray of a shape changes texel. The bottom half of a shape mirrors the top half's rows. */
#pragma once

#include <stdint.h>

#include "engines/dungeon/perspective.h"

enum { HALF_LINES = VIEW_LINES / 2, RING_LINES = 8, RINGS = HALF_LINES / RING_LINES };
enum { MOST_SHAPES = 12, MOST_STRIPS = 12, MOST_SEEN = 18, MOST_FACES = 6, LARGEST_TEXTURE = 64 };

typedef struct {
    int texel_columns[RAYS_PER_COLUMN];
    bool mirrored; /* its rays have the shape's heights from right to left */
} Strip;

typedef struct {
    bool is_front;
    int heights[RAYS_PER_COLUMN]; /* the tallest is first */
    /* Pairs of character rows that it reaches, counted outward from the horizon. */
    int rings;
    int rows;               /* in each half */
    int row_at[HALF_LINES]; /* for each line of the top half; -1 above the wall */
    Strip strips[MOST_STRIPS];
    int strip_count;
    bool can_be_behind; /* another face */
} Shape;

/* What some neighbouring columns show if a block stands in one of the cells in sight. */
typedef struct {
    int seen; /* its index in Geometry.seen */
    struct {
        int shape, strip;
    } columns[VIEW_COLUMNS]; /* by their number in the viewport */
} Face;

/* Columns whose rays meet the same cells in the same order. */
typedef struct {
    int first, end;
    Face faces[MOST_FACES]; /* the nearest is first */
    int face_count;
} Group;

typedef struct {
    Size texels;
    Point seen[MOST_SEEN]; /* x cells to the right and y ahead */
    int seen_count;
    Shape shapes[MOST_SHAPES];
    int shape_count;
    Group groups[VIEW_COLUMNS];
    int group_count;
} Geometry;

void geometry_derive(Geometry *geometry, const Perspective *perspective, Size texels);

/* The row of texels that a ray of some height shows on a line of the top half, or -1. */
int geometry_texel_row(const Geometry *geometry, int height, int line);

static inline int strip_height(const Shape *shape, const Strip *strip, int ray)
{
    return shape->heights[strip->mirrored ? RAYS_PER_COLUMN - 1 - ray : ray];
}

static inline const Shape *face_shape(const Geometry *geometry, const Face *face, int column)
{
    return &geometry->shapes[face->columns[column].shape];
}
