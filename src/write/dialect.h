/* How one assembler spells what is in a Program. A dialect only prints. */
#pragma once

#include "asm/program.h"

/* What stands between two sections that do not touch. */
typedef enum {
    GAPS_ORIGIN,       /* a new origin */
    GAPS_FILLED_OURS,  /* zeros if all of the gap is ours, since a new origin splits the output */
    GAPS_FILLED_ALWAYS /* zeros, since a new origin would not move the bytes */
} Gaps;

/* An instruction whose operands are in the dialect already. */
typedef struct {
    const Opcode *opcode;
    char *const *operands;
    bool small_word; /* an operand fills two bytes, though its value would fit in one */
} Statement;

/* In the patterns, * stands for the text that is filled in, and ** for a star. */
typedef struct {
    const char *name;          /* as a project gives it */
    const char *suffix;        /* of its source files */
    const char *comment;       /* ";" */
    const char *preamble;      /* lines that stand before the first section, or NULL */
    const char *origin;        /* "org $*", where each * is four hexadecimal digits */
    const char *bytes, *words; /* "db *" */
    const char *space;         /* "ds *", for that many zeros */
    const char *equate;        /* "* equ *" */
    const char *export;        /* ".globl *", or NULL where there is no linker */
    const char *label;         /* "*:" */
    const char *local;         /* what opens a label that only its routine sees, or NULL */
    const char *hex;           /* what stands before a hexadecimal number */
    const char *low, *high;    /* "low(*)" */
    const char *group;         /* "(*)", around a sum inside those; or NULL if they need none */
    const char *exclusive_or;  /* or NULL for ^ */
    /* The machine for which this assembler reads IX as IY and the reverse, or NULL. */
    const char *swaps_index_on;
    Gaps gaps;
    bool ignores_case;
    bool unsigned_only; /* it refuses a negative byte or word */
    /* Appends the statement. If it returns false, the assembler lacks the instruction, which is
     * then written as bytes. */
    bool (*instruction)(GString *line, Statement statement);
} Dialect;

extern const Dialect pasmo_dialect, sdas_dialect, sjasmplus_dialect, rasm_dialect, z88dk_dialect;
extern const Dialect ca65_dialect, acme_dialect, tass_dialect, kick_dialect;

/* Appends `pattern`, with each * replaced by the next of `fillings`. */
void dialect_fill(GString *text, const char *pattern, char *const *fillings);

/* Appends the line that gives `name` a value, without its end. */
void dialect_equate(const Dialect *dialect, GString *text, const char *name, const char *value);

/* Small numbers in decimal, and the rest in hexadecimal. */
char *dialect_number(const Dialect *dialect, int value);
char *dialect_address(const Dialect *dialect, int value);

/* Exchanges IX and IY, and their halves, in an instruction or a comment. */
char *swap_index_registers(const char *text);
