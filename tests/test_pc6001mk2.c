/* The PC-6001mkII's images and game layer, on the built-in machine and in MAME. */
#include <string.h>

#include "machines/pc6001mk2/pc6001mk2.h"
#include "play/play.h"
#include "support/bare.h"
#include "support/mame_pc6001mk2.h"

#define PROJECT "machine: pc6001mk2\n"

static Emulator *must_start(const Output *image)
{
    g_autoptr(GError) error = NULL;
    Emulator *emulator = pc6001mk2_hardware.start(image, &error);
    g_assert_no_error(error);
    return emulator;
}

static void run_frames(Emulator *emulator, int frames, Input input)
{
    g_autoptr(GError) error = NULL;
    while (frames-- > 0 && pc6001mk2_hardware.run_frame(emulator, input, &error))
        continue;
    g_assert_no_error(error);
}

static void test_same_pixels_in_mame(const void *suffix)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *source = source_with_constants("pc6001mk2/pattern.asm", "; none");
    g_autoptr(Build) build = must_build_bare(scratch, PROJECT, source);
    const Output *image = find_output(build, suffix);
    g_autoptr(Emulator) emulator = must_start(image);
    run_frames(emulator, 120, (Input){0});
    for (int pen = 0; pen < 16; pen++)
        g_assert_nonnull(memchr(pc6001mk2_hardware.picture(emulator), pen, P6_WIDTH * P6_HEIGHT));

    /* MAME's tape gives 100 bytes a second. */
    int loading = g_str_equal(suffix, ".p6") ? g_bytes_get_size(image->contents) * 6 / 10 : 0;
    g_autoptr(Picture) theirs = mame_run_pc6001mk2(scratch, image, loading + 100, NULL);
    g_autoptr(Picture) ours = play_shot(emulator);
    assert_same_picture(ours, theirs);
}

static int count_lit_pixels(const Picture *picture)
{
    int count = 0;
    for (int i = 0; i < picture->width * picture->height; i++)
        count += picture->pixels[i] != OPAQUE;
    return count;
}

static void rest_if_screen_matches(Emulator *emulator, void *screen)
{
    if (memcmp(emulator->memory, g_bytes_get_data(screen, NULL), P6_QUARTER) == 0)
        memcpy(emulator->memory + emulator->watch.address, (uint8_t[]){0x18, 0xfe}, 2); /* jr $ */
}

/* The viewer's walk does not depend on time. So if MAME's game is brought to rest between two
 * updates, the built-in machine must come to the same screen. */
static void test_sprites_in_mame(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Build) build = must_build(SOURCE_DIR "/examples/parade");
    const Output *image = outputs_image(build->outputs);
    int wait = program_symbol(build->program, "bs_wait_frame");
    g_autofree char *script =
        g_strdup_printf("if frame == 200 then memory:write_u16(%d, 0xfe18) end\n"
                        "if frame == 210 then dump('screen', 0, 0x3fff) end",
                        wait);
    g_autoptr(Picture) theirs = mame_run_pc6001mk2(scratch, image, 210, script);
    g_assert_cmpint(count_lit_pixels(theirs), >, 500);

    g_autoptr(GBytes) screen = scratch_read(scratch, "screen");
    g_autoptr(Emulator) emulator = must_start(image);
    emulator->watch = (Watch){wait, rest_if_screen_matches, screen};
    run_frames(emulator, 800, (Input){0});
    g_autoptr(Picture) ours = play_shot(emulator);
    assert_same_picture(ours, theirs);
}

/* Fills all the free memory, with `noisy` bytes that cannot be packed at its top. */
static char *full_memory_source(int noisy)
{
    GString *source = g_string_new("bs_main: ret\n section filling, at $4000\n");
    for (int address = 0x4000; address < 0xf800; address += 2)
        g_string_append_printf(source, "%s%d", address % 256 ? "," : "\n dw ",
                               address < 0xf800 - noisy ? address / 64
                                                        : g_test_rand_int_range(0, 0x10000));
    return g_string_free(source, FALSE);
}

