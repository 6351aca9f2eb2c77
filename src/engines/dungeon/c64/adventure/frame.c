#include "engines/dungeon/c64/adventure/frame.h"

#include "art/nearest.h"
#include "engines/dungeon/c64/dungeon.h"
#include "machines/c64/palette.h"

enum { WIDTH = 4 * SCREEN_COLUMNS, HEIGHT = 8 * PICTURE_ROWS };

int cell_bits_for(CellPens *cell, int pen)
{
    if (pen == PEN_BLACK || pen == TRANSPARENT)
        return 0;
    int index = 0;
    while (index < cell->count && cell->pens[index] != pen)
        index++;
    if (index == G_N_ELEMENTS(cell->pens))
        return -1;
    cell->pens[index] = pen;
    cell->count = MAX(cell->count, index + 1);
    return 1 + index;
}

static Art *cut_cell(const Picture *picture, const Art *art, Rect box)
{
    enum { CELL_PENS = 3 };
    g_autoptr(Art) cell = art_cut(art, box, TRANSPARENT);
    if (!picture->convertible ||
        __builtin_popcount(art_pens(cell) & ~(1U << PEN_BLACK)) <= CELL_PENS)
        return g_steal_pointer(&cell);
    g_autoptr(Picture) part = picture_cut(picture, box);
    g_autoptr(GPtrArray) arts = art_nearest((Pictures){(const Picture *[]){part}, 1}, c64_colours(),
                                            1U << PEN_BLACK, CELL_PENS);
    return g_ptr_array_steal_index(arts, 0);
}

static bool read_cell(Frame *frame, int cell, const Picture *picture, const Art *whole,
                      GError **error)
{
    Rect box = {cell % SCREEN_COLUMNS * 4, cell / SCREEN_COLUMNS * 8, 4, 8};
    g_autoptr(Art) art = cut_cell(picture, whole, box);
    CellPens pens = {0};
    for (int i = 0; i < 4 * 8; i++) {
        int pen = art->pens[i], bits = cell_bits_for(&pens, pen);
        if (bits < 0)
            return fail_at_rect(error, picture, (Rect){box.x + i % 4, box.y + i / 4, 1, 1},
                                "this %s is a fourth colour beside black in its cell, after %s, %s "
                                "and %s; use one of those, or set 'colours: nearest'",
                                c64_pen_names[pen], c64_pen_names[pens.pens[0]],
                                c64_pen_names[pens.pens[1]], c64_pen_names[pens.pens[2]]);
        frame->bitmap[8 * cell + i / 4] |= bits << (6 - 2 * (i % 4));
    }
    frame->screen[cell] = pens.pens[0] << 4 | pens.pens[1];
    frame->colours[cell] = pens.pens[2];
    return true;
}

/* What lies behind the viewport never shows, so it may be anything. */
static Picture *read_picture(Project *project, const Node *file, GError **error)
{
    g_autoptr(Picture) picture = project_picture(project, file, error);
    if (!picture)
        return NULL;
    if ((picture->width != WIDTH && picture->width != 2 * WIDTH) || picture->height != HEIGHT) {
        fail_at(error, file->place, "%s is %dx%d, but a frame must be %dx%d or %dx%d",
                picture->path, picture->width, picture->height, 2 * WIDTH, HEIGHT, WIDTH, HEIGHT);
        return NULL;
    }
    const Rect viewport = {VIEW_COLUMN, VIEW_ROW, VIEW_COLUMNS, 2 * RINGS};
    for (int i = 0; i < picture->width * HEIGHT; i++)
        if (rect_holds(viewport, i % picture->width * SCREEN_COLUMNS / picture->width,
                       i / picture->width / 8))
            picture->pixels[i] = 0;
    return picture_shrink(picture, (Size){picture->width / WIDTH, 1}, error);
}

Frame *frame_read(Project *project, const Node *file, GError **error)
{
    g_autoptr(Picture) picture = read_picture(project, file, error);
    g_autoptr(Art) art = picture ? art_from_picture(picture, c64_colours(), error) : NULL;
    if (!art)
        return NULL;
    g_autofree Frame *frame = g_new0(Frame, 1);
    for (int cell = 0; cell < FRAME_CELLS; cell++)
        if (!read_cell(frame, cell, picture, art, error))
            return NULL;
    return g_steal_pointer(&frame);
}
