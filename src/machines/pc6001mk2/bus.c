/* Memory and ports. None of NEC's ROMs is here: three tape entries are served, and any other use of
 * a ROM stops the machine, unless the user has brought it. */
#include "machines/pc6001mk2/board.h"
#include "machines/pc6001mk2/tape.h"

enum { BANK_FONT = -1, BANK_BASIC = 0x1, BANK_CARTRIDGE = 0x7, BANK_RAM = 0xd, FONT_ROM = 0x6000 };
enum { WAIT_FETCH = 0x80, WAIT_ROM = 0x40, WAIT_RAM = 0x20 };
enum { OPCODE_NOP = 0x00, OPCODE_RET = 0xc9, FLAG_ZERO = 0x40 };
enum { AY_MIXER = 7, AY_JOYSTICK = 14, AY_JOYSTICK_CHOICE = 15 };

static int read_bank(const Board *board, int address)
{
    if (board->font_rom_on && address >= FONT_ROM && address < FONT_ROM + FONT_ROM_SIZE)
        return BANK_FONT;
    return board->read_banks >> (address / P6_QUARTER * 4) & 15;
}

static bool writes_ram(const Board *board, int address)
{
    return board->write_banks >> (address / P6_QUARTER * 2) & 1;
}

static void map_memory(Board *board)
{
    Z80 *cpu = &board->cpu;
    bool waits = board->waits_and_masks & WAIT_RAM;
    cpu->fetch_wait = !!(board->waits_and_masks & WAIT_FETCH);
    for (int address = 0; address < ADDRESS_SPACE; address += FONT_ROM_SIZE) {
        uint8_t *ram = waits ? NULL : board->ram + address;
        z80_map(cpu, Z80_FETCH | Z80_READ, address, FONT_ROM_SIZE,
                read_bank(board, address) == BANK_RAM ? ram : NULL);
        z80_map(cpu, Z80_WRITE, address, FONT_ROM_SIZE, writes_ram(board, address) ? ram : NULL);
    }
}

static uint8_t read_rom(Board *board, const char *deed, uint16_t address)
{
    int bank = read_bank(board, address);
    GBytes *rom = bank == BANK_FONT    ? board->font_rom
                  : bank == BANK_BASIC ? board->basic_rom
                                       : NULL;
    if (rom)
        return ((const uint8_t *)g_bytes_get_data(rom, NULL))[address % g_bytes_get_size(rom)];
    if (!board->error)
        fail(&board->error, FAULT_INPUT,
             "the program %s $%04x, in a ROM that the built-in machine does not have", deed,
             address);
    z80_stop(&board->cpu);
    return OPCODE_NOP;
}

static uint8_t read_tape(Board *board)
{
    gsize size;
    const uint8_t *bytes = g_bytes_get_data(board->tape, &size);
    if (board->tape_position < size)
        return bytes[board->tape_position++];
    if (!board->error)
        fail(&board->error, FAULT_INPUT, "the tape ends before the program does");
    z80_stop(&board->cpu);
    return 0;
}

static uint8_t serve_rom(Board *board, uint16_t address)
{
    if (!board->tape ||
        (address != ROM_TAPE_OPEN && address != ROM_TAPE_BYTE && address != ROM_TAPE_CLOSE))
        return read_rom(board, "calls", address);
    if (address == ROM_TAPE_BYTE) {
        board->cpu.a = read_tape(board);
        board->cpu.f = FLAG_ZERO;
    }
    return OPCODE_RET;
}

static uint8_t on_fetch(Z80 *cpu, uint16_t address)
{
    Board *board = cpu->context;
    int bank = read_bank(board, address);
    cpu->time += cpu->fetch_wait;
    if (bank == BANK_RAM)
        return board->ram[address];
    if (bank == BANK_CARTRIDGE && !board->tape)
        return board->cartridge[address % P6_QUARTER];
    return serve_rom(board, address);
}

static uint8_t on_read(Z80 *cpu, uint16_t address)
{
    Board *board = cpu->context;
    int bank = read_bank(board, address);
    cpu->time += !!(board->waits_and_masks & (bank == BANK_RAM ? WAIT_RAM : WAIT_ROM));
    if (bank == BANK_RAM)
        return board->ram[address];
    if (bank == BANK_CARTRIDGE && !board->tape)
        return board->cartridge[address % P6_QUARTER];
    return read_rom(board, "reads", address);
}

