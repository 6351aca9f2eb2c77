#pragma once

#include <stdbool.h>

typedef struct {
    int x, y;
} Point;

typedef struct {
    int width, height;
} Size;

typedef struct {
    int x, y, width, height;
} Rect;

static inline bool rect_holds(Rect rect, int x, int y)
{
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

static inline bool rects_overlap(Rect a, Rect b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

/* An empty result has a width and a height of 0. */
static inline Rect rects_intersect(Rect a, Rect b)
{
    int left = a.x > b.x ? a.x : b.x, top = a.y > b.y ? a.y : b.y;
    int right = a.x + a.width < b.x + b.width ? a.x + a.width : b.x + b.width;
    int bottom = a.y + a.height < b.y + b.height ? a.y + a.height : b.y + b.height;
    return left < right && top < bottom ? (Rect){left, top, right - left, bottom - top} : (Rect){0};
}

/* The least rectangle that holds both. */
static inline Rect rects_hull(Rect a, Rect b)
{
    int left = a.x < b.x ? a.x : b.x, top = a.y < b.y ? a.y : b.y;
    int right = a.x + a.width > b.x + b.width ? a.x + a.width : b.x + b.width;
    int bottom = a.y + a.height > b.y + b.height ? a.y + a.height : b.y + b.height;
    return (Rect){left, top, right - left, bottom - top};
}

static inline int log2_of(int power)
{
    int shift = 0;
    while (power >> (shift + 1))
        shift++;
    return shift;
}

/* Division that rounds down and up for either sign of `value`. */
static inline int floor_div(int value, int divisor)
{
    return (value - (value < 0 ? divisor - 1 : 0)) / divisor;
}

static inline int ceil_div(int value, int divisor)
{
    return floor_div(value + divisor - 1, divisor);
}
