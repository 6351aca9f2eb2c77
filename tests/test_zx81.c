/* The ZX81: its display, keyboard and images, and C that leaves the display alone. */
#include "play/bootable.h"
#include "play/play.h"
#include "support/bare.h"
#include "support/zx81.h"

#define PROJECT "machine: zx81\n"

static int word_at(const uint8_t *memory, int address)
{
    return memory[address] | memory[address + 1] << 8;
}

/* sz81 leaves a program 15,850 T of a 50 Hz frame. A 60 Hz frame has 48 border lines fewer. */
static void test_free_time(const void *hertz)
{
    enum { LOOP_T = 48, FRAMES = 20 };
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *project = g_strdup_printf(PROJECT "hertz: %s\n", (const char *)hertz);
    g_autoptr(Build) build = must_build_bare(
        scratch, project,
        "bs_main: ld hl,(count)\n inc hl\n ld (count),hl\n jp bs_main\ncount: dw 0");
    g_autoptr(Zx81) computer = must_start_zx81(build);
    int count = program_symbol(build->program, "count");
    zx81_must_run(computer, 3, (Input){0});
    int before = word_at(computer->memory, count);
    int64_t start = computer->cpu.time;
    zx81_must_run(computer, FRAMES, (Input){0});

    bool sixty = g_str_equal(hertz, "60");
    double expected = 15850 - sixty * 48 * (207 - 43 - 14);
    g_assert_cmpfloat_with_epsilon((word_at(computer->memory, count) - before) * LOOP_T /
                                       (double)FRAMES,
                                   expected, expected * 0.03);
    g_assert_cmpint(computer->cpu.time - start, ==, FRAMES * (sixty ? 262 : 310) * 207);
}

static void test_game_layer(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Build) build =
        must_build_bare(scratch, PROJECT,
                        "bs_main: call bs_wait_frame\n call bs_buttons\n"
                        " ld (held),a\n call bs_frames\n ld (frames),de\n"
                        " ld a,(listens)\n or a\n jr z,bs_main\n"
                        " call bs_key\n ld (typed),a\n jr bs_main\n"
                        "held: db 0\ntyped: db 0\nlistens: db 1\nframes: dw 0");
    g_autoptr(Zx81) computer = must_start_zx81(build);
    uint8_t *held = computer->memory + program_symbol(build->program, "held");
    uint8_t *typed = held + 1, *listens = held + 2;
    zx81_must_run(computer, 3, (Input){0});
    for (int bit = 0; bit < 6; bit++) {
        zx81_must_run(computer, 2, (Input){.buttons = 1 << bit});
        g_assert_cmpint(*held, ==, 1 << bit);
        zx81_must_run(computer, 2, (Input){.key = "QAOP M"[bit]});
        g_assert_cmpint(*held, ==, 1 << bit);
    }
    int frames = word_at(held, 3);
    zx81_must_run(computer, 5, (Input){0});
    g_assert_cmpint(word_at(held, 3), ==, frames + 5);

    /* A key that comes and goes while the game is busy is kept, and given once. */
    for (const char *key = "ZV1B\r.0"; *key; key++) {
        *listens = false;
        zx81_must_run(computer, 1, (Input){.key = *key});
        zx81_must_run(computer, 2, (Input){0});
        *listens = true;
        zx81_must_run(computer, 1, (Input){0});
        g_assert_cmpint(*typed, ==, *key);
        zx81_must_run(computer, 1, (Input){0});
        g_assert_cmpint(*typed, ==, 0);
    }
}

static void test_machine_catches(void)
{
    static const char *const cases[][2] = {
        {"push ix", "*uses IX*"},
        {"ex af,af'", "*uses AF'*"},
        {"ld i,a", "*changes I*"},
        {"ei", "*enables interrupts*"},
        {"ld sp,bs_main\n pop hl", "*reads a table through the stack*"},
        {"rst $10", "*$0010*Sinclair's ROM*"},
        /* None of these does any harm. */
        {"rrc b\n ld iy,0\n ld a,(iy+$dd-256)\n set 3,(iy+0)\n set 3,l\n ld a,i\n exx", NULL},
        {"ld sp,$7000\n push hl\n pop de", NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Scratch) scratch = scratch_new();
        g_autofree char *source = g_strdup_printf("bs_main: %s\n jr bs_main", cases[i][0]);
        g_autoptr(Build) build = must_build_bare(scratch, PROJECT, source);
        g_autoptr(Zx81) computer = must_start_zx81(build);
        g_autoptr(GError) error = NULL;
        for (int frame = 0; frame < 3 && !error; frame++)
            zx81_run_frame(computer, (Input){0}, &error);
        if (cases[i][1])
            assert_matches(error ? error->message : "", cases[i][1]);
        else
            g_assert_no_error(error);
    }
}

