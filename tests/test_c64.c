/* The built-in C64 by itself, and beside VICE. */
#include <string.h>

#include "machines/c64/c64.h"
#include "machines/c64/disk.h"
#include "read/file.h"
#include "support/bare.h"
#include "support/levels.h"
#include "support/vice.h"

enum { RESULTS = 0x340, MODES = 6 };

static Build *build_main(Scratch *scratch, const char *source)
{
    g_autofree char *whole = g_strconcat("RESULTS equ $340\nbs_main:\n", source, NULL);
    return must_build_bare(scratch, "machine: c64", whole);
}

static Build *build_chips(Scratch *scratch, const Standard *standard)
{
    g_autoptr(GBytes) text = file_read(SOURCE_DIR "/tests/data/c64/chips.asm", NULL);
    g_autofree char *source =
        g_strdup_printf("FRAME_CYCLES equ %d\n%s", standard->lines * standard->line_cycles,
                        (const char *)g_bytes_get_data(text, NULL));
    return must_build_bare(scratch, "machine: c64", source);
}

static C64 *run_chips(const Build *build, const Standard *standard)
{
    C64 *c64 = c64_new(find_output(build, ".prg"), standard, NULL);
    while (c64->ram[RESULTS + 6] != 1)
        run_frames(c64, 1, (Input){0});
    return c64;
}

static double free_cycles(const uint8_t *ram, int index)
{
    int turns = ram[RESULTS + 2 * index] | ram[RESULTS + 2 * index + 1] << 8;
    return turns * (19 + 2 / 256.0) / 16;
}

static const struct {
    const Standard *standard;
    int free_cycles[3]; /* as published: screen off, screen on, and with eight sprites */
    const char *vice_model;
    Point vice_corner;
} standards[] = {
    {&pal, {19656, 18582, 18180}, "c64_model=C64 PAL", {32, 35}},
    {&ntsc, {17095, 16021, 15623}, "c64_model=C64 NTSC", {32, 23}},
};

static void test_free_cycles(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(standards); i++) {
        g_autoptr(Scratch) scratch = scratch_new();
        g_autoptr(Build) build = build_chips(scratch, standards[i].standard);
        g_autoptr(C64) c64 = run_chips(build, standards[i].standard);
        for (int j = 0; j < 3; j++)
            g_assert_cmpfloat_with_epsilon(free_cycles(c64->ram, j), standards[i].free_cycles[j],
                                           4);
    }
}

static void compare_chips_with_vice(size_t index)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Build) build = build_chips(scratch, standards[index].standard);
    g_autoptr(C64) c64 = run_chips(build, standards[index].standard);
    vice_run(scratch, find_output(build, ".prg"),
             KEYS(standards[index].vice_model, "until 838 1", "dump ram", "run 5", "shot 0.png",
                  "press fire", "shot 1.png", "press fire", "shot 2.png", "press fire",
                  "shot 3.png", "press fire", "shot 4.png", "press fire", "shot 5.png"));
    g_autoptr(GBytes) ram = scratch_read(scratch, "ram");
    for (int i = 0; i < 3; i++)
        g_assert_cmpfloat_with_epsilon(free_cycles(c64->ram, i),
                                       free_cycles(g_bytes_get_data(ram, NULL), i), 1.5);
    for (int mode = 0; mode < MODES; mode++) {
        tap(c64, (Input){.buttons = mode ? BUTTON_FIRE : 0});
        g_autoptr(Picture) shot =
            must_read_picture(scratch_path(scratch, (char[]){'0' + mode, '.', 'p', 'n', 'g', 0}));
        assert_shows_pens(shot, standards[index].vice_corner, c64->vic.pens);
    }
}

static void test_chips_match_vice(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(standards) && vice_is_there(); i++)
        compare_chips_with_vice(i);
}

