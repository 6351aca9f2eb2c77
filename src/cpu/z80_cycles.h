/* Inside the Z80 core: the machine cycles that instructions are made of. */
#pragma once

#include "cpu/z80.h"

/* Instructions are decoded by the fields of their opcode. Inlining that into one case for each
 * opcode leaves no decoding for run time. Checked builds would take too long to compile so. */
#ifdef NDEBUG
#define Z80_INLINE static inline __attribute__((always_inline))
#else
#define Z80_INLINE static inline
#endif

#define Z80_USUALLY(condition) __builtin_expect(!!(condition), 1)

Z80_INLINE uint8_t fetch_at(Z80 *cpu, uint16_t address)
{
    const uint8_t *page = cpu->fetch_pages[address / Z80_PAGE];
    uint8_t opcode;
    if (Z80_USUALLY(page)) {
        opcode = page[address % Z80_PAGE];
        cpu->time += 4 + cpu->fetch_wait;
    } else {
        opcode = cpu->bus.fetch(cpu, address);
        cpu->time += 4;
    }
    cpu->refreshes++;
    return opcode;
}

Z80_INLINE uint8_t fetch(Z80 *cpu)
{
    return fetch_at(cpu, cpu->pc++);
}

Z80_INLINE uint8_t read_byte(Z80 *cpu, uint16_t address)
{
    const uint8_t *page = cpu->read_pages[address / Z80_PAGE];
    uint8_t value = Z80_USUALLY(page) ? page[address % Z80_PAGE] : cpu->bus.read(cpu, address);
    cpu->time += 3;
    return value;
}

Z80_INLINE void write_byte(Z80 *cpu, uint16_t address, uint8_t value)
{
    uint8_t *page = cpu->write_pages[address / Z80_PAGE];
    if (Z80_USUALLY(page))
        page[address % Z80_PAGE] = value;
    else
        cpu->bus.write(cpu, address, value);
    cpu->time += 3;
}

Z80_INLINE uint8_t read_port(Z80 *cpu, uint16_t port)
{
    uint8_t value = cpu->bus.in(cpu, port);
    cpu->time += 4;
    return value;
}

Z80_INLINE void write_port(Z80 *cpu, uint16_t port, uint8_t value)
{
    cpu->bus.out(cpu, port, value);
    cpu->time += 4;
}

Z80_INLINE void idle(Z80 *cpu, uint16_t address, int length)
{
    if (!Z80_USUALLY(!cpu->bus.idle))
        cpu->bus.idle(cpu, address, length);
    cpu->time += length;
}

/* Straight after a fetch, the bus still holds its refresh address. */
Z80_INLINE void idle_after_fetch(Z80 *cpu, int length)
{
    idle(cpu, cpu->i << 8 | cpu->r_bit7 | ((cpu->refreshes - 1) & 0x7f), length);
}

Z80_INLINE uint16_t read_word(Z80 *cpu, uint16_t address)
{
    uint8_t low = read_byte(cpu, address);
    return low | read_byte(cpu, address + 1) << 8;
}

Z80_INLINE uint8_t next_byte(Z80 *cpu)
{
    return read_byte(cpu, cpu->pc++);
}

Z80_INLINE uint16_t next_word(Z80 *cpu)
{
    uint8_t low = next_byte(cpu);
    return low | next_byte(cpu) << 8;
}

Z80_INLINE void push(Z80 *cpu, uint16_t value)
{
    write_byte(cpu, --cpu->sp, value >> 8);
    write_byte(cpu, --cpu->sp, value);
}

Z80_INLINE uint16_t pop(Z80 *cpu)
{
    uint16_t value = read_word(cpu, cpu->sp);
    cpu->sp += 2;
    return value;
}

/* LD rr,(nn) and LD (nn),rr. */
Z80_INLINE void transfer_word(Z80 *cpu, uint16_t *pair, bool load)
{
    uint16_t address = next_word(cpu);
    cpu->memptr = address + 1;
    if (load) {
        *pair = read_word(cpu, address);
    } else {
        write_byte(cpu, address, *pair);
        write_byte(cpu, address + 1, *pair >> 8);
    }
}

/* The 3-bit register field: B, C, D, E, H, L, memory, A. `hl` is HL, IX or IY. */
enum { FIELD_MEMORY = 6, FIELD_A = 7 };

/* The 2-bit pair field: BC, DE, HL, SP. */
Z80_INLINE uint16_t *pair_at(Z80 *cpu, int field, uint16_t *hl)
{
    return field == 0 ? &cpu->bc : field == 1 ? &cpu->de : field == 2 ? hl : &cpu->sp;
}

Z80_INLINE uint8_t get_register(Z80 *cpu, int field, uint16_t *hl)
{
    if (field == FIELD_A)
        return cpu->a;
    return *pair_at(cpu, field / 2, hl) >> (field % 2 ? 0 : 8);
}

Z80_INLINE void set_register(Z80 *cpu, int field, uint16_t *hl, uint8_t value)
{
    uint16_t *pair = pair_at(cpu, field / 2, hl);
    if (field == FIELD_A)
        cpu->a = value;
    else
        *pair = field % 2 ? (*pair & 0xff00) | value : (*pair & 0xff) | value << 8;
}

/* The instructions behind the prefixes CB, DD CB or FD CB, and ED. */
void z80_execute_bits(Z80 *cpu);
void z80_execute_indexed_bits(Z80 *cpu, uint16_t index);
void z80_execute_extended(Z80 *cpu);
