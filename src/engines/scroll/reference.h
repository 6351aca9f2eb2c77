/* What the screen should show, worked out from the art alone. */
#pragma once

#include "engines/scroll/scroll.h"

/* Lines of eight pixels, as the cells of a screen hold them. */
typedef struct {
    uint8_t lines[ZX81_HEIGHT][ZX81_COLUMNS];
} Screen;

typedef struct ScrollReference ScrollReference;

ScrollReference *scroll_reference_new(const Scroll *scroll);
void scroll_reference_free(ScrollReference *reference);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScrollReference, scroll_reference_free)

void scroll_reference_draw(const ScrollReference *reference, int map, int position, Screen *screen);

/* What bs_map_at should return. */
int scroll_reference_at(const ScrollReference *reference, int map, int x, int y);

void screen_put_cell(Screen *screen, int column, int row, uint8_t code);
void screen_from_pens(Screen *screen, const uint8_t *pens);
/* Fails with the first pixel that differs. */
bool screen_compare(const Screen *shown, const Screen *wanted, GError **error);
