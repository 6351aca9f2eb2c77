/* Tiles as textures: two bits a texel, and the colours that those stand for. */
#pragma once

#include "read/tiled.h"

enum { TEXEL_BLACK, TEXEL_FIRST, TEXEL_SECOND, TEXEL_SHARED };
enum { MOST_TEXTURES = 16, ANY_SHARED_PEN = -1 };

typedef struct {
    const TiledTile *tile;
    const TiledTile *unflipped;
    bool see_through; /* TEXEL_BLACK then shows what is behind */
    uint8_t pens[2];  /* of TEXEL_FIRST, which is the darker, and TEXEL_SECOND */
    Size size;
    uint8_t *texels; /* row by row */
} Texture;

/* Fills in the textures from their tiles. If `*shared_pen` is ANY_SHARED_PEN, this chooses it. */
bool textures_colour(Texture *textures, int count, int *shared_pen, GError **error);

/* The texel at a place in the texture when that is enlarged to `size`. */
static inline int texture_at(const Texture *texture, Size size, int x, int y)
{
    return texture->texels[y * texture->size.height / size.height * texture->size.width +
                           x * texture->size.width / size.width];
}
