#include "machines/zx81/characters.h"

#include <string.h>

#include "art/nearest.h"
#include "machines/zx81/font.h"
#include "machines/zx81/zx81.h"

#define UPPER_HALF 0xffffffff00000000U
#define LEFT_HALF 0xf0f0f0f0f0f0f0f0U
#define CHEQUER 0xaa55aa55aa55aa55U

/* In art, a third pen stands for the chequer. Paint programs differ on what a middle grey is. */
enum { PEN_CHEQUER = ZX81_BLACK + 1 };
#define WITH_GREY(grey) ((const Colour[]){[ZX81_WHITE] = 0xffffffff, [ZX81_BLACK] = OPAQUE, (grey)})
static const Palette palette = {
    "zx81", WITH_GREY(0xff808080), PEN_CHEQUER + 1,
    (const Colour *const[]){WITH_GREY(0xff606060), WITH_GREY(0xffb0b0b0), NULL}};

Glyph character_glyph(uint8_t code)
{
    static const Glyph quarters[] = {UPPER_HALF & LEFT_HALF, UPPER_HALF & ~LEFT_HALF,
                                     ~UPPER_HALF & LEFT_HALF};
    static const Glyph greys[] = {CHEQUER, CHEQUER & ~UPPER_HALF, CHEQUER & UPPER_HALF};
    int index = code % GLYPH_COUNT;
    Glyph glyph = 0;
    if (index >= CODE_FIRST_TEXT)
        glyph = font_glyph(index - CODE_FIRST_TEXT);
    else if (index >= CODE_FIRST_GREY)
        glyph = greys[index - CODE_FIRST_GREY];
    for (int bit = 0; index < CODE_FIRST_GREY && bit < 3; bit++)
        glyph |= index >> bit & 1 ? quarters[bit] : 0;
    return code & CODE_INVERSE ? ~glyph : glyph;
}

uint8_t character_of_ascii(char ascii)
{
    const char *font = FONT_ASCII, *found = ascii ? strchr(font, g_ascii_toupper(ascii)) : NULL;
    return ascii == ' ' ? 0 : CODE_FIRST_TEXT + (found ? found : strchr(font, '?')) - font;
}

static int difference(Glyph a, Glyph b)
{
    return __builtin_popcountll(a ^ b);
}

/* Among the first `count` characters and their inverses. */
static uint8_t nearest_character(Glyph glyph, int count)
{
    int best = 0, least = G_MAXINT;
    for (int i = 0; i < 2 * count && least > 0; i++) {
        uint8_t code = i / 2 | i % 2 * CODE_INVERSE;
        int wrong = difference(glyph, character_glyph(code));
        if (wrong < least)
            best = code, least = wrong;
    }
    return best;
}

/* Half a cell, in the upper half of a glyph. A letter counts as its paper. */
static Glyph half_of(uint8_t code, bool lower)
{
    Glyph glyph = character_glyph(character_is_text(code) ? code & CODE_INVERSE : code);
    return lower ? glyph << 32 : glyph & UPPER_HALF;
}

static bool is_grey_half(Glyph half)
{
    return half == (CHEQUER & UPPER_HALF) || half == (~CHEQUER & UPPER_HALF);
}

/* The character with these two halves, or -1. The chequer comes in one phase beside white and in
 * the other beside black, and either will do. */
static int character_of_halves(Glyph top, Glyph bottom)
{
    for (int flips = 0; flips < 4; flips++) {
        Glyph glyph = (flips & 1 && is_grey_half(top) ? top ^ UPPER_HALF : top) |
                      (flips & 2 && is_grey_half(bottom) ? bottom ^ UPPER_HALF : bottom) >> 32;
        uint8_t code = nearest_character(glyph, CODE_FIRST_TEXT);
        if (character_glyph(code) == glyph)
            return code;
    }
    return -1;
}

bool character_exists_between(uint8_t upper, uint8_t lower)
{
    if (character_is_block(upper) && character_is_block(lower))
        return true;
    return !character_is_text(upper) && !character_is_text(lower) &&
           character_of_halves(half_of(upper, true), half_of(lower, false)) >= 0;
}

uint8_t character_between(uint8_t upper, uint8_t lower)
{
    if (character_is_text(lower))
        return lower;
    if (character_is_block(upper) && character_is_block(lower))
        return block_of_quarters(quarters_of_block(upper) >> 2 | quarters_of_block(lower) << 2);
    Glyph top = half_of(upper, true), bottom = half_of(lower, false);
    int code = character_of_halves(top, bottom);
    if (code < 0)
        code = nearest_character(is_grey_half(top) ? bottom >> 32 : top, CODE_FIRST_GREY);
    return code;
}

