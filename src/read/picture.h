/* A picture as the artist saved it, before any machine's colours are chosen. */
#pragma once

#include <stdint.h>

#include "base/error.h"

enum { LARGEST_PICTURE_SIDE = 32768, MOST_PICTURE_PIXELS = 1 << 24 };

typedef uint32_t Colour; /* 0xAARRGGBB */
#define OPAQUE 0xff000000U
#define RGB_BITS 0x00ffffffU

typedef struct {
    char *path; /* for messages */
    int width, height;
    Colour *pixels; /* row by row */
} Picture;

bool picture_check_size(Place place, int width, int height, GError **error);

/* A transparent picture. */
Picture *picture_new(const char *path, int width, int height);
void picture_free(Picture *picture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Picture, picture_free)

Picture *picture_read(const char *path, GError **error);

static inline Colour picture_at(const Picture *picture, int x, int y)
{
    return picture->pixels[y * picture->width + x];
}

/* Blames one pixel of the user's art. Returns false. */
bool fail_at_pixel(GError **error, const char *path, int x, int y, const char *format, ...)
    G_GNUC_PRINTF(5, 6);