static void on_write(Z80 *cpu, uint16_t address, uint8_t value)
{
    Board *board = cpu->context;
    cpu->time += !!(board->waits_and_masks & WAIT_RAM);
    if (writes_ram(board, address))
        board->ram[address] = value;
}

static uint8_t read_sound_chip(const Board *board)
{
    const uint8_t *registers = board->sound_registers;
    if (board->sound_register != AY_JOYSTICK || (registers[AY_MIXER] & 0x40))
        return registers[board->sound_register];
    bool in_pulse = board->line < (board->sync_model == SYNC_IN_BLANK ? 3 : 4);
    bool first_stick = (registers[AY_MIXER] & 0x80) && (registers[AY_JOYSTICK_CHOICE] & 0x40);
    return ~((in_pulse ? 0x80 : 0) | (first_stick ? board->joystick : 0));
}

/* The chips from $90 to $bf answer at several addresses. */
static uint8_t decode_port(uint8_t port)
{
    return port < 0x90 || port >= 0xc0 ? port : port & (port < 0xb0 ? 0xf3 : 0xf0);
}

static uint8_t on_in(Z80 *cpu, uint16_t port)
{
    Board *board = cpu->context;
    cpu->time++;
    switch (decode_port(port)) {
    case 0x90:
        return sub_cpu_read(&board->sub_cpu);
    case 0x92:
        return sub_cpu_status(&board->sub_cpu);
    case 0xa2:
        return read_sound_chip(board);
    case 0xf0:
        return board->read_banks;
    case 0xf1:
        return board->read_banks >> 8;
    case 0xf2:
        return board->write_banks;
    default:
        return 0xff;
    }
}

/* A mode byte clears the 8255's port C; any other sets or clears one bit of it. */
static void control_ppi(Board *board, uint8_t value)
{
    bool is_mode = value & 0x80, level = !is_mode && (value & 1);
    int bit = value >> 1 & 7;
    if (is_mode || bit == 1)
        board->picture_on = level;
    if (is_mode || bit == 2) {
        board->font_rom_on = !level;
        map_memory(board);
    }
}

static void restart_timer(Board *board)
{
    board->next_tick = board->cpu.time + board_tick_time(board);
    z80_stop(&board->cpu);
}

static void control_memory(Board *board, uint8_t port, uint8_t value)
{
    if (port == 0xf0)
        board->read_banks = (board->read_banks & 0xff00) | value;
    else if (port == 0xf1)
        board->read_banks = (board->read_banks & 0x00ff) | value << 8;
    else if (port == 0xf2)
        board->write_banks = value;
    else
        board->waits_and_masks = value;
    map_memory(board);
}

static void on_out(Z80 *cpu, uint16_t address, uint8_t value)
{
    Board *board = cpu->context;
    uint8_t port = decode_port(address);
    cpu->time++;
    switch (port) {
    case 0x90:
        sub_cpu_command(&board->sub_cpu, value);
        break;
    case 0x93:
        control_ppi(board, value);
        break;
    case 0xa0:
        board->sound_register = value & 15;
        break;
    case 0xa1:
        board->sound_registers[board->sound_register] = value;
        emulator_report_sound(&board->emulator, cpu->time, board->sound_register, value);
        break;
    case 0xb0:
        if (board->latch & ~value & LATCH_TIMER_OFF)
            restart_timer(board);
        board->latch = value;
        break;
    case 0xc1:
        board->video_mode = value;
        break;
    case 0xf6:
        board->timer_period = value;
        restart_timer(board);
        break;
    case 0xf7:
        board->timer_vector = value;
        break;
    default:
        if (port >= 0xf0 && port <= 0xf3)
            control_memory(board, port, value);
    }
}

void board_reset(Board *board)
{
    z80_init(&board->cpu, (Z80Bus){on_fetch, on_read, on_write, on_in, on_out, NULL}, board);
    board->cpu.sp = 0xf900;
    board->read_banks = board->tape ? 0xdd11 : 0xdd71;
    board->write_banks = 0x50;
    board->waits_and_masks = 0xc2;
    board->latch = LATCH_TIMER_OFF;
    board->video_mode = 0x06;
    board->timer_period = 3;
    board->timer_vector = 6;
    board->picture_on = true;
    map_memory(board);
}
