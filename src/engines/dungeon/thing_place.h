/* How large an item or a creature is, and where it stands in the viewport.
 *
 * Its picture is fitted to a box of 12x21 wide pixels. In the next cell that box is shown at twice
 * the size. Further off, the picture shrinks with the cells, to no less than the plain box where
 * that is nearly right. Things show straight ahead and one cell to each side. */
#pragma once

#include "art/art.h"
#include "engines/dungeon/perspective.h"

enum { THING_WIDTH = 12, THING_HEIGHT = 21, THING_ROWS = 3, MOST_THINGS_SHOWN = 6 };

typedef struct {
    Point corner; /* of the box, in narrow pixels; half of one of its bytes lies in one column */
    int scale;    /* 1 or 2 */
    Size size;    /* of the picture, which stands on the middle of the box's floor */
} ThingPlace;

ThingPlace thing_place(const Perspective *perspective, int ahead, int right);

/* The pen at a place in the box. */
int thing_pen(const Art *art, Size size, int x, int y);

static inline int thing_rows(const Perspective *perspective)
{
    return MIN(perspective->depth, THING_ROWS);
}

/* A row's cells, from the one that shows in front. */
static inline int thing_lane(int index)
{
    return index == 2 ? 1 : -index;
}
