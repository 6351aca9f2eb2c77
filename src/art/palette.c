#include "art/palette.h"

/* A file with more colours than this is in no palette anyway. */
enum { MOST_COLOURS_WEIGHED = 1024 };

/* How far an indexed file's first colours may all be from the pens', and still stand for them. */
enum { SAME_ORDER = 72 };

int palette_nearest(Palette palette, Colour colour)
{
    int best = 0, least = G_MAXINT;
    for (int pen = 0; pen < palette.count && least > 0; pen++) {
        int distance = colour_distance(colour, palette.colours[pen]);
        if (distance < least)
            best = pen, least = distance;
    }
    return best;
}

int palette_find(Palette palette, Colour colour)
{
    int pen = palette_nearest(palette, colour);
    return colour_distance(colour, palette.colours[pen]) <= NEAR_MISS ? pen : NO_PEN;
}

static GHashTable *colours_in(const Picture *file)
{
    GHashTable *colours = g_hash_table_new(NULL, NULL);
    for (int i = 0; i < file->width * file->height; i++) {
        Colour colour = file->pixels[i];
        if (colour_alpha(colour) > NEAR_MISS && (i == 0 || colour != file->pixels[i - 1]) &&
            g_hash_table_add(colours, GUINT_TO_POINTER(colour)) &&
            g_hash_table_size(colours) == MOST_COLOURS_WEIGHED)
            break;
    }
    return colours;
}

/* A colour that is far from every pen costs the same however far, so it cannot sway the choice. */
static int misfit(Palette palette, GHashTable *colours)
{
    int total = 0;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, colours);
    for (void *key; g_hash_table_iter_next(&iterator, &key, NULL);) {
        Colour colour = GPOINTER_TO_UINT(key);
        int pen = palette_find(palette, colour);
        total += pen == NO_PEN ? 2 * NEAR_MISS : colour_distance(colour, palette.colours[pen]);
    }
    return total;
}

static bool is_in_pen_order(const Picture *file, Palette palette)
{
    bool ordered = file->table_size >= palette.count;
    for (int pen = 0; ordered && pen < palette.count; pen++) {
        int least = colour_distance(file->table[pen], palette.colours[pen]);
        for (const Colour *const *other = palette.others; other && *other; other++)
            least = MIN(least, colour_distance(file->table[pen], (*other)[pen]));
        ordered = least <= SAME_ORDER;
    }
    return ordered;
}

Palette palette_fit(Palette palette, const Picture *picture)
{
    const Picture *file = picture_file(picture, NULL);
    g_autoptr(GPtrArray) rivals = g_ptr_array_new();
    for (const Colour *const *other = palette.others; other && *other; other++)
        g_ptr_array_add(rivals, (void *)*other);
    if (is_in_pen_order(file, palette))
        g_ptr_array_add(rivals, file->table);
    if (rivals->len == 0)
        return palette;

    g_autoptr(GHashTable) colours = colours_in(file);
    Palette best = palette;
    for (guint i = 0; i < rivals->len; i++) {
        palette.colours = rivals->pdata[i];
        best = misfit(palette, colours) < misfit(best, colours) ? palette : best;
    }
    return best;
}
