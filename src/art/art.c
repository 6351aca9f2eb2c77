#include "art/art.h"

#include <string.h>

/* Emulators and paint programs disagree on a machine's colours by about this much a channel. */
enum { NEAR_MISS = 24 };

Art *art_new(Size size, int pen)
{
    Art *art = g_new(Art, 1);
    *art = (Art){size, g_malloc(size.width * size.height)};
    memset(art->pens, pen, size.width * size.height);
    return art;
}

Art *art_copy(const Art *art)
{
    Art *copy = art_new(art->size, TRANSPARENT);
    art_paint(copy, art, (Point){0, 0}, art_bounds(art));
    return copy;
}

void art_free(Art *art)
{
    g_free(art->pens);
    g_free(art);
}

static int colour_distance(Colour a, Colour b)
{
    int largest = 0;
    for (int shift = 0; shift < 24; shift += 8)
        largest = MAX(largest, ABS((int)(a >> shift & 0xff) - (int)(b >> shift & 0xff)));
    return largest;
}

/* Returns whether the nearest pen is near enough. */
static bool find_pen(Colour colour, const Machine *machine, int *pen)
{
    *pen = 0;
    for (int other = 1; other < machine->pen_count; other++)
        if (colour_distance(colour, machine->palette[other]) <
            colour_distance(colour, machine->palette[*pen]))
            *pen = other;
    return colour_distance(colour, machine->palette[*pen]) <= NEAR_MISS;
}

static bool convert_pixel(Colour colour, const char *path, Point at, const Machine *machine,
                          int *pen, GError **error)
{
    int alpha = colour >> 24;
    *pen = TRANSPARENT;
    if (alpha <= NEAR_MISS)
        return true;
    if (alpha < 0xff - NEAR_MISS)
        return fail_at_pixel(error, path, at.x, at.y,
                             "it is partly transparent (alpha %d); make it solid or clear", alpha);
    return find_pen(colour, machine, pen) ||
           fail_at_pixel(error, path, at.x, at.y,
                         "the %s cannot show #%06x; use one of its colours, such as #%06x",
                         machine->name, colour & RGB_BITS, machine->palette[*pen] & RGB_BITS);
}

static Art *convert(const Picture *picture, Rect part, Point origin, const Machine *machine,
                    GError **error)
{
    g_autoptr(Art) art = art_new((Size){part.width, part.height}, TRANSPARENT);
    Colour previous = 0;
    int pen = TRANSPARENT;
    for (int y = 0; y < part.height; y++) {
        for (int x = 0; x < part.width; x++) {
            Colour colour = picture_at(picture, part.x + x, part.y + y);
            if (colour != previous &&
                !convert_pixel(colour, picture->path, (Point){origin.x + x, origin.y + y}, machine,
                               &pen, error))
                return NULL;
            previous = colour;
            *art_pen(art, x, y) = pen;
        }
    }
    return g_steal_pointer(&art);
}

Art *art_from_picture(const Picture *picture, Rect part, const Machine *machine, GError **error)
{
    return convert(picture, part, (Point){part.x, part.y}, machine, error);
}

Art *art_from_cutting(const Picture *picture, Point origin, const Machine *machine, GError **error)
{
    return convert(picture, (Rect){0, 0, picture->width, picture->height}, origin, machine, error);
}

Art *art_over_pen(const Picture *picture, Rect part, int pen, const Machine *machine,
                  GError **error)
{
    Art *art = art_from_picture(picture, part, machine, error);
    for (int i = 0; art && i < part.width * part.height; i++)
        if (art->pens[i] == TRANSPARENT)
            art->pens[i] = pen;
    return art;
}

bool art_read_pen(const Node *node, const Machine *machine, int *pen, GError **error)
{
    const char *text = NULL;
    if (!node_text(node, &text, error))
        return false;
    if (!text || *text != '#')
        return node_int(node, 0, machine->pen_count - 1, pen, error);
    guint64 colour;
    if (strlen(text) != 7 || !g_ascii_string_to_unsigned(text + 1, 16, 0, RGB_BITS, &colour, NULL))
        return fail_at(error, node->place, "'%s' must be a colour such as \"#0000ff\", not '%s'",
                       node->key, text);
    return find_pen(colour, machine, pen) ||
           fail_at(error, node->place,
                   "the %s cannot show %s; use one of its colours, such as #%06x", machine->name,
                   text, machine->palette[*pen] & RGB_BITS);
}

bool art_count_frames(const Picture *sheet, Size frame, Place blame, int *count, GError **error)
{
    if (sheet->width % frame.width || sheet->height % frame.height)
        return fail_at(error, blame,
                       "frames of %dx%d do not divide %s, which is %dx%d; change the frame's size, "
                       "or crop the picture",
                       frame.width, frame.height, sheet->path, sheet->width, sheet->height);
    *count = (sheet->width / frame.width) * (sheet->height / frame.height);
    return true;
}

Rect art_frame(const Picture *sheet, Size frame, int index)
{
    int across = sheet->width / frame.width;
    return (Rect){index % across * frame.width, index / across * frame.height, frame.width,
                  frame.height};
}

void art_paint(Art *canvas, const Art *art, Point at, Rect clip)
{
    Rect shown = rects_intersect(clip, (Rect){at.x, at.y, art->size.width, art->size.height});
    for (int y = shown.y; y < shown.y + shown.height; y++)
        for (int x = shown.x; x < shown.x + shown.width; x++)
            if (*art_pen(art, x - at.x, y - at.y) != TRANSPARENT)
                *art_pen(canvas, x, y) = *art_pen(art, x - at.x, y - at.y);
}
