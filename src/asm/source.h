/* Assembly source into a program. A line is `label: instruction ; comment`, each part optional.
 *
 *   .name                    a label local to the last plain one
 *   NAME equ VALUE
 *   db, dw, ds               bytes (and "strings"), words, and that many zeros
 *   section NAME[, WHAT...]  system, screen, blank, page, align N, at N, region N: see Section
 *   if N, else, endif        N may use the constants defined so far
 *   macro NAME ... endm      \1 to \9 are its arguments, and \@ differs for each use
 *   rept N ... endm          \1 counts from 0
 *   assert N                 N may use the constants defined so far
 *
 * Comments pass into the generated assembly, except those that start with ;; */
#pragma once

#include "asm/program.h"

/* Assembles lines of source. Users' text must pass through name_to_symbol before it comes here. */
void emit(Program *program, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Assembles an embedded file, such as "engines/sprites/z80/calls.asm". */
void emit_file(Program *program, const char *path);

void emit_bytes(Program *program, const uint8_t *bytes, int count);

/* A label, which may have a comment, and then bytes. */
void emit_labelled_bytes(Program *program, const char *label, const uint8_t *bytes, int count);

/* The tables NAME_low and NAME_high, of the two bytes of each expression. */
void emit_split_table(Program *program, const char *name, const GPtrArray *expressions);

Source *source_new(void);
void source_inherit(Source *source, const Source *parent);
/* Whether an `if`, a macro or a `rept` still waits for its end. */
bool source_is_open(const Source *source);
void source_free(Source *source);
