#pragma once

#include "engines/sprites/cast.h"
#include "write/html/exhibits.h"

/* Shows each sheet with its images in turn. A pixel of theirs is `zoom` lines of the screen high.
 */
void cast_exhibit(const Cast *cast, Build *build, int zoom, Exhibits *exhibits);
