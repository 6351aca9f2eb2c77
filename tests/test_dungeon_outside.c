/* The dungeon's images in MAME and in VICE. */
#include <string.h>

#include "engines/dungeon/perspective.h"
#include "support/bare.h"
#include "support/levels.h"
#include "support/mame.h"
#include "support/vice.h"

static const TestLevel hall = {
    .rows = "012345\n6@...7\n8.9a.b\nc.1..d\n0e.1f2",
    .tile = {32, 32},
    .tiles = 16,
    .tileset = GRATE,
};

/* MAME needs the fuses of the chip that decodes addresses, so we work them out from what it does.
 * A term has a character for each input: 0, 1, or a dot for either. In order those are CAS, LORAM,
 * HIRAM, CHAREN, VA14, A15 to A12, BA, AEC, R/W, EXROM, GAME, VA13 and VA12. No cartridge here
 * pulls GAME low, so those modes are left out. */
enum { NOT_RAM = 1, BASIC = 2, KERNAL = 4, FONT = 8, COLOUR_WRITE = 16, IO = 32, CARTRIDGE = 64 };
static const struct {
    const char *inputs;
    int outputs;
} terms[] = {
    {"1...............", NOT_RAM},
    {".11..101..01.1..", NOT_RAM | BASIC},
    {"..1..111..01.1..", NOT_RAM | KERNAL},
    {".1.0.1101.01.1..", NOT_RAM | FONT},
    {"..10.1101.01.1..", NOT_RAM | FONT},
    {"....1.....1..101", NOT_RAM | FONT},
    {".1.1.1101101.1..", NOT_RAM | IO},
    {"..11.1101101.1..", NOT_RAM | IO},
    {".1.1.1101.00.1..", NOT_RAM | IO},
    {"..11.1101.00.1..", NOT_RAM | IO},
    {".11..100..010...", NOT_RAM | CARTRIDGE},
    {"0....1101.00....", COLOUR_WRITE},
};

/* An intact fuse is 0. Each of 48 terms has two for each input and one for each output; eight more
 * invert the outputs. */
static void write_fuses(Scratch *scratch)
{
    enum { TERMS = 48, TERM_FUSES = 40, FUSES = TERMS * TERM_FUSES + 8 };
    uint8_t file[4 + FUSES / 8] = {0, 0, FUSES >> 8, FUSES & 0xff};
    memset(file + 4, 0xff, FUSES / 8);
    file[sizeof file - 1] = (uint8_t)~NOT_RAM;
    for (size_t i = 0; i < G_N_ELEMENTS(terms); i++) {
        uint8_t *fuses = file + 4 + i * TERM_FUSES / 8;
        for (int input = 0; input < 16; input++)
            if (terms[i].inputs[input] != '.')
                fuses[input / 4] ^= 1 << (input % 4 * 2 + terms[i].inputs[input] - '0');
        fuses[4] = ~terms[i].outputs;
    }
    scratch_write_bytes(scratch, "roms/c64/906114-01.u17", file, sizeof file);
}

static void write_roms(Scratch *scratch)
{
    RUN(scratch, "mkdir", "-p", "roms/c64");
    RUN(scratch, "cp", "/usr/share/open-roms/C64/basic", "roms/c64/901226-01.u3");
    RUN(scratch, "cp", "/usr/share/open-roms/C64/kernal", "roms/c64/901227-03.u4");
    RUN(scratch, "cp", "/usr/share/open-roms/C64/chargen", "roms/c64/901225-01.u5");
    write_fuses(scratch);
}

/* Turns right and sidesteps twice, to face a grate with a wall behind it. */
static C64 *walk_ourselves(const Build *build)
{
    C64 *c64 = must_boot(build, ".prg");
    tap(c64, (Input){.buttons = BUTTON_RIGHT});
    tap(c64, (Input){.key = 'E'});
    tap(c64, (Input){.key = 'E'});
    assert_player(c64, build, 1, 3, EAST);
    return c64;
}

static void test_mame(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Build) build = must_build(scratch_write_dungeon(scratch, hall, ""));
    g_assert_true(outputs_write(build->outputs, scratch->path, NULL));
    write_roms(scratch);
    g_autoptr(C64) c64 = walk_ourselves(build);
#define WALK                                                                                       \
    "hold(':joy2:joy:JOY', 'P1 Right', frame >= 600 and frame < 604)\n"                            \
    "hold(':ROW1', 'E', frame >= 610 and frame < 630 and frame % 10 < 4)\n"
    const MameRun runs[] = {
        {"c64p", KEYS("-iec8", ""),
         "if frame == 50 then load_file('game.prg', 0x7ff) emu.keypost('RUN\\n') end\n" WALK, 640},
        {"c64p", KEYS("-iec8", "", "-cart", "game.crt"), WALK, 640},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
        g_autoptr(Picture) shot = mame_run(scratch, runs[i]);
        assert_shows_pens(shot, (Point){32, 35}, c64->vic.pens);
    }
}

static void test_vice_boots_the_disk(void)
{
    if (!vice_is_there())
        return;
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Build) build =
        must_build(scratch_write_dungeon(scratch, hall, "  view: deep\nreserve: 12k"));
    g_autoptr(C64) c64 = walk_ourselves(build);
    g_autofree char *started =
        g_strdup_printf("until %d 1 1 0", program_symbol(build->program, "player_x"));
    vice_run(scratch, find_output(build, ".d64"),
             KEYS(started, "run 10", "press right", "press KeyE", "press KeyE", "shot view.png"));
    g_autoptr(Picture) shot = must_read_picture(scratch_path(scratch, "view.png"));
    assert_shows_pens(shot, VICE_PAL_CORNER, c64->vic.pens);
}

/* The report's figures come from c64_rig_time, so that is what VICE must agree with. */
static void test_vice_counts_the_same_cycles(void)
{
    enum { TIMES = 0x340, MOVES = 64, JSR_AND_RTS = 12 };
    if (!vice_is_there())
        return;
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Build) build = must_build(
        scratch_write_dungeon(scratch, hall, "program: " SOURCE_DIR "/tests/data/c64/timer.s"));
    vice_run(scratch, find_output(build, ".prg"), KEYS("until 1008 1", "dump ram"));
    g_autoptr(GBytes) dump = scratch_read(scratch, "ram");
    const uint8_t *times = (const uint8_t *)g_bytes_get_data(dump, NULL) + TIMES;

    g_autoptr(C64Rig) rig = c64_rig_new(build, ".prg", &pal, NULL);
    g_assert_true(c64_rig_call(rig, "bs_init", &(Registers){0}, NULL));
    memset(rig->permits, rig->permitted = 1, sizeof rig->permits);
    int longest = 0;
    for (int move = 1, cycles; move <= MOVES; move++) {
        g_assert_true(c64_rig_idle(rig, 2, NULL, NULL));
        g_assert_true(c64_rig_time(rig, move % 4 ? "bs_walk" : "bs_turn",
                                   &(Registers){.a = move / 8 % 2}, &cycles, NULL));
        int theirs = times[move] + 256 * times[MOVES + 1 + move] - times[0] + JSR_AND_RTS;
        g_assert_cmpint(cycles, ==, theirs);
        longest = MAX(longest, cycles);
    }
    g_assert_cmpint(longest, >, worst_figure(build, "view_solid"));
    g_assert_cmpint(longest, <=, worst_figure(build, "view_see_through"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/dungeon/mame", test_mame);
    g_test_add_func("/dungeon/vice/disk", test_vice_boots_the_disk);
    g_test_add_func("/dungeon/vice/cycles", test_vice_counts_the_same_cycles);
    return g_test_run();
}
