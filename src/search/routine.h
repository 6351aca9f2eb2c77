/* Straight-line Z80 code, in the few instructions that the store search uses. */
#pragma once

#include "asm/program.h"

/* A pair is named by its high register. */
typedef enum { REG_B, REG_C, REG_D, REG_E, REG_A, REG_H, REG_L, REG_SP } Register;

typedef enum {
    OP_LOAD,      /* ld r,n */
    OP_LOAD_PAIR, /* ld rr,nn */
    OP_COPY,      /* ld r,r */
    OP_CLEAR_A,
    OP_INVERT_A,
    OP_INC,
    OP_DEC,
    OP_INC_PAIR,
    OP_DEC_PAIR,
    OP_ADD, /* add hl,rr */
    OP_SET,
    OP_RES,
    OP_READ, /* ld r,(hl) */
    OP_WRITE,
    OP_WRITE_NUMBER,
    OP_AND,
    OP_AND_NUMBER,
    OP_OR,
    OP_OR_NUMBER,
    OP_POINT_SP, /* ld sp,hl */
    OP_PUSH,
    OP_POP,
    OP_LDI,
    OP_READ_PAGE, /* ld a,(bs_under_xor) */
    OP_XOR_H,
    OP_KINDS
} OpKind;

typedef struct {
    uint8_t kind;
    uint8_t reg;
    uint16_t operand; /* a number, a bit, or OP_COPY's source */
} Op;

typedef struct {
    int cycles[OP_KINDS];
    int bytes[OP_KINDS];
} OpCosts;

OpCosts op_costs(const InstructionSet *isa, int (*cycles)(const Opcode *opcode, bool taken));

typedef struct {
    GArray *ops;
    int cycles, bytes;
    int end; /* how far from the anchor it leaves HL */
    int bc;  /* what it leaves there, or UNKNOWN */
} Routine;

Routine *routine_new(void);
void routine_free(Routine *routine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Routine, routine_free)

/* About every `pause_after` cycles the code uses the macro `let_interrupts_in`, which may spoil
 * SP and nothing else. */
void routine_emit(const Routine *routine, Program *program, const OpCosts *costs, int pause_after);
