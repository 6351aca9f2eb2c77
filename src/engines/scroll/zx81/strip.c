#include "engines/scroll/zx81/strip.h"

#include <string.h>

/* Half rows before and after each map, which the methods prepare but never show. Smooth motion's
 * ring reaches further back than the window. */
enum { MARGIN = 2, SMOOTH_RING = 64 };

static int margin_before(const Scroll *scroll)
{
    return scroll->motion == MOTION_SMOOTH ? SMOOTH_RING - 2 * scroll->window.height : MARGIN;
}

static int rows_from_top(const Scroll *scroll, int height)
{
    return height + height % 2 + MARGIN + (scroll->loops ? 2 * scroll->window.height : 0);
}

/* A row of cells, counted from the top of a map that repeats, or that has white beyond its ends. */
static const uint8_t *map_row(const Scroll *scroll, const Map *map, int height, int row)
{
    int rows = ceil_div(height, 2);
    static const uint8_t white[ZX81_COLUMNS];
    if (scroll->loops)
        row -= floor_div(row, rows) * rows;
    return row >= 0 && row < rows ? map->cells->codes + row * map->cells->columns : white;
}

static void fill_map(Strip *strip, int index)
{
    const Scroll *scroll = strip->scroll;
    const Map *map = &scroll->maps[index];
    int height = strip->height[index];
    for (int y = -margin_before(scroll); y < rows_from_top(scroll, height); y += 2) {
        const uint8_t *upper = map_row(scroll, map, height, y / 2);
        const uint8_t *lower = map_row(scroll, map, height, y / 2 + 1);
        uint8_t *even = rows_at(strip->cells, strip->first[index] + y);
        for (int x = 0; x < strip->cells.width; x++) {
            even[x] = upper[x];
            even[x + strip->cells.width] = character_between(upper[x], lower[x]);
        }
    }
}

static void derive_halves(Strip *strip)
{
    Rows cells = strip->cells;
    int size = cells.width * cells.length;
    for (int i = 0; i < size; i++)
        if (!character_is_block(cells.bytes[i]))
            return;
    strip->halves = (Rows){g_memdup2(cells.bytes, (guint)size), cells.width, cells.length};
    for (int i = 0; i < size; i++)
        strip->halves.bytes[i] = block_of_quarters((quarters_of_block(cells.bytes[i]) & 3) * 5);
    /* Where one map meets the next, the row between them must agree with both. */
    for (int i = 0; i < size - cells.width; i++)
        cells.bytes[i] =
            character_between(strip->halves.bytes[i], strip->halves.bytes[i + cells.width]);
}

Strip *strip_new(const Scroll *scroll, uint32_t maps, int most)
{
    Strip *strip = g_new0(Strip, 1);
    Scroll *own = strip->scroll = g_memdup2(scroll, sizeof *scroll);
    own->map_count = 0;
    int length = 0, least = scroll->loops ? 2 : 2 * scroll->window.height;
    for (int i = 0; i < scroll->map_count; i++) {
        int height = MAX(least, MIN(scroll->maps[i].height, most));
        most -= height;
        if (!(maps >> i & 1))
            continue;
        int index = own->map_count++;
        own->maps[index] = scroll->maps[i];
        strip->height[index] = height;
        strip->first[index] = length + margin_before(scroll);
        length = strip->first[index] + rows_from_top(scroll, height);
    }
    strip->cells = (Rows){g_malloc(length * scroll->window.width), scroll->window.width, length};
    for (int i = 0; i < own->map_count; i++)
        fill_map(strip, i);
    derive_halves(strip);
    return strip;
}

void strip_free(Strip *strip)
{
    g_free(strip->scroll);
    g_free(strip->cells.bytes);
    g_free(strip->halves.bytes);
    g_free(strip);
}

int strip_last(const Strip *strip, int map)
{
    const Scroll *scroll = strip->scroll;
    return strip->first[map] + strip->height[map] - (scroll->loops ? 0 : 2 * scroll->window.height);
}

int *rows_number(Rows rows, bool by_parity, GArray **firsts)
{
    g_autoptr(GHashTable) seen =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    int *numbers = g_new(int, rows.length);
    *firsts = g_array_new(FALSE, FALSE, sizeof(int));
    for (int y = 0; y < rows.length; y++) {
        uint8_t text[1 + ZX81_COLUMNS] = {by_parity && y % 2};
        memcpy(text + 1, rows_at(rows, y), rows.width);
        g_autoptr(GBytes) key = g_bytes_new(text, sizeof text);
        void *number;
        if (!g_hash_table_lookup_extended(seen, key, NULL, &number)) {
            number = GINT_TO_POINTER((*firsts)->len);
            g_hash_table_insert(seen, g_steal_pointer(&key), number);
            g_array_append_val(*firsts, y);
        }
        numbers[y] = GPOINTER_TO_INT(number);
    }
    return numbers;
}
