/* The decoders of picture files. Each adds at least one frame to `animation`, or fails. */
#pragma once

#include "read/animation.h"
#include "read/project.h"

enum { KOALA_BYTES = 10003, MULTIPAINT_BYTES = 88000 };

bool png_decode(const char *path, GBytes *file, Animation *animation, GError **error);
bool gif_decode(const char *path, GBytes *file, Animation *animation, GError **error);
bool aseprite_decode(const char *path, GBytes *file, Animation *animation, GError **error);

/* The file must have the size above. */
bool koala_decode(const char *path, GBytes *file, Animation *animation, GError **error);
bool multipaint_decode(const char *path, GBytes *file, Animation *animation, GError **error);

/* The JSON that Aseprite exports with a sheet. The sheet's picture joins the project's inputs. */
Animation *atlas_read(Project *project, const char *path, GError **error);
