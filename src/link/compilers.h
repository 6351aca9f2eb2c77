/* The C compilers that can call our code. On the Z80 our entry points take their arguments as
 * SDCC's __sdcccall(1) passes them, and other conventions enter through a few instructions. */
#pragma once

#include "link/api.h"
#include "write/dialect.h"

typedef enum {
    PASSING_OURS,
    PASSING_PACKED, /* on the stack, the first argument lowest, and a char in one byte */
    PASSING_SMALL_C /* on the stack in words, the last argument lowest; a single one in HL */
} Passing;

enum { MOST_DIALECTS = 2 };

typedef struct {
    const char *name; /* as a project gives it */
    Passing passing;
    const char *preamble; /* for the header, or NULL */
    const char *mark;     /* follows each prototype, or NULL */
    /* In which the code is written unless the project names an assembler. Ends with NULL. */
    const Dialect *dialects[MOST_DIALECTS + 1];
} Compiler;

extern const Compiler *const z80_compilers[], *const mos6502_compilers[];
extern const Dialect *const z80_assemblers[], *const mos6502_assemblers[];

/* What follows the call's prototype, or NULL. */
const char *compiler_mark(const Compiler *compiler, const Call *call);

/* Emits the call's entry point for this compiler, if it needs one. */
void compiler_emit_entry(const Compiler *compiler, const Call *call, Owner owner, Program *program);

/* The label at which C enters a call. Until the program is resolved that is the call's own. */
char *compiler_entry(const Program *program, const Call *call);
