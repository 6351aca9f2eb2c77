#include "engines/dungeon/c64/adventure/frame.h"

#include "engines/dungeon/c64/dungeon.h"
#include "machines/c64/palette.h"

enum { WIDTH = 4 * SCREEN_COLUMNS, HEIGHT = 8 * PICTURE_ROWS };

int cell_bits_for(CellPens *cell, int pen)
{
    if (pen == PEN_BLACK || pen == PEN_CLEAR)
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

static bool read_cell(Frame *frame, int cell, const Picture *picture, const Colour *palette,
                      GError **error)
{
    int scale = picture->width / WIDTH;
    CellPens pens = {0};
    for (int i = 0; i < 4 * 8; i++) {
        int x = (cell % SCREEN_COLUMNS * 4 + i % 4) * scale, y = cell / SCREEN_COLUMNS * 8 + i / 4;
        int pen = c64_pen(palette, picture_at(picture, x, y)), bits = cell_bits_for(&pens, pen);
        if (c64_pen(palette, picture_at(picture, x + scale - 1, y)) != pen)
            return fail_at_pixel(error, picture->path, x + 1, y,
                                 "a frame's pixels are two wide, but this differs from the one to "
                                 "its left");
        if (bits < 0)
            return fail_at_pixel(error, picture->path, x, y,
                                 "this %s is a fourth colour beside black in its cell of %dx8, "
                                 "after %s, %s and %s; use one of those",
                                 c64_pen_names[pen], 4 * scale, c64_pen_names[pens.pens[0]],
                                 c64_pen_names[pens.pens[1]], c64_pen_names[pens.pens[2]]);
        frame->bitmap[8 * cell + i / 4] |= bits << (6 - 2 * (i % 4));
    }
    frame->screen[cell] = pens.pens[0] << 4 | pens.pens[1];
    frame->colours[cell] = pens.pens[2];
    return true;
}

Frame *frame_read(Project *project, const Node *file, GError **error)
{
    g_autoptr(Picture) picture = project_picture(project, file, error);
    if (!picture)
        return NULL;
    if ((picture->width != WIDTH && picture->width != 2 * WIDTH) || picture->height != HEIGHT) {
        fail_at(error, file->place, "%s is %dx%d, but a frame must be %dx%d or %dx%d",
                picture->path, picture->width, picture->height, 2 * WIDTH, HEIGHT, WIDTH, HEIGHT);
        return NULL;
    }
    const Colour *palette = c64_palette_of((const Picture *const[]){picture}, 1);
    const Rect viewport = {VIEW_COLUMN, VIEW_ROW, VIEW_COLUMNS, 2 * RINGS};
    g_autofree Frame *frame = g_new0(Frame, 1);
    for (int cell = 0; cell < FRAME_CELLS; cell++)
        if (!rect_holds(viewport, cell % SCREEN_COLUMNS, cell / SCREEN_COLUMNS) &&
            !read_cell(frame, cell, picture, palette, error))
            return NULL;
    return g_steal_pointer(&frame);
}
