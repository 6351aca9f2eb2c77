#pragma once

#include "build.h"

/* Adds the cartridge, unless the project says `cartridge: false`, and the tape. */
bool pc6001mk2_add_images(Build *build, GError **error);
