#include "machines/c64/emulator.h"

#include <string.h>

#include "audio/sid.h"
#include "machines/c64/c64.h"
#include "machines/c64/cartridge.h"
#include "machines/c64/disk.h"

enum { PORT_DIRECTION, PORT };
enum { LOW_ROM = 1, HIGH_ROM = 2, IO_ON = 4, CARTRIDGE_OFF = 0x80 };
enum { LOADING_MARK = 0x3f }; /* a VIC register that does nothing */
enum { BASIC_PAGE = 0xa0, BASIC_END = 0xc0, IO_PAGE = 0xd0, KERNAL_PAGE = 0xe0 };

/* What stands in for every page of Commodore's ROMs: an opcode that stops the core. The vectors
 * lead to where the KERNAL's own do. */
#define STOPS_16 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2
#define STOPS_80 STOPS_16, STOPS_16, STOPS_16, STOPS_16, STOPS_16
static const uint8_t stand_in[256] = {STOPS_80, STOPS_80, STOPS_80, STOPS_16};
static const uint8_t vector_page[256] = {
    STOPS_80, STOPS_80, STOPS_80, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 0x43, 0xfe, 0xe2, 0xfc, 0x48, 0xff};

static int port_lines(const C64 *c64)
{
    return c64->ram[PORT] | ~c64->ram[PORT_DIRECTION];
}

static bool shows_io(const C64 *c64)
{
    return port_lines(c64) & IO_ON && port_lines(c64) & (LOW_ROM | HIGH_ROM);
}

static const uint8_t *rom_page_at(const Roms *roms, int page)
{
    if (roms && page >= KERNAL_PAGE && roms->has_kernal)
        return roms->kernal + (page - KERNAL_PAGE) * 256;
    if (roms && page >= IO_PAGE && page < KERNAL_PAGE && roms->has_font)
        return roms->font + (page - IO_PAGE) * 256;
    if (roms && page < BASIC_END && roms->has_basic)
        return roms->basic + (page - BASIC_PAGE) * 256;
    return page == 0xff ? vector_page : stand_in;
}

static const uint8_t *readable(const C64 *c64, int page)
{
    int lines = port_lines(c64), rom_page = page - (CARTRIDGE_START >> 8);
    bool both = lines & LOW_ROM && lines & HIGH_ROM;
    if (page >= KERNAL_PAGE && lines & HIGH_ROM)
        return rom_page_at(c64->roms, page);
    if (page >= IO_PAGE && page < KERNAL_PAGE && lines & (LOW_ROM | HIGH_ROM))
        return shows_io(c64) ? NULL : rom_page_at(c64->roms, page);
    if (page >= BASIC_PAGE && page < BASIC_END && both)
        return rom_page_at(c64->roms, page);
    if (rom_page >= 0 && page < BASIC_PAGE && both && c64->cartridge &&
        !(c64->cartridge_bank & CARTRIDGE_OFF)) {
        gsize size;
        const uint8_t *rom = g_bytes_get_data(c64->cartridge, &size);
        return rom + c64->cartridge_bank * CARTRIDGE_BANK % size + rom_page * 256;
    }
    return c64->ram + page * 256;
}

/* Writes to the zero page go to the hook, which looks out for the port. */
static void map_pages(C64 *c64, int first)
{
    for (int page = first; page < 256; page++) {
        c64->cpu.read_pages[page] = readable(c64, page);
        bool plain = page > 0 && c64->cpu.read_pages[page] && !c64->watcher;
        c64->cpu.write_pages[page] = plain ? c64->ram + page * 256 : NULL;
    }
}

static void update_lines(C64 *c64)
{
    bool nmi = cia_interrupts(&c64->cias[1]);
    c64->cpu.irq = vic_interrupts(&c64->vic) || cia_interrupts(&c64->cias[0]);
    c64->cpu.nmi |= nmi && !c64->nmi_line;
    c64->nmi_line = nmi;
    c64->vic.bank = (~cia_output(&c64->cias[1], CIA_PORT_A) & 3) << 14;
}

static void wake(Mos6502 *cpu)
{
    C64 *c64 = cpu->context;
    int64_t free_from = vic_run(&c64->vic, cpu->time);
    c64->emulator.display_time += free_from - cpu->time;
    cpu->time = free_from;
    cpu->alarm = vic_next_event(&c64->vic, cpu->time);
    cia_run(&c64->cias[0], cpu->time);
    cia_run(&c64->cias[1], cpu->time);
    update_lines(c64);
}

