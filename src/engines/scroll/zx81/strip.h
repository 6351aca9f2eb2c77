/* Maps as one long strip, with a row of characters for every half-cell position. */
#pragma once

#include "engines/scroll/scroll.h"

/* `length` rows of `width` bytes. */
typedef struct {
    uint8_t *bytes;
    int width, length;
} Rows;

static inline uint8_t *rows_at(Rows rows, int index)
{
    return rows.bytes + index * rows.width;
}

typedef struct {
    Scroll *scroll;        /* a shallow copy, with only the strip's maps */
    int first[MOST_MAPS];  /* where each map's top lies, which is always even */
    int height[MOST_MAPS]; /* of as much of it as the strip has */
    Rows cells;            /* row y shows half rows y and y + 1 */
    /* Row y shows half row y in both its halves. It has no bytes if a map has greys or letters. */
    Rows halves;
} Strip;

/* Has map N if bit N of `maps` is set. All the project's maps together are first cut to `most` half
 * rows, from the first on. */
Strip *strip_new(const Scroll *scroll, uint32_t maps, int most);
void strip_free(Strip *strip);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Strip, strip_free)

/* The row at the top of the window when it is at the end of a map. */
int strip_last(const Strip *strip, int map);

/* Numbers the different rows in the order in which they first come. With `by_parity`, an even row
 * never counts as the same as an odd one. Returns each row's number; `*firsts` gets each number's
 * first row. */
int *rows_number(Rows rows, bool by_parity, GArray **firsts);
