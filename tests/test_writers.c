/* The files that we write, against the tools that read them. Since the assemblers must arrive at
 * our bytes, this also holds the Z80's table against them. */
#include <string.h>

#include "asm/mos6502.h"
#include "asm/z80.h"
#include "support/bare.h"
#include "support/reassemble.h"
#include "write/assembly.h"
#include "write/dependencies.h"
#include "write/interface.h"

static void append_opcode(GString *source, const Opcode *opcode, int number)
{
    g_autofree char *label = g_strdup_printf("at%d", number);
    char *operands[MOST_OPERANDS], **operand = operands;
    for (int i = 0; i < opcode->encoding_length; i++) {
        int field = opcode->encoding[i];
        if (field >= OPERAND_BYTE)
            *operand++ = field == OPERAND_RELATIVE ? label
                         : field == OPERAND_WORD   ? (char *)"$1234"
                         : field == OPERAND_BYTE   ? (char *)"$a5"
                                                   : (char *)"-7";
    }
    g_autoptr(GString) syntax = g_string_new(opcode->syntax);
    g_string_replace(syntax, ZERO_PAGE_MARK, "", 0);
    g_string_append_printf(source, "%s: ", label);
    dialect_fill(source, syntax->str, operands);
    g_string_append_c(source, '\n');
}

static void check_every_opcode(const InstructionSet *isa, int least, const char *project,
                               const char *opening)
{
    g_autoptr(GString) source = g_string_new(opening);
    g_autoptr(GList) opcodes = g_hash_table_get_values(isa->opcodes);
    int count = 0;
    for (GList *link = opcodes; link; link = link->next)
        append_opcode(source, link->data, count++);
    g_assert_cmpint(count, >, least);
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Build) build = must_build_bare(scratch, project, source->str);
    assert_reassembles(build);
}

static void test_every_opcode(void)
{
    g_autoptr(InstructionSet) z80 = z80_isa_new(), mos6502 = mos6502_isa_new();
    check_every_opcode(z80, 780, "machine: pc6001mk2", "bs_main:\n");
    check_every_opcode(mos6502, 200, "machine: c64",
                       "on_flip:\nbs_main: lda late\n sta late+1,x\n lda #-2\n db -1,hi(at0+9)\n"
                       " dw -1\n ldx #lo(at0)\nlate equ 5\n");
}

static void test_expressions(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Build) build = must_build_bare(
        scratch, "machine: pc6001mk2",
        "ROW equ 40 ; bytes\nBACK equ -3\nLATER equ table+2\n"
        "bs_main: ld hl,table+2*ROW ; the third row\n ld a,hi(table)\n ld b,lo(table+1)\n"
        " ld de,table_end-table\n ld de,table-bs_main\n ld bc,-ROW+1\n ld bc,-ROW\n ld "
        "a,hi(table)+1\n"
        " ld a,1+2<<3\n ld a,(ix+BACK)\n ld (iy-ROW),'x'\n ld a,(ROW+1)*2\n ld a,010\n ld a,%101\n"
        " ld a,(buffer+1)\n ld a,hi(buffer)\n ld hl,LATER\n ld ixl,lo(table)\n ld a,PAGE\n"
        " xor (ROW)^(3)\n and ROW&BACK\n or ROW|$80|1\n ld a,ROW>>1\n ld a,(ROW)&$f0\n"
        " ld de,table+32+16-1\n ld de,table+0\n out (AY_SELECT),a\n jp bs_random\n"
        "section table, align 256\ntable: db 1,-1,\"a;b\",lo(bs_main),table>>8&1\n"
        " dw table,2*table&$fff\n ds 5\ntable_end:\nPAGE equ hi(table)\n"
        "section buffer, blank\nbuffer: ds 300\n");
    assert_reassembles(build);
    g_autoptr(GString) text = assembly_write(build, &pasmo_dialect);
    assert_matches(text->str,
                   "*BS_ROW * equ 40 *; bytes\n*ld hl,bs_table+2?BS_ROW *; the third row\n*"
                   "ld a,high(bs_table)\n*ld de,bs_table_end-bs_table\n*ld bc,-39 *; -BS_ROW+1\n*");
    assert_matches(text->str, "*xor BS_ROW xor 3\n*or BS_ROW | $80 | 1\n*ld de,bs_table+47\n*ld "
                              "de,bs_table\n*bs_random:*");
    g_assert_null(strstr(text->str, "bs_wait_frame"));
}