/* For each setting of the port: whether RAM shows at $a000, $d020 and $e000. */
static void test_banking(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Build) build = build_main(scratch, "sei\nset_port ALL_RAM\nlda #$5a\n"
                                                 "sta $a000\nsta $d020\nsta $e000\nldx #7\n"
                                                 ".port: txa\nora #$30\nsta PORT\n"
                                                 "lda $a000\nsta RESULTS,x\n"
                                                 "lda $d020\nsta RESULTS+8,x\n"
                                                 "lda $e000\nsta RESULTS+16,x\n"
                                                 "dex\nbpl .port\nrts");
    g_autoptr(C64) c64 = must_boot(build, ".prg");
    char shown[25] = "";
    for (int i = 0; i < 24; i++)
        shown[i] = c64->ram[RESULTS + i] == 0x5a ? 'r' : c64->ram[RESULTS + i] == 0xf0 ? 'i' : '-';
    g_assert_cmpstr(shown, ==,
                    "rrr-rrr-"
                    "r---riii"
                    "rr--rr--");
}

static void test_input(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Build) build =
        build_main(scratch, "jsr bs_wait_frame\njsr bs_buttons\nsta RESULTS\njsr bs_key\n"
                            "beq bs_main\nsta RESULTS+1\ninc RESULTS+2\njmp bs_main");
    g_autoptr(C64) c64 = must_boot(build, ".d64");
    for (int bit = 0; bit < 6; bit++) {
        run_frames(c64, 2, (Input){.buttons = 1 << bit});
        g_assert_cmpint(c64->ram[RESULTS], ==, 1 << bit);
    }
    static const char keys[] = {'A',  'Q',    '1',      '/',      '\r',
                                '\b', KEY_UP, KEY_DOWN, KEY_LEFT, KEY_RIGHT};
    for (size_t i = 0; i < sizeof keys; i++) {
        int typed = c64->ram[RESULTS + 2];
        tap(c64, (Input){.key = keys[i]});
        g_assert_cmpint(c64->ram[RESULTS + 1], ==, keys[i]);
        g_assert_cmpint(c64->ram[RESULTS + 2], ==, typed + 1);
    }
}

static void test_random_numbers_have_the_full_period(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Build) build = build_main(scratch, "rts");
    g_autoptr(C64Rig) rig = c64_rig_new(build, ".prg", &pal, NULL);
    const uint8_t *state = c64_rig_at(rig, "bs_random__state");
    g_assert_true(c64_rig_call(rig, "bs_seed", &(Registers){0}, NULL));
    int first = state[0] | state[1] << 8, period = 0;
    do
        g_assert_true(c64_rig_call(rig, "bs_random", &(Registers){0}, NULL));
    while (++period < 70000 && (state[0] | state[1] << 8) != first);
    g_assert_cmpint(period, ==, 65535);
}

static void assert_stops(const char *source, const char *pattern)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Build) build = build_main(scratch, source);
    g_autoptr(C64) c64 = c64_new(find_output(build, ".crt"), &pal, NULL);
    g_autoptr(GError) error = NULL;
    for (int i = 0; i < 5 && !error; i++)
        c64_hardware.run_frame(&c64->emulator, (Input){0}, &error);
    g_assert_nonnull(error);
    assert_matches(error->message, pattern);
}

static void test_stops(void)
{
    assert_stops("sei\nset_port WITH_KERNAL\njsr $ffd2", "*called the ROM at $ffd2*");
    assert_stops("db 2", "*opcode $02*");
}

/* The program unpacks itself, so whatever it holds must arrive. */
static void test_unpacker(void)
{
    g_autoptr(GString) source = g_string_new("rts\nsample:\n");
    uint8_t sample[6000];
    for (int i = 0; i < (int)sizeof sample;) {
        int length = g_test_rand_int_range(1, g_test_rand_bit() ? 6 : 600);
        int back = i > 0 && g_test_rand_bit() ? g_test_rand_int_range(1, i + 1) : 0;
        for (length = i % 7 ? length : 256; length > 0 && i < (int)sizeof sample; length--, i++) {
            sample[i] = back ? sample[i - back] : g_test_rand_int();
            g_string_append_printf(source, "db %d\n", sample[i]);
        }
    }
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Build) build = build_main(scratch, source->str);
    for (const char *const *suffix = c64_hardware.image_suffixes; *suffix; suffix++) {
        g_autoptr(C64) c64 = must_boot(build, *suffix);
        g_assert_cmpmem(c64->ram + program_symbol(build->program, "sample"), sizeof sample, sample,
                        sizeof sample);
    }
}