/* Up and left are the other two cursor keys, shifted. */
static bool is_held(Input input, int position)
{
    enum { LEFT_SHIFT = 15 };
    int key = input.key == KEY_UP ? KEY_DOWN : input.key == KEY_LEFT ? KEY_RIGHT : input.key;
    if (position == LEFT_SHIFT)
        return key != input.key || key == KEY_SHIFT;
    return (key && c64_keys[position] == key) ||
           (c64_keys[position] == ' ' && input.buttons & BUTTON_FIRE2);
}

/* Port A selects rows of keys and has joystick 2; the keys answer on port B. */
static uint8_t input_lines(const C64 *c64, int port)
{
    enum { JOYSTICK = BUTTON_UP | BUTTON_DOWN | BUTTON_LEFT | BUTTON_RIGHT | BUTTON_FIRE };
    uint8_t joystick = ~(c64->input.buttons & JOYSTICK);
    if (port == CIA_PORT_A)
        return joystick;
    uint8_t rows = cia_output(&c64->cias[0], CIA_PORT_A) & joystick, columns = 0xff;
    for (int i = 0; rows != 0xff && i < C64_KEYS; i++)
        if (!(rows >> i / 8 & 1) && is_held(c64->input, i))
            columns &= ~(1 << i % 8);
    return columns;
}

static uint8_t read_io(Mos6502 *cpu, uint16_t address)
{
    C64 *c64 = cpu->context;
    if (address < 0xd400)
        return vic_read(&c64->vic, address % VIC_REGISTERS);
    if (address >= 0xd800 && address < 0xdc00)
        return c64->vic.colour_ram[address - 0xd800];
    if (address < 0xdc00 || address >= 0xde00)
        return 0;
    Cia *cia = &c64->cias[address >> 8 & 1];
    int number = address % CIA_REGISTERS;
    cia_run(cia, cpu->time);
    uint8_t value = cia_read(cia, number);
    update_lines(c64);
    return cia == c64->cias && number <= CIA_PORT_B ? value & input_lines(c64, number) : value;
}

static void write_io(C64 *c64, uint16_t address, uint8_t value)
{
    if (address < 0xd400) {
        vic_write(&c64->vic, address % VIC_REGISTERS, value);
    } else if (address < 0xd800) {
        int number = address % SID_REGISTERS;
        c64->sid_struck |= (number % 7 == 4 && value & ~c64->sid[number] & 1) << number / 7;
        c64->sid[number] = value;
        emulator_report_sound(&c64->emulator, c64->cpu.time, number, value);
    } else if (address < 0xdc00) {
        c64->vic.colour_ram[address - 0xd800] = value & 15;
    } else if (address < 0xde00) {
        Cia *cia = &c64->cias[address >> 8 & 1];
        cia_run(cia, c64->cpu.time);
        cia_write(cia, address % CIA_REGISTERS, value);
    } else if (address < 0xdf00) {
        c64->cartridge_bank = value;
        map_pages(c64, CARTRIDGE_START >> 8);
    }
    update_lines(c64);
}

static void write_bus(Mos6502 *cpu, uint16_t address, uint8_t value)
{
    C64 *c64 = cpu->context;
    bool to_ram = cpu->read_pages[address >> 8];
    if (c64->watcher)
        c64->watcher(c64, address, value, to_ram);
    if (!to_ram) {
        write_io(c64, address, value);
        return;
    }
    bool remaps = address <= PORT && c64->ram[address] != value;
    c64->ram[address] = value;
    if (remaps)
        map_pages(c64, CARTRIDGE_START >> 8);
}

void c64_watch(C64 *c64, void (*watcher)(C64 *, uint16_t, uint8_t, bool), void *context)
{
    c64->watcher = watcher;
    c64->watcher_context = context;
    map_pages(c64, 0);
}

