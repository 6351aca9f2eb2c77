#include "machines/hardware.h"

#include "cpu/z80.h"

void emulator_report_z80(const Emulator *emulator, bool interrupted)
{
    const Z80 *cpu = emulator->z80;
    if (!emulator->probe.step)
        return;
    int top = emulator->memory[cpu->sp] | emulator->memory[(uint16_t)(cpu->sp + 1)] << 8;
    CpuStep step = {cpu->pc, cpu->sp, top, cpu->time, emulator->display_time, interrupted, false};
    emulator->probe.step(step, emulator->probe.step_context);
}

void emulator_trace_z80(Z80 *cpu)
{
    emulator_report_z80(cpu->context, false);
}
