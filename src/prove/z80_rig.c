/* The rig has a CPU of its own on the machine's memory and ports, so no display or timer disturbs a
 * call. Only writes to pages that are not wholly permitted go through a hook. */
#include "prove/z80_rig.h"

#include <string.h>

#include "cpu/z80.h"

enum {
    LONGEST_CALL = 50 * 1000 * 1000,
    HANDLER_STACK = 24, /* bytes that a pretended interrupt spoils */
    SECOND_ASKING = 64, /* T within which another LD A,I counts as asking again */
    CALL_TIME = 17,
    FLAG_PARITY = 0x04,
};

struct Z80Rig {
    Z80 cpu;
    Emulator *emulator;
    uint8_t *memory;
    bool permitted[ADDRESS_SPACE];
    int stack_start, stack_end;
    uint16_t caller_sp, caller; /* the calls return to `caller` */
    Interrupts interrupts;
    uint32_t noise;
    int64_t off_since, misled_at;
    int longest_di;
    PortWatcher watcher;
    void *watcher_context;
    GError *error;
};

static uint16_t noise(Z80Rig *rig)
{
    rig->noise = rig->noise * 1664525 + 1013904223;
    return rig->noise >> 16;
}

static void on_write(Z80 *cpu, uint16_t address, uint8_t value)
{
    Z80Rig *rig = cpu->context;
    if (rig->permitted[address]) {
        rig->memory[address] = value;
    } else if (!rig->error) {
        fail(&rig->error, FAULT_OURS, "the code before $%04x writes to $%04x, which it may not",
             cpu->pc, address);
        z80_stop(cpu);
    }
}

static uint8_t on_in(Z80 *cpu, uint16_t port)
{
    Z80 *own = ((Z80Rig *)cpu->context)->emulator->z80;
    int64_t before = own->time;
    uint8_t value = own->bus.in(own, port);
    cpu->time += own->time - before;
    own->time = before;
    return value;
}

static void on_out(Z80 *cpu, uint16_t port, uint8_t value)
{
    Z80Rig *rig = cpu->context;
    Z80 *own = rig->emulator->z80;
    int64_t before = own->time;
    own->bus.out(own, port, value);
    cpu->time += own->time - before;
    own->time = before;
    if (rig->watcher)
        rig->watcher(port, value, rig->watcher_context);
}

/* The stack is the section that SP points into when `bs_main` starts. */
static bool find_stack(Z80Rig *rig, const Program *program, GError **error)
{
    for (guint i = 0; i < program->sections->len; i++) {
        const Section *section = program_section_at(program, i);
        rig->stack_start = section->address;
        rig->stack_end = section->address + section->size;
        if (rig->caller_sp > rig->stack_start && rig->caller_sp <= rig->stack_end)
            return true;
    }
    return fail(error, FAULT_OURS, "bs_main starts with SP at $%04x, in no section",
                rig->caller_sp);
}

Z80Rig *z80_rig_new(const Build *build, GError **error)
{
    g_autoptr(Z80Rig) rig = g_new0(Z80Rig, 1);
    rig->caller = program_symbol(build->program, "bs_main");
    rig->emulator =
        build->machine->hardware->start_at(outputs_image(build->outputs), rig->caller, error);
    if (!rig->emulator) {
        if (error)
            (*error)->code = FAULT_OURS;
        return NULL;
    }
    const Z80 *own = rig->emulator->z80;
    rig->memory = rig->emulator->memory;
    rig->caller_sp = own->sp;
    if (!find_stack(rig, build->program, error))
        return NULL;
    z80_init(&rig->cpu, (Z80Bus){.write = on_write, .in = on_in, .out = on_out}, rig);
    z80_map(&rig->cpu, Z80_FETCH | Z80_READ, 0, ADDRESS_SPACE, rig->memory);
    rig->cpu.fetch_wait = own->fetch_wait;
    rig->cpu.i = own->i;
    rig->cpu.im = own->im;
    rig->cpu.breakpoint = rig->caller;
    z80_rig_permit_writes(rig, rig->stack_start, rig->caller_sp - rig->stack_start, true);
    return g_steal_pointer(&rig);
}

void z80_rig_free(Z80Rig *rig)
{
    g_clear_pointer(&rig->emulator, emulator_free);
    g_free(rig);
}

uint8_t *z80_rig_memory(Z80Rig *rig)
{
    return rig->memory;
}

int z80_rig_scratch(const Z80Rig *rig)
{
    return rig->stack_start;
}

const Emulator *z80_rig_emulator(const Z80Rig *rig)
{
    return rig->emulator;
}

void z80_rig_watch_ports(Z80Rig *rig, PortWatcher watcher, void *context)
{
    rig->watcher = watcher;
    rig->watcher_context = context;
}

