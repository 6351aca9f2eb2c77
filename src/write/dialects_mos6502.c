#include <string.h>

#include "asm/mos6502.h"
#include "write/dialect.h"

typedef struct {
    const char *wide;      /* replaces the space before an address that must keep two bytes */
    bool bare_accumulator; /* asl, not asl a */
    bool older_names;      /* asr and sbx, not alr and axs */
} Habits;

static bool put_statement(GString *line, Statement statement, Habits habits)
{
    g_autoptr(GString) pattern = g_string_new(statement.opcode->syntax);
    g_string_replace(pattern, ZERO_PAGE_MARK, "", 0);
    if (statement.small_word && *pattern->str != 'j')
        g_string_replace(pattern, " ", habits.wide, 1);
    if (habits.bare_accumulator && g_str_has_suffix(pattern->str, " a"))
        g_string_truncate(pattern, pattern->len - strlen(" a"));
    if (habits.older_names) {
        g_string_replace(pattern, "alr ", "asr ", 1);
        g_string_replace(pattern, "axs ", "sbx ", 1);
    }
    dialect_fill(line, pattern->str, statement.operands);
    return true;
}

static bool ca65_instruction(GString *line, Statement statement)
{
    return put_statement(line, statement, (Habits){.wide = " a:"});
}

static bool acme_instruction(GString *line, Statement statement)
{
    return put_statement(line, statement,
                         (Habits){.wide = "+2 ", .bare_accumulator = true, .older_names = true});
}

static bool tass_instruction(GString *line, Statement statement)
{
    return put_statement(line, statement, (Habits){.wide = " @w ", .older_names = true});
}

static bool kick_instruction(GString *line, Statement statement)
{
    return put_statement(line, statement, (Habits){.wide = ".abs ", .bare_accumulator = true});
}

#define MOS_STYLE .hex = "$", .low = "<*", .high = ">*", .unsigned_only = true

const Dialect ca65_dialect = {
    MOS_STYLE,
    .name = "ca65",
    .suffix = ".s",
    .comment = ";",
    .preamble = "        .setcpu \"6502X\"\n"
                "        .import __STARTUP_RUN__\n"
                "\n"
                "        .segment \"HEADER\"\n"
                "        .word $0801,$080b,10\n"
                "        .byte $9e,\"2061\",0,0,0  ; 10 SYS2061\n"
                "        sei\n"
                "        lda #$35                ; the ROMs go, and the I/O chips stay\n"
                "        sta $01\n"
                "        jsr __STARTUP_RUN__\n"
                "        jmp *\n"
                "\n"
                "        .segment \"BLITSMITH\"\n",
    .origin = ".org $*",
    .bytes = ".byte *",
    .words = ".word *",
    .space = ".res *",
    .equate = "* = *",
    .export = ".global *",
    .label = "*:",
    .local = "@",
    .group = "(*)",
    .gaps = GAPS_FILLED_ALWAYS,
    .instruction = ca65_instruction,
};

const Dialect acme_dialect = {
    MOS_STYLE,
    .name = "acme",
    .suffix = ".a",
    .comment = ";",
    .preamble = "        !cpu 6510\n",
    .origin = "** = $*",
    .bytes = "!byte *",
    .words = "!word *",
    .space = "!fill *",
    .equate = "* = *",
    .label = "*",
    .local = "@",
    .group = "(*)",
    .exclusive_or = "xor",
    .instruction = acme_instruction,
};

const Dialect tass_dialect = {
    MOS_STYLE,
    .name = "64tass",
    .suffix = ".asm",
    .comment = ";",
    .preamble = "        .cpu \"6502i\"\n",
    .origin = "** = $*",
    .bytes = ".byte *",
    .words = ".word *",
    .space = ".fill *,0",
    .equate = "* = *",
    .label = "*",
    .local = "_",
    .group = "(*)",
    .ignores_case = true,
    .instruction = tass_instruction,
};

const Dialect kick_dialect = {
    MOS_STYLE,          .name = "kickassembler", .suffix = ".asm",
    .comment = "//",    .origin = "** = $*",     .bytes = ".byte *",
    .words = ".word *", .space = ".fill *,0",    .equate = ".label * = *",
    .label = "*:",      .group = "[*]",          .instruction = kick_instruction,
};
