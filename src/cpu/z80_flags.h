/* Inside the Z80 core: arithmetic and its flags. */
#pragma once

#include "cpu/z80_cycles.h"

enum {
    FLAG_C = 0x01,
    FLAG_N = 0x02,
    FLAG_P = 0x04,
    FLAG_X = 0x08,
    FLAG_H = 0x10,
    FLAG_Y = 0x20,
    FLAG_Z = 0x40,
    FLAG_S = 0x80,
    FLAGS_XY = FLAG_X | FLAG_Y,
    FLAGS_SZP = FLAG_S | FLAG_Z | FLAG_P,
};

Z80_INLINE void set_flags(Z80 *cpu, uint8_t flags)
{
    cpu->f = flags;
    cpu->flags_set_at = cpu->refreshes;
}

/* S, Z, and the two undocumented flags that copy bits of a result. */
Z80_INLINE uint8_t sign_flags(uint8_t value)
{
    return (value & (FLAG_S | FLAGS_XY)) | (value ? 0 : FLAG_Z);
}

Z80_INLINE uint8_t parity_flag(uint8_t value)
{
    return __builtin_parity(value) ? 0 : FLAG_P;
}

Z80_INLINE uint8_t logic_flags(uint8_t value)
{
    return sign_flags(value) | parity_flag(value);
}

/* H, overflow and C of a sum or difference, from the carries into each of its bits. */
Z80_INLINE uint8_t carry_flags(unsigned carries)
{
    return (carries & FLAG_H) | ((carries >> 5 ^ carries >> 6) & FLAG_P) | (carries >> 8 & FLAG_C);
}

Z80_INLINE uint8_t add(Z80 *cpu, uint8_t left, uint8_t right, int carry)
{
    unsigned result = left + right + carry;
    set_flags(cpu, sign_flags(result) | carry_flags(left ^ right ^ result));
    return result;
}

Z80_INLINE uint8_t subtract(Z80 *cpu, uint8_t left, uint8_t right, int carry)
{
    unsigned result = left - right - carry;
    set_flags(cpu, sign_flags(result) | carry_flags(left ^ right ^ result) | FLAG_N);
    return result;
}

/* ADD, ADC, SUB, SBC, AND, XOR, OR and CP. */
Z80_INLINE void accumulate(Z80 *cpu, int operation, uint8_t value)
{
    int carry = operation & cpu->f & FLAG_C;
    if (operation < 2) {
        cpu->a = add(cpu, cpu->a, value, carry);
    } else if (operation < 4) {
        cpu->a = subtract(cpu, cpu->a, value, carry);
    } else if (operation < 7) {
        cpu->a = operation == 4 ? cpu->a & value : operation == 5 ? cpu->a ^ value : cpu->a | value;
        set_flags(cpu, logic_flags(cpu->a) | (operation == 4 ? FLAG_H : 0));
    } else {
        subtract(cpu, cpu->a, value, 0);
        cpu->f = (cpu->f & ~FLAGS_XY) | (value & FLAGS_XY);
    }
}

/* INC and DEC. */
Z80_INLINE uint8_t count(Z80 *cpu, uint8_t value, bool down)
{
    uint8_t result = down ? value - 1 : value + 1;
    set_flags(cpu, (cpu->f & FLAG_C) | sign_flags(result) | ((value ^ result) & FLAG_H) |
                       (result == (down ? 0x7f : 0x80) ? FLAG_P : 0) | (down ? FLAG_N : 0));
    return result;
}

/* RLC, RRC, RL, RR, SLA, SRA, SLL and SRL. The carry comes back in bit 8. */
Z80_INLINE unsigned shift(const Z80 *cpu, int operation, uint8_t value)
{
    bool right = operation % 2;
    unsigned incoming = operation == 6;
    if (operation == 0 || operation == 5)
        incoming = value >> 7;
    else if (operation == 1)
        incoming = value & 1;
    else if (operation < 4)
        incoming = cpu->f & FLAG_C;
    return right ? (value & 1) << 8 | incoming << 7 | value >> 1 : value << 1 | incoming;
}
