/* Running, interrupts, and the instructions without a prefix or with DD or FD. An opcode's bits
 * are xxyyyzzz; `hl` points at HL, or at the index register that a prefix puts in its place. */
#include "cpu/z80.h"

#include <stddef.h>

#include "cpu/z80_flags.h"

enum { OPCODE_HALT = 0x76, PREFIX_IX = 0xdd, PREFIX_IY = 0xfd };

static void execute_indexed(Z80 *cpu, uint8_t prefix);

Z80_INLINE void swap(uint16_t *left, uint16_t *right)
{
    uint16_t was = *left;
    *left = *right;
    *right = was;
}

Z80_INLINE void set_af(Z80 *cpu, uint16_t af)
{
    cpu->a = af >> 8;
    cpu->f = af;
}

/* NZ, Z, NC, C, PO, PE, P and M. */
Z80_INLINE bool holds(const Z80 *cpu, int condition)
{
    static const uint8_t flags[] = {FLAG_Z, FLAG_C, FLAG_P, FLAG_S};
    return !!(cpu->f & flags[condition / 2]) == condition % 2;
}

/* The address in (HL), or in (IX+d), whose sum takes `delay` T. */
Z80_INLINE uint16_t operand_address(Z80 *cpu, const uint16_t *hl, int delay)
{
    if (hl == &cpu->hl)
        return cpu->hl;
    cpu->memptr = *hl + (int8_t)next_byte(cpu);
    if (delay)
        idle(cpu, cpu->pc - 1, delay);
    return cpu->memptr;
}

Z80_INLINE void jump_relative(Z80 *cpu, bool taken)
{
    int8_t distance = next_byte(cpu);
    if (taken) {
        idle(cpu, cpu->pc - 1, 5);
        cpu->memptr = cpu->pc += distance;
    }
}

Z80_INLINE void call(Z80 *cpu, bool taken)
{
    cpu->memptr = next_word(cpu);
    if (taken) {
        idle(cpu, cpu->pc - 1, 1);
        push(cpu, cpu->pc);
        cpu->pc = cpu->memptr;
    }
}

/* NOP, EX AF,AF', DJNZ and JR. */
Z80_INLINE void execute_relative(Z80 *cpu, int y)
{
    if (y == 1) {
        uint16_t af = cpu->a << 8 | cpu->f;
        set_af(cpu, cpu->af2);
        cpu->af2 = af;
    } else if (y == 2) {
        idle_after_fetch(cpu, 1);
        cpu->bc -= 0x100;
        jump_relative(cpu, cpu->bc >> 8);
    } else if (y > 2) {
        jump_relative(cpu, y == 3 || holds(cpu, y - 4));
    }
}

Z80_INLINE void add_pair(Z80 *cpu, uint16_t *hl, uint16_t value)
{
    unsigned result = *hl + value;
    idle_after_fetch(cpu, 7);
    set_flags(cpu, (cpu->f & FLAGS_SZP) | (result >> 8 & FLAGS_XY) |
                       ((*hl ^ value ^ result) >> 8 & FLAG_H) | result >> 16);
    cpu->memptr = *hl + 1;
    *hl = result;
}

/* Loads and stores through BC, DE or a written address. */
Z80_INLINE void execute_indirect(Z80 *cpu, int y, uint16_t *hl)
{
    bool load = y % 2;
    if (y / 2 == 2) {
        transfer_word(cpu, hl, load);
        return;
    }
    uint16_t address = y < 2 ? cpu->bc : y < 4 ? cpu->de : next_word(cpu);
    if (load)
        cpu->a = read_byte(cpu, address);
    else
        write_byte(cpu, address, cpu->a);
    cpu->memptr = load ? address + 1 : cpu->a << 8 | (uint8_t)(address + 1);
}

Z80_INLINE void execute_count(Z80 *cpu, int y, bool down, uint16_t *hl)
{
    if (y != FIELD_MEMORY) {
        set_register(cpu, y, hl, count(cpu, get_register(cpu, y, hl), down));
        return;
    }
    uint16_t address = operand_address(cpu, hl, 5);
    uint8_t value = read_byte(cpu, address);
    idle(cpu, address, 1);
    write_byte(cpu, address, count(cpu, value, down));
}

