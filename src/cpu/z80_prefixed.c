/* The instructions behind the prefixes CB and ED. */
#include "cpu/z80_flags.h"

static bool is_bit_test(uint8_t opcode)
{
    return opcode >> 6 == 1;
}

/* A shift, BIT, RES or SET. BIT takes the flags X and Y from `leaked`. */
Z80_INLINE uint8_t work_on_bits(Z80 *cpu, uint8_t opcode, uint8_t value, uint8_t leaked)
{
    int y = opcode >> 3 & 7;
    if (opcode >= 0x80)
        return opcode >= 0xc0 ? value | 1 << y : value & ~(1 << y);
    if (is_bit_test(opcode)) {
        set_flags(cpu, (logic_flags(value & 1 << y) & FLAGS_SZP) | (leaked & FLAGS_XY) | FLAG_H |
                           (cpu->f & FLAG_C));
        return value;
    }
    unsigned result = shift(cpu, y, value);
    set_flags(cpu, logic_flags(result) | result >> 8);
    return result;
}

static uint8_t work_on_memory_bits(Z80 *cpu, uint8_t opcode, uint16_t address)
{
    uint8_t result = work_on_bits(cpu, opcode, read_byte(cpu, address), cpu->memptr >> 8);
    idle(cpu, address, 1);
    if (!is_bit_test(opcode))
        write_byte(cpu, address, result);
    return result;
}

void z80_execute_bits(Z80 *cpu)
{
    uint8_t opcode = fetch(cpu);
    int field = opcode & 7;
    if (field == FIELD_MEMORY) {
        work_on_memory_bits(cpu, opcode, cpu->hl);
        return;
    }
    uint8_t value = get_register(cpu, field, &cpu->hl);
    set_register(cpu, field, &cpu->hl, work_on_bits(cpu, opcode, value, value));
}

void z80_execute_indexed_bits(Z80 *cpu, uint16_t index)
{
    cpu->memptr = index + (int8_t)next_byte(cpu);
    uint8_t opcode = next_byte(cpu);
    idle(cpu, cpu->pc - 1, 2);
    uint8_t result = work_on_memory_bits(cpu, opcode, cpu->memptr);
    if (!is_bit_test(opcode) && (opcode & 7) != FIELD_MEMORY)
        set_register(cpu, opcode & 7, &cpu->hl, result);
}

/* Goes round again: `address` is the last one on the bus. */
static void repeat(Z80 *cpu, uint16_t address)
{
    idle(cpu, address, 5);
    cpu->pc -= 2;
    cpu->memptr = cpu->pc + 1;
    cpu->f = (cpu->f & ~FLAGS_XY) | (cpu->pc >> 8 & FLAGS_XY);
}

/* Counts BC down, for P/V. X and Y are bits 3 and 1 of an inner sum. */
static uint8_t count_block(Z80 *cpu, uint8_t sum)
{
    return (--cpu->bc ? FLAG_P : 0) | (sum & FLAG_X) | (sum << 4 & FLAG_Y);
}

static void copy_block(Z80 *cpu, int step, bool repeats)
{
    uint8_t value = read_byte(cpu, cpu->hl);
    write_byte(cpu, cpu->de, value);
    idle(cpu, cpu->de, 2);
    set_flags(cpu, (cpu->f & (FLAG_S | FLAG_Z | FLAG_C)) | count_block(cpu, value + cpu->a));
    if (repeats && cpu->bc)
        repeat(cpu, cpu->de);
    cpu->hl += step;
    cpu->de += step;
}

static void search_block(Z80 *cpu, int step, bool repeats)
{
    uint8_t carry = cpu->f & FLAG_C;
    uint8_t difference = subtract(cpu, cpu->a, read_byte(cpu, cpu->hl), 0);
    idle(cpu, cpu->hl, 5);
    cpu->f = (cpu->f & (FLAG_S | FLAG_Z | FLAG_H | FLAG_N)) | carry |
             count_block(cpu, difference - !!(cpu->f & FLAG_H));
    cpu->memptr += step;
    if (repeats && cpu->bc && difference)
        repeat(cpu, cpu->hl);
    cpu->hl += step;
}

/* While a block transfer repeats, B goes through the adder once more and changes H and P/V. */
static void disturb_port_flags(Z80 *cpu)
{
    uint8_t b = cpu->bc >> 8, again = b;
    if (cpu->f & FLAG_C)
        again += cpu->f & FLAG_N ? -1 : 1;
    cpu->f = ((cpu->f & ~FLAG_H) | ((b ^ again) & FLAG_H)) ^ parity_flag(again & 7) ^ FLAG_P;
}