/* Art that needs converting gets no greys, which only some cells can show. */
static Art *convert(const Picture *picture, GError **error)
{
    Pictures one = {&picture, 1};
    g_autoptr(GPtrArray) arts = art_match(one, palette, picture->convertible ? NULL : error);
    if (!arts && picture->convertible)
        arts = art_nearest(one, palette_of(&zx81_machine), 1U << ZX81_WHITE | 1U << ZX81_BLACK, 0);
    return arts ? g_ptr_array_steal_index(arts, 0) : NULL;
}

/* The black pixels of one cell at the machine's resolution. `*grey` gets the grey ones. */
static Glyph glyph_at(const Art *art, int scale, int column, int row, Glyph *grey)
{
    Glyph black = *grey = 0;
    for (int i = 0; i < 64; i++) {
        int x = column * scale + i % 8 * scale / 8, y = row * scale + i / 8 * scale / 8;
        int pen = y < art->size.height ? *art_pen(art, x, y) : TRANSPARENT;
        black = black << 1 | (pen == ZX81_BLACK);
        *grey = *grey << 1 | (pen == PEN_CHEQUER);
    }
    return black;
}

/* The shapes that art may give each character: ours, and then those of the project's lettering. */
typedef struct {
    Glyph glyphs[2 * GLYPH_COUNT];
    int count;
} Alphabet;

static int alphabet_find(const Alphabet *alphabet, Glyph glyph)
{
    for (int i = alphabet->count - 1; i >= 0; i--)
        if (alphabet->glyphs[i] == glyph || alphabet->glyphs[i] == ~glyph)
            return i % GLYPH_COUNT | (alphabet->glyphs[i] == glyph ? 0 : CODE_INVERSE);
    return -1;
}

static bool add_lettering(Alphabet *alphabet, const Picture *picture, GError **error)
{
    int columns = picture->width / ZX81_CELL;
    if (picture->width % ZX81_CELL || columns * (picture->height / ZX81_CELL) < GLYPH_COUNT)
        return fail_at(error, (Place){.file = picture->path},
                       "the lettering must show characters 0 to 63 in order, in cells of 8x8 "
                       "pixels, as characters.png does");
    g_autoptr(Art) art = convert(picture, error);
    if (!art)
        return false;
    for (int i = 0; i < GLYPH_COUNT; i++) {
        Glyph grey, glyph = glyph_at(art, ZX81_CELL, i % columns, i / columns, &grey);
        glyph = i < CODE_FIRST_TEXT ? character_glyph(i) : glyph;
        int same = alphabet_find(alphabet, glyph);
        if (same >= 0 && same != i)
            return fail_at_rect(
                error, picture,
                (Rect){i % columns * ZX81_CELL, i / columns * ZX81_CELL, ZX81_CELL, ZX81_CELL},
                "character %d of the lettering cannot be told from character %d", i, same);
        alphabet->glyphs[alphabet->count++] = glyph;
    }
    return true;
}

static bool read_alphabet(Project *project, Alphabet *alphabet, GError **error)
{
    for (alphabet->count = 0; alphabet->count < GLYPH_COUNT; alphabet->count++)
        alphabet->glyphs[alphabet->count] = character_glyph(alphabet->count);
    const Node *node = node_find(project->root, "lettering");
    g_autoptr(Picture) picture = node ? project_picture(project, node, error) : NULL;
    return !node || (picture && add_lettering(alphabet, picture, error));
}

/* Finds a cell's character. Returns the pixels that keep it from being one, if there are any. */
static Glyph match_cell(const Art *art, const Alphabet *alphabet, Cells *cells, Point cell,
                        Glyph *grey)
{
    Glyph black = glyph_at(art, cells->pixels_per_cell, cell.x, cell.y, grey);
    Glyph glyph = black | (*grey & (black ? ~CHEQUER : CHEQUER));
    int code = alphabet_find(alphabet, glyph);
    if (code < 0 && cells->picture->convertible)
        code = nearest_character(glyph, CODE_FIRST_GREY);
    cells->codes[cell.y * cells->columns + cell.x] = code;
    if (code >= 0)
        return 0;
    return *grey ? *grey : glyph ^ character_glyph(nearest_character(glyph, GLYPH_COUNT));
}

static bool match_cells(const Art *art, const Alphabet *alphabet, Cells *cells, GError **error)
{
    enum { MOST_PIXELS_MARKED = 100000 };
    g_auto(Marks) marks = {0};
    Point first = {0};
    bool is_grey = false;
    int scale = cells->pixels_per_cell;
    for (int i = 0; i < cells->columns * cells->rows && marks.count < MOST_PIXELS_MARKED; i++) {
        Point cell = {i % cells->columns, i / cells->columns};
        Glyph grey, wrong = match_cell(art, alphabet, cells, cell, &grey);
        if (wrong && marks.count == 0)
            first = cell, is_grey = grey;
        for (int bit = 0; wrong; bit++, wrong <<= 1)
            if (wrong >> 63)
                marks_add(&marks, cells->picture, cell.x * scale + bit % 8 * scale / 8,
                          cell.y * scale + bit / 8 * scale / 8);
    }
    return !marks.file ||
           fail_at_marks(
               error, &marks, "no ZX81 character looks like the cell at column %d, row %d; %s",
               first.x, first.y,
               is_grey
                   ? "grey must fill a cell, or its upper or lower half beside plain black or white"
                   : "draw it with quarter cells, a chequer or a letter, on the grid of 8x8 "
                     "pixels. For "
                     "letters in a font other than ours, give a picture of that font as "
                     "'lettering'");
}

