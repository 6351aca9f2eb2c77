#include "machines/c64/cartridge.h"

#include <stdint.h>
#include <string.h>

#define SIGNATURE "C64 CARTRIDGE   "

enum { HEADER = 64, TYPE = 0x17, TITLE = 0x20, MAGIC_DESK = 19, FEWEST_BANKS = 4 };
enum { CHIP_HEADER = 16, CHIP_BANK = 11, CHIP = CHIP_HEADER + CARTRIDGE_BANK };

static int banks_for(gsize bytes)
{
    int banks = FEWEST_BANKS;
    while ((gsize)banks * CARTRIDGE_BANK < bytes)
        banks *= 2;
    return banks;
}

GBytes *cartridge_write(const char *title, const GByteArray *rom, GError **error)
{
    int banks = banks_for(rom->len);
    if (banks > MOST_CARTRIDGE_BANKS) {
        fail(error, FAULT_INPUT, "the game takes %u KB, but a cartridge has %d; use fewer levels",
             rom->len / 1024, MOST_CARTRIDGE_BANKS * CARTRIDGE_BANK / 1024);
        return NULL;
    }
    uint8_t *image = g_new0(uint8_t, HEADER + banks * CHIP);
    /* Its own length, version 1.0, the type, and the levels of the EXROM and GAME lines. */
    static const uint8_t header[] = SIGNATURE "\0\0\0\x40\1\0\0\x13\0\1";
    memcpy(image, header, sizeof header);
    g_strlcpy((char *)image + TITLE, title, HEADER - TITLE);
    for (int bank = 0; bank < banks; bank++) {
        /* Its length, its kind and bank, where it shows, and its size. */
        static const uint8_t chip_header[CHIP_HEADER] = "CHIP\0\0\x20\x10\0\0\0\0\x80\0\x20";
        uint8_t *chip = image + HEADER + bank * CHIP;
        memcpy(chip, chip_header, CHIP_HEADER);
        chip[CHIP_BANK] = bank;
        int left = (int)rom->len - bank * CARTRIDGE_BANK;
        if (left > 0)
            memcpy(chip + CHIP_HEADER, rom->data + bank * CARTRIDGE_BANK,
                   MIN(left, CARTRIDGE_BANK));
    }
    return g_bytes_new_take(image, HEADER + banks * CHIP);
}

GBytes *cartridge_read(const Output *image, GError **error)
{
    gsize size;
    const uint8_t *data = g_bytes_get_data(image->contents, &size);
    if (size < HEADER + CHIP || size > HEADER + MOST_CARTRIDGE_BANKS * CHIP ||
        memcmp(data, SIGNATURE, strlen(SIGNATURE)) != 0 || data[TYPE] != MAGIC_DESK) {
        fail_at(error, (Place){.file = image->name},
                "this is not a Magic Desk cartridge, the one kind that the built-in C64 takes");
        return NULL;
    }
    int chips = (size - HEADER) / CHIP, banks = banks_for(chips * CARTRIDGE_BANK);
    uint8_t *rom = g_new0(uint8_t, banks * CARTRIDGE_BANK);
    for (const uint8_t *chip = data + HEADER; chips-- > 0; chip += CHIP)
        memcpy(rom + chip[CHIP_BANK] % banks * CARTRIDGE_BANK, chip + CHIP_HEADER, CARTRIDGE_BANK);
    return g_bytes_new_take(rom, banks * CARTRIDGE_BANK);
}