static void transfer_block(Z80 *cpu, int step, bool repeats, bool input)
{
    uint16_t address = cpu->hl;
    idle_after_fetch(cpu, 1);
    uint8_t value = input ? read_port(cpu, cpu->bc) : read_byte(cpu, address);
    cpu->memptr = cpu->bc + step - (input ? 0 : 0x100);
    cpu->bc -= 0x100;
    cpu->hl += step;
    if (input)
        write_byte(cpu, address, value);
    else
        write_port(cpu, cpu->bc, value);

    uint8_t b = cpu->bc >> 8;
    unsigned sum = value + (uint8_t)(input ? cpu->bc + step : cpu->hl);
    set_flags(cpu, sign_flags(b) | (value >> 6 & FLAG_N) | (sum > 0xff ? FLAG_H | FLAG_C : 0) |
                       parity_flag((sum & 7) ^ b));
    if (repeats && b) {
        repeat(cpu, input ? address : cpu->bc);
        disturb_port_flags(cpu);
    }
}

/* ADC HL,rr and SBC HL,rr, a byte at a time as the CPU does them. */
static void add_pair_with_carry(Z80 *cpu, uint16_t value, bool adds)
{
    idle_after_fetch(cpu, 7);
    cpu->memptr = cpu->hl + 1;
    uint16_t result = 0;
    for (int bit = 0; bit < 16; bit += 8) {
        uint8_t left = cpu->hl >> bit, right = value >> bit, carry = cpu->f & FLAG_C;
        result |= (adds ? add(cpu, left, right, carry) : subtract(cpu, left, right, carry)) << bit;
    }
    cpu->hl = result;
    if (result)
        cpu->f &= ~FLAG_Z;
}

static void rotate_digits(Z80 *cpu, bool left)
{
    uint8_t value = read_byte(cpu, cpu->hl), digit = cpu->a & 15;
    idle(cpu, cpu->hl, 4);
    write_byte(cpu, cpu->hl, left ? value << 4 | digit : digit << 4 | value >> 4);
    cpu->a = (cpu->a & 0xf0) | (left ? value >> 4 : value & 15);
    cpu->memptr = cpu->hl + 1;
    set_flags(cpu, logic_flags(cpu->a) | (cpu->f & FLAG_C));
}

/* LD I,A, LD R,A, LD A,I and LD A,R. */
static void transfer_special(Z80 *cpu, int y)
{
    idle_after_fetch(cpu, 1);
    if (y == 0) {
        cpu->i = cpu->a;
    } else if (y == 1) {
        z80_set_r(cpu, cpu->a);
    } else {
        cpu->a = y == 2 ? cpu->i : z80_r(cpu);
        set_flags(cpu, sign_flags(cpu->a) | (cpu->iff2 ? FLAG_P : 0) | (cpu->f & FLAG_C));
        cpu->has_just_copied_iff = true;
        z80_stop(cpu);
    }
}

static void transfer_port_c(Z80 *cpu, int field, bool input)
{
    cpu->memptr = cpu->bc + 1;
    if (!input) {
        write_port(cpu, cpu->bc, field == FIELD_MEMORY ? 0 : get_register(cpu, field, &cpu->hl));
        return;
    }
    uint8_t value = read_port(cpu, cpu->bc);
    set_flags(cpu, logic_flags(value) | (cpu->f & FLAG_C));
    if (field != FIELD_MEMORY)
        set_register(cpu, field, &cpu->hl, value);
}

static void execute_second_quarter(Z80 *cpu, int y, int z)
{
    uint16_t *pair = pair_at(cpu, y / 2, &cpu->hl);
    if (z < 2) {
        transfer_port_c(cpu, y, z == 0);
    } else if (z == 2) {
        add_pair_with_carry(cpu, *pair, y % 2);
    } else if (z == 3) {
        transfer_word(cpu, pair, y % 2);
    } else if (z == 4) {
        cpu->a = subtract(cpu, 0, cpu->a, 0);
    } else if (z == 5) {
        cpu->iff1 = cpu->iff2;
        cpu->memptr = cpu->pc = pop(cpu);
        z80_stop(cpu);
    } else if (z == 6) {
        cpu->im = y % 4 ? y % 4 - 1 : 0;
    } else if (y < 4) {
        transfer_special(cpu, y);
    } else if (y < 6) {
        rotate_digits(cpu, y == 5);
    }
}

/* Opcodes that are not listed do nothing. */
void z80_execute_extended(Z80 *cpu)
{
    uint8_t opcode = fetch(cpu);
    int x = opcode >> 6, y = opcode >> 3 & 7, z = opcode & 7;
    if (x == 1)
        execute_second_quarter(cpu, y, z);
    if (x != 2 || y < 4)
        return;
    int step = y % 2 ? -1 : 1;
    bool repeats = y >= 6;
    if (z == 0)
        copy_block(cpu, step, repeats);
    else if (z == 1)
        search_block(cpu, step, repeats);
    else if (z < 4)
        transfer_block(cpu, step, repeats, z == 2);
}
