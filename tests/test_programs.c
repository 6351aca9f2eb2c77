/* Z80 games in C and in assembly, run on the PC-6001mkII. Each leaves its results on the screen. */
#include <string.h>

#include "play/play.h"
#include "prove/z80_rig.h"
#include "support/bare.h"

#define ODD_FOLDER "it's $(a) `b`; #é.1/"

static const char *write_project(Scratch *scratch, const char *folder, const char *program)
{
    g_autofree char *name = g_strconcat(folder, PROJECT_FILE, NULL);
    return scratch_write(scratch, name,
                         "machine: pc6001mk2\nprogram: %s\nsound: {effects: {a: c:1, zap: d:1}}\n",
                         program);
}

static void assert_leaves(const Build *build, const char *expected)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Emulator) emulator = play_start_build(build, &error);
    g_assert_no_error(error);
    g_assert_true(play(emulator, (PlayOptions){.frames = 10}, NULL));
    g_assert_cmpstr((const char *)emulator->memory + 16, ==, expected);
}

static void assert_has_input(const Build *build, const char *suffix)
{
    for (guint i = 0; i < build->project->inputs->len; i++)
        if (g_str_has_suffix(build->project->inputs->pdata[i], suffix))
            return;
    g_error("no input ends in %s", suffix);
}

static void test_c(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write(scratch, ODD_FOLDER "blitsmith.h",
                  "#ifndef BLITSMITH_H\n#error left by an earlier build\n#endif\n");
    scratch_write(scratch, ODD_FOLDER "my rules.h", "#define SEVEN 7\r\n");
    scratch_write(scratch, ODD_FOLDER "main.c",
                  "\xef\xbb\xbf#include <string.h>\n#include \"blitsmith.h\"\n"
                  "#include \"my rules.h\"\n"
                  "char word[] = \"data\"; int divisor = SEVEN; static char zeros[300];\n"
                  "char twice(char);\n"
                  "void main(void) {\n"
                  "  static char counter = 'a'; char *out = (char *)16; int unused;\n"
                  "  word[0]++; strcpy(out, word);\n"
                  "  out[4] = counter++ + zeros[299]; out[5] = 700 / divisor;\n"
                  "  out[6] = twice('0' + BS_SOUND_ZAP);\n"
                  "  bs_seed(5); counter = bs_random(); bs_seed(5);\n"
                  "  bs_wait_frame(); divisor = bs_frames(); bs_wait_frame();\n"
                  "  out[7] = '0' + (bs_random() == counter) + bs_frames() - divisor;\n"
                  "}\n");
    scratch_write(scratch, ODD_FOLDER "sub/more.v2.s", "_twice:: add a,a\n ret\n");
    g_autoptr(Build) build =
        must_build(write_project(scratch, ODD_FOLDER, "[main.c, sub/more.v2.s]"));
    assert_leaves(build, "eataadb2");
    assert_has_input(build, ODD_FOLDER "my rules.h");
    g_assert_cmpint(program_symbol(build->program, "bs_game_end") -
                        program_symbol(build->program, "bs_main"),
                    ==, build->game_bytes);
    g_autoptr(GString) table = report_to_table(build->report);
    assert_matches(table->str, "*main.c:*warning*unused*");
}

