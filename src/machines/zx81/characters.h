/* The ZX81's 128 characters, and pictures made of them. */
#pragma once

#include "art/art.h"
#include "read/project.h"

enum {
    CODE_INVERSE = 0x80,
    CODE_FIRST_GREY = 0x08,
    CODE_FIRST_TEXT = 0x0b,
    GLYPH_COUNT = 64,
    /* The quarters of a cell, as bits. */
    QUARTER_TOP_LEFT = 1,
    QUARTER_TOP_RIGHT = 2,
    QUARTER_BOTTOM_LEFT = 4,
    QUARTER_BOTTOM_RIGHT = 8,
};

/* Eight lines of eight pixels, the top left in the highest bit. Black is 1. */
typedef uint64_t Glyph;

Glyph character_glyph(uint8_t code);

static inline uint8_t glyph_line(Glyph glyph, int line)
{
    return glyph >> (56 - 8 * line);
}

/* The code that shows an ASCII character; a question mark if there is none. */
uint8_t character_of_ascii(char ascii);

static inline bool character_is_block(uint8_t code)
{
    return (code & ~CODE_INVERSE) < CODE_FIRST_GREY;
}

static inline bool character_is_text(uint8_t code)
{
    return (code & ~CODE_INVERSE) >= CODE_FIRST_TEXT;
}

/* These two are linear over XOR, which the packed maps rely on. */
static inline uint8_t block_of_quarters(int quarters)
{
    return (quarters & 7) ^ (quarters & QUARTER_BOTTOM_RIGHT ? 0x87 : 0);
}

static inline int quarters_of_block(uint8_t code)
{
    return (code & 7) ^ (code & CODE_INVERSE ? 15 : 0);
}

/* Whether a character shows the lower half of one cell above the upper half of the next. */
bool character_exists_between(uint8_t upper, uint8_t lower);
/* That character, or else the nearest. A letter cannot be
 * cut, so it moves up whole. Where a grey meets a half-black half, the grey gives way. */
uint8_t character_between(uint8_t upper, uint8_t lower);

/* A picture as character codes, row by row. */
typedef struct {
    int columns, rows;
    bool ends_halfway; /* the picture covers only the upper half of the last row */
    int pixels_per_cell;
    Picture *picture; /* that it was read from, or NULL */
    uint8_t *codes;
} Cells;

/* Reads a picture or Tiled map `columns` cells wide, drawn with either 2 or 8 pixels to a cell.
 * Transparent is white. `what` names it in messages. */
Cells *cells_read(Project *project, const Node *node, int columns, const char *what,
                  GError **error);
/* The same for a picture that must cover the screen. */
Cells *cells_read_screen(Project *project, const Node *node, const char *what, GError **error);
Cells *cells_new(int columns, int rows);
void cells_free(Cells *cells);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cells, cells_free)

static inline uint8_t cells_at(const Cells *cells, int column, int row)
{
    return cells->codes[row * cells->columns + column];
}

/* The first `rows` rows, as the screen shows them. */
Art *cells_to_art(const Cells *cells, int rows);
/* Whether it has no greys or letters. */
bool cells_are_blocks(const Cells *cells);

/* All characters in the order of their codes, sixteen to a row, for artists to draw with. */
Picture *characters_picture(void);
