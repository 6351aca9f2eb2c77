#pragma once

#include "build.h"

/* Adds the cartridge, unless the project says `cartridge: false`, and the tape. */
bool pc6001mk2_add_images(Build *build, GError **error);

/* Checks that every image loads the final bytes. The engines' proofs boot only the first. */
bool pc6001mk2_prove_images(Build *build, GError **error);
