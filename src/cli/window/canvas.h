/* The window's surface: sharp pictures of any pixel shape, boxes and text. */
#pragma once

#include <SDL.h>

#include "base/error.h"
#include "base/geometry.h"
#include "read/picture.h"

typedef struct Canvas Canvas;

/* As large a whole multiple of `picture` as suits the screen. */
Canvas *canvas_new(Size picture, double pixel_shape, GError **error);
void canvas_free(Canvas *canvas);

void canvas_set_title(Canvas *canvas, const char *title);
void canvas_toggle_full_screen(Canvas *canvas);

/* Starts a picture in black, and returns its bounds. */
Rect canvas_begin(Canvas *canvas);
void canvas_show(Canvas *canvas);

/* Colours here have their opacity in the top byte. */
void canvas_fill(Canvas *canvas, Rect box, Colour colour);

/* As large as fits, in the middle of `room`. */
void canvas_picture(Canvas *canvas, Rect room, const Colour *pixels, Size size, double pixel_shape);

/* The room for one character. */
Size canvas_cell(const Canvas *canvas);

/* One line of UTF-8. */
void canvas_text(Canvas *canvas, int x, int y, Colour colour, const char *text);
