/* An instruction set: the one table behind the assembler, the costs and every dialect. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { MOST_OPERANDS = 2, LONGEST_OPCODE = 4 };

/* In an encoding, the bytes that an operand fills. Operands fill them in their written order. */
enum {
    OPERAND_BYTE = 0x100,
    OPERAND_WORD,         /* two bytes, the low one first */
    OPERAND_DISPLACEMENT, /* a signed byte */
    OPERAND_RELATIVE,     /* a signed byte, counted from the next instruction */
};

typedef struct {
    char *syntax; /* "ld (ix+*),*", where each * is an expression */
    uint16_t encoding[LONGEST_OPCODE];
    int encoding_length;
    int size;
    /* The bus cycles in order, in the CPU's own letters. Those after a | are spent only when a
     * branch is taken or an instruction repeats. A machine turns them into time. */
    const char *cycles;
} Opcode;

typedef struct InstructionSet InstructionSet;

/* Gives the value of an expression if it is known by now. */
typedef bool (*ConstantLookup)(const char *expression, int *value, void *context);

typedef struct {
    const Opcode *opcode;
    char *operands[MOST_OPERANDS]; /* the expression for each *, or NULL */
} Instruction;

struct InstructionSet {
    GHashTable *opcodes; /* by syntax */
    /* The kind of region whose addresses take one byte, or 0. To `match`, the labels that stand
     * in such sections so far seem to be 0. */
    int short_region;
    /* Finds the opcode for a mnemonic and the operands that were written between commas. */
    bool (*match)(const InstructionSet *isa, const char *mnemonic, char **operands,
                  ConstantLookup lookup, void *context, Instruction *instruction);
};

InstructionSet *isa_new(void);
void isa_free(InstructionSet *isa);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(InstructionSet, isa_free)

/* `encoding` is bytes in hex, and n, nn, d or e for the four kinds of operand above. If two
 * opcodes have one syntax, the first stays. */
void isa_add(InstructionSet *isa, const char *syntax, const char *encoding, const char *cycles);

const Opcode *isa_find(const InstructionSet *isa, const char *syntax);
