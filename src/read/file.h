#pragma once

#include "base/error.h"

enum { LARGEST_INPUT_FILE = 64 << 20 };

/* A whole regular file, followed by a zero byte that its size does not count. */
GBytes *file_read(const char *path, GError **error);

/* The file that `name` means when it is written in the file `from`. */
char *file_beside(const char *from, const char *name);
