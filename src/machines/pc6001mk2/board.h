/* The built-in PC-6001mkII's state. bus.c wires it to the CPU, and hardware.c drives it. */
#pragma once

#include "cpu/z80.h"
#include "machines/pc6001mk2/pc6001mk2.h"
#include "machines/pc6001mk2/sub_cpu.h"

enum { BASIC_ROM_SIZE = 0x8000, FONT_ROM_SIZE = 0x2000 };
enum { LATCH_TIMER_OFF = 1, MASK_SUB_CPU = 1, MASK_TIMER = 4, MODE_160X200 = 0x08 };

typedef struct {
    Emulator emulator;
    Z80 cpu; /* its time is real time: the video chip's share is added line by line */
    uint8_t ram[ADDRESS_SPACE];
    uint8_t cartridge[P6_QUARTER];
    GBytes *basic_rom, *font_rom; /* the user's own, or NULL */
    GBytes *tape;
    gsize tape_position;
    GError *error; /* what stopped the machine */

    /* What was last written to the ports. */
    uint16_t read_banks;
    uint8_t write_banks, waits_and_masks, latch, video_mode;
    uint8_t timer_period, timer_vector;
    uint8_t sound_register, sound_registers[16];
    bool picture_on, font_rom_on;

    int64_t next_tick;
    bool tick_pending;
    SubCpu sub_cpu;
    uint8_t joystick;

    SyncModel sync_model;
    int64_t frame_start;
    int line;
    uint8_t picture[P6_HEIGHT][P6_WIDTH];
} Board;

/* The state in which BASIC leaves the machine. */
void board_reset(Board *board);

static inline int board_tick_time(const Board *board)
{
    return 2048 * (board->timer_period + 1);
}
