#include "art/planes.h"

uint8_t planes_byte(const Art *art, int x, int y, int plane, const Bitmap *bitmap, uint8_t *clear)
{
    uint8_t bits = 0, unpainted = 0;
    for (int position = 0; position < bitmap->pixels_per_byte; position++) {
        bool inside = rect_holds(art_bounds(art), x + position, y);
        int pen = inside ? *art_pen(art, x + position, y) : TRANSPARENT;
        if (pen == TRANSPARENT)
            unpainted |= bitmap->pixel_mask(position);
        else
            bits |= bitmap->pen_bits(pen, plane, position);
    }
    if (clear)
        *clear = unpainted;
    return bits;
}

uint8_t planes_fill(int pen, int plane, const Bitmap *bitmap)
{
    uint8_t bits = 0;
    for (int position = 0; position < bitmap->pixels_per_byte; position++)
        bits |= bitmap->pen_bits(pen, plane, position);
    return bits;
}

void planes_encode(const Art *screen, Rect part, const Bitmap *bitmap, uint8_t *memory)
{
    int across = bitmap->pixels_per_byte;
    for (int plane = 0; plane < bitmap->planes; plane++)
        for (int y = part.y; y < part.y + part.height; y++)
            for (int column = part.x / across; column * across < part.x + part.width; column++)
                memory[bitmap_offset(bitmap, column, y, plane)] =
                    planes_byte(screen, column * across, y, plane, bitmap, NULL);
}

static bool fits_plane(int pen, int plane, const Bitmap *bitmap)
{
    for (int other = 0; pen != TRANSPARENT && other < bitmap->planes; other++)
        if (other != plane && bitmap->pen_bits(pen, other, 0))
            return false;
    return true;
}

static char *describe_planes(const Machine *machine)
{
    GString *text = g_string_new(NULL);
    for (int plane = 0; plane < machine->bitmap->planes; plane++) {
        g_string_append(text, plane ? ", or only" : "only");
        for (int pen = 0; pen < machine->pen_count; pen++)
            if (fits_plane(pen, plane, machine->bitmap) &&
                (pen == 0 || machine->palette[pen] != machine->palette[0]))
                g_string_append_printf(text, " #%06x", machine->palette[pen] & RGB_BITS);
    }
    return g_string_free(text, FALSE);
}

bool planes_find_single(const Art *art, const char *path, Point origin, const Machine *machine,
                        int *plane, GError **error)
{
    int count = art->size.width * art->size.height, furthest = 0;
    for (*plane = 0; *plane < machine->bitmap->planes; ++*plane) {
        int fitting = 0;
        while (fitting < count && fits_plane(art->pens[fitting], *plane, machine->bitmap))
            fitting++;
        if (fitting == count)
            return true;
        furthest = MAX(furthest, fitting);
    }
    g_autofree char *choices = describe_planes(machine);
    return fail_at_pixel(error, path, origin.x + furthest % art->size.width,
                         origin.y + furthest / art->size.width,
                         "#%06x is a colour too many for the style one-plane; use %s, or another "
                         "style",
                         machine->palette[art->pens[furthest]] & RGB_BITS, choices);
}
