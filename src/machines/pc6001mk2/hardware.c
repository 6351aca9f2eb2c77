/* The built-in PC-6001mkII, run a scanline at a time. */
#include <string.h>

#include "audio/ay.h"
#include "machines/pc6001mk2/board.h"
#include "machines/pc6001mk2/tape.h"

enum { FIRST_ROW_LINE = 33, LONGEST_BOOT_FRAMES = 1200, UNSET_RAM = 0xa5 };

static int shown_address(const Emulator *emulator)
{
    return (((const Board *)emulator)->latch >> 1 & 3) * P6_QUARTER ^ 0x8000;
}

static bool shows_bitmap(const Board *board)
{
    return board->picture_on && (board->video_mode & 0x0e) == MODE_160X200;
}

/* The four pixels of a byte, one to each byte of the result, the leftmost lowest. */
static uint32_t spread_pixels(uint32_t byte)
{
    return (byte >> 6 | byte << 4 | byte << 14 | byte << 24) & 0x03030303;
}

static void show_row(Board *board, int row)
{
    if (!shows_bitmap(board)) {
        memset(board->picture[row], 0, P6_WIDTH);
        return;
    }
    const uint8_t *low = board->ram + shown_address(&board->emulator) + row * P6_ROW_BYTES;
    uint32_t pens[P6_ROW_BYTES];
    for (int i = 0; i < P6_ROW_BYTES; i++)
        pens[i] =
            GUINT32_TO_LE(spread_pixels(low[i]) | spread_pixels(low[i + P6_PLANE_STRIDE]) << 2);
    memcpy(board->picture[row], pens, P6_WIDTH);
}

/* Brings the timer and the sub-CPU up to date. Returns whether an interrupt must wait for the next
 * instruction. */
static bool raise_interrupts(Board *board)
{
    Z80 *cpu = &board->cpu;
    for (; cpu->time >= board->next_tick; board->next_tick += board_tick_time(board))
        board->tick_pending |=
            !(board->latch & LATCH_TIMER_OFF) && !(board->waits_and_masks & MASK_TIMER);
    sub_cpu_advance(&board->sub_cpu, cpu->time);
    bool sub_cpu_calls =
        board->sub_cpu.state == SUB_CPU_INTERRUPTING && !(board->waits_and_masks & MASK_SUB_CPU);
    if (!board->tick_pending && !sub_cpu_calls)
        return false;
    if (!z80_accepts_interrupt(cpu))
        return cpu->iff1;
    emulator_report_z80(&board->emulator, true);
    z80_interrupt(cpu,
                  board->tick_pending ? board->timer_vector : sub_cpu_acknowledge(&board->sub_cpu));
    board->tick_pending = false;
    return false;
}

/* Stops short of `end` on an error, or at the watched address if nobody is to be told of it. */
static bool run_until(Board *board, int64_t end)
{
    Z80 *cpu = &board->cpu;
    Watch *watch = &board->emulator.watch;
    while (cpu->time < end && !board->error) {
        bool soon = raise_interrupts(board);
        cpu->breakpoint = watch->address;
        z80_run(cpu, soon ? cpu->time : MIN(end, board->next_tick));
        if (cpu->pc != watch->address || cpu->halted)
            continue;
        if (!watch->reached)
            return false;
        watch->reached(&board->emulator, watch->context);
    }
    return !board->error;
}

static bool run_lines(Board *board)
{
    int first_row_line = board->sync_model == SYNC_IN_BLANK ? FIRST_ROW_LINE : 0;
    for (board->line = 0; board->line < P6_FRAME_LINES; board->line++) {
        int row = board->line - first_row_line;
        if (row >= 0 && row < P6_HEIGHT) {
            show_row(board, row);
            int stall = (row + 1) * P6_DMA_TIME / P6_HEIGHT - row * P6_DMA_TIME / P6_HEIGHT;
            board->cpu.time += board->picture_on ? stall : 0;
            board->emulator.display_time += board->picture_on ? stall : 0;
        }
        if (!run_until(board,
                       board->frame_start + (board->line + 1) * P6_FRAME_TIME / P6_FRAME_LINES))
            return false;
    }
    board->frame_start += P6_FRAME_TIME;
    return true;
}

static bool report_stop(const Board *board, GError **error)
{
    if (board->error)
        g_propagate_error(error, g_error_copy(board->error));
    return !board->error;
}

static bool run_frame(Emulator *emulator, Input input, GError **error)
{
    Board *board = (Board *)emulator;
    board->joystick = input.buttons & 0x3f;
    sub_cpu_hold_key(&board->sub_cpu, input.key);
    board->cpu.trace = emulator->probe.step ? emulator_trace_z80 : NULL;
    run_lines(board);
    emulator->frame_end = board->frame_start;
    return report_stop(board, error);
}

