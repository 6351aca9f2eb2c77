/* The Sinclair ZX81 with 16 KB. */
#pragma once

#include "machines/machine.h"

enum {
    ZX81_COLUMNS = 32,
    ZX81_ROWS = 24,
    ZX81_CELL = 8, /* pixels each way */
    ZX81_WIDTH = ZX81_COLUMNS * ZX81_CELL,
    ZX81_HEIGHT = ZX81_ROWS * ZX81_CELL,

    /* A display file is a HALT, and then rows that each end in one. */
    ZX81_HALT = 0x76,
    ZX81_STRIDE = ZX81_COLUMNS + 1,
    ZX81_FILE_BYTES = 1 + ZX81_ROWS * ZX81_STRIDE,

    ZX81_FONT = 0x1e00,
    ZX81_ROM_BYTES = 0x2000,
    ZX81_RAM = 0x4000,
    ZX81_LOAD = 0x4009,   /* where a .p file starts */
    ZX81_D_FILE = 0x400c, /* holds the address of the display file that is shown */
    ZX81_MARGIN = 0x4028, /* holds the lines of each border, on the machine that saved the file */
    ZX81_MARGIN_50 = 55,
    ZX81_MARGIN_60 = 31,
    ZX81_ENTRY = 0x4082, /* 16514: the first byte of a REM in line 1 */
    ZX81_STACK = 0x7e50, /* from here up, BASIC needs the memory while it loads the program */
    ZX81_RAM_END = 0x8000,
    ZX81_NMI_STACK = 20, /* bytes below SP that the display may overwrite at any moment */
};

enum { ZX81_WHITE, ZX81_BLACK };

extern const Machine zx81_machine;

/* Defines what all ZX81 code may use: D_FILE, STRIDE and the macros of definitions.asm. */
void zx81_emit_definitions(Program *program);

/* For engines, while they load. The first says that the engine points D_FILE at its own display
 * files once start-up has called bs_scroll_map. The second says that it draws the picture itself:
 * it provides the label zx81_own_picture, as system.asm describes. */
void zx81_claim_display(Build *build);
void zx81_claim_driver(Build *build);

/* A display file, or more or less of one, from codes that are ZX81_COLUMNS to a row. */
void zx81_emit_rows(Program *program, const uint8_t *codes, int rows);
