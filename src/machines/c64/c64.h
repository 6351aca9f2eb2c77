/* The Commodore 64, as the compiler sets it up.
 *
 * The ROMs are off. Code and the game lie between $0801 and $bfff, and the VIC looks at the 16 KB
 * above them. The top of the screen is a multicolour bitmap with two pages; below it, after a black
 * row in which the mode changes, is a panel of text. */
#pragma once

#include "machines/machine.h"

enum {
    BASIC_START = 0x0801,
    START_UP_END = 0x0819, /* the BASIC line and the calls that follow it */
    ORDINARY_END = 0xc000,
    SPARE_START = 0x0400, /* BASIC's screen: free, but below where a .prg can put bytes */
    SPARE_END = 0x0800,
    CHARSET = 0xf800,
    CPU_VECTORS = 0xfffa,
    LAST_DEVICE = 0xba,
    FIRST_DRIVE = 8,
};

enum {
    SCREEN_COLUMNS = 40,
    SCREEN_ROWS = 25,
    PICTURE_ROWS = 18,
    PANEL_ROW = 19,
    BITMAP_ROW = 8 * SCREEN_COLUMNS,
    SPRITE_POINTERS = 0x3f8,
};

static inline int c64_bitmap(int page)
{
    return page ? 0xe000 : 0xc000;
}

static inline int c64_screen(int page)
{
    return page ? 0xdc00 : 0xd800;
}

/* An engine whose `load` defines WANTS_FLIP_HOOK gets calls of on_flip: see system.asm. */
extern const Machine c64_machine;

/* The keyboard's matrix, row by row, as bs_key gives it; 0 for keys that it does not report. */
enum { C64_KEYS = 64 };
extern const char c64_keys[C64_KEYS];

/* Emits the names of the chips' registers and of the addresses above. */
void c64_emit_names(Program *program);

/* Emits `unpack`, or that and `load_file` with `use_kernal`. The caller provides on_progress. */
void c64_emit_unpacker(Program *program);
void c64_emit_files(Program *program);

/* A file as load_file wants it: a load address, the contents, and their check word. */
GBytes *c64_checked_file(int address, const uint8_t *contents, int size, uint16_t seed);

/* Adds to a cartridge's file bytes that are copied to `address`. */
void c64_add_piece(GByteArray *file, int address, const uint8_t *bytes, int size);

bool c64_add_images(Build *build, GError **error);
