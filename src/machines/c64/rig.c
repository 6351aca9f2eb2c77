#include "machines/c64/rig.h"

#include "machines/c64/c64.h"

enum {
    RETURN_ADDRESS = START_UP_END - 3, /* a loop, where the machine can idle between calls */
    JMP_CYCLES = 3,
    LONGEST_CALL = 30000000,
};

static bool run_to(C64 *c64, int address, const char *what, GError **error)
{
    g_autoptr(GError) failure = NULL;
    for (int64_t limit = c64->cpu.time + LONGEST_CALL; c64->cpu.pc != address;) {
        if (!c64_step(c64, &failure))
            return fail(error, FAULT_OURS, "in %s, %s", what, failure->message);
        if (c64->cpu.time > limit)
            return fail(error, FAULT_OURS, "%s never ends", what);
    }
    return true;
}

static const Output *find_image(const Build *build, const char *suffix)
{
    for (guint i = 0;; i++) {
        const Output *image = build->outputs->files->pdata[i];
        if (g_str_has_suffix(image->name, suffix))
            return image;
    }
}

C64Rig *c64_rig_new(const Build *build, const char *suffix, const Standard *standard,
                    GError **error)
{
    g_autoptr(C64Rig) rig = g_new0(C64Rig, 1);
    rig->program = build->program;
    if (!(rig->c64 = c64_new(find_image(build, suffix), standard, error)))
        return NULL;
    rig->c64->vic.is_blind = true;
    /* The unpacker and the loader pass through addresses that will be the game's. */
    if (!run_to(rig->c64, program_symbol(build->program, "start_display"), "start-up", error) ||
        !run_to(rig->c64, program_symbol(build->program, "bs_main"), "start-up", error))
        return NULL;
    return g_steal_pointer(&rig);
}

C64Rig *c64_rig_copy(const C64Rig *original)
{
    C64Rig *rig = g_memdup2(original, sizeof *original);
    rig->c64 = c64_copy(original->c64);
    return rig;
}

void c64_rig_free(C64Rig *rig)
{
    g_clear_pointer(&rig->c64, c64_free);
    g_free(rig);
}

uint8_t *c64_rig_at(const C64Rig *rig, const char *label)
{
    return rig->c64->ram + program_symbol(rig->program, label);
}

void c64_rig_enter(C64Rig *rig, const char *label, Registers registers)
{
    Mos6502 *cpu = &rig->c64->cpu;
    rig->c64->ram[MOS6502_STACK + cpu->s--] = (RETURN_ADDRESS - 1) >> 8;
    rig->c64->ram[MOS6502_STACK + cpu->s--] = (RETURN_ADDRESS - 1) & 0xff;
    cpu->pc = program_symbol(rig->program, label);
    cpu->a = registers.a;
    cpu->x = registers.x;
    cpu->y = registers.y;
    cpu->p ^= cpu->time & (FLAG_CARRY | FLAG_ZERO | FLAG_OVERFLOW | FLAG_NEGATIVE);
}

bool c64_rig_has_returned(const C64Rig *rig)
{
    return rig->c64->cpu.pc == RETURN_ADDRESS;
}

bool c64_rig_call(C64Rig *rig, const char *label, Registers *registers, GError **error)
{
    C64 *c64 = rig->c64;
    uint8_t stack = c64->cpu.s, port = c64->ram[1];
    c64_rig_enter(rig, label, *registers);
    if (!run_to(c64, RETURN_ADDRESS, label, error))
        return false;
    *registers = (Registers){c64->cpu.a, c64->cpu.x, c64->cpu.y};
    return (c64->cpu.s == stack && c64->ram[1] == port) ||
           fail(error, FAULT_OURS, "%s changed the stack pointer or the memory port", label);
}

bool c64_rig_idle(C64Rig *rig, int frames, int *free_cycles, GError **error)
{
    C64 *c64 = rig->c64;
    int cycles = 0;
    for (int64_t end = c64->vic.frames + frames; c64->vic.frames < end;) {
        if (!c64_step(c64, error))
            return false;
        cycles += c64->vic.frames == end - 1 && c64_rig_has_returned(rig) ? JMP_CYCLES : 0;
    }
    if (free_cycles)
        *free_cycles = cycles;
    return run_to(c64, RETURN_ADDRESS, "the interrupt", error);
}

static void watch(C64 *c64, uint16_t address, uint8_t value, bool to_ram)
{
    (void)value;
    C64Rig *rig = c64->watcher_context;
    bool permitted = to_ram ? rig->permits[address] & rig->permitted : rig->permits_chips;
    if (!permitted && rig->stray_write < 0)
        rig->stray_write = address;
}

bool c64_rig_time(C64Rig *rig, const char *label, Registers *registers, int *cycles, GError **error)
{
    Mos6502 *cpu = &rig->c64->cpu;
    Mos6502 before = {.time = cpu->time, .alarm = cpu->alarm, .irq = cpu->irq};
    rig->stray_write = -1;
    cpu->alarm = INT64_MAX;
    cpu->irq = false;
    if (!rig->c64->watcher)
        c64_watch(rig->c64, watch, rig);
    bool returned = c64_rig_call(rig, label, registers, error);
    *cycles = cpu->time - before.time + JSR_CYCLES;
    cpu->time = before.time;
    cpu->alarm = before.alarm;
    cpu->irq = before.irq;
    return returned && (rig->stray_write < 0 ||
                        fail(error, FAULT_OURS, "%s wrote to $%04x", label, rig->stray_write));
}
