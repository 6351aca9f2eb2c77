/* The NMOS 6502's instructions, with the undocumented ones that all chips agree on. The assembler
 * and the core both read this table. Bus cycles are written r and w, without the one that an
 * indexed read or a branch adds on crossing a page. */
#pragma once

#include "asm/isa.h"

/* The kind of Region, and of Section, whose labels have one-byte addresses. */
enum { ZERO_PAGE = 1 };

/* In an opcode's syntax this stands before a one-byte address, as it does in ca65. */
#define ZERO_PAGE_MARK "z:"

/* Grouped by what they do with their operand: read it, write it, change it, or none of those. */
/* clang-format off */
#define MOS6502_OPERATIONS(X)                                                                      \
    X(LDA) X(LDX) X(LDY) X(LAX) X(ORA) X(AND) X(EOR) X(ADC) X(SBC) X(CMP) X(CPX) X(CPY) X(BIT)     \
    X(ANC) X(ALR) X(ARR) X(AXS) X(NOP)                                                             \
    X(STA) X(STX) X(STY) X(SAX)                                                                    \
    X(ASL) X(ROL) X(LSR) X(ROR) X(DEC) X(INC) X(SLO) X(RLA) X(SRE) X(RRA) X(DCP) X(ISC)            \
    X(TAX) X(TAY) X(TXA) X(TYA) X(TSX) X(TXS) X(INX) X(INY) X(DEX) X(DEY)                          \
    X(CLC) X(SEC) X(CLI) X(SEI) X(CLD) X(SED) X(CLV)                                               \
    X(BPL) X(BMI) X(BVC) X(BVS) X(BCC) X(BCS) X(BNE) X(BEQ)                                        \
    X(PHA) X(PHP) X(PLA) X(PLP) X(JMP) X(JSR) X(RTS) X(RTI) X(BRK)
/* clang-format on */

#define MOS6502_ENUMERATE(name) OP_##name,
typedef enum { OP_UNSTABLE, MOS6502_OPERATIONS(MOS6502_ENUMERATE) } Mos6502Operation;

typedef enum {
    MODE_NONE,
    MODE_A,
    MODE_IMMEDIATE,
    MODE_RELATIVE,
    MODE_ZERO,
    MODE_ZERO_X,
    MODE_ZERO_Y,
    MODE_ABSOLUTE,
    MODE_ABSOLUTE_X,
    MODE_ABSOLUTE_Y,
    MODE_POINTER_X,
    MODE_POINTER_Y,
    MODE_POINTER,
} Mos6502Mode;

typedef struct {
    uint8_t operation, mode;
} Mos6502Opcode;

extern const Mos6502Opcode mos6502_opcodes[256];

InstructionSet *mos6502_isa_new(void);

int mos6502_cycles(const Opcode *opcode, bool taken);
