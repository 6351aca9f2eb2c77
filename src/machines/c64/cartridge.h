/* The .crt image of a Magic Desk cartridge: banks of 8 KB at $8000, chosen through $DE00. */
#pragma once

#include "write/outputs.h"

enum { CARTRIDGE_START = 0x8000, CARTRIDGE_BANK = 0x2000, MOST_CARTRIDGE_BANKS = 128 };

/* `rom` is the banks one after the other. Fails if they are too many. */
GBytes *cartridge_write(const char *title, const GByteArray *rom, GError **error);

/* The banks one after the other; their number is a power of two. */
GBytes *cartridge_read(const Output *image, GError **error);