/* Loads a program as BASIC would, and goes where its first line's SYS says. */
static bool run_program(C64 *c64, const char *image_name, GBytes *program, GError **error)
{
    enum { SYS_TOKEN = 0x9e, FIRST_TOKEN = BASIC_START + 4 };
    gsize size = 0;
    const uint8_t *data = program ? g_bytes_get_data(program, &size) : NULL;
    if (size > 2 && size - 2 <= 0xd000 - BASIC_START && data[0] + 256 * data[1] == BASIC_START)
        memcpy(c64->ram + BASIC_START, data + 2, size - 2);
    if (c64->ram[FIRST_TOKEN] != SYS_TOKEN)
        return fail_at(error, (Place){.file = image_name},
                       "the built-in C64 has no BASIC; it needs a program that loads at $0801, "
                       "ends below $d000 and starts with SYS");
    const char *number = (const char *)c64->ram + FIRST_TOKEN + 1;
    c64->cpu.pc = g_ascii_strtoll(number + strspn(number, " ("), NULL, 10);
    return true;
}

static bool insert(C64 *c64, const Output *image, GError **error)
{
    g_autofree char *name = g_ascii_strdown(image->name, -1);
    if (g_str_has_suffix(name, ".prg"))
        return run_program(c64, image->name, image->contents, error);
    if (g_str_has_suffix(name, ".crt")) {
        if (!(c64->cartridge = cartridge_read(image, error)))
            return false;
        const uint8_t *rom = g_bytes_get_data(c64->cartridge, NULL);
        c64->cpu.pc = rom[0] | rom[1] << 8;
        return true;
    }
    const Outputs *files = c64->drive.files = disk_read(image, error);
    c64->drive.shipped = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (guint i = 0; files && i < files->files->len; i++)
        g_ptr_array_add(c64->drive.shipped,
                        g_bytes_ref(((Output *)files->files->pdata[i])->contents));
    c64->ram[LAST_DEVICE] = FIRST_DRIVE;
    return files && run_program(c64, image->name,
                                files->files->len ? outputs_image(files)->contents : NULL, error);
}

static C64 *switch_on(const Standard *standard)
{
    C64 *c64 = g_new0(C64, 1);
    c64->emulator.raster = (Raster){standard->clock_hz, standard->lines * standard->line_cycles,
                                    standard->lines, 51, standard == &pal ? 0.9365 : 0.75};
    c64->emulator.machine = &c64_machine;
    c64->drive.writes_left = -1;
    mos6502_init(&c64->cpu, (Mos6502Bus){read_io, write_bus, wake}, c64);
    c64->cpu.alarm = 0;
    c64->cpu.s = 0xf6;
    c64->ram[PORT_DIRECTION] = 0x2f;
    c64->ram[PORT] = 0x37;
    c64->vic.standard = standard;
    c64->vic.ram = c64->ram;
    c64->vic.registers[VIC_CONTROL] = 0x1b;
    c64->vic.registers[VIC_CONTROL2] = 0xc8;
    c64->vic.registers[VIC_MEMORY] = 0x15;
    c64->vic.registers[VIC_BORDER] = 14;
    c64->vic.registers[VIC_BACKGROUND] = 6;
    memcpy(c64->cias[0].ports, (uint8_t[]){0x7f, 0, 0xff, 0}, 4);
    memcpy(c64->cias[1].ports, (uint8_t[]){0x97, 0, 0x3f, 0}, 4);
    return c64;
}

C64 *c64_new(const Output *image, const Standard *standard, GError **error)
{
    g_autoptr(C64) c64 = switch_on(standard);
    if (!insert(c64, image, error))
        return NULL;
    map_pages(c64, 0);
    return g_steal_pointer(&c64);
}

C64 *c64_copy(const C64 *original)
{
    C64 *c64 = g_memdup2(original, sizeof *original);
    c64->cpu.context = c64;
    c64->vic.ram = c64->ram;
    c64->drive.files = NULL;
    c64->drive.shipped = NULL;
    if (c64->roms)
        g_atomic_rc_box_acquire(c64->roms);
    if (c64->cartridge)
        g_bytes_ref(c64->cartridge);
    c64_watch(c64, NULL, NULL);
    return c64;
}

void c64_free(C64 *c64)
{
    g_clear_pointer(&c64->drive.files, outputs_free);
    g_clear_pointer(&c64->drive.shipped, g_ptr_array_unref);
    g_clear_pointer(&c64->roms, g_atomic_rc_box_release);
    g_clear_pointer(&c64->cartridge, g_bytes_unref);
    g_free(c64);
}

