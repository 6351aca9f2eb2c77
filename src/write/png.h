#pragma once

#include "read/picture.h"

GBytes *png_encode(const Picture *picture);