Cells *cells_new(int columns, int rows)
{
    Cells *cells = g_new(Cells, 1);
    *cells = (Cells){columns, rows, .codes = g_new0(uint8_t, columns * rows)};
    return cells;
}

void cells_free(Cells *cells)
{
    g_clear_pointer(&cells->picture, picture_free);
    g_free(cells->codes);
    g_free(cells);
}

bool cells_are_blocks(const Cells *cells)
{
    for (int i = 0; i < cells->columns * cells->rows; i++)
        if (!character_is_block(cells->codes[i]))
            return false;
    return true;
}

static bool check_size(const Picture *picture, int columns, const char *what, GError **error)
{
    Place place = {.file = picture->path};
    if (picture->width != 2 * columns && picture->width != ZX81_CELL * columns)
        return fail_at(error, place,
                       "%s is %d pixels wide, but must cover %d cells: make it %d (a pixel for "
                       "each quarter cell) or %d (full resolution)",
                       what, picture->width, columns, 2 * columns, ZX81_CELL * columns);
    int half = picture->width / columns / 2;
    return picture->height % half == 0 ||
           fail_at(error, place, "%s is %d pixels high; make that a multiple of %d, half a cell",
                   what, picture->height, half);
}

static Cells *cells_of_picture(Project *project, const Picture *picture, int columns,
                               GError **error)
{
    Alphabet alphabet;
    if (!read_alphabet(project, &alphabet, error))
        return NULL;
    int scale = picture->width / columns;
    g_autoptr(Cells) cells = cells_new(columns, ceil_div(picture->height, scale));
    cells->pixels_per_cell = scale;
    cells->ends_halfway = picture->height % scale != 0;
    cells->picture = picture_share(picture);
    g_autoptr(Art) art = convert(picture, error);
    return art && match_cells(art, &alphabet, cells, error) ? g_steal_pointer(&cells) : NULL;
}

Cells *cells_read(Project *project, const Node *node, int columns, const char *what, GError **error)
{
    g_autoptr(Picture) picture = project_picture(project, node, error);
    if (!picture || !check_size(picture, columns, what, error))
        return NULL;
    return cells_of_picture(project, picture, columns, error);
}

Cells *cells_read_screen(Project *project, const Node *node, const char *what, GError **error)
{
    g_autoptr(Picture) picture = project_picture(project, node, error);
    if (!picture)
        return NULL;
    int scale = picture->width / ZX81_COLUMNS;
    if ((scale == 2 || scale == ZX81_CELL) && picture->width == scale * ZX81_COLUMNS &&
        picture->height == scale * ZX81_ROWS)
        return cells_of_picture(project, picture, ZX81_COLUMNS, error);
    fail_at(error, (Place){.file = picture->path},
            "%s is %dx%d pixels, but must cover the screen: make it 64x48 (a pixel for each "
            "quarter cell) or 256x192",
            what, picture->width, picture->height);
    return NULL;
}

Art *cells_to_art(const Cells *cells, int rows)
{
    Art *art = art_new((Size){cells->columns * ZX81_CELL, rows * ZX81_CELL}, ZX81_WHITE);
    for (int i = 0; i < cells->columns * rows; i++) {
        Glyph glyph = character_glyph(cells->codes[i]);
        Point corner = {i % cells->columns * ZX81_CELL, i / cells->columns * ZX81_CELL};
        for (int y = 0; y < ZX81_CELL; y++)
            for (int x = 0; x < ZX81_CELL; x++)
                *art_pen(art, corner.x + x, corner.y + y) = glyph_line(glyph, y) >> (7 - x) & 1;
    }
    return art;
}

Picture *characters_picture(void)
{
    enum {
        PER_ROW = 16,
        WIDTH = PER_ROW * ZX81_CELL,
        HEIGHT = 2 * GLYPH_COUNT / PER_ROW * ZX81_CELL
    };
    Picture *picture = picture_new("characters", WIDTH, HEIGHT);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            int index = y / ZX81_CELL * PER_ROW + x / ZX81_CELL;
            Glyph glyph = character_glyph(index % GLYPH_COUNT | index / GLYPH_COUNT * CODE_INVERSE);
            int pen = glyph_line(glyph, y % ZX81_CELL) >> (7 - x % ZX81_CELL) & 1;
            picture->pixels[y * WIDTH + x] = zx81_machine.palette[pen];
        }
    }
    return picture;
}
