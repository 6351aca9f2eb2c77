#include "write/dialect.h"

static bool zilog_instruction(GString *line, Statement statement)
{
    dialect_fill(line, statement.opcode->syntax, statement.operands);
    g_string_replace(line, "+-", "-", 0);
    return true;
}

#define ZILOG_STYLE                                                                                \
    .suffix = ".asm", .comment = ";", .label = "*:", .hex = "$", .instruction = zilog_instruction
#define INTEL_DIRECTIVES                                                                           \
    .origin = "org $*", .bytes = "db *", .words = "dw *", .space = "ds *", .equate = "* equ *"

const Dialect pasmo_dialect = {
    ZILOG_STYLE,     INTEL_DIRECTIVES,  .name = "pasmo",
    .low = "low(*)", .high = "high(*)", .exclusive_or = "xor",
};

const Dialect sjasmplus_dialect = {
    ZILOG_STYLE,    INTEL_DIRECTIVES, .name = "sjasmplus", .local = ".",
    .low = "low *", .high = "high *", .group = "(*)",      .gaps = GAPS_FILLED_OURS,
};

const Dialect rasm_dialect = {
    ZILOG_STYLE,    INTEL_DIRECTIVES, .name = "rasm",        .local = ".",
    .low = "lo(*)", .high = "hi(*)",  .exclusive_or = "xor", .ignores_case = true,
};

const Dialect z88dk_dialect = {
    ZILOG_STYLE,
    .name = "z88dk",
    .origin = "section blitsmith_*\n        org $*", /* a section has only one origin */
    .bytes = "defb *",
    .words = "defw *",
    .space = "defs *",
    .equate = "        defc * = *",
    .export = "public *",
    .low = "* & $ff",
    .high = "* >> 8",
    .group = "+(*)", /* an operand that opens with a bracket would be read from memory */
    .swaps_index_on = "zx81",
    .gaps = GAPS_FILLED_OURS,
};

/* SDCC's assembler marks immediate operands with #, and writes (ix+d) as d(ix). */
static bool sdas_instruction(GString *line, Statement statement)
{
    g_autoptr(GString) pattern = g_string_new(statement.opcode->syntax);
    if (g_regex_match_simple("\\bi[xy][hl]\\b", pattern->str, 0, 0))
        return false;
    if (!g_regex_match_simple("^(jp|jr|call|djnz) ", pattern->str, 0, 0)) {
        g_string_replace(pattern, " *", " #*", 0);
        g_string_replace(pattern, ",*", ",#*", 0);
    }
    g_string_replace(pattern, "(ix+*)", "*(ix)", 0);
    g_string_replace(pattern, "(iy+*)", "*(iy)", 0);
    dialect_fill(line, pattern->str, statement.operands);
    return true;
}

const Dialect sdas_dialect = {
    .name = "sdas",
    .suffix = ".s",
    .comment = ";",
    .preamble = "        .module blitsmith\n        .area BLITSMITH (ABS)\n",
    .origin = ".org 0x*",
    .bytes = ".db *",
    .words = ".dw *",
    .space = ".rept *\n        .db 0\n        .endm", /* .ds would leave the bytes unset */
    .equate = "* = *",
    .export = ".globl *",
    .label = "*:",
    .hex = "0x",
    .low = "<*",
    .high = ">*",
    .group = "(*)",
    .instruction = sdas_instruction,
};
