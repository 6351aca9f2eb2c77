#include "engines/dungeon/texture.h"

#include "machines/c64/palette.h"

typedef struct {
    int counts[C64_PENS + 1];
    Point first[C64_PENS + 1];
} Census;

static Census take_census(const Picture *picture, const Colour *palette)
{
    Census census = {0};
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            int pen = c64_pen(palette, picture_at(picture, x, y));
            if (census.counts[pen]++ == 0)
                census.first[pen] = (Point){x, y};
        }
    }
    return census;
}

/* Where transparency marks the holes, black is paint like any other. */
static bool is_black(const Texture *texture, const Census *census, int pen)
{
    return pen == PEN_CLEAR ||
           (pen == PEN_BLACK && !(texture->see_through && census->counts[PEN_CLEAR] > 0));
}

/* Lists the pens that a texture needs of its own, and returns their number. */
static int own_pens(const Texture *texture, const Census *census, int shared_pen, int *pens)
{
    int count = 0;
    for (int pen = 0; pen < C64_PENS; pen++)
        if (census->counts[pen] > 0 && pen != shared_pen && !is_black(texture, census, pen))
            pens[count++] = pen;
    return count;
}

/* Dark grey, unless another pen lets more of the textures fit. */
static int choose_shared_pen(const Texture *textures, const Census *censuses, int count)
{
    int best = PEN_DARK_GREY, fitting[C64_PENS] = {0}, pens[C64_PENS];
    for (int pen = 0; pen < C64_PENS; pen++)
        for (int i = 0; i < count; i++)
            fitting[pen] += own_pens(&textures[i], &censuses[i], pen, pens) <= 2;
    if (fitting[best] == count)
        return best;
    for (int pen = 0; pen < C64_PENS; pen++)
        best = fitting[pen] == count ? pen : best;
    return best;
}

static bool blame_rarest(const Texture *texture, const Census *census, int shared_pen,
                         GError **error)
{
    int pens[C64_PENS], count = own_pens(texture, census, shared_pen, pens), rarest = pens[0];
    g_autoptr(GString) names = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        g_string_append_printf(names, "%s%s", i ? ", " : "", c64_pen_names[pens[i]]);
        rarest = census->counts[pens[i]] < census->counts[rarest] ? pens[i] : rarest;
    }
    const TiledTile *tile = texture->unflipped;
    return fail_at_pixel(error, tile->picture->path, tile->origin.x + census->first[rarest].x,
                         tile->origin.y + census->first[rarest].y,
                         "tile %d of '%s' has %d colours of its own (%s), but a texture can have "
                         "only two beside %s and the shared %s; repaint the %s here, the rarest",
                         tile->id, tile->tileset->name, count, names->str,
                         texture->see_through ? "its holes" : "black", c64_pen_names[shared_pen],
                         c64_pen_names[rarest]);
}

static bool colour(Texture *texture, const Census *census, const Colour *palette, int shared_pen,
                   GError **error)
{
    /* A pen that the texture does not need may still colour what shows through it. */
    int pens[C64_PENS] = {PEN_LIGHT_GREY, PEN_GREY};
    if (own_pens(texture, census, shared_pen, pens) > 2)
        return blame_rarest(texture, census, shared_pen, error);
    bool swapped = c64_brightness(pens[0]) > c64_brightness(pens[1]);
    texture->pens[0] = pens[swapped];
    texture->pens[1] = pens[!swapped];

    const Picture *picture = texture->tile->picture;
    texture->size = (Size){picture->width, picture->height};
    texture->texels = g_new(uint8_t, picture->width * picture->height);
    for (int i = 0; i < picture->width * picture->height; i++) {
        int pen = c64_pen(palette, picture->pixels[i]);
        texture->texels[i] = is_black(texture, census, pen) ? TEXEL_BLACK
                             : pen == shared_pen            ? TEXEL_SHARED
                             : pen == texture->pens[0]      ? TEXEL_FIRST
                                                            : TEXEL_SECOND;
    }
    return true;
}

static bool is_texture_side(int pixels)
{
    return pixels == 16 || pixels == 32 || pixels == 64;
}

bool textures_colour(Texture *textures, int count, int *shared_pen, GError **error)
{
    const Picture *pictures[MOST_TEXTURES] = {0};
    for (int i = 0; i < count; i++) {
        const TiledTile *tile = textures[i].unflipped;
        pictures[i] = tile->picture;
        if (!is_texture_side(pictures[i]->width) || !is_texture_side(pictures[i]->height))
            return fail_at(error, tile->place,
                           "tile %d of '%s' is %dx%d, but a texture must be 16, 32 or 64 pixels "
                           "each way",
                           tile->id, tile->tileset->name, pictures[i]->width, pictures[i]->height);
    }
    const Colour *palette = c64_palette_of(pictures, count);
    Census censuses[MOST_TEXTURES];
    for (int i = 0; i < count; i++)
        censuses[i] = take_census(pictures[i], palette);
    if (*shared_pen == ANY_SHARED_PEN)
        *shared_pen = choose_shared_pen(textures, censuses, count);
    for (int i = 0; i < count; i++)
        if (!colour(&textures[i], &censuses[i], palette, *shared_pen, error))
            return false;
    return true;
}
