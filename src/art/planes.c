#include "art/planes.h"

#include "art/nearest.h"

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

static PenSet pens_of_plane(int plane, const Machine *machine)
{
    PenSet pens = 0;
    for (int pen = 0; pen < machine->pen_count; pen++)
        pens |= (PenSet)fits_plane(pen, plane, machine->bitmap) << pen;
    return pens;
}

/* The plane that can hold the paper and most of the pixels. Returns how many it cannot. */
static int find_plane(const GPtrArray *arts, int paper, const Bitmap *bitmap, int *plane)
{
    int least = G_MAXINT;
    for (int other = 0; other < bitmap->planes; other++) {
        int strays = 0;
        for (guint i = 0; i < arts->len; i++) {
            const Art *art = arts->pdata[i];
            for (int j = 0; j < art->size.width * art->size.height; j++)
                strays += !fits_plane(art->pens[j], other, bitmap);
        }
        if (strays < least && fits_plane(paper, other, bitmap))
            *plane = other, least = strays;
    }
    return least;
}

static void blame_strays(Pictures pictures, const GPtrArray *arts, PenSet strays,
                         const Machine *machine, GError **error)
{
    g_auto(Marks) marks = {0};
    for (int i = 0; i < pictures.count; i++)
        art_mark(&marks, pictures.each[i], arts->pdata[i], strays);
    g_autofree char *choices = describe_planes(machine);
    fail_at_marks(error, &marks,
                  "#%06x is a colour too many for the style one-plane; use %s, or another style",
                  picture_at(marks.file, marks.named[0].x, marks.named[0].y) & RGB_BITS, choices);
}

GPtrArray *planes_convert_single(Pictures pictures, int paper, const Machine *machine, int *plane,
                                 GError **error)
{
    PenSet sets[MOST_PENS] = {0};
    int count = 0;
    for (int i = 0; i < machine->bitmap->planes; i++)
        if (fits_plane(paper, i, machine->bitmap))
            sets[count++] = pens_of_plane(i, machine);
    if (count == 0) {
        g_autofree char *choices = describe_planes(machine);
        fail_at(error, (Place){.file = pictures.each[0]->path},
                "its 'paper' does not suit the style one-plane; use %s", choices);
        return NULL;
    }
    g_autoptr(GPtrArray) arts = art_convert(pictures, palette_of(machine), error);
    if (!arts || find_plane(arts, paper, machine->bitmap, plane) == 0)
        return g_steal_pointer(&arts);
    if (!pictures.each[0]->convertible) {
        blame_strays(pictures, arts, ~pens_of_plane(*plane, machine), machine, error);
        return NULL;
    }
    GPtrArray *reduced = art_nearest_among(pictures, palette_of(machine), sets, count);
    find_plane(reduced, paper, machine->bitmap, plane);
    return reduced;
}