static void test_damaged_game_is_tried_again(void)
{
    enum { COMPLAINT = 40 * 15 + 4, LIGHT_RED = 10 };
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Build) build = build_main(scratch, "inc RESULTS\nrts");
    g_autoptr(C64) c64 = c64_new(find_output(build, ".d64"), &pal, NULL);
    Output *game = c64->drive.files->files->pdata[1];
    GBytes *whole = game->contents;
    g_autoptr(GBytes) cut = g_bytes_new_from_bytes(whole, 0, 300);
    game->contents = cut;
    run_frames(c64, 5, (Input){0});
    g_assert_cmpint(c64->vic.colour_ram[COMPLAINT], ==, LIGHT_RED);
    g_assert_cmpint(c64->ram[RESULTS], ==, 0);
    game->contents = whole;
    run_frames(c64, 20, (Input){.buttons = BUTTON_FIRE});
    g_assert_cmpint(c64->ram[RESULTS], ==, 1);
}

static void test_program_with_sound_alone(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write(scratch, "main.c",
                  "#include \"blitsmith.h\"\nvoid main(void) { bs_tune(BS_TUNE_A); }");
    g_autoptr(Build) build = must_build(scratch_write(
        scratch, PROJECT_FILE, "machine: c64\nprogram: main.c\nsound: {tunes: {a: 'o4 a1'}}"));
    g_autoptr(C64) c64 = must_boot(build, ".prg");
    g_assert_cmpfloat_with_epsilon(c64->sid[0] + 256 * c64->sid[1], 7493, 2); /* 440 Hz on PAL */
}

static void test_full_disk(void)
{
    Outputs *files = outputs_new();
    for (int i = 0; i < 20; i++) {
        int size = i < 19 ? 33 * 254 - i % 2 : (664 - 19 * 33) * 254;
        uint8_t *bytes = g_malloc(size);
        for (int j = 0; j < size; j++)
            bytes[j] = g_test_rand_int();
        outputs_add(files, g_bytes_new_take(bytes, size), "FILE%d", i);
    }
    g_autoptr(GBytes) disk = disk_write("FULL", files, NULL);
    Outputs *read = disk_read(&(Output){(char[]){"full.d64"}, disk}, NULL);
    g_assert_cmpint(read->files->len, ==, 20);
    for (int i = 0; i < 20; i++) {
        const Output *before = files->files->pdata[i], *after = read->files->pdata[i];
        g_assert_cmpstr(before->name, ==, after->name);
        g_assert_true(g_bytes_equal(before->contents, after->contents));
    }
    outputs_add(files, g_bytes_new_static("x", 1), "MORE");
    g_autoptr(GError) error = NULL;
    g_assert_null(disk_write("FULL", files, &error));
    assert_matches(error->message, "*665 blocks*");
    outputs_free(read);
    outputs_free(files);
}

static void test_bad_images(void)
{
    g_autoptr(GBytes) junk = g_bytes_new_take(g_malloc0(200000), 200000);
    g_autoptr(GBytes) empty = g_bytes_new_static("", 0);
    for (const char *const *suffix = c64_hardware.image_suffixes; *suffix; suffix++) {
        for (int i = 0; i < 2; i++) {
            g_autoptr(GError) error = NULL;
            g_assert_null(c64_new(&(Output){(char *)*suffix, i ? junk : empty}, &pal, &error));
            g_assert_error(error, BLITSMITH_ERROR, FAULT_INPUT);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/c64/free-cycles", test_free_cycles);
    g_test_add_func("/c64/banking", test_banking);
    g_test_add_func("/c64/input", test_input);
    g_test_add_func("/c64/random", test_random_numbers_have_the_full_period);
    g_test_add_func("/c64/stops", test_stops);
    g_test_add_func("/c64/unpacker", test_unpacker);
    g_test_add_func("/c64/retry", test_damaged_game_is_tried_again);
    g_test_add_func("/c64/sound", test_program_with_sound_alone);
    g_test_add_func("/c64/full-disk", test_full_disk);
    g_test_add_func("/c64/bad-images", test_bad_images);
    g_test_add_func("/c64/vice", test_chips_match_vice);
    return g_test_run();
}