void z80_rig_permit_writes(Z80Rig *rig, int address, int size, bool permitted)
{
    g_assert(address >= 0 && size >= 0 && address + size <= ADDRESS_SPACE);
    memset(rig->permitted + address, permitted, size);
    for (int page = address - address % Z80_PAGE; page < address + size; page += Z80_PAGE) {
        bool whole = !memchr(rig->permitted + page, false, Z80_PAGE);
        z80_map(&rig->cpu, Z80_WRITE, page, Z80_PAGE, whole ? rig->memory + page : NULL);
    }
}

void z80_rig_set_interrupts(Z80Rig *rig, Interrupts interrupts)
{
    rig->interrupts = interrupts;
}

int z80_rig_longest_di(const Z80Rig *rig)
{
    return rig->longest_di;
}

/* Does the harm of an interrupt, in no time. */
static void pretend_interrupt(Z80Rig *rig)
{
    Z80 *cpu = &rig->cpu;
    if (cpu->sp < rig->stack_start + HANDLER_STACK || cpu->sp > rig->stack_end) {
        fail(&rig->error, FAULT_OURS, "an interrupt can come at $%04x, while SP is at $%04x",
             cpu->pc, cpu->sp);
        return;
    }
    memset(rig->memory + cpu->sp - HANDLER_STACK, noise(rig), HANDLER_STACK);
    if (cpu->has_just_copied_iff && cpu->time - rig->misled_at > SECOND_ASKING) {
        cpu->f &= ~FLAG_PARITY;
        rig->misled_at = cpu->time;
    }
}

/* Runs up to the next instruction that bears on interrupts, or less. An EI counts only once an
 * interrupt could really come, so EI followed by DI does not end a stretch. */
static void run_stretch(Z80Rig *rig)
{
    Z80 *cpu = &rig->cpu;
    bool was_open = z80_accepts_interrupt(cpu), was_opening = cpu->shuns_interrupt;
    bool steps = was_opening || (was_open && rig->interrupts == INTERRUPTS_ALWAYS);
    z80_run(cpu, steps ? 0 : LONGEST_CALL);
    if (was_open)
        rig->off_since = cpu->time;
    if (!z80_accepts_interrupt(cpu) || rig->error)
        return;
    if (rig->interrupts == INTERRUPTS_OFF) {
        fail(&rig->error, FAULT_OURS, "the code before $%04x turns interrupts on", cpu->pc);
        return;
    }
    rig->longest_di = MAX(rig->longest_di, cpu->time - rig->off_since);
    if (rig->interrupts == INTERRUPTS_ALWAYS)
        pretend_interrupt(rig);
}

static void enter(Z80Rig *rig, int address, const Z80Arguments *arguments)
{
    Z80 *cpu = &rig->cpu;
    uint16_t *others[] = {&cpu->ix, &cpu->iy, &cpu->af2, &cpu->bc2, &cpu->de2, &cpu->hl2};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        *others[i] = noise(rig);
    cpu->f = noise(rig);
    cpu->a = arguments->a;
    cpu->bc = arguments->bc;
    cpu->de = arguments->de;
    cpu->hl = arguments->hl;
    cpu->iff1 = cpu->iff2 = rig->interrupts != INTERRUPTS_OFF;
    cpu->halted = cpu->shuns_interrupt = false;
    cpu->sp = rig->caller_sp;
    z80_push(cpu, rig->caller);
    cpu->pc = address;
    cpu->time = rig->off_since = CALL_TIME + cpu->fetch_wait;
    rig->misled_at = -LONGEST_CALL;
}

static const char *find_fault(const Z80Rig *rig, uint16_t ix, uint16_t iy)
{
    const Z80 *cpu = &rig->cpu;
    if (cpu->pc != rig->caller || cpu->halted)
        return "never returns";
    if (cpu->sp != rig->caller_sp)
        return "changes SP";
    if (cpu->ix != ix || cpu->iy != iy)
        return "changes IX or IY";
    if (cpu->iff1 != (rig->interrupts != INTERRUPTS_OFF))
        return "changes the interrupt state";
    return NULL;
}

bool z80_rig_call(Z80Rig *rig, int address, Z80Arguments *arguments, int *cycles, GError **error)
{
    Z80 *cpu = &rig->cpu;
    enter(rig, address, arguments);
    uint16_t ix = cpu->ix, iy = cpu->iy;
    do
        run_stretch(rig);
    while (cpu->pc != rig->caller && cpu->time < LONGEST_CALL && !cpu->halted && !rig->error);
    if (rig->error) {
        g_propagate_error(error, g_steal_pointer(&rig->error));
        return false;
    }
    const char *fault = find_fault(rig, ix, iy);
    if (fault)
        return fail(error, FAULT_OURS, "the call to $%04x %s", address, fault);
    *arguments = (Z80Arguments){cpu->a, cpu->bc, cpu->de, cpu->hl};
    *cycles += cpu->time;
    return true;
}
