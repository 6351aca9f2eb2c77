/* A packer for the ZX0 format (version 2, forwards). The unpackers are beside it, in assembly. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* Packs 1 to 65535 bytes. To unpack in place, the packed bytes must end at least `*margin` bytes
 * after the unpacked ones do. `margin` may be NULL. */
GBytes *zx0_pack(const uint8_t *bytes, int size, int *margin);
