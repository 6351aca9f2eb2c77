#include "write/dialect.h"

#include <string.h>

void dialect_fill(GString *text, const char *pattern, char *const *fillings)
{
    for (; *pattern; pattern++) {
        if (*pattern == '*')
            g_string_append(text, *fillings++);
        else
            g_string_append_c(text, *pattern);
    }
}

void dialect_equate(const Dialect *dialect, GString *text, const char *name, const char *value)
{
    g_string_append_printf(text, "%-23s", name);
    dialect_fill(text, dialect->equate, (char *[]){(char *)value});
}

char *dialect_number(const Dialect *dialect, int value)
{
    return value < 0x100 ? g_strdup_printf("%d", value)
                         : g_strdup_printf("%s%04x", dialect->hex, value);
}

static bool pasmo_instruction(GString *line, const Opcode *opcode, char *const *operands)
{
    dialect_fill(line, opcode->syntax, operands);
    g_string_replace(line, "+-", "-", 0);
    return true;
}

const Dialect pasmo_dialect = {
    .name = "pasmo",
    .suffix = ".asm",
    .preamble = "",
    .origin = "org *",
    .bytes = "db *",
    .words = "dw *",
    .space = "ds *",
    .equate = " equ *",
    .hex = "$",
    .low = "low(*)",
    .high = "high(*)",
    .exclusive_or = "xor",
    .instruction = pasmo_instruction,
};

/* SDCC's assembler marks immediate operands with #, and writes (ix+d) as d(ix). */
static bool sdas_instruction(GString *line, const Opcode *opcode, char *const *operands)
{
    if (g_regex_match_simple("\\bi[xy][hl]\\b", opcode->syntax, 0, 0))
        return false;
    g_autoptr(GString) pattern = g_string_new(opcode->syntax);
    if (!g_regex_match_simple("^(jp|jr|call|djnz) ", pattern->str, 0, 0)) {
        g_string_replace(pattern, " *", " #*", 0);
        g_string_replace(pattern, ",*", ",#*", 0);
    }
    g_string_replace(pattern, "(ix+*)", "*(ix)", 0);
    g_string_replace(pattern, "(iy+*)", "*(iy)", 0);
    dialect_fill(line, pattern->str, operands);
    return true;
}

const Dialect sdas_dialect = {
    .name = "SDCC's assembler",
    .suffix = ".s",
    .preamble = "        .module blitsmith\n        .area BLITSMITH (ABS)\n",
    .origin = ".org *",
    .bytes = ".db *",
    .words = ".dw *",
    .space = ".rept *\n        .db 0\n        .endm", /* .ds would leave the bytes unset */
    .equate = " = *",
    .export = ".globl *",
    .hex = "0x",
    .low = "<(*)",
    .high = ">(*)",
    .instruction = sdas_instruction,
};
