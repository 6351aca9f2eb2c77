#include "base/colour.h"

#include <glib.h>

int colour_distance(Colour a, Colour b)
{
    int largest = 0;
    for (int shift = 0; shift < 24; shift += 8)
        largest = MAX(largest, ABS((int)(a >> shift & 0xff) - (int)(b >> shift & 0xff)));
    return largest;
}

Colour colour_over(Colour front, Colour back)
{
    uint32_t alpha = front >> 24, behind = (back >> 24) * (255 - alpha) / 255;
    if (alpha == 0 || behind == 0)
        return alpha ? front : back;
    Colour mixed = (alpha + behind) << 24;
    for (int shift = 0; shift < 24; shift += 8)
        mixed |=
            ((front >> shift & 0xff) * alpha + (back >> shift & 0xff) * behind) / (alpha + behind)
            << shift;
    return mixed;
}
