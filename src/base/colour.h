#pragma once

#include <stdint.h>

typedef uint32_t Colour; /* 0xAARRGGBB */
#define OPAQUE 0xff000000U
#define RGB_BITS 0x00ffffffU

static inline Colour colour_of(uint8_t red, uint8_t green, uint8_t blue, uint8_t alpha)
{
    return (Colour)alpha << 24 | red << 16 | green << 8 | blue;
}

static inline int colour_alpha(Colour colour)
{
    return colour >> 24;
}

/* The largest difference in red, green or blue. */
int colour_distance(Colour a, Colour b);

/* What shows when one colour is laid over another. */
Colour colour_over(Colour front, Colour back);
