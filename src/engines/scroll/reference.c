#include "engines/scroll/reference.h"

#include <string.h>

struct ScrollReference {
    const Scroll *scroll;
    Screen panel;
    /* Each map line by line: as drawn, and as it looks when its cells straddle the screen's. */
    uint8_t *drawn[MOST_MAPS], *straddling[MOST_MAPS];
};

void screen_put_cell(Screen *screen, int column, int row, uint8_t code)
{
    Glyph glyph = character_glyph(code);
    for (int line = 0; line < ZX81_CELL; line++)
        screen->lines[row * ZX81_CELL + line][column] = glyph_line(glyph, line);
}

static uint8_t *draw_cells(const Cells *cells)
{
    uint8_t *lines = g_malloc(cells->rows * ZX81_CELL * cells->columns);
    for (int i = 0; i < cells->rows * cells->columns; i++) {
        Glyph glyph = character_glyph(cells->codes[i]);
        for (int line = 0; line < ZX81_CELL; line++)
            lines[(i / cells->columns * ZX81_CELL + line) * cells->columns + i % cells->columns] =
                glyph_line(glyph, line);
    }
    return lines;
}

/* Quarter cells are exact at any half step. Only greys and letters need a stand-in. */
static uint8_t *draw_straddling(const Scroll *scroll, const Cells *cells)
{
    uint8_t *lines = draw_cells(cells);
    int height = cells->rows * ZX81_CELL;
    for (int i = 0; i < (cells->rows - !scroll->loops) * cells->columns; i++) {
        int column = i % cells->columns, row = i / cells->columns;
        uint8_t upper = cells->codes[i], lower = cells_at(cells, column, (row + 1) % cells->rows);
        if (character_is_block(upper) && character_is_block(lower))
            continue;
        Glyph glyph = character_glyph(character_between(upper, lower));
        for (int line = 0; line < ZX81_CELL; line++)
            lines[(row * ZX81_CELL + ZX81_CELL / 2 + line) % height * cells->columns + column] =
                glyph_line(glyph, line);
    }
    return lines;
}

ScrollReference *scroll_reference_new(const Scroll *scroll)
{
    ScrollReference *reference = g_new0(ScrollReference, 1);
    reference->scroll = scroll;
    for (int i = 0; i < ZX81_ROWS * ZX81_COLUMNS; i++)
        screen_put_cell(&reference->panel, i % ZX81_COLUMNS, i / ZX81_COLUMNS,
                        scroll->panel->codes[i]);
    for (int i = 0; i < scroll->map_count; i++) {
        reference->drawn[i] = draw_cells(scroll->maps[i].cells);
        reference->straddling[i] = draw_straddling(scroll, scroll->maps[i].cells);
    }
    return reference;
}

void scroll_reference_free(ScrollReference *reference)
{
    for (int i = 0; i < reference->scroll->map_count; i++) {
        g_free(reference->drawn[i]);
        g_free(reference->straddling[i]);
    }
    g_free(reference);
}

void scroll_reference_draw(const ScrollReference *reference, int map, int position, Screen *screen)
{
    const Scroll *scroll = reference->scroll;
    Rect window = scroll->window;
    int top = position * (scroll->motion == MOTION_SMOOTH ? 1 : ZX81_CELL / 2);
    int height = scroll->maps[map].cells->rows * ZX81_CELL;
    const uint8_t *lines = top % ZX81_CELL ? reference->straddling[map] : reference->drawn[map];
    *screen = reference->panel;
    for (int y = 0; y < window.height * ZX81_CELL; y++)
        memcpy(&screen->lines[window.y * ZX81_CELL + y][window.x],
               lines + (top + y) % height * window.width, window.width);
}

int scroll_reference_at(const ScrollReference *reference, int map, int x, int y)
{
    const Map *art = &reference->scroll->maps[map];
    if (reference->scroll->loops)
        y %= art->height;
    if (x >= 2 * art->cells->columns || y >= art->height)
        return 0;
    uint8_t code = cells_at(art->cells, x / 2, y / 2);
    if (!character_is_block(code))
        return code;
    return reference->drawn[map][y * ZX81_CELL / 2 * art->cells->columns + x / 2] >>
               (x % 2 ? 0 : 7) &
           1;
}

void screen_from_pens(Screen *screen, const uint8_t *pens)
{
    for (int y = 0; y < ZX81_HEIGHT; y++) {
        for (int column = 0; column < ZX81_COLUMNS; column++) {
            int bits = 0;
            for (int x = 0; x < ZX81_CELL; x++)
                bits = bits << 1 | *pens++;
            screen->lines[y][column] = bits;
        }
    }
}

bool screen_compare(const Screen *shown, const Screen *wanted, GError **error)
{
    if (memcmp(shown, wanted, sizeof *shown) == 0)
        return true;
    for (int i = 0;; i++) {
        int x = i % ZX81_WIDTH, y = i / ZX81_WIDTH, bit = 0x80 >> x % ZX81_CELL;
        int want = wanted->lines[y][x / ZX81_CELL] & bit;
        if ((shown->lines[y][x / ZX81_CELL] & bit) != want)
            return fail(error, FAULT_OURS, "the pixel at %d,%d should be %s", x, y,
                        want ? "black" : "white");
    }
}
