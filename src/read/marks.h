/* Errors that blame pixels. They name them, and carry a copy of the file with them marked. */
#pragma once

#include "read/picture.h"

enum { MOST_NAMED_PIXELS = 5 };

/* Starts as {0}. It holds pixels of one file: the first that is blamed. */
typedef struct {
    const Picture *file;
    uint8_t *marked; /* for each pixel of the file */
    int count;
    Point named[MOST_NAMED_PIXELS];
} Marks;

void marks_clear(Marks *marks);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Marks, marks_clear)

/* `picture` may be a cutting. */
void marks_add(Marks *marks, const Picture *picture, int x, int y);
void marks_add_rect(Marks *marks, const Picture *picture, Rect rect);

/* The message speaks of the first pixel. These return false. */
bool fail_at_marks(GError **error, const Marks *marks, const char *format, ...) G_GNUC_PRINTF(3, 4);
bool fail_at_rect(GError **error, const Picture *picture, Rect rect, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* The picture that such an error carries, or NULL. */
const Picture *marks_picture(const GError *error);
