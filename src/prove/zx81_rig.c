/* The machine waits in a loop at `bs_main`, and calls run on a second CPU in the same memory. */
#include "prove/zx81_rig.h"

#include <string.h>

enum {
    CALL_T = 17,
    LONGEST_CALL = 50 * 1000 * 1000,
    CALLER = 0x100,                /* any address that holds none of our code */
    OWN_STACK = ZX81_RAM_END - 64, /* below what the waiting machine uses */
    TIMING_STACK = ZX81_RAM,
    LONGEST_BOOT = 100, /* frames */
};

typedef enum { FORBIDDEN, WRITABLE, STACK } Use;

struct Zx81Rig {
    Z80 cpu;
    const Program *program;
    Zx81 *computer; /* NULL when only timing */
    uint8_t *memory;
    uint8_t uses[ADDRESS_SPACE];
    uint8_t prefix, noise;
    ShownTest is_shown;
    const void *context;
    GError *error;
};

static void complain(Zx81Rig *rig, const char *what, int address)
{
    if (!rig->error)
        fail(&rig->error, FAULT_OURS, "the code before $%04x %s (at $%04x)", rig->cpu.pc, what,
             address);
}

static uint8_t on_fetch(Z80 *cpu, uint16_t address)
{
    Zx81Rig *rig = cpu->context;
    uint8_t opcode = rig->memory[address];
    const char *wrong = zx81_forbidden(&rig->prefix, opcode);
    if (wrong || rig->prefix == 0xfd)
        complain(rig, wrong ? wrong : "uses IY, which Sinclair's display driver needs", address);
    return opcode;
}

static void on_write(Z80 *cpu, uint16_t address, uint8_t value)
{
    Zx81Rig *rig = cpu->context;
    if (rig->uses[address] == FORBIDDEN)
        complain(rig, "writes where it may not", address);
    else if (rig->is_shown && rig->memory[address] != value &&
             rig->is_shown(rig, address, rig->context))
        complain(rig, "tears the picture by changing a cell that is on show", address);
    else
        rig->memory[address] = value;
}

static uint8_t on_in(Z80 *cpu G_GNUC_UNUSED, uint16_t port G_GNUC_UNUSED)
{
    return 0xff;
}

static void on_out(Z80 *cpu, uint16_t port, uint8_t value G_GNUC_UNUSED)
{
    complain(cpu->context, "writes to a port, which upsets the display", port);
}

static Zx81Rig *rig_new(const Program *program, uint8_t *memory, unsigned unwatched)
{
    Zx81Rig *rig = g_new0(Zx81Rig, 1);
    rig->program = program;
    rig->memory = memory;
    Z80Bus bus = {.fetch = on_fetch, .write = on_write, .in = on_in, .out = on_out};
    z80_init(&rig->cpu, bus, rig);
    z80_map(&rig->cpu, unwatched, 0, ADDRESS_SPACE, memory);
    rig->cpu.breakpoint = CALLER;
    return rig;
}

static void permit_sections(Zx81Rig *rig)
{
    for (guint i = 0; i < rig->program->sections->len; i++) {
        const Section *section = program_section_at(rig->program, i);
        if (section->owner != OWNER_SYSTEM)
            memset(rig->uses + section->address,
                   g_str_has_suffix(section->name, "_stack") ? STACK : WRITABLE, section->size);
    }
    memset(rig->uses + ZX81_D_FILE, WRITABLE, 2);
    memset(rig->uses + ZX81_STACK, STACK, OWN_STACK - ZX81_STACK);
    memset(rig->uses + program_symbol(rig->program, "zx81_next_picture") + 2, WRITABLE, 2);
}

static bool run_frame(Zx81 *computer, GError **error)
{
    g_autoptr(GError) fault = NULL;
    return zx81_run_frame(computer, (Input){0}, &fault) ||
           fail(error, FAULT_OURS, "%s", fault->message);
}

