#include "engines/dungeon/c64/adventure/inventory.h"

#include "asm/source.h"

enum { SLOTS_ACROSS = 3, MOST_SLOTS = 12, FIRST_SLOT = 3 * SCREEN_COLUMNS + 1 };
enum { ICON_BITMAP = 8 * ICON_CELLS * ICON_CELLS };

static bool has_icon(const GameItem *item)
{
    return item->tile && item->label;
}

int inventory_slots(const Game *game)
{
    int count = 0;
    for (guint i = 0; i < game->adventure->items->len; i++)
        count += has_icon(adventure_item(game->adventure, i));
    return MIN(count, MOST_SLOTS);
}

int inventory_slot_cell(int slot)
{
    return FIRST_SLOT + ICON_CELLS * (slot / SLOTS_ACROSS * SCREEN_COLUMNS + slot % SLOTS_ACROSS);
}

/* A thing has three colours at most, which is what a cell can show. The picture is moved up from
 * the floor to the middle. */
static void emit_icon(const Art *art, Program *program)
{
    int pens[THING_HEIGHT][THING_WIDTH], top = THING_HEIGHT, end = 0;
    for (int y = 0; y < THING_HEIGHT; y++) {
        for (int x = 0; x < THING_WIDTH; x++) {
            pens[y][x] = thing_pen(art, (Size){THING_WIDTH, THING_HEIGHT}, x, y);
            top = pens[y][x] == TRANSPARENT ? top : MIN(top, y);
            end = pens[y][x] == TRANSPARENT ? end : y + 1;
        }
    }
    uint8_t icon[ICON_BITMAP + 2] = {0};
    CellPens cell = {0};
    for (int y = top; y < end; y++) {
        int line = y - top + (8 * ICON_CELLS - (end - top)) / 2;
        for (int x = 0; x < THING_WIDTH; x++) {
            int bits = cell_bits_for(&cell, pens[y][x]);
            icon[(line / 8 * ICON_CELLS + x / 4) * 8 + line % 8] |= MAX(bits, 0)
                                                                    << (6 - 2 * (x % 4));
        }
    }
    icon[ICON_BITMAP] = cell.pens[0] << 4 | cell.pens[1];
    icon[ICON_BITMAP + 1] = cell.pens[2];
    emit_bytes(program, icon, sizeof icon);
}

static void emit_icons(const Game *game, Program *program)
{
    g_autoptr(GPtrArray) icons = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    emit(program, "section icons\nicon_0: ds %d", ICON_BITMAP + 2);
    for (guint i = 0; i < game->adventure->items->len; i++) {
        const GameItem *item = adventure_item(game->adventure, i);
        g_ptr_array_add(icons, i == NO_KEY || has_icon(item) ? g_strdup_printf("icon_%u", i)
                                                             : g_strdup("0"));
        if (!has_icon(item))
            continue;
        emit(program, "icon_%u:", i);
        emit_icon(things_art(game, item->tile), program);
    }
    for (int slot = 0; slot < inventory_slots(game); slot++)
        g_ptr_array_add(cells, g_strdup_printf("%d", inventory_slot_cell(slot)));
    emit_split_table(program, "icons", icons);
    emit_split_table(program, "slot_cells", cells);
}

void inventory_emit(const Game *game, Program *program)
{
    program_define(program, "ICON_SLOTS", inventory_slots(game));
    emit_file(program, "engines/dungeon/c64/adventure/inventory.asm");
    g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < game->adventure->items->len; i++) {
        const GByteArray *label = adventure_item(game->adventure, i)->label;
        g_ptr_array_add(labels, label ? g_strdup_printf("label_%u", i) : g_strdup("0"));
        if (!label)
            continue;
        emit(program, "label_%u:", i);
        emit_bytes(program, label->data, label->len);
    }
    emit_split_table(program, "labels", labels);
    if (inventory_slots(game) > 0)
        emit_icons(game, program);
}