static void test_projects(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write(scratch, "main.asm", "main: ret\n");
    g_autoptr(Build) build =
        must_build(scratch_write(scratch, PROJECT_FILE,
                                 "machine: pc6001mk2\nprogram: main.asm\n"
                                 "sound: {effects: {zap: c}, tunes: {Été: '[c d e]9'}}"));
    assert_reassembles(build);

    /* The files serve a game that has its own build. */
    g_assert_true(outputs_write(build->outputs, scratch->path, NULL));
    scratch_write(scratch, "own.c",
                  "#include \"blitsmith.h\"\nvoid main(void) { bs_tune(BS_TUNE_ETE); }\n");
    must_run(RUN(scratch, "sdasz80", "-o", "game.s"));
    must_run(RUN(scratch, "sdcc", "-mz80", "own.c", "game.rel"));
    scratch_write(scratch, "own.asm", " include \"game.sym\"\n ld a,BS_SOUND_ZAP\n jp bs_sound\n");
    must_run(RUN(scratch, "pasmo", "own.asm", "own.bin"));
    int entry = program_symbol(build->program, "bs_sound");
    g_autoptr(GBytes) own = scratch_read(scratch, "own.bin");
    const uint8_t expected[] = {0x3e, 0, 0xc3, entry & 0xff, entry >> 8};
    g_assert_cmpmem(g_bytes_get_data(own, NULL), g_bytes_get_size(own), expected, sizeof expected);
}

static void test_sprites(void)
{
    for (const char *const *name = KEYS("p6-scanline", "p6-6x12-exact"); *name; name++) {
        g_autofree char *path = g_build_filename(SOURCE_DIR, "bench", *name, NULL);
        g_autoptr(Build) build = must_build(path);
        assert_reassembles(build);
    }
}

static void test_dependencies(void)
{
    const char *names[] = {"plain", "a b", "c#$d", "e:f%", "g[1]*", "h=i;j|k", "é (1).png", "l\\m"};
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_ptr_array_add(inputs, (char *)names[i]);
        must_run(RUN(scratch, "touch", "-d", "2001-01-01", names[i]));
    }
    Outputs *outputs = outputs_new();
    outputs_add_text(outputs, g_string_new("x"), "100%% $ure.rom");
    g_assert_true(outputs_write(outputs, scratch_path(scratch, "my out"), NULL));
    g_autoptr(GString) rule = dependencies_write(outputs, "my out", inputs);
    outputs_free(outputs);
    scratch_write(scratch, "Makefile", "%s%%.rom:\n\t@true\n", rule->str);
    must_run(RUN(scratch, "touch", "-d", "2002-01-01", "my out/100% $ure.rom"));
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_test_message("%s", names[i]);
        g_assert_cmpint(RUN(scratch, "make", "-q", "my out/100% $ure.rom").status, ==, 0);
        must_run(RUN(scratch, "touch", names[i]));
        g_assert_cmpint(RUN(scratch, "make", "-q", "my out/100% $ure.rom").status, ==, 1);
        must_run(RUN(scratch, "touch", "-d", "2001-01-01", names[i]));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/writers/every-opcode", test_every_opcode);
    g_test_add_func("/writers/expressions", test_expressions);
    g_test_add_func("/writers/projects", test_projects);
    g_test_add_func("/writers/sprites", test_sprites);
    g_test_add_func("/writers/dependencies", test_dependencies);
    return g_test_run();
}
