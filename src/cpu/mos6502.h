/* An NMOS 6502, exact to the bus cycle, with decimal mode and the stable undocumented opcodes.
 *
 * Every cycle is one read or one write. Memory that needs no attention is mapped in pages and costs
 * no call; any other access goes to a hook, with `time` at that cycle. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    FLAG_CARRY = 0x01,
    FLAG_ZERO = 0x02,
    FLAG_INTERRUPT = 0x04,
    FLAG_DECIMAL = 0x08,
    FLAG_BREAK = 0x10,
    FLAG_UNUSED = 0x20,
    FLAG_OVERFLOW = 0x40,
    FLAG_NEGATIVE = 0x80,
};

enum { MOS6502_STACK = 0x100, MOS6502_NMI_VECTOR = 0xfffa, MOS6502_IRQ_VECTOR = 0xfffe };

typedef struct Mos6502 Mos6502;

typedef struct {
    uint8_t (*read)(Mos6502 *cpu, uint16_t address);
    void (*write)(Mos6502 *cpu, uint16_t address, uint8_t value);
    /* Comes before the first read at or after `alarm`, and must set a later one. It may add to
     * `time`: the RDY line stops the CPU at a read and never at a write. */
    void (*wake)(Mos6502 *cpu);
} Mos6502Bus;

struct Mos6502 {
    uint8_t a, x, y, s, p;
    uint16_t pc;
    bool irq; /* the line's level */
    bool nmi; /* an edge has come; the core clears it */

    int64_t time, alarm;
    Mos6502Bus bus;
    void *context; /* the machine's own */

    /* Each points at the 256 bytes of a page, or is NULL to use the hook. */
    const uint8_t *read_pages[256];
    uint8_t *write_pages[256];

    bool mask_changed; /* by the last instruction, too late for its own look at the IRQ line */
};

/* Interrupts masked, no alarm and nothing mapped. */
void mos6502_init(Mos6502 *cpu, Mos6502Bus bus, void *context);

/* Runs one instruction, or enters an interrupt. Returns false, with `pc` at the opcode, on one that
 * halts the chip or differs between chips. */
bool mos6502_step(Mos6502 *cpu);