static void assert_loads_exactly(const Build *build, const char *suffix)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Emulator) emulator = pc6001mk2_hardware.start_at(
        find_output(build, suffix), program_symbol(build->program, "start"), &error);
    g_assert_no_error(error);
    g_assert_cmpmem(emulator->memory + 0x4000, 0xc000, build->binary->bytes + 0x4000, 0xc000);
}

static void test_fills_memory(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *source = full_memory_source(13000);
    g_autoptr(Build) build = must_build_bare(scratch, PROJECT, source);
    g_assert_cmpint(g_bytes_get_size(outputs_image(build->outputs)->contents), ==, 16384);
    assert_loads_exactly(build, ".rom");
    assert_loads_exactly(build, ".p6");

    g_assert_true(build->machine->prove(build, NULL));
    build->binary->bytes[0x8000] ^= 1;
    g_assert_false(build->machine->prove(build, NULL));
}

static void test_outgrows_cartridge(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *source = full_memory_source(0xb800);
    g_autoptr(GError) error = NULL;
    g_assert_null(bare_build(scratch, PROJECT, source, &error));
    g_assert_error(error, BLITSMITH_ERROR, FAULT_INPUT);
    assert_matches(error->message, "*outgrown the cartridge*of 16384*'cartridge: false'*");

    g_autoptr(Build) build = must_build_bare(scratch, PROJECT "cartridge: false", source);
    g_assert_cmpstr(outputs_image(build->outputs)->name, ==, "game.p6");
    assert_loads_exactly(build, ".p6");
}

/* Stands for a program of that many bytes, which cannot be packed. */
static void add_noise(Build *build, void *size)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < *(int *)size; i++)
        build->binary->bytes[0xb000 + i] = g_rand_int(random);
}

static void test_shrinks_to_cartridge(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    const char *path =
        scratch_write(scratch, PROJECT_FILE,
                      PROJECT "sprites: {count: 2, overlap: fast, sheets: {hero: {image: '%s'}}}",
                      SOURCE_DIR "/bench/p6-6x12/hero.png");
    int noise = 14200;
    BuildOptions options = {.tamper = add_noise, .tamper_context = &noise};
    g_autoptr(GError) error = NULL;
    g_autoptr(Build) build = build_project(path, options, &error);
    g_assert_no_error(error);
    g_autoptr(GString) report = report_to_json(build->report);
    assert_matches(report->str, "*so that the game fits the cartridge*");

    noise = 16000;
    g_assert_null(build_project(path, options, &error));
    assert_matches(error->message, "*outgrown the cartridge*smallest drawing code*");
}

static void assert_stops(const Output *image, const char *pattern)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Emulator) emulator = pc6001mk2_hardware.start(image, &error);
    g_assert_false(emulator && play(emulator, (PlayOptions){.frames = 2}, &error));
    g_assert_error(error, BLITSMITH_ERROR, FAULT_INPUT);
    assert_matches(error->message, pattern);
}

static void test_bad_images(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Build) build = must_build_bare(
        scratch, PROJECT, "section high, at $8000\nbs_main: set_port $f0,$11\n call $1075");
    assert_stops(find_output(build, ".rom"), "in frame 0: the program calls $1075, in a ROM*");

    const Output *tape = find_output(build, ".p6");
    for (gsize size = 0; size < g_bytes_get_size(tape->contents) - 20; size += 13) {
        g_autoptr(GBytes) part = g_bytes_new_from_bytes(tape->contents, 0, size);
        assert_stops(&(Output){tape->name, part}, "*tape*");
    }
    assert_stops(&(Output){(char *)"tape.rom", tape->contents}, "tape.rom: *not a PC-6001 cart*");
}

/* The shown lines leave the CPU what the report says. */
static void test_usable_time(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Build) build = must_build_bare(
        scratch, PROJECT, "bs_main: di\n.count: inc hl\n ld ($8000),hl\n jp .count");
    g_autoptr(Emulator) emulator = must_start(outputs_image(build->outputs));
    uint16_t counts[2];
    for (int i = 0; i < 2; i++) {
        run_frames(emulator, 7 + 17 + 11, (Input){0}); /* as many frames as the loop takes T */
        counts[i] = emulator->memory[0x8000] | emulator->memory[0x8001] << 8;
    }
    int left =
        json_integer_value(json_object_get(json_object_get(build->report, "display"), "left"));
    g_assert_cmpint(left, ==, 25590);
    g_assert_cmpint(abs((uint16_t)(counts[1] - counts[0]) - left), <=, 1);
}

