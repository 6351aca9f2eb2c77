/* Pictures for tests to draw, save and compare. */
#pragma once

#include "support/scratch.h"

/* A picture from rows of characters, each ended by a newline but for the last. A hexadecimal digit
 * is that entry of `palette`, and a dot is transparent. */
Picture *picture_from_rows(const char *rows, const Colour *palette);

/* These return the file's path. */
const char *scratch_write_picture(Scratch *scratch, const char *name, const Picture *picture);
const char *scratch_write_png(Scratch *scratch, const char *name, const char *rows,
                              const Colour *palette);

Picture *must_read_picture(const char *path);

/* Whether `expected` stands in `actual` with its top left corner at `corner`. */
bool picture_shows(const Picture *actual, Point corner, const Picture *expected);

/* Names the first pixel that differs. */
void assert_same_picture(const Picture *actual, const Picture *expected);
