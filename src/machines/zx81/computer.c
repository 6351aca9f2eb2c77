#include "machines/zx81/computer.h"

#include <string.h>

#include "asm/source.h"
#include "asm/z80.h"
#include "machines/zx81/characters.h"

enum {
    CLOCK = 3250000,
    LINE_T = 207,
    /* WAIT holds the CPU during the NMI pulse: for a time that depends on where it was, or to the
     * very end of the pulse if it was halted. */
    NMI_WAIT_T = 14,
    NMI_WAKE_T = 17,
    SYNC_AFTER_INT_T = 18, /* the acknowledge restarts the count of a scanline */
    FIRST_COLUMN_T = 53,   /* after the start of a horizontal sync */
    SHORTEST_FRAME = 200,  /* lines before a television takes a sync as vertical, or gives up */
    LONGEST_FRAME = 400,
    LOADED = 0xa5,       /* at ZX81_RAM, tells our ROM to start the program */
    NO_REPORT = 0xff,    /* there, is what BASIC keeps in ERR_NR */
    HANDOVER_BYTES = 10, /* that the NMI handler leaves on the stack for a driver */
    INT_HANDLER = 0x38,
    NMI_HANDLER = 0x66,
    HANDLERS_END = 0x7e,
    EXECUTED = 0x40, /* a byte of the display with this bit is an instruction */
};

void zx81_make_rom(uint8_t rom[ZX81_ROM_BYTES])
{
    g_autoptr(InstructionSet) isa = z80_isa_new();
    g_autoptr(Program) program = program_new(isa);
    g_autofree Binary *binary = g_new0(Binary, 1);
    emit_file(program, "machines/zx81/rom.asm");
    if (!program_resolve(program, NULL) || !program_encode(program, binary, NULL))
        g_assert_not_reached();
    memcpy(rom, binary->bytes, ZX81_ROM_BYTES);
    for (int i = 0; i < GLYPH_COUNT * ZX81_CELL; i++)
        rom[ZX81_FONT + i] = glyph_line(character_glyph(i / ZX81_CELL), i % ZX81_CELL);
}

const char *zx81_forbidden(uint8_t *prefix, uint8_t opcode)
{
    uint8_t before = *prefix;
    *prefix = 0;
    if (before == 0xed && opcode == 0x47)
        return "changes I, which points at the font";
    if (before == 0xed || before == 0xcb)
        return NULL;
    /* After FD, a CB is followed by no further opcode fetch. */
    if (opcode == 0xed || opcode == 0xfd || (opcode == 0xcb && before != 0xfd))
        *prefix = opcode;
    if (opcode == 0xdd)
        return "uses IX, through which the display's interrupt jumps";
    if (opcode == 0xfb)
        return "enables interrupts, which belong to the display";
    return opcode == 0x08 ? "uses AF', in which the display counts its lines" : NULL;
}

static void complain(Zx81 *computer, int address, const char *what)
{
    if (!computer->fault)
        fail(&computer->fault, FAULT_INPUT, "the instruction at $%04x %s", address, what);
    z80_stop(&computer->cpu);
}

static void watch_program(Zx81 *computer, int address, uint8_t opcode)
{
    bool prefixed = computer->prefix != 0;
    bool pops = (opcode & 0xcf) == 0xc1 && (!prefixed || computer->prefix == 0xfd);
    const char *wrong = zx81_forbidden(&computer->prefix, opcode);
    int sp = computer->cpu.sp % ZX81_RAM_END;
    if (pops && sp < ZX81_STACK && !computer->pushed[sp])
        wrong = "reads a table through the stack, which the display's NMIs overwrite";
    if (wrong)
        complain(computer, address - prefixed, wrong);
}

static void draw_character(Zx81 *computer, uint8_t code)
{
    const Z80 *cpu = &computer->cpu;
    int y = computer->line - 1 - (computer->sixty_hertz ? ZX81_MARGIN_60 : ZX81_MARGIN_50);
    int left = 2 * (int)(cpu->time - (computer->next_sync - LINE_T) - FIRST_COLUMN_T);
    int glyph = (cpu->i & 0x1e) << 8 | code % GLYPH_COUNT * ZX81_CELL;
    int bits =
        computer->memory[glyph | computer->line % ZX81_CELL] ^ (code & CODE_INVERSE ? 255 : 0);
    for (int x = MAX(left, 0); y >= 0 && y < ZX81_HEIGHT && x < MIN(left + 8, ZX81_WIDTH); x++)
        computer->pens[y * ZX81_WIDTH + x] = bits >> (7 - (x - left)) & 1;
}

