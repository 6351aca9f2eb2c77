/* examples/flat, to its ending on the built-in machine and from the real disk in VICE; and the time
 * that levels take to load, with its art and with other people's. */
#include <string.h>

#include "engines/dungeon/adventure/classes.h"
#include "engines/dungeon/c64/adventure/game.h"
#include "machines/c64/palette.h"
#include "play/play.h"
#include "read/file.h"
#include "support/bare.h"
#include "support/levels.h"
#include "support/vice.h"

#define WALLS SOURCE_DIR "/../shared/corpus/art/dcss-walls"

enum { FRAMES_A_SECOND = 50 };

static const char example[] = SOURCE_DIR "/examples/flat";
static Build *flat;

static Recording *read_walkthrough(Scratch *scratch, const Build *build)
{
    GBytes *text = find_output(build, "walkthrough.txt")->contents;
    return recording_read(scratch_write_bytes(scratch, "input.txt", g_bytes_get_data(text, NULL),
                                              g_bytes_get_size(text)),
                          NULL);
}

static void test_walkthrough(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Recording) input = read_walkthrough(scratch, flat);
    g_autoptr(Emulator) emulator = play_start_build(flat, NULL);
    C64 *c64 = (C64 *)emulator;
    c64->vic.is_blind = true;
    g_assert_true(play(
        emulator,
        (PlayOptions){.frames = report_number(flat, "walkthrough_frames"), .input = input}, NULL));
    g_assert_cmpint(*ram_at(c64, flat, "level_number"), ==, 2);
    g_assert_cmpint(*ram_at(c64, flat, "game_over"), ==, 1);
    g_assert_null(json_object_get(flat->report, "warnings"));
    g_assert_cmpint(worst_figure(flat, "view_solid"), <=, report_number(flat, "free_cycles_pal"));
}

static void test_every_action_is_used(void)
{
    const Adventure *adventure = ((const Dungeon *)flat->engines[0].state)->game->adventure;
    int used = 0;
    for (guint level = 0; level < adventure->levels->len; level++)
        for (guint i = 0; i < adventure->scripts[level].triggers->len; i++)
            used |= 1 << action_of(script_trigger(&adventure->scripts[level], i)->fields);
    g_assert_cmphex(used, ==, (1 << ACTIONS) - 1);
}

static void test_tiled_project_is_current(void)
{
    g_autoptr(GBytes) shipped = file_read(SOURCE_DIR "/examples/flat/flat.tiled-project", NULL);
    g_assert_true(g_bytes_equal(shipped, find_output(flat, ".tiled-project")->contents));
}