bool c64_step(C64 *c64, GError **error)
{
    if (mos6502_step(&c64->cpu))
        return true;
    const uint8_t *page = c64->cpu.read_pages[c64->cpu.pc >> 8];
    if (page == rom_page_at(c64->roms, MAX(c64->cpu.pc >> 8, BASIC_PAGE)))
        return kernal_serve(c64, error);
    return fail(error, FAULT_INPUT, "the program ran into the opcode $%02x at $%04x, which %s",
                c64->ram[c64->cpu.pc], c64->cpu.pc, "halts a 6510 or differs between chips");
}

static bool step_with_probe(C64 *c64, GError **error)
{
    const Probe *probe = &c64->emulator.probe;
    const Mos6502 *cpu = &c64->cpu;
    const uint8_t *stack = c64->ram + MOS6502_STACK;
    int top = stack[(uint8_t)(cpu->s + 1)] | stack[(uint8_t)(cpu->s + 2)] << 8;
    CpuStep step = {cpu->pc,
                    cpu->s,
                    top + 1,
                    cpu->time,
                    c64->emulator.display_time,
                    .loading = c64->vic.registers[LOADING_MARK]};
    bool stepped = c64_step(c64, error);
    step.interrupted = (uint8_t)(step.sp - cpu->s) == 3 && cpu->pc != step.pc + 1;
    probe->step(step, probe->step_context);
    return stepped;
}

bool c64_run_frame(C64 *c64, GError **error)
{
    bool probed = c64->emulator.probe.step;
    for (int64_t frame = c64->vic.frames; c64->vic.frames == frame;)
        if (!(probed ? step_with_probe(c64, error) : c64_step(c64, error)))
            return false;
    return true;
}

static Emulator *start(const Output *image, GError **error)
{
    return (Emulator *)c64_new(image, &pal, error);
}

/* Runs the four routines with which a KERNAL sets the machine up. */
static bool start_kernal(C64 *c64, const char *name, GError **error)
{
    enum { CALLER = 0x0100, LONGEST_START = 10000000 };
    static const uint8_t calls[] = {0x20, 0x84, 0xff, 0x20, 0x87, 0xff,
                                    0x20, 0x8a, 0xff, 0x20, 0x81, 0xff};
    memcpy(c64->ram + CALLER, calls, sizeof calls);
    for (c64->cpu.pc = CALLER; c64->cpu.pc != CALLER + sizeof calls;)
        if (c64->cpu.time > LONGEST_START || !c64_step(c64, NULL))
            return fail_at(error, (Place){.file = name},
                           "with these ROMs the C64 does not start; is one damaged?");
    return true;
}

static Emulator *start_with_roms(const Output *image, const Outputs *roms, GError **error)
{
    g_autoptr(C64) c64 = switch_on(&pal);
    if (!(c64->roms = roms_read(roms, error)))
        return NULL;
    c64->vic.font = c64->roms->font;
    map_pages(c64, 0);
    if (!start_kernal(c64, outputs_image(roms)->name, error) || !insert(c64, image, error))
        return NULL;
    map_pages(c64, 0);
    return (Emulator *)g_steal_pointer(&c64);
}

/* Our programs mark the time in which they load and unpack, and none of it counts as frames. */
static bool run_frame(Emulator *emulator, Input input, GError **error)
{
    enum { LONGEST_LOAD = 2000 };
    C64 *c64 = (C64 *)emulator;
    c64->input = input;
    bool loading = true;
    for (int frames = 0; loading && frames < LONGEST_LOAD; frames++) {
        loading = c64->vic.registers[LOADING_MARK];
        if (!c64_run_frame(c64, error))
            return false;
        loading |= c64->vic.registers[LOADING_MARK];
    }
    emulator->frame_end = c64->cpu.time;
    return true;
}

static const uint8_t *picture(const Emulator *emulator)
{
    return ((const C64 *)emulator)->vic.pens;
}

static void free_emulator(Emulator *emulator)
{
    c64_free((C64 *)emulator);
}

const Hardware c64_hardware = {
    .image_suffixes = KEYS(".d64", ".prg", ".crt"),
    .frames_per_second = 985248.0 / (312 * 63),
    .picture_size = {VIC_WIDTH, VIC_HEIGHT},
    .pixel_width = 1,
    .sound_chip = &sid_chip,
    .sound_divisor = 1,
    .start = start,
    .start_with_roms = start_with_roms,
    .run_frame = run_frame,
    .picture = picture,
    .free = free_emulator,
    .saves_suffix = ".d64",
    .restore_saves = c64_restore_saves,
    .take_saves = c64_take_saves,
};