/* Walks the file as BASIC would. */
static void test_p_file(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Build) build = must_build_bare(scratch, PROJECT, "bs_main: ret");
    g_autoptr(Zx81) computer = must_start_zx81(build);
    const uint8_t *memory = computer->memory;
    int second = 0x407d + 4 + word_at(memory, 0x407f),
        display = second + 4 + word_at(memory, second + 2);
    g_assert_cmphex(memory[second - 1], ==, ZX81_HALT);
    g_assert_cmphex(word_at(memory, 0x4029), ==, second);
    g_assert_cmphex(memory[second + 4], ==, 0xf9);
    g_assert_cmphex(word_at(memory, ZX81_D_FILE), ==, display);
    g_assert_cmphex(memory[word_at(memory, 0x4010)], ==, 0x80);
    g_assert_cmphex(word_at(memory, 0x4014), ==,
                    ZX81_LOAD + g_bytes_get_size(outputs_image(build->outputs)->contents));

    g_autoptr(GError) error = NULL;
    g_autoptr(Bootable) basic = bootable_read(scratch_write(scratch, "basic.p", "%0200d", 0), NULL);
    g_assert_null(zx81_new(&basic->image, &error));
    assert_matches(error->message, "*basic.p*has no BASIC*");
}

static const char *write_game(Scratch *scratch, const char *program)
{
    return scratch_write(scratch, "blitsmith.yaml", PROJECT "fonts: rom\nprogram: [%s]\n", program);
}

static void test_c_and_its_library(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Build) build =
        must_build(write_game(scratch, "'" SOURCE_DIR "/tests/data/zx81/library.c'"));
    g_autoptr(Zx81) computer = must_start_zx81(build);
    zx81_must_run(computer, 100, (Input){0});
    static const char *const rows[] = {"-7006652 1522756", "2950771041 -81 742", "-2 7 11 30 55",
                                       "X AABBCDE",        "7 42 1419 -81",      "4321"};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *text = zx81_row_text(computer, i);
        g_assert_cmpstr(g_strchomp(text), ==, rows[i]);
    }
}

static void test_programs_are_refused(void)
{
    static const char *const cases[][3] = {
        {"a.s", "main:: ; ix\n ld ix,#0\n", "*a.s:2: IX belongs to the ZX81's display*"},
        {"a.asm", "main:\n nop\n EX AF,AF'\n", "*a.asm:3: AF' belongs*"},
        {"a.c", "void main(void) { __asm__(\"ld i,a\"); }",
         "*a.c: in its inline assembly: I belongs*"},
        {"a.c", "void main(void) { __asm__(\"ld iy,#0\"); }", "*a.c: *frame pointer in IY*"},
        {"a.asm", "main: db $dd,$23\n ret\n", "*yaml:3:*would stop the display*uses IX*"},
        {"a.asm", "main: ld sp,table\n pop hl\n jr main\n ds 30\ntable: dw 1\n",
         "*reads a table through the stack*"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Scratch) scratch = scratch_new();
        scratch_write(scratch, cases[i][0], "%s", cases[i][1]);
        assert_refused(write_game(scratch, cases[i][0]), cases[i][2]);
    }
}

/* The window stops at an odd position, with a sprite on it and text beside it. */
static void test_same_pixels_in_mame(const void *settings)
{
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write(
        scratch, "main.c",
        "#include \"blitsmith.h\"\n"
        "void main(void) {\n"
        "    bs_print(28, 10, \"ZX81\");\n"
        "    bs_show(0, 0, 21, 7);\n"
        "    while (!(bs_buttons() & BS_RIGHT)) {}\n"
        "    for (uint8_t i = 0; i < 53; i++) { bs_wait_frame(); bs_scroll(1); bs_update(); }\n"
        "}\n");
    scratch_write_png(scratch, "ring.png", ".11.\n1001\n1001\n.11.", zx81_machine.palette);
    g_autoptr(Build) build = must_build(scratch_write(
        scratch, "blitsmith.yaml",
        PROJECT
        "%s\n  map: '" SOURCE_DIR "/examples/river/won.png'\n  ends: loop\n"
        "  panel: '" SOURCE_DIR "/bench/zx81-dense/panel.png'\n"
        "  window: {x: 4, y: 0, width: 22, height: 24}\n"
        "sprites: {count: 1, sheets: {ring: {image: ring.png}}}\nfonts: rom\nprogram: [main.c]\n",
        (const char *)settings));
    g_autoptr(Zx81) computer = must_start_zx81(build);
    zx81_must_run(computer, 120, (Input){.buttons = BUTTON_RIGHT});
    g_autoptr(Picture) ours = play_shot(&computer->emulator);
    g_autoptr(Picture) theirs =
        zx81_in_mame(scratch, build, computer->sixty_hertz, 160, "hold(':ROW4', 4, frame > 20)");
    assert_same_picture(ours, theirs);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/zx81/free-time/50", "50", test_free_time);
    g_test_add_data_func("/zx81/free-time/60", "60", test_free_time);
    g_test_add_func("/zx81/game-layer", test_game_layer);
    g_test_add_func("/zx81/machine-catches", test_machine_catches);
    g_test_add_func("/zx81/p-file", test_p_file);
    g_test_add_func("/zx81/c-and-its-library", test_c_and_its_library);
    g_test_add_func("/zx81/programs-are-refused", test_programs_are_refused);
    g_test_add_data_func("/zx81/mame/half-cell", "scroll:", test_same_pixels_in_mame);
    g_test_add_data_func("/zx81/mame/smooth", "scroll:\n  motion: smooth",
                         test_same_pixels_in_mame);
    g_test_add_data_func("/zx81/mame/smooth-at-60-hz", "hertz: 60\nscroll:\n  motion: smooth",
                         test_same_pixels_in_mame);
    return g_test_run();
}
