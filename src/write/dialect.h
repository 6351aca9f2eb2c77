/* How one assembler spells what is in a Program. A dialect only prints. */
#pragma once

#include "asm/program.h"

/* In the patterns, * stands for the text that is filled in. */
typedef struct {
    const char *name;
    const char *suffix;        /* of its source files */
    const char *preamble;      /* lines that open a source file */
    const char *origin;        /* "org *" */
    const char *bytes, *words; /* "db *" */
    const char *space;         /* "ds *", for that many zeros */
    const char *equate;        /* " equ *", after a name */
    const char *export;        /* ".globl *", or NULL where all labels are visible */
    const char *hex;           /* what stands before a hexadecimal number */
    const char *low, *high;    /* "low(*)" */
    const char *exclusive_or;  /* or NULL for ^ */
    /* Whether a gap is filled with `space`, because a second `origin` would not move the bytes. */
    bool fills_gaps;
    /* Optional. Appends an instruction whose operands are in this dialect already. If it returns
     * false, the assembler lacks the instruction, which is then written as bytes. By default the
     * operands fill the opcode's own syntax. */
    bool (*instruction)(GString *line, const Opcode *opcode, char *const *operands);
} Dialect;

extern const Dialect pasmo_dialect, sdas_dialect;

/* Appends `pattern`, with each * replaced by the next of `fillings`. */
void dialect_fill(GString *text, const char *pattern, char *const *fillings);

/* Appends the line that gives `name` a value, without its end. */
void dialect_equate(const Dialect *dialect, GString *text, const char *name, const char *value);

/* Small numbers in decimal, and the rest in hexadecimal. */
char *dialect_number(const Dialect *dialect, int value);