static uint8_t fetch(Z80 *cpu, uint16_t address)
{
    Zx81 *computer = cpu->context;
    uint8_t opcode = computer->memory[address % ZX81_RAM_END];
    if (cpu->halted)
        return opcode;
    if (address >= ZX81_RAM_END && !(opcode & EXECUTED)) {
        draw_character(computer, opcode);
        return 0;
    }
    if (address >= ZX81_RAM && computer->nmi_on)
        watch_program(computer, address, opcode);
    bool is_handler = address == INT_HANDLER || address == NMI_HANDLER;
    if (address < ZX81_RAM && computer->last_fetch >= ZX81_RAM && !is_handler &&
        !computer->has_own_rom) {
        computer->called_rom = !computer->fault;
        complain(computer, address, "is in a part of Sinclair's ROM that the built-in one lacks");
    }
    computer->last_fetch = address;
    return opcode;
}

static void write_memory(Z80 *cpu, uint16_t address, uint8_t value)
{
    Zx81 *computer = cpu->context;
    if (!(address & ZX81_RAM))
        return;
    computer->memory[address % ZX81_RAM_END] = value;
    computer->pushed[address % ZX81_RAM_END] = address == cpu->sp;
}

static uint8_t read_port(Z80 *cpu, uint16_t port)
{
    Zx81 *computer = cpu->context;
    if (port & 1)
        return 0xff;
    computer->in_vertical_sync |= !computer->nmi_on;
    uint8_t value = computer->sixty_hertz ? 0x3f : 0x7f;
    for (int row = 0; row < 8; row++)
        value &= port >> (8 + row) & 1 ? 0xff : ~computer->keys[row];
    return value;
}

static void write_port(Z80 *cpu, uint16_t port, uint8_t value G_GNUC_UNUSED)
{
    Zx81 *computer = cpu->context;
    if (computer->nmi_on && !(port & 2) && cpu->pc < ZX81_RAM) {
        computer->in_driver = true;
        computer->programs_sp = cpu->sp + HANDOVER_BYTES;
    }
    computer->nmi_on = port & 2 && (computer->nmi_on || !(port & 1));
    if (computer->in_vertical_sync) {
        computer->frame_ended = computer->line >= SHORTEST_FRAME;
        computer->line = computer->frame_ended ? 0 : computer->line & ~(ZX81_CELL - 1);
    }
    computer->in_vertical_sync = false;
    z80_stop(cpu);
}

static void start_line(Zx81 *computer)
{
    Z80 *cpu = &computer->cpu;
    if (computer->nmi_on) {
        cpu->time = cpu->halted ? computer->next_sync + NMI_WAKE_T : cpu->time + NMI_WAIT_T;
        z80_nmi(cpu);
        for (int i = 0; i < 2; i++)
            computer->pushed[(cpu->sp + i) % ZX81_RAM_END] = false;
    }
    computer->next_sync += LINE_T;
    if (++computer->line >= LONGEST_FRAME) {
        computer->frame_ended = true;
        computer->line = 0;
    }
}

/* INT is wired to bit 6 of the last refresh address. */
static bool int_is_low(const Z80 *cpu)
{
    return !((z80_r(cpu) - 1) & 0x40);
}

static void run_a_little(Zx81 *computer)
{
    Z80 *cpu = &computer->cpu;
    Emulator *emulator = &computer->emulator;
    int64_t before = cpu->time;
    bool programs_own = false;
    if (cpu->time >= computer->next_sync) {
        start_line(computer);
    } else if (z80_accepts_interrupt(cpu) && int_is_low(cpu)) {
        computer->next_sync = cpu->time + SYNC_AFTER_INT_T;
        z80_interrupt(cpu, 0xff);
    } else {
        computer->in_driver &= !computer->nmi_on || cpu->sp < computer->programs_sp;
        bool in_rom_handler = cpu->pc >= NMI_HANDLER && cpu->pc < HANDLERS_END;
        int first_own = computer->has_own_rom && !in_rom_handler ? 0 : ZX81_RAM;
        programs_own = computer->nmi_on && cpu->pc >= first_own && !computer->in_driver;
        cpu->trace = programs_own && emulator->probe.step ? emulator_trace_z80 : NULL;
        bool in_handler = computer->nmi_on && !programs_own;
        cpu->breakpoint = emulator->watch.address;
        z80_run(cpu, cpu->iff1 || in_handler ? INT64_MIN : computer->next_sync);
    }
    emulator->display_time += programs_own ? 0 : cpu->time - before;
    if (cpu->pc == emulator->watch.address)
        emulator->watch.reached(emulator, emulator->watch.context);
}

static void press(Zx81 *computer, char key)
{
    static const char layout[] = "\x0fZXCVASDFGQWERT1234509876POIUY\rLKJH .MNB";
    G_STATIC_ASSERT(KEY_SHIFT == 0x0f);
    const char *found = key ? strchr(layout, key) : NULL;
    if (found)
        computer->keys[(found - layout) / 5] |= 1 << (found - layout) % 5;
}