/* What busy_game.asm notes, at $8000. */
typedef struct {
    int updates, frames, sound_ticks, buttons;
    const char *keys;
} Notes;

static Notes read_notes(const uint8_t *bytes)
{
    return (Notes){bytes[0] | bytes[1] << 8, bytes[2] | bytes[3] << 8, bytes[4] | bytes[5] << 8,
                   bytes[6], (const char *)bytes + 9};
}

typedef struct {
    int batches, batch_time, period;
} Load;

static Build *build_busy_game(Scratch *scratch, Load load)
{
    g_autofree char *source =
        source_with_constants("pc6001mk2/busy_game.asm",
                              "FLIPS_PAGES equ 1\nBATCHES equ %d\nBATCH_TIME equ %d\nPERIOD equ %d",
                              load.batches, load.batch_time, load.period);
    return must_build_bare(scratch, PROJECT "sound: {}", source);
}

/* Types at 12 keys a second for 15 seconds, and checks that nothing was lost. */
static void check_under_load(const Build *build, Load load, SyncModel model)
{
    enum { KEY_COUNT = 180, KEY_FRAMES = 5, FRAMES = KEY_COUNT * KEY_FRAMES + 12 };
    g_autoptr(Emulator) emulator = must_start(outputs_image(build->outputs));
    pc6001mk2_set_sync_model(emulator, model);
    char typed[KEY_COUNT + 1] = "";
    for (int i = 0; i < KEY_COUNT; i++) {
        typed[i] = 'A' + i % 26;
        run_frames(emulator, 1, (Input){.key = typed[i]});
        run_frames(emulator, KEY_FRAMES - 1, (Input){0});
    }
    run_frames(emulator, 12, (Input){.buttons = BUTTON_UP, .key = ' '});

    Notes notes = read_notes(emulator->memory + 0x8000);
    g_assert_cmpmem(notes.keys, KEY_COUNT, typed, KEY_COUNT);
    g_assert_cmpint(notes.buttons, ==, BUTTON_UP | BUTTON_FIRE);
    g_assert_cmpint(abs(notes.sound_ticks - FRAMES), <=, 1);
    g_assert_cmpint(notes.frames, <, FRAMES + 1);
    g_assert_cmpint(notes.frames, >=, FRAMES - load.batches - 2);
    const uint8_t *flips = emulator->memory + program_symbol(build->program, "flips");
    if (load.period)
        g_assert_cmpint(flips[0] | flips[1] << 8, >=, notes.updates);
    if (load.period && load.batches * load.batch_time < load.period * 23000)
        g_assert_cmpint(notes.updates, ==, FRAMES / load.period);
}

static void test_keeps_time_under_load(void)
{
    int longest = pc6001mk2_machine.longest_safe_di;
    const Load loads[] = {
        {0, 0, 1},       {1, longest, 1}, {1, 3000, 2},    {2, 11700, 2}, {2, 12000, 2},
        {2, longest, 2}, {3, longest, 3}, {1, longest, 0}, {2, 11800, 1}, {5, longest, 1},
    };
    g_autoptr(Scratch) scratch = scratch_new();
    for (size_t i = 0; i < G_N_ELEMENTS(loads); i++) {
        g_test_message("load %zu", i);
        g_autoptr(Build) build = build_busy_game(scratch, loads[i]);
        check_under_load(build, loads[i], SYNC_IN_BLANK);
        check_under_load(build, loads[i], SYNC_AT_FIRST_ROW);
    }
}

/* After about 71 frames unseen the timer is a whole frame late, and its ticks fall on the pulses.
 */