Z80_INLINE void load_immediate(Z80 *cpu, int y, uint16_t *hl)
{
    if (y != FIELD_MEMORY) {
        set_register(cpu, y, hl, next_byte(cpu));
        return;
    }
    uint16_t address = operand_address(cpu, hl, 0);
    uint8_t value = next_byte(cpu);
    if (hl != &cpu->hl)
        idle(cpu, cpu->pc - 1, 2);
    write_byte(cpu, address, value);
}

static void adjust_decimal(Z80 *cpu)
{
    bool carry = (cpu->f & FLAG_C) || cpu->a > 0x99;
    int correction = (carry ? 0x60 : 0) | ((cpu->f & FLAG_H) || (cpu->a & 15) > 9 ? 6 : 0);
    uint8_t result = cpu->f & FLAG_N ? cpu->a - correction : cpu->a + correction;
    set_flags(cpu, logic_flags(result) | ((cpu->a ^ result) & FLAG_H) | (cpu->f & FLAG_N) | carry);
    cpu->a = result;
}

/* RLCA, RRCA, RLA, RRA, DAA, CPL, SCF and CCF. */
Z80_INLINE void execute_on_a(Z80 *cpu, int y)
{
    uint8_t kept = cpu->f & FLAGS_SZP, carry = cpu->f & FLAG_C;
    if (y < 4) {
        unsigned result = shift(cpu, y, cpu->a);
        cpu->a = result;
        set_flags(cpu, kept | (result & FLAGS_XY) | result >> 8);
    } else if (y == 4) {
        adjust_decimal(cpu);
    } else if (y == 5) {
        cpu->a = ~cpu->a;
        set_flags(cpu, kept | carry | (cpu->a & FLAGS_XY) | FLAG_H | FLAG_N);
    } else {
        /* X and Y survive unless the instruction before has worked out flags. */
        uint8_t stale = cpu->flags_set_at == cpu->refreshes - 1 ? 0 : cpu->f;
        set_flags(cpu, kept | ((cpu->a | stale) & FLAGS_XY) | (y == 7 && carry ? FLAG_H : FLAG_C));
    }
}

Z80_INLINE void execute_first_quarter(Z80 *cpu, int y, int z, uint16_t *hl)
{
    uint16_t *pair = pair_at(cpu, y / 2, hl);
    switch (z) {
    case 0:
        execute_relative(cpu, y);
        break;
    case 1:
        if (y % 2)
            add_pair(cpu, hl, *pair);
        else
            *pair = next_word(cpu);
        break;
    case 2:
        execute_indirect(cpu, y, hl);
        break;
    case 3:
        idle_after_fetch(cpu, 2);
        *pair += y % 2 ? -1 : 1;
        break;
    case 6:
        load_immediate(cpu, y, hl);
        break;
    case 7:
        execute_on_a(cpu, y);
        break;
    default:
        execute_count(cpu, y, z == 5, hl);
    }
}

Z80_INLINE uint8_t get_operand(Z80 *cpu, int field, uint16_t *hl)
{
    if (field == FIELD_MEMORY)
        return read_byte(cpu, operand_address(cpu, hl, 5));
    return get_register(cpu, field, hl);
}

/* Beside (IX+d), H and L are themselves. */
Z80_INLINE void load(Z80 *cpu, int to, int from, uint16_t *hl)
{
    if (to == FIELD_MEMORY)
        write_byte(cpu, operand_address(cpu, hl, 5), get_register(cpu, from, &cpu->hl));
    else
        set_register(cpu, to, from == FIELD_MEMORY ? &cpu->hl : hl, get_operand(cpu, from, hl));
}

