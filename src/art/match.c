#include "art/match.h"

#include "art/nearest.h"

/* Colours further apart than this were meant to differ, so they may not snap to one pen. */
enum { SAME_COLOUR = 16 };

typedef enum { SOUND, PARTLY_CLEAR, UNSHOWABLE, MERGED } Verdict;

/* How the pictures from one file are matched. */
typedef struct {
    Palette palette;
    Colour truest[MOST_PENS]; /* of the colours that snap to each pen, or 0 */
} Matcher;

static Matcher *matcher_of(GHashTable *matchers, const Picture *picture, Palette palette)
{
    void *file = (void *)picture_file(picture, NULL);
    Matcher *matcher = g_hash_table_lookup(matchers, file);
    if (!matcher) {
        matcher = g_new0(Matcher, 1);
        matcher->palette = palette_fit(palette, picture);
        g_hash_table_insert(matchers, file, matcher);
    }
    return matcher;
}

static Verdict snap(const Matcher *matcher, Colour colour, int *pen)
{
    *pen = TRANSPARENT;
    if (colour_alpha(colour) <= NEAR_MISS)
        return SOUND;
    if (colour_alpha(colour) < 0xff - NEAR_MISS)
        return PARTLY_CLEAR;
    if ((*pen = palette_find(matcher->palette, colour)) == NO_PEN)
        return UNSHOWABLE;
    return colour_distance(colour, matcher->truest[*pen]) > SAME_COLOUR ? MERGED : SOUND;
}

static void find_truest(Matcher *matcher, const Picture *picture)
{
    for (int i = 0, pen; i < picture->width * picture->height; i++) {
        Colour colour = picture->pixels[i];
        if (i > 0 && colour == picture->pixels[i - 1])
            continue;
        snap(matcher, colour, &pen);
        if (pen == NO_PEN || pen == TRANSPARENT)
            continue;
        Colour ideal = matcher->palette.colours[pen], *truest = &matcher->truest[pen];
        if (!*truest || colour_distance(colour, ideal) < colour_distance(*truest, ideal))
            *truest = colour;
    }
}

/* Where pens look alike, an indexed picture says which it means. */
static int pen_by_index(const Matcher *matcher, const Picture *picture, int x, int y, int pen)
{
    int index = picture_index(picture, x, y);
    const Colour *colours = matcher->palette.colours;
    bool is_twin = index >= 0 && index < matcher->palette.count && colours[index] == colours[pen];
    return is_twin ? index : pen;
}

typedef struct {
    Marks marks;
    Verdict verdict; /* on the first pixel */
    Colour colour;
    const Matcher *matcher;
} Faults;

static Art *match_picture(const Matcher *matcher, const Picture *picture, Faults *faults)
{
    Art *art = art_new(picture_size(picture), TRANSPARENT);
    Colour previous = 0;
    Verdict verdict = SOUND;
    for (int y = 0, pen = TRANSPARENT; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            Colour colour = picture_at(picture, x, y);
            if (colour != previous)
                verdict = snap(matcher, previous = colour, &pen);
            if (verdict != SOUND && faults->verdict == SOUND)
                *faults = (Faults){{0}, verdict, colour, matcher};
            if (verdict != SOUND)
                marks_add(&faults->marks, picture, x, y);
            else if (pen != TRANSPARENT)
                *art_pen(art, x, y) = pen_by_index(matcher, picture, x, y, pen);
        }
    }
    return art;
}

static void blame(const Faults *faults, GError **error)
{
    Palette palette = faults->matcher->palette;
    int pen = palette_nearest(palette, faults->colour);
    Colour colour = faults->colour & RGB_BITS;
    const char *otherwise = "or set 'colours: nearest'";
    if (faults->verdict == PARTLY_CLEAR)
        fail_at_marks(error, &faults->marks,
                      "it is partly transparent (alpha %d); make it solid or clear, %s",
                      colour_alpha(faults->colour), otherwise);
    else if (faults->verdict == UNSHOWABLE)
        fail_at_marks(error, &faults->marks,
                      "the %s cannot show #%06x; use one of its colours, such as #%06x, %s",
                      palette.machine, colour, palette.colours[pen] & RGB_BITS, otherwise);
    else
        fail_at_marks(error, &faults->marks,
                      "the %s would show this #%06x and the picture's #%06x alike; use one of "
                      "them, %s",
                      palette.machine, colour, faults->matcher->truest[pen] & RGB_BITS, otherwise);
}

GPtrArray *art_match(Pictures pictures, Palette palette, GError **error)
{
    g_autoptr(GHashTable) matchers = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (int i = 0; i < pictures.count; i++)
        find_truest(matcher_of(matchers, pictures.each[i], palette), pictures.each[i]);
    g_autoptr(GPtrArray) arts = art_list_new();
    Faults faults = {.verdict = SOUND};
    for (int i = 0; i < pictures.count; i++)
        g_ptr_array_add(arts, match_picture(matcher_of(matchers, pictures.each[i], palette),
                                            pictures.each[i], &faults));
    if (faults.verdict == SOUND)
        return g_steal_pointer(&arts);
    blame(&faults, error);
    marks_clear(&faults.marks);
    return NULL;
}

GPtrArray *art_convert(Pictures pictures, Palette palette, GError **error)
{
    bool convertible = pictures.count > 0 && pictures.each[0]->convertible;
    GPtrArray *arts = art_match(pictures, palette, convertible ? NULL : error);
    return arts || !convertible ? arts : art_nearest(pictures, palette, palette_pens(palette), 0);
}

Art *art_from_picture(const Picture *picture, Palette palette, GError **error)
{
    g_autoptr(GPtrArray) arts = art_convert((Pictures){&picture, 1}, palette, error);
    return arts ? g_ptr_array_steal_index(arts, 0) : NULL;
}

void art_mark(Marks *marks, const Picture *picture, const Art *art, PenSet pens)
{
    for (int i = 0; i < picture->width * picture->height; i++)
        if (art->pens[i] != TRANSPARENT && pens >> art->pens[i] & 1)
            marks_add(marks, picture, i % picture->width, i / picture->width);
}

bool art_read_pen(const Node *node, const Machine *machine, int *pen, GError **error)
{
    Colour colour = 0;
    int number;
    if (!node || !node_colour(node, &colour, &number, error))
        return !node;
    if (number != NO_NUMBER)
        return node_int(node, 0, machine->pen_count - 1, pen, error);
    *pen = palette_nearest(palette_of(machine), colour);
    return palette_find(palette_of(machine), colour) != NO_PEN ||
           fail_at(error, node->place,
                   "the %s cannot show %s; use one of its colours, such as #%06x", machine->name,
                   node->text, machine->palette[*pen] & RGB_BITS);
}
