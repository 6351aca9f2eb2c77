#include "engines/dungeon/thing_place.h"

#include <math.h>

/* The side of a cell in pixels, halfway through it. */
static double cell_side(const Perspective *perspective, int ahead)
{
    const int *fronts = perspective->fronts;
    double near = 1.0 / fronts[ahead - 1];
    double far =
        ahead < perspective->depth ? 1.0 / fronts[ahead] : 2 * near - 1.0 / fronts[ahead - 2];
    return 2 / (near + far);
}

ThingPlace thing_place(const Perspective *perspective, int ahead, int right)
{
    double side = cell_side(perspective, ahead), shrink = side / cell_side(perspective, 1);
    ThingPlace place = {.scale = shrink > 2.0 / 3 ? 2 : 1, .size = {THING_WIDTH, THING_HEIGHT}};
    if (place.scale == 2)
        place.size = (Size){2 * lround(shrink * THING_WIDTH / 2), lround(shrink * THING_HEIGHT)};
    int step = 4 * place.scale;
    place.corner.x = VIEW_RAYS + step * lround(right * side / step) - THING_WIDTH * place.scale;
    place.corner.y = VIEW_LINES / 2 + lround(side / 2) - THING_HEIGHT * place.scale;
    return place;
}

int thing_pen(const Art *art, Size size, int x, int y)
{
    Rect box = {(THING_WIDTH - size.width) / 2, THING_HEIGHT - size.height, size.width,
                size.height};
    if (!rect_holds(box, x, y))
        return TRANSPARENT;
    return *art_pen(art, (2 * (x - box.x) + 1) * art->size.width / (2 * size.width),
                    (2 * (y - box.y) + 1) * art->size.height / (2 * size.height));
}