/* POP, RET, EXX, JP (HL) and LD SP,HL. */
Z80_INLINE void execute_pop_column(Z80 *cpu, int y, uint16_t *hl)
{
    switch (y) {
    case 1:
        cpu->memptr = cpu->pc = pop(cpu);
        break;
    case 3:
        swap(&cpu->bc, &cpu->bc2);
        swap(&cpu->de, &cpu->de2);
        swap(&cpu->hl, &cpu->hl2);
        break;
    case 5:
        cpu->pc = *hl;
        break;
    case 6:
        set_af(cpu, pop(cpu));
        break;
    case 7:
        idle_after_fetch(cpu, 2);
        cpu->sp = *hl;
        break;
    default:
        *pair_at(cpu, y / 2, hl) = pop(cpu);
    }
}

static void exchange_with_stack(Z80 *cpu, uint16_t *hl)
{
    cpu->memptr = read_word(cpu, cpu->sp);
    idle(cpu, cpu->sp + 1, 1);
    write_byte(cpu, cpu->sp + 1, *hl >> 8);
    write_byte(cpu, cpu->sp, *hl);
    idle(cpu, cpu->sp, 2);
    *hl = cpu->memptr;
}

static void transfer_port(Z80 *cpu, bool input)
{
    uint16_t port = cpu->a << 8 | next_byte(cpu);
    cpu->memptr = input ? port + 1 : (port & 0xff00) | (uint8_t)(port + 1);
    if (input)
        cpu->a = read_port(cpu, port);
    else
        write_port(cpu, port, cpu->a);
}

/* JP, the prefix CB, OUT, IN, EX (SP),HL, EX DE,HL, DI and EI. */
Z80_INLINE void execute_jump_column(Z80 *cpu, int y, uint16_t *hl)
{
    if (y == 0) {
        cpu->memptr = cpu->pc = next_word(cpu);
    } else if (y == 1 && hl == &cpu->hl) {
        z80_execute_bits(cpu);
    } else if (y == 1) {
        z80_execute_indexed_bits(cpu, *hl);
    } else if (y < 4) {
        transfer_port(cpu, y == 3);
    } else if (y == 4) {
        exchange_with_stack(cpu, hl);
    } else if (y == 5) {
        swap(&cpu->de, &cpu->hl);
    } else {
        cpu->iff1 = cpu->iff2 = cpu->shuns_interrupt = y == 7;
        z80_stop(cpu);
    }
}

/* PUSH, CALL, and the prefixes DD, ED and FD. */
Z80_INLINE void execute_push_column(Z80 *cpu, int y, uint16_t *hl)
{
    if (y % 2 == 0) {
        idle_after_fetch(cpu, 1);
        push(cpu, y == 6 ? cpu->a << 8 | cpu->f : *pair_at(cpu, y / 2, hl));
    } else if (y == 1) {
        call(cpu, true);
    } else if (y == 5) {
        z80_execute_extended(cpu);
    } else {
        execute_indexed(cpu, y == 3 ? PREFIX_IX : PREFIX_IY);
    }
}

Z80_INLINE void restart(Z80 *cpu, uint16_t address)
{
    idle_after_fetch(cpu, 1);
    push(cpu, cpu->pc);
    cpu->memptr = cpu->pc = address;
}

Z80_INLINE void execute_last_quarter(Z80 *cpu, int y, int z, uint16_t *hl)
{
    switch (z) {
    case 0:
        idle_after_fetch(cpu, 1);
        if (holds(cpu, y))
            cpu->memptr = cpu->pc = pop(cpu);
        break;
    case 1:
        execute_pop_column(cpu, y, hl);
        break;
    case 2:
        cpu->memptr = next_word(cpu);
        if (holds(cpu, y))
            cpu->pc = cpu->memptr;
        break;
    case 3:
        execute_jump_column(cpu, y, hl);
        break;
    case 4:
        call(cpu, holds(cpu, y));
        break;
    case 5:
        execute_push_column(cpu, y, hl);
        break;
    case 6:
        accumulate(cpu, y, next_byte(cpu));
        break;
    default:
        restart(cpu, y * 8);
    }
}