static Raster raster(bool sixty_hertz)
{
    enum { SYNC_LINES = 8 };
    int margin = sixty_hertz ? ZX81_MARGIN_60 : ZX81_MARGIN_50;
    int lines = ZX81_HEIGHT + 2 * margin + SYNC_LINES;
    return (Raster){CLOCK, lines * LINE_T, lines, margin + 1, sixty_hertz ? 0.944 : 1.135};
}

bool zx81_run_frame(Zx81 *computer, Input input, GError **error)
{
    static const char button_keys[] = "76580\r";
    memset(computer->keys, 0, sizeof computer->keys);
    press(computer, input.key);
    for (int bit = 0; button_keys[bit]; bit++)
        if (input.buttons >> bit & 1)
            press(computer, button_keys[bit]);

    memset(computer->pens, ZX81_WHITE, sizeof computer->pens);
    for (computer->frame_ended = false; !computer->frame_ended && !computer->fault;)
        run_a_little(computer);
    computer->emulator.frame_end = computer->cpu.time;
    return !computer->fault || fail(error, computer->fault->code, "%s", computer->fault->message);
}

Zx81 *zx81_new(const Output *image, GError **error)
{
    gsize size;
    const uint8_t *bytes = g_bytes_get_data(image->contents, &size);
    if (size <= ZX81_ENTRY - ZX81_LOAD || size > ZX81_RAM_END - ZX81_LOAD ||
        bytes[ZX81_ENTRY - 1 - ZX81_LOAD] != 0xea) {
        fail_at(error, (Place){.file = image->name},
                "the built-in ZX81 has no BASIC: it runs 16 KB .p files whose first line is a REM "
                "of machine code");
        return NULL;
    }
    Zx81 *computer = g_new0(Zx81, 1);
    computer->emulator =
        (Emulator){&zx81_machine, computer->memory, &computer->cpu, .watch = {.address = NO_WATCH}};
    computer->sixty_hertz = bytes[ZX81_MARGIN - ZX81_LOAD] == ZX81_MARGIN_60;
    computer->emulator.raster = raster(computer->sixty_hertz);
    zx81_make_rom(computer->memory);
    memcpy(computer->memory + ZX81_ROM_BYTES, computer->memory, ZX81_ROM_BYTES);
    memcpy(computer->memory + ZX81_LOAD, bytes, size);
    computer->memory[ZX81_RAM] = LOADED;

    Z80Bus bus = {.fetch = fetch, .write = write_memory, .in = read_port, .out = write_port};
    z80_init(&computer->cpu, bus, computer);
    z80_map(&computer->cpu, Z80_READ, 0, ZX81_RAM_END, computer->memory);
    z80_map(&computer->cpu, Z80_READ, ZX81_RAM_END, ZX81_RAM_END, computer->memory);
    return computer;
}

void zx81_free(Zx81 *computer)
{
    g_clear_error(&computer->fault);
    g_free(computer);
}

static Emulator *start(const Output *image, GError **error)
{
    return (Emulator *)zx81_new(image, error);
}

/* The start-up code of the user's ROM would wipe the program, so ours runs first. */
static Emulator *start_with_roms(const Output *image, const Outputs *roms, GError **error)
{
    const Output *rom = roms->files->pdata[roms->files->len - 1];
    if (roms->files->len > 1 || g_bytes_get_size(rom->contents) != ZX81_ROM_BYTES) {
        fail_at(error, (Place){.file = rom->name}, "the ZX81 takes one ROM, of %d bytes",
                ZX81_ROM_BYTES);
        return NULL;
    }
    Zx81 *computer = zx81_new(image, error);
    if (!computer)
        return NULL;
    while (computer->cpu.pc != ZX81_ENTRY)
        z80_step(&computer->cpu);
    for (int copy = 0; copy < ZX81_RAM; copy += ZX81_ROM_BYTES)
        memcpy(computer->memory + copy, g_bytes_get_data(rom->contents, NULL), ZX81_ROM_BYTES);
    computer->memory[ZX81_RAM] = NO_REPORT;
    computer->has_own_rom = true;
    return &computer->emulator;
}

static bool run_frame(Emulator *emulator, Input input, GError **error)
{
    return zx81_run_frame((Zx81 *)emulator, input, error);
}

static const uint8_t *picture(const Emulator *emulator)
{
    return ((const Zx81 *)emulator)->pens;
}

static void stop(Emulator *emulator)
{
    zx81_free((Zx81 *)emulator);
}

const Hardware zx81_hardware = {
    .image_suffixes = KEYS(".p"),
    .frames_per_second = (double)CLOCK / (310 * LINE_T),
    .picture_size = {ZX81_WIDTH, ZX81_HEIGHT},
    .pixel_width = 1,
    .start = start,
    .start_with_roms = start_with_roms,
    .run_frame = run_frame,
    .picture = picture,
    .free = stop,
};
