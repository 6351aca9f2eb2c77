/* The VIC-II. It takes the bus at the real cycles for bad lines and sprites, and draws each line
 * whole, from the registers and memory as they are when that line's fetches begin. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { VIC_WIDTH = 320, VIC_HEIGHT = 200, VIC_COLUMNS = 40, VIC_SPRITES = 8 };

typedef enum {
    VIC_SPRITE_HIGH_X = 0x10,
    VIC_CONTROL = 0x11,
    VIC_RASTER = 0x12,
    VIC_SPRITES_ON = 0x15,
    VIC_CONTROL2 = 0x16,
    VIC_SPRITES_TALL = 0x17,
    VIC_MEMORY = 0x18,
    VIC_PENDING = 0x19,
    VIC_ENABLED = 0x1a,
    VIC_SPRITES_BEHIND = 0x1b,
    VIC_SPRITES_MULTICOLOUR = 0x1c,
    VIC_SPRITES_WIDE = 0x1d,
    VIC_BORDER = 0x20,
    VIC_BACKGROUND = 0x21,
    VIC_SPRITE_SHARED = 0x25,
    VIC_SPRITE_COLOUR = 0x27,
    VIC_REGISTERS = 0x40,
} VicRegister;

typedef struct {
    const char *name;
    int lines, line_cycles, clock_hz;
    int sprite_cycle; /* at which the bus is asked for on behalf of sprite 0, counting from 0 */
} Standard;

extern const Standard pal, ntsc;

typedef struct {
    const Standard *standard;
    const uint8_t *ram;
    const uint8_t *font; /* the character ROM, or NULL */
    int bank;            /* the address of the 16 KB that it sees */
    uint8_t registers[VIC_REGISTERS];
    uint8_t colour_ram[1024];

    int64_t frames;
    int line;
    int64_t line_start;
    bool line_drawn;
    int64_t busy_from;
    uint64_t busy; /* bit n: it holds the bus in cycle busy_from + n */

    bool enabled, displaying;
    int first_cell, cell_line;
    uint8_t codes[VIC_COLUMNS], colours[VIC_COLUMNS];
    int sprite_lines_left[VIC_SPRITES];

    bool is_blind; /* it keeps time, but draws nothing */
    uint8_t pens[VIC_HEIGHT * VIC_WIDTH];
} Vic;

/* Runs up to `time`, and returns the first cycle from then on in which the CPU may read. */
int64_t vic_run(Vic *vic, int64_t time);

/* The next cycle after `time` in which vic_run has anything to do. */
int64_t vic_next_event(const Vic *vic, int64_t time);

uint8_t vic_read(const Vic *vic, int number);
void vic_write(Vic *vic, int number, uint8_t value);
bool vic_interrupts(const Vic *vic);
