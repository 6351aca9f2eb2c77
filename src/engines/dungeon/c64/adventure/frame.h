/* The picture around the viewport, in multicolour cells. */
#pragma once

#include "machines/c64/c64.h"

enum { FRAME_CELLS = PICTURE_ROWS * SCREEN_COLUMNS };

typedef struct {
    uint8_t bitmap[8 * FRAME_CELLS];
    uint8_t screen[FRAME_CELLS];
    uint8_t colours[FRAME_CELLS];
} Frame;

/* Such a cell shows nothing whatever its bitmap holds, so that memory can have another use. */
static inline bool frame_is_black(const Frame *frame, int cell)
{
    return !frame->screen[cell] && !frame->colours[cell];
}

Frame *frame_read(Project *project, const Node *file, GError **error);

/* The three pens beside black that some cells can show. */
typedef struct {
    uint8_t pens[3];
    int count;
} CellPens;

/* The two bits for a pen, which is added if it is new; or -1 if there is no room for it. */
int cell_bits_for(CellPens *cell, int pen);