static void free_board(Emulator *emulator)
{
    Board *board = (Board *)emulator;
    g_clear_pointer(&board->tape, g_bytes_unref);
    g_clear_pointer(&board->basic_rom, g_bytes_unref);
    g_clear_pointer(&board->font_rom, g_bytes_unref);
    g_clear_error(&board->error);
    g_free(board);
}

static bool insert_tape(Board *board, const Output *image, GError **error)
{
    board->tape = g_bytes_ref(image->contents);
    board_reset(board);
    int entry = tape_run_basic(board->tape, board->ram, &board->tape_position);
    board->cpu.pc = entry;
    return entry >= 0 ||
           fail_at(error, (Place){.file = image->name},
                   "this is not a tape that Blitsmith wrote, and the built-in machine "
                   "has no BASIC to load others");
}

static bool insert_cartridge(Board *board, const Output *image, GError **error)
{
    gsize size;
    const uint8_t *bytes = g_bytes_get_data(image->contents, &size);
    if (size < 4 || size > P6_QUARTER || memcmp(bytes, "AB", 2) != 0)
        return fail_at(error, (Place){.file = image->name},
                       "this is not a PC-6001 cartridge, which starts with \"AB\" and has at most "
                       "%d bytes",
                       P6_QUARTER);
    memcpy(board->cartridge, bytes, size);
    board_reset(board);
    board->cpu.pc = bytes[2] | bytes[3] << 8;
    return true;
}

/* Runs to `address`, or without one to the end of the frame in which the picture comes on. */
static bool boot(Board *board, int address, const char *name, GError **error)
{
    board->emulator.watch.address = address;
    for (int frame = 0; frame < LONGEST_BOOT_FRAMES; frame++) {
        if (!run_lines(board) || (address == NO_WATCH && shows_bitmap(board))) {
            board->emulator.watch.address = NO_WATCH;
            return report_stop(board, error);
        }
    }
    return fail_at(error, (Place){.file = name},
                   "the program never starts in the 160x200 mode, which is the only one that the "
                   "built-in machine has");
}

static bool fit_roms(Board *board, const Outputs *roms, GError **error)
{
    for (guint i = 0; roms && i < roms->files->len; i++) {
        const Output *rom = roms->files->pdata[i];
        gsize size = g_bytes_get_size(rom->contents);
        GBytes **socket = size == BASIC_ROM_SIZE ? &board->basic_rom : &board->font_rom;
        if (*socket || (size != BASIC_ROM_SIZE && size != FONT_ROM_SIZE))
            return fail_at(error, (Place){.file = rom->name},
                           "the PC-6001mkII takes one BASIC ROM of %d bytes and one font ROM of "
                           "%d; this has %zu",
                           BASIC_ROM_SIZE, FONT_ROM_SIZE, size);
        *socket = g_bytes_ref(rom->contents);
    }
    return true;
}

static Emulator *switch_on(const Output *image, const Outputs *roms, int address, GError **error)
{
    Board *board = g_new0(Board, 1);
    board->emulator =
        (Emulator){.machine = &pc6001mk2_machine,
                   .memory = board->ram,
                   .z80 = &board->cpu,
                   .raster = {P6_CLOCK, P6_FRAME_TIME, P6_FRAME_LINES, FIRST_ROW_LINE, 12.0 / 7},
                   .sound_registers = board->sound_registers};
    memset(board->ram, UNSET_RAM, sizeof board->ram);
    g_autofree char *name = g_ascii_strdown(image->name, -1);
    bool inserted = g_str_has_suffix(name, ".p6") ? insert_tape(board, image, error)
                                                  : insert_cartridge(board, image, error);
    if (inserted && fit_roms(board, roms, error) && boot(board, address, image->name, error))
        return &board->emulator;
    free_board(&board->emulator);
    return NULL;
}

static Emulator *start_at(const Output *image, int address, GError **error)
{
    return switch_on(image, NULL, address, error);
}

static Emulator *start_with_roms(const Output *image, const Outputs *roms, GError **error)
{
    return switch_on(image, roms, NO_WATCH, error);
}

static Emulator *start(const Output *image, GError **error)
{
    return start_with_roms(image, NULL, error);
}

static const uint8_t *picture(const Emulator *emulator)
{
    return (const uint8_t *)((const Board *)emulator)->picture;
}

void pc6001mk2_set_sync_model(Emulator *emulator, SyncModel model)
{
    ((Board *)emulator)->sync_model = model;
}

const Hardware pc6001mk2_hardware = {
    .image_suffixes = KEYS(".rom", ".p6"),
    .frames_per_second = (double)P6_CLOCK / P6_FRAME_TIME,
    .picture_size = {P6_WIDTH, P6_HEIGHT},
    .pixel_width = 2,
    .sound_chip = &ay_chip,
    .sound_divisor = 2,
    .start = start,
    .start_with_roms = start_with_roms,
    .run_frame = run_frame,
    .picture = picture,
    .free = free_board,
    .start_at = start_at,
    .shown_address = shown_address,
};
