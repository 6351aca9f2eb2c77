#include "engines/dungeon/texture.h"

#include "art/nearest.h"
#include "machines/c64/palette.h"

enum { OWN_PENS = 2, LARGEST_TEXTURE = 64 };

static int count_pen(const Art *art, int pen)
{
    int count = 0;
    for (int i = 0; i < art->size.width * art->size.height; i++)
        count += art->pens[i] == pen;
    return count;
}

/* Black costs a texture nothing, but where transparency marks the holes it is paint like any other.
 */
static PenSet free_black(const Texture *texture, const Art *art)
{
    return texture->see_through && count_pen(art, TRANSPARENT) > 0 ? 0 : 1U << PEN_BLACK;
}

static PenSet own_pens(const Texture *texture, const Art *art, int shared_pen)
{
    return art_pens(art) & ~free_black(texture, art) & ~(1U << shared_pen);
}

static bool fits(const Texture *texture, const Art *art, int shared_pen)
{
    return __builtin_popcount(own_pens(texture, art, shared_pen)) <= OWN_PENS;
}

/* Dark grey, unless another pen lets more of the textures fit. */
static int choose_shared_pen(const Texture *textures, const GPtrArray *arts)
{
    int best = PEN_DARK_GREY, fitting[C64_PENS] = {0}, count = arts->len;
    for (int pen = 0; pen < C64_PENS; pen++)
        for (int i = 0; i < count; i++)
            fitting[pen] += fits(&textures[i], arts->pdata[i], pen);
    if (fitting[best] == count)
        return best;
    for (int pen = 0; pen < C64_PENS; pen++)
        best = fitting[pen] == count ? pen : best;
    return best;
}

static bool blame_rarest(const Texture *texture, const Art *art, int shared_pen, GError **error)
{
    PenSet own = own_pens(texture, art, shared_pen);
    int rarest = g_bit_nth_lsf(own, -1);
    g_autoptr(GString) names = g_string_new(NULL);
    for (int pen = -1; (pen = g_bit_nth_lsf(own, pen)) >= 0;) {
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", c64_pen_names[pen]);
        rarest = count_pen(art, pen) < count_pen(art, rarest) ? pen : rarest;
    }
    const TiledTile *tile = texture->tile;
    g_auto(Marks) marks = {0};
    art_mark(&marks, tile->picture, art, 1U << rarest);
    return fail_at_marks(error, &marks,
                         "tile %d of '%s' has %d colours of its own (%s), but a texture can have "
                         "only two beside %s and the shared %s; repaint the %s here, the rarest, "
                         "or set 'colours: nearest'",
                         tile->id, tile->tileset->name, __builtin_popcount(own), names->str,
                         texture->see_through ? "its holes" : "black", c64_pen_names[shared_pen],
                         c64_pen_names[rarest]);
}

/* C64 paint programs save each pixel twice. */
static bool is_double_wide(const Art *art)
{
    bool doubled = art->size.width >= LARGEST_TEXTURE;
    for (int i = 0; doubled && i < art->size.width * art->size.height; i += 2)
        doubled = art->pens[i] == art->pens[i + 1];
    return doubled;
}

static bool is_texture_side(int pixels)
{
    return pixels == LARGEST_TEXTURE / 4 || pixels == LARGEST_TEXTURE / 2 ||
           pixels == LARGEST_TEXTURE;
}

static bool fail_for_size(const TiledTile *tile, GError **error)
{
    return fail_at(error, tile->place,
                   "tile %d of '%s' is %dx%d, but a texture must be 16, 32 or 64 pixels each way",
                   tile->id, tile->tileset->name, tile->picture->width, tile->picture->height);
}

static bool colour(Texture *texture, const Art *art, int shared_pen, GError **error)
{
    if (!fits(texture, art, shared_pen))
        return blame_rarest(texture, art, shared_pen, error);
    /* A pen that the texture does not need may still colour what shows through it. */
    int pens[OWN_PENS] = {PEN_LIGHT_GREY, PEN_GREY};
    PenSet own = own_pens(texture, art, shared_pen), black = free_black(texture, art);
    for (int pen = -1, count = 0; (pen = g_bit_nth_lsf(own, pen)) >= 0;)
        pens[count++] = pen;
    bool swapped = c64_brightness(pens[0]) > c64_brightness(pens[1]);
    texture->pens[0] = pens[swapped];
    texture->pens[1] = pens[!swapped];

    int step = is_double_wide(art) ? 2 : 1;
    Size size = texture->size = (Size){art->size.width / step, art->size.height};
    texture->texels = g_new(uint8_t, size.width * size.height);
    for (int i = 0; i < size.width * size.height; i++) {
        int pen = art->pens[i * step];
        texture->texels[i] = pen == TRANSPARENT || black >> pen & 1 ? TEXEL_BLACK
                             : pen == shared_pen                    ? TEXEL_SHARED
                             : pen == texture->pens[0]              ? TEXEL_FIRST
                                                                    : TEXEL_SECOND;
    }
    return is_texture_side(size.width) || fail_for_size(texture->tile, error);
}

/* The unflipped tile goes first, so that all its flips get the same pens. */
static void reduce(const Texture *texture, int shared_pen, void **art)
{
    const Picture *pictures[] = {texture->unflipped->picture, texture->tile->picture};
    g_autoptr(GPtrArray) arts = art_nearest((Pictures){pictures, 2}, c64_colours(),
                                            free_black(texture, *art) | 1U << shared_pen, OWN_PENS);
    art_free(*art);
    *art = g_ptr_array_steal_index(arts, 1);
}

/* Matched together, an error marks all of a file at once. Converted apart, each gets its best pens.
 */
static GPtrArray *convert(Pictures pictures, GError **error)
{
    if (!pictures.each[0]->convertible)
        return art_match(pictures, c64_colours(), error);
    GPtrArray *arts = art_list_new();
    for (int i = 0; i < pictures.count; i++)
        g_ptr_array_add(arts, art_from_picture(pictures.each[i], c64_colours(), NULL));
    return arts;
}

bool textures_colour(Texture *textures, int count, int *shared_pen, GError **error)
{
    g_autoptr(GPtrArray) pictures = g_ptr_array_new();
    for (int i = 0; i < count; i++) {
        Picture *picture = textures[i].tile->picture;
        if (!is_texture_side(picture->height) ||
            !(is_texture_side(picture->width) || picture->width == 2 * LARGEST_TEXTURE))
            return fail_for_size(textures[i].tile, error);
        g_ptr_array_add(pictures, picture);
    }
    g_autoptr(GPtrArray) arts = convert(pictures_of(pictures), error);
    if (!arts)
        return false;
    if (*shared_pen == ANY_SHARED_PEN)
        *shared_pen = choose_shared_pen(textures, arts);
    for (int i = 0; i < count; i++) {
        if (textures[i].tile->picture->convertible &&
            !fits(&textures[i], arts->pdata[i], *shared_pen))
            reduce(&textures[i], *shared_pen, &arts->pdata[i]);
        if (!colour(&textures[i], arts->pdata[i], *shared_pen, error))
            return false;
    }
    return true;
}