static void test_keeps_time_through_long_stalls(void)
{
    enum { FRAMES = 400, BATCHES = 100 };
    g_autoptr(Scratch) scratch = scratch_new();
    for (int batch_time = 15700; batch_time < 18200; batch_time += 150) {
        g_autoptr(Build) build = build_busy_game(scratch, (Load){BATCHES, batch_time, 1});
        for (SyncModel model = SYNC_IN_BLANK; model <= SYNC_AT_FIRST_ROW; model++) {
            g_autoptr(Emulator) emulator = must_start(outputs_image(build->outputs));
            pc6001mk2_set_sync_model(emulator, model);
            run_frames(emulator, FRAMES, (Input){0});
            g_assert_cmpint(abs(read_notes(emulator->memory + 0x8000).sound_ticks - FRAMES), <=, 1);
        }
    }
}

static void test_buttons(void)
{
    static const char keys[] = {KEY_UP, KEY_DOWN, KEY_LEFT, KEY_RIGHT, ' ', KEY_SHIFT};
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Build) build = build_busy_game(scratch, (Load){0, 0, 1});
    g_autoptr(Emulator) emulator = must_start(outputs_image(build->outputs));
    for (int bit = 0; bit < 6; bit++) {
        run_frames(emulator, 2, (Input){.key = keys[bit]});
        g_assert_cmpint(read_notes(emulator->memory + 0x8000).buttons, ==, 1 << bit);
        run_frames(emulator, 1, (Input){0});
        run_frames(emulator, 1, (Input){.buttons = 32 >> bit});
        g_assert_cmpint(read_notes(emulator->memory + 0x8000).buttons, ==, 32 >> bit);
    }
}

/* MAME has no waits and no DMA, so this load is about a frame and a half there. */
static void test_game_layer_in_mame(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Build) build = build_busy_game(scratch, (Load){5, 22000, 2});
    picture_free(mame_run_pc6001mk2(
        scratch, outputs_image(build->outputs), 400,
        "if frame == 100 then dump('first', 0x8000, 0x80ff) end\n"
        "if frame >= 100 and frame < 100 + 26 * 7 then\n"
        "  hold(':key3', string.char(65 + (frame - 100) // 7), (frame - 100) % 7 < 3)\n"
        "end\n"
        "hold(':joy1:joystick:JOY', 'P1 Up', frame > 390)\n"
        "hold(':key2', 'Space', frame > 390)\n"
        "if frame == 400 then dump('last', 0x8000, 0x80ff) end\n"));
    g_autoptr(GBytes) first_bytes = scratch_read(scratch, "first");
    g_autoptr(GBytes) last_bytes = scratch_read(scratch, "last");
    Notes first = read_notes(g_bytes_get_data(first_bytes, NULL));
    Notes last = read_notes(g_bytes_get_data(last_bytes, NULL));
    g_assert_cmpint(last.frames - first.frames, ==, 300);
    g_assert_cmpint(last.sound_ticks - first.sound_ticks, ==, 300);
    g_assert_cmpint(last.updates - first.updates, ==, 150);
    g_assert_cmpint(last.buttons, ==, BUTTON_UP | BUTTON_FIRE);
    g_assert_cmpstr(last.keys, ==, "ABCDEFGHIJKLMNOPQRSTUVWXYZ ");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/pc6001mk2/fills-memory", test_fills_memory);
    g_test_add_func("/pc6001mk2/outgrows-cartridge", test_outgrows_cartridge);
    g_test_add_func("/pc6001mk2/shrinks-to-cartridge", test_shrinks_to_cartridge);
    g_test_add_func("/pc6001mk2/bad-images", test_bad_images);
    g_test_add_func("/pc6001mk2/usable-time", test_usable_time);
    g_test_add_func("/pc6001mk2/buttons", test_buttons);
    g_test_add_data_func("/pc6001mk2/mame/cartridge", ".rom", test_same_pixels_in_mame);
    g_test_add_data_func("/pc6001mk2/mame/tape", ".p6", test_same_pixels_in_mame);
    g_test_add_func("/pc6001mk2/mame/sprites", test_sprites_in_mame);
    g_test_add_func("/pc6001mk2/mame/game-layer", test_game_layer_in_mame);
    g_test_add_func("/pc6001mk2/keeps-time-under-load", test_keeps_time_under_load);
    g_test_add_func("/pc6001mk2/keeps-time-through-long-stalls",
                    test_keeps_time_through_long_stalls);
    return g_test_run();
}