static void test_assembly(void)
{
    const char *cases[][4] = {
        {"main.s",
         " .include \"blitsmith.inc\"\n .include \"part.inc\"\n"
         "main:: call bs_wait_frame\n ld hl,(text)\n ld (16),hl\n ret\n"
         " .area _DATA\ntext: .db LETTER,LETTER+BS_SOUND_ZAP\n",
         "LETTER = 65\n"},
        {"main.asm",
         " include \"blitsmith.inc\"\n INCLUDE part.inc\n"
         "main: call bs_wait_frame\n ld hl,(text)\n ld (16),hl\n ret\n"
         "text: db LETTER,LETTER+BS_SOUND_ZAP\n ds 100\n end\n",
         "LETTER equ 65\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Scratch) scratch = scratch_new();
        g_autofree char *name = g_strconcat(ODD_FOLDER, cases[i][0], NULL);
        scratch_write(scratch, name, "%s", cases[i][1]);
        scratch_write(scratch, ODD_FOLDER "part.inc", "%s", cases[i][2]);
        g_autoptr(Build) build = must_build(write_project(scratch, ODD_FOLDER, cases[i][0]));
        assert_leaves(build, "AB");
        assert_has_input(build, "part.inc");
    }
}

static void test_mistakes(void)
{
    const char *cases[][3] = {
        {"a.c", "void main(void) {\n oops }", "*a.c:2:*syntax error*"},
        {"a.c", "#include \"gone.h\"\nvoid main(void) {}", "*a.c:1:*gone.h*"},
        {"a.c", "void lost(void); void main(void) { lost(); }", "*a.c: 'lost' is used but never*"},
        {"a.c", "uint8_t bs_key(void) { return 0; } void main(void) {}",
         "*a.c: 'bs_key' is also defined*"},
        {"a.c", "int x;", "*has no 'main'*"},
        {"a.c", "char a[30000], b[30000]; void main(void) {}", "*take 600?? bytes, but only*"},
        {"a.c", "char a[30000], b[30000], c[30000]; void main(void) {}", "*bytes, but only*"},
        {"a.c", "const char __at(0x4000) x = 1; void main(void) {}", "*fixed address $4000*"},
        {"a.s", "main:: ld q,1", "*a.s:1*"},
        {"a.s", " .include \"a.s\"", "*does 'a.s' include itself?"},
        {"a.asm", "main: nop\n org 100", "*a.asm:2: *remove this 'org'"},
        {"a.asm", "start: ret", "*no label 'main'*"},
        {"a.asm", "main:\n ld q,1", "*line 2*a.asm*"},
        {"a.asm", "main: ds 40000\n ds 40000", "*larger than memory*"},
        {"a.pas", "", "*must end in: .c, .s, .asm"},
        {"a\"b.c", "", "*double quote*"},
    };
    g_autoptr(Scratch) scratch = scratch_new();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        scratch_write(scratch, cases[i][0], "%s\n", cases[i][1]);
        assert_refused(write_project(scratch, "", cases[i][0]), cases[i][2]);
    }
    scratch_write(scratch, "a.asm", "main: ret\n");
    assert_refused(write_project(scratch, "", "[a.c, a.asm]"), "*cannot link with SDCC*");
    assert_refused(write_project(scratch, "", "[a.c, ./a.c]"), "*listed twice*");
    assert_refused(write_project(scratch, "", "[]"), "*must list from 1*");
    assert_refused(write_project(scratch, "", "gone.c"), "*:2:10: there is no file*");

    Outcome outcome = RUN(scratch, "env", "PATH=/nowhere", BLITSMITH_COMMAND, "build",
                          write_project(scratch, "", "a.c"));
    g_assert_cmpint(outcome.status, ==, 1);
    assert_matches(outcome.output, "*needs the program 'sdcc'*apt install sdcc*");
}

static void test_random(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Build) build = must_build_bare(scratch, "machine: pc6001mk2", "bs_main: jr bs_main");
    g_autoptr(Z80Rig) rig = z80_rig_new(build, NULL);
    int entry = program_symbol(build->program, "bs_random"), cycles = 0, counts[256] = {0};
    z80_rig_permit_writes(rig, entry + 1, 2, true);
    Z80Arguments arguments = {.hl = 0};
    g_assert_true(
        z80_rig_call(rig, program_symbol(build->program, "bs_seed"), &arguments, &cycles, NULL));
    for (int i = 0; i < 65535; i++) {
        g_assert_true(z80_rig_call(rig, entry, &arguments, &cycles, NULL));
        counts[arguments.a]++;
    }
    /* Only a sequence through every state but 0 gives these counts. */
    for (int value = 0; value < 256; value++)
        g_assert_cmpint(counts[value], ==, value ? 256 : 255);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/programs/c", test_c);
    g_test_add_func("/programs/assembly", test_assembly);
    g_test_add_func("/programs/mistakes", test_mistakes);
    g_test_add_func("/programs/random", test_random);
    return g_test_run();
}