Zx81Rig *zx81_rig_new(const Build *build, GError **error)
{
    Zx81 *computer = zx81_new(outputs_image(build->outputs), error);
    if (!computer)
        return NULL;
    g_autoptr(Zx81Rig) rig = rig_new(build->program, computer->memory, Z80_READ);
    rig->computer = computer;
    permit_sections(rig);
    memcpy(rig->memory + program_symbol(build->program, "bs_main"), (uint8_t[]){0x18, 0xfe}, 2);
    int frames = program_symbol(build->program, "bs_frames__count") + 1;
    for (int i = 0; zx81_rig_word(rig, frames) == 0; i++) {
        if (i == LONGEST_BOOT)
            fail(error, FAULT_OURS, "the display never starts");
        if (i == LONGEST_BOOT || !run_frame(computer, error))
            return NULL;
    }
    return g_steal_pointer(&rig);
}

Zx81Rig *zx81_rig_for_timing(const Program *program, const Binary *binary)
{
    return rig_new(program, g_memdup2(binary->bytes, ADDRESS_SPACE), Z80_ANY_ACCESS);
}

void zx81_rig_free(Zx81Rig *rig)
{
    if (rig->computer)
        zx81_free(rig->computer);
    else
        g_free(rig->memory);
    g_free(rig);
}

uint8_t *zx81_rig_memory(const Zx81Rig *rig)
{
    return rig->memory;
}

int zx81_rig_word(const Zx81Rig *rig, int address)
{
    return rig->memory[address] | rig->memory[address + 1] << 8;
}

void zx81_rig_forbid_tearing(Zx81Rig *rig, ShownTest is_shown, const void *context)
{
    rig->is_shown = is_shown;
    rig->context = context;
}

/* Does the harm of an NMI, in no time. */
static void pretend_nmi(Zx81Rig *rig)
{
    int sp = rig->cpu.sp, low = sp - ZX81_NMI_STACK;
    if (low < 0 || rig->uses[low] != STACK || rig->uses[sp - 1] != STACK)
        complain(rig, "points SP at a table, which the display's NMIs overwrite", sp);
    else
        memset(rig->memory + low, rig->noise += 37, ZX81_NMI_STACK);
}

bool zx81_rig_call(Zx81Rig *rig, const char *label, Z80Arguments *arguments, int *cycles,
                   GError **error)
{
    Z80 *cpu = &rig->cpu;
    int stack = cpu->sp = rig->computer ? OWN_STACK : TIMING_STACK;
    cpu->a = arguments->a;
    cpu->bc = arguments->bc;
    cpu->de = arguments->de;
    cpu->hl = arguments->hl;
    cpu->f = rig->noise += 37;
    cpu->bc2 = cpu->de2 = cpu->hl2 = rig->noise * 0x101;
    z80_push(cpu, CALLER);
    cpu->pc = program_symbol(rig->program, label);
    for (cpu->time = CALL_T; cpu->pc != CALLER && cpu->time < LONGEST_CALL && !rig->error;) {
        z80_run(cpu, rig->computer ? 0 : LONGEST_CALL);
        if (rig->computer)
            pretend_nmi(rig);
    }
    if (rig->error) {
        g_propagate_prefixed_error(error, g_steal_pointer(&rig->error), "in %s, ", label);
        return false;
    }
    if (cpu->pc != CALLER || cpu->sp != stack)
        return fail(error, FAULT_OURS, "%s %s", label,
                    cpu->pc != CALLER ? "never returns" : "changes SP");
    *arguments = (Z80Arguments){cpu->a, cpu->bc, cpu->de, cpu->hl};
    if (cycles)
        *cycles += cpu->time;
    return true;
}

const uint8_t *zx81_rig_picture(Zx81Rig *rig, GError **error)
{
    /* A driver that can show two kinds of picture chooses between them a frame ahead. */
    int next = zx81_rig_word(rig, program_symbol(rig->program, "zx81_next_picture") + 2);
    bool changed = rig->computer->cpu.ix != next;
    if ((changed && !run_frame(rig->computer, error)) || !run_frame(rig->computer, error))
        return NULL;
    return rig->computer->pens;
}
