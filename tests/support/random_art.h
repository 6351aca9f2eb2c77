/* Art and builds for tests of the engines that draw on the PC-6001mkII. */
#pragma once

#include "machines/machine.h"
#include "support/pictures.h"

#define ANY_PEN "012345679abcdef"

/* Under the sanitizers a full search and proof of every test project would take too long. */
enum { TEST_HASTE = 32 };

/* Each pixel is one of `pens`, in the notation of picture_from_rows. */
void write_random_art(Scratch *scratch, const char *name, Size size, const char *pens,
                      GRand *random);
