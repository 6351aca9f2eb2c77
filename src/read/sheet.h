/* The frames of a sprite sheet or a font: those of its file, or cells of a grid. */
#pragma once

#include "read/animation.h"
#include "read/project.h"

#define SHEET_KEYS PICTURE_KEYS, "frame", "margin", "spacing"

typedef struct {
    Animation *file;
    const char *path;
    Size frame;      /* in the machine's pixels */
    int frame_count; /* in reading order, through each frame of the file in turn */
    bool is_grid;    /* the file's own frames are divided, so its tags and times do not apply */

    Size cell, pixel, grid;
    int margin, spacing;
} Sheet;

/* `node` is a map with SHEET_KEYS, which the caller checks beside its own. Without `frame`, a frame
 * has the `usual` size or, if that is 0x0, the picture's. No side may be over `largest`. */
Sheet *sheet_read(Project *project, const Node *node, Size usual, int largest, GError **error);
void sheet_free(Sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheet, sheet_free)

/* The pictures of `count` frames: those with these numbers or, given NULL, the first. */
GPtrArray *sheet_frames(const Sheet *sheet, const int *numbers, int count, GError **error);

/* How long a frame shows, or 0 if the file does not say. */
int sheet_milliseconds(const Sheet *sheet, int index);