G_GNUC_PRINTF(2, 3) static void add_step(GPtrArray *steps, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(steps, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

/* Both machines take the keys. */
static void add_keys(GPtrArray *steps, C64 *c64, const Build *build, const char *keys)
{
    type_keys(c64, build, keys);
    for (; *keys; keys++)
        *keys == ' ' ? add_step(steps, "press Space") : add_step(steps, "press Key%c", *keys);
}

static void add_wait_for(GPtrArray *steps, const Build *build, int input)
{
    add_step(steps, "until %d %d", program_symbol(build->program, "awaiting"), input);
}

static void add_wait(GPtrArray *steps, const Build *build, const char *label)
{
    add_wait_for(steps, build, g_str_equal(label, "intro") ? AWAITING_FIRE : AWAITING_MOVE);
    add_step(steps, "time %s", label);
}

static void assert_shot(Scratch *scratch, const char *name, const uint8_t *pens)
{
    g_autoptr(Picture) shot = must_read_picture(scratch_path(scratch, name));
    assert_shows_pens(shot, VICE_PAL_CORNER, pens);
}

static const char *run_steps(Scratch *scratch, const Output *image, GPtrArray *steps,
                             const C64 *c64)
{
    add_step(steps, "run 5");
    add_step(steps, "shot last.png");
    g_ptr_array_add(steps, NULL);
    const char *times = vice_run(scratch, image, (const char *const *)steps->pdata);
    assert_shot(scratch, "last.png", c64->vic.pens);
    return times;
}

/* Each press takes ten frames, and the last acts in its second half. */
static double seconds_between(const char *times, const char *from, const char *to)
{
    double seconds = (vice_frame(times, to) - (from ? vice_frame(times, from) - 5 : 0)) /
                     (double)FRAMES_A_SECOND;
    g_test_message("%s: %.1f s", to, seconds);
    return seconds;
}

static void add_walk_to_the_stairwell(Scratch *scratch, GPtrArray *steps, C64 *c64,
                                      const Build *build)
{
    g_autoptr(Recording) input = read_walkthrough(scratch, build);
    add_wait(steps, build, "intro");
    for (guint i = 0; *ram_at(c64, build, "level_number") == 0; i++)
        add_keys(steps, c64, build,
                 (char[]){g_array_index(input->changes, InputChange, i).input.key, 0});
    add_step(steps, "time leaving");
    add_wait(steps, build, "stairwell");
}

/* Saves twice, walks off and loads, to end up facing the neighbour. */
static void test_disk_in_vice(void)
{
    if (!vice_is_there())
        return;
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(GPtrArray) steps = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(C64) c64 = must_boot(flat, ".d64");
    add_walk_to_the_stairwell(scratch, steps, c64, flat);
    for (const char *const *keys = KEYS("WK ", "WWWAK ", "DSSL "); *keys; keys++) {
        add_keys(steps, c64, flat, *keys);
        add_wait(steps, flat, "disk");
    }
    assert_player(c64, flat, 1, 5, EAST);
    const char *times = run_steps(scratch, find_output(flat, ".d64"), steps, c64);
    g_assert_cmpfloat(seconds_between(times, NULL, "intro"), <=, 75);
    g_assert_cmpfloat(seconds_between(times, "leaving", "stairwell"), <=, 12);
}

static void test_cartridge_in_vice(void)
{
    if (!vice_is_there())
        return;
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(GPtrArray) steps = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(C64) c64 = must_boot(flat, ".crt");
    add_walk_to_the_stairwell(scratch, steps, c64, flat);
    add_keys(steps, c64, flat, "M");
    add_step(steps, "run 10");
    g_assert_cmpfloat(seconds_between(run_steps(scratch, find_output(flat, ".crt"), steps, c64),
                                      "leaving", "stairwell"),
                      <, 3);
}

/* Leaves a disk one free block, which is enough for one save, and a wrong byte in its second level.
 */
static GBytes *spoil_disk(GBytes *disk)
{
    enum { MAP = 0x16500, FOURTH_FILE = MAP + 256 + 3 * 32 };
    uint8_t *bytes = g_memdup2(g_bytes_get_data(disk, NULL), g_bytes_get_size(disk));
    for (int track = 1; track <= 35; track++)
        if (track != 18)
            memcpy(bytes + MAP + 4 * track, (uint8_t[]){track == 19, track == 19, 0, 0}, 4);
    const uint8_t *start = bytes + FOURTH_FILE + 3;
    g_assert_cmpmem(start + 2, 8, "+LEVEL-B", 8);
    bytes[256 * (21 * (start[0] - 1) + start[1]) + 50] ^= 1;
    return g_bytes_new_take(bytes, g_bytes_get_size(disk));
}

/* The real drive must show what the built-in one does: when there is no save, when a second one
 * finds the disk full, when the first is then loaded, and when a level is damaged, twice. */
static void test_bad_disk_in_vice(void)
{
    static const struct {
        const char *keys;
        int writes, awaits;
    } turns[] = {{"L ", 0, AWAITING_MOVE}, {"K ", -1, AWAITING_MOVE}, {"EK ", 0, AWAITING_MOVE},
                 {"L ", 0, AWAITING_MOVE}, {" ", 0, AWAITING_FIRE},   {" ", 0, AWAITING_FIRE}};
    if (!vice_is_there())
        return;
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write_level(scratch, (TestLevel){.name = "b.tmx", .rows = "0@", .tiles = 1});
    TestLevel first = {.rows = "00\n@.",
                       .tiles = 1,
                       .objects = objects_xml(scratch, (Size){16, 16}, "level 0,0 level=b")};
    g_autoptr(Build) build = must_build(
        scratch_write_dungeon(scratch, first, "  levels: [level.tmx, b.tmx]\nbudget: 16k"));
    g_autoptr(GBytes) disk = spoil_disk(find_output(build, ".d64")->contents);
    const Output image = {(char[]){"spoilt.d64"}, disk};
    g_autoptr(C64) c64 = c64_new(&image, &pal, NULL);
    g_autoptr(GPtrArray) steps = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) pictures = g_ptr_array_new_with_free_func(g_free);
    wait_for_game(c64, build);
    add_wait_for(steps, build, AWAITING_MOVE);
    for (guint i = 0; i < G_N_ELEMENTS(turns); i++) {
        c64->drive.writes_left = turns[i].writes;
        add_keys(steps, c64, build, turns[i].keys);
        add_wait_for(steps, build, turns[i].awaits);
        add_step(steps, "run 5");
        add_step(steps, "shot %u.png", i);
        g_ptr_array_add(pictures, g_memdup2(c64->vic.pens, sizeof c64->vic.pens));
    }
    assert_player(c64, build, 0, 1, NORTH);
    run_steps(scratch, &image, steps, c64);
    for (guint i = 0; i < pictures->len; i++) {
        g_autofree char *name = g_strdup_printf("%u.png", i);
        assert_shot(scratch, name, pictures->pdata[i]);
    }
}

static int by_brightness(const void *left, const void *right)
{
    return *(const int *)left - *(const int *)right;
}

static int brightness(Colour colour)
{
    return 3 * (colour >> 16 & 0xff) + 6 * (colour >> 8 & 0xff) + (colour & 0xff);
}

/* Reduces a wall to four tones of equal area, which is about the worst for packing. */
static void copy_wall(const char *name, Picture *sheet, int number)
{
    static const int pens[] = {PEN_BLACK, PEN_DARK_GREY, PEN_GREY, PEN_LIGHT_GREY};
    g_autofree char *path = g_strdup_printf(WALLS "/%s.png", name);
    g_autoptr(Picture) wall = must_read_picture(path);
    int sorted[32 * 32];
    for (int i = 0; i < 32 * 32; i++)
        sorted[i] = brightness(wall->pixels[i]);
    qsort(sorted, 32 * 32, sizeof *sorted, by_brightness);
    for (int i = 0; i < 32 * 32; i++) {
        int tone = 0;
        while (tone < 3 && brightness(wall->pixels[i]) > sorted[256 * (tone + 1) - 1])
            tone++;
        sheet->pixels[i / 32 * sheet->width + 32 * number + i % 32] = c64_palette[pens[tone]];
    }
}

/* The flat, with sixteen walls of Dungeon Crawl Stone Soup in place of each level's own. */
static void test_real_art_in_vice(void)
{
    static const char *const names[MOST_TEXTURES] = {
        "brick_brown0",   "brick_gray0",  "catacombs0", "church0",
        "cobalt_stone01", "hell01",       "lab-metal0", "lair0",
        "marble_wall1",   "orc0",         "relief0",    "sandstone_wall0",
        "snake0",         "stone2_gray0", "undead0",    "vault0"};
    if (!g_file_test(WALLS, G_FILE_TEST_IS_DIR)) {
        g_test_skip("the corpus of art is not beside this checkout");
        return;
    }
    if (!vice_is_there())
        return;
    g_autoptr(Scratch) scratch = scratch_new();
    RUN(scratch, "cp", "-r", example, "flat");
    g_autoptr(Picture) row = picture_new("row.png", 32 * MOST_TEXTURES, 32);
    g_autoptr(Picture) sheet = picture_new("sheet.png", 128, 128);
    for (int i = 0; i < MOST_TEXTURES; i++)
        copy_wall(names[i], row, i);
    for (int i = 0; i < 128 * 128; i++)
        sheet->pixels[i] = picture_at(row, i / (128 * 32) * 128 + i % 128, i / 128 % 32);
    for (const char *const *name = KEYS("flat/flat.png", "flat/stairwell.png", "flat/cellar.png");
         *name; name++)
        scratch_write_picture(scratch, *name, sheet);

    g_autoptr(Build) build = must_build(scratch_path(scratch, "flat"));
    g_autoptr(GPtrArray) steps = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(C64) c64 = must_boot(build, ".d64");
    add_walk_to_the_stairwell(scratch, steps, c64, build);
    const char *times = run_steps(scratch, find_output(build, ".d64"), steps, c64);
    g_test_message("the game has %zu bytes, and the stairwell %zu",
                   g_bytes_get_size(find_output(build, ".prg")->contents),
                   g_bytes_get_size(((Output *)build->disk_files->files->pdata[1])->contents));
    g_assert_cmpfloat(seconds_between(times, NULL, "intro"), <=, 75);
    g_assert_cmpfloat(seconds_between(times, "leaving", "stairwell"), <=, 20);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    flat = must_build(example);
    g_test_add_func("/flat/walkthrough", test_walkthrough);
    g_test_add_func("/flat/actions", test_every_action_is_used);
    g_test_add_func("/flat/tiled-project", test_tiled_project_is_current);
    g_test_add_func("/flat/vice/disk", test_disk_in_vice);
    g_test_add_func("/flat/vice/cartridge", test_cartridge_in_vice);
    g_test_add_func("/flat/vice/bad-disk", test_bad_disk_in_vice);
    g_test_add_func("/flat/vice/real-art", test_real_art_in_vice);
    int status = g_test_run();
    build_free(flat);
    return status;
}
