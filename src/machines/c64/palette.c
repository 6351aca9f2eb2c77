#include "machines/c64/palette.h"

/* clang-format off */
/* Philip Timmermann's measurements, known as Pepto's. */
const Colour c64_palette[C64_PENS] = {
    0xff000000, 0xffffffff, 0xff68372b, 0xff70a4b2, 0xff6f3d86, 0xff588d43, 0xff352879, 0xffb8c76f,
    0xff6f4f25, 0xff433900, 0xff9a6759, 0xff444444, 0xff6c6c6c, 0xff9ad284, 0xff6c5eb5, 0xff959595,
};

static const Colour other_palettes[][C64_PENS] = {
    /* Colodore, and the form of it in later releases of VICE */
    {0x000000, 0xffffff, 0x813338, 0x75cec8, 0x8e3c97, 0x56ac4d, 0x2e2c9b, 0xedf171,
     0x8e5029, 0x553800, 0xc46c71, 0x4a4a4a, 0x7b7b7b, 0xa9ff9f, 0x706deb, 0xb2b2b2},
    {0x000000, 0xffffff, 0x96282e, 0x5bd6ce, 0x9f2dad, 0x41b936, 0x2724c4, 0xeff347,
     0x9f4815, 0x5e3500, 0xda5f66, 0x474747, 0x787878, 0x91ff84, 0x6864ff, 0xaeaeae},
    /* VICE's computed default, and its older fixed one, which MAME has too */
    {0x000000, 0xffffff, 0x814738, 0x84bdcc, 0x924e98, 0x67ab62, 0x4436a9, 0xd0de6b,
     0x8c662b, 0x5b4e00, 0xb87f70, 0x575757, 0x868686, 0xa6e9a0, 0x8274e8, 0xaeaeae},
    {0x000000, 0xfdfefc, 0xbe1a24, 0x30e6c6, 0xb41ae2, 0x1fd21e, 0x211bae, 0xdff60a,
     0xb84104, 0x6a3304, 0xfe4a57, 0x424540, 0x70746f, 0x59fe59, 0x5f53fe, 0xa4a7a2},
    /* Pixcen, and Community Colors */
    {0x000000, 0xffffff, 0x894036, 0x7abfc7, 0x8a46ae, 0x68a941, 0x3e31a2, 0xd0dc71,
     0x905f25, 0x5c4700, 0xbb776d, 0x555555, 0x808080, 0xacea88, 0x7c70da, 0xababab},
    {0x000000, 0xffffff, 0xaf2a29, 0x62d8cc, 0xb03fb6, 0x4ac64a, 0x3739c4, 0xe4ed4e,
     0xb6591c, 0x683808, 0xea746c, 0x4d4d4d, 0x848484, 0xa6fa9e, 0x707ce6, 0xb6b6b5},
};

const char *const c64_pen_names[C64_PENS + 1] = {
    "black", "white", "red", "cyan", "purple", "green", "blue", "yellow",
    "orange", "brown", "light-red", "dark-grey", "grey", "light-green", "light-blue", "light-grey",
};
/* clang-format on */

static int distance(Colour a, Colour b)
{
    int total = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        int difference = (int)(a >> shift & 0xff) - (int)(b >> shift & 0xff);
        total += difference * difference;
    }
    return total;
}

int c64_pen(const Colour *palette, Colour colour)
{
    if (colour >> 24 < 0x80)
        return PEN_CLEAR;
    int best = 0;
    for (int pen = 1; pen < C64_PENS; pen++)
        if (distance(palette[pen], colour) < distance(palette[best], colour))
            best = pen;
    return best;
}

static int64_t misfit(const Colour *palette, GHashTable *colours)
{
    int64_t total = 0;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, colours);
    for (void *key; g_hash_table_iter_next(&iterator, &key, NULL);) {
        Colour colour = GPOINTER_TO_UINT(key);
        int pen = c64_pen(palette, colour);
        total += pen == PEN_CLEAR ? 0 : distance(palette[pen], colour);
    }
    return total;
}

const Colour *c64_palette_of(const Picture *const *pictures, int count)
{
    g_autoptr(GHashTable) colours = g_hash_table_new(NULL, NULL);
    for (int i = 0; i < count; i++)
        for (int j = 0; j < pictures[i]->width * pictures[i]->height; j++)
            g_hash_table_add(colours, GUINT_TO_POINTER(pictures[i]->pixels[j]));
    const Colour *best = c64_palette;
    for (size_t i = 0; i < G_N_ELEMENTS(other_palettes); i++)
        if (misfit(other_palettes[i], colours) < misfit(best, colours))
            best = other_palettes[i];
    return best;
}

int c64_brightness(int pen)
{
    Colour colour = c64_palette[pen];
    return 3 * (colour >> 16 & 0xff) + 6 * (colour >> 8 & 0xff) + (colour & 0xff);
}
