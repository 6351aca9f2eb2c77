#pragma once

#include "read/picture.h"

Picture *png_decode(const char *path, GBytes *file, GError **error);