Z80_INLINE void execute(Z80 *cpu, uint8_t opcode, uint16_t *hl)
{
    int x = opcode >> 6, y = opcode >> 3 & 7, z = opcode & 7;
    if (opcode == OPCODE_HALT) {
        cpu->halted = true;
        z80_stop(cpu);
    } else if (x == 0) {
        execute_first_quarter(cpu, y, z, hl);
    } else if (x == 1) {
        load(cpu, y, z, hl);
    } else if (x == 2) {
        accumulate(cpu, y, get_operand(cpu, z, hl));
    } else {
        execute_last_quarter(cpu, y, z, hl);
    }
}

static void execute_rare(Z80 *cpu, uint8_t opcode, uint16_t *hl)
{
    execute(cpu, opcode, hl);
}

/* Of a row of prefixes the last one counts. Memory that holds nothing else must not hang us. */
static void execute_indexed(Z80 *cpu, uint8_t prefix)
{
    for (int left = 0x10000; left > 0; left--) {
        uint8_t opcode = fetch(cpu);
        if (opcode != PREFIX_IX && opcode != PREFIX_IY) {
            execute_rare(cpu, opcode, prefix == PREFIX_IX ? &cpu->ix : &cpu->iy);
            return;
        }
        prefix = opcode;
    }
}

/* clang-format off */
#define CASE(n) case n: execute(cpu, n, &cpu->hl); break;
#define CASES_4(n) CASE(n) CASE((n) + 1) CASE((n) + 2) CASE((n) + 3)
#define CASES_16(n) CASES_4(n) CASES_4((n) + 4) CASES_4((n) + 8) CASES_4((n) + 12)
#define CASES_64(n) CASES_16(n) CASES_16((n) + 16) CASES_16((n) + 32) CASES_16((n) + 48)
/* clang-format on */

void z80_run(Z80 *cpu, int64_t deadline)
{
    cpu->deadline = deadline;
    cpu->shuns_interrupt = cpu->has_just_copied_iff = false;
    if (cpu->halted) {
        do
            fetch_at(cpu, cpu->pc);
        while (cpu->time < cpu->deadline);
        return;
    }
    do {
        if (__builtin_expect(cpu->trace != NULL, 0))
            cpu->trace(cpu);
        switch (fetch(cpu)) {
            CASES_64(0x00)
            CASES_64(0x40)
            CASES_64(0x80)
            CASES_64(0xc0)
        }
    } while (cpu->time < cpu->deadline && cpu->pc != cpu->breakpoint);
}

static void acknowledge(Z80 *cpu, int length)
{
    cpu->halted = cpu->iff1 = cpu->has_just_copied_iff = false;
    cpu->refreshes++;
    cpu->time += length;
}

void z80_interrupt(Z80 *cpu, uint8_t data)
{
    if (cpu->has_just_copied_iff)
        cpu->f &= ~FLAG_P;
    cpu->iff2 = false;
    acknowledge(cpu, 6);
    if (cpu->im == 0) {
        execute_rare(cpu, data, &cpu->hl);
        return;
    }
    restart(cpu, 0x38);
    if (cpu->im == 2)
        cpu->memptr = cpu->pc = read_word(cpu, cpu->i << 8 | data);
}

void z80_nmi(Z80 *cpu)
{
    acknowledge(cpu, 4);
    restart(cpu, 0x66);
}

void z80_init(Z80 *cpu, Z80Bus bus, void *context)
{
    *cpu = (Z80){.a = 0xff,
                 .f = 0xff,
                 .sp = 0xffff,
                 .breakpoint = Z80_NO_BREAKPOINT,
                 .bus = bus,
                 .context = context};
    z80_set_r(cpu, 0);
}

void z80_map(Z80 *cpu, unsigned access, int address, int size, uint8_t *memory)
{
    for (int offset = 0; offset < size; offset += Z80_PAGE) {
        int page = (address + offset) / Z80_PAGE;
        uint8_t *bytes = memory ? memory + offset : NULL;
        if (access & Z80_FETCH)
            cpu->fetch_pages[page] = bytes;
        if (access & Z80_READ)
            cpu->read_pages[page] = bytes;
        if (access & Z80_WRITE)
            cpu->write_pages[page] = bytes;
    }
}

void z80_push(Z80 *cpu, uint16_t value)
{
    push(cpu, value);
}
