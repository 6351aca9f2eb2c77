#include <string.h>

#include "play/run.h"
#include "support/games.h"

static Run *play_game(const Build *build, bool with_profile, int frames)
{
    g_autoptr(Bootable) bootable = bootable_of_build(build);
    Run *run =
        run_new(bootable, (RunOptions){.with_profile = with_profile, .profile_from = 10}, NULL);
    while (run->frame < frames)
        g_assert_true(run_frame(run, (Input){0}, NULL));
    return run;
}

static Cost cost_of(const Profile *profile, const char *name)
{
    for (guint i = 0; i < profile->costs->len; i++) {
        Cost cost = g_array_index(profile->costs, Cost, i);
        if (cost.own && g_str_equal(code_map_function(profile->map, i)->name, name))
            return cost;
    }
    g_error("%s never ran", name);
}

static const char c_game[] =
    "#include \"blitsmith.h\"\n"
    "volatile uint8_t count;\n"
    "static void inner(uint8_t n) { while (n--) count++; }\n"
    "static void outer(void) { inner(20); bs_random(); count++; }\n"
    "static void stall(void) { uint16_t n = bs_frames() + 3; while (bs_frames() != n); }\n"
    "void main(void) {\n"
    "    uint8_t i;\n"
    "    for (i = 0;; i++) { bs_wait_frame(); outer(); if (i == 30) stall(); }\n"
    "}\n";

static void test_c_functions(const void *machine)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Build) build = must_build(write_game(scratch, machine, "main.c", c_game, ""));
    g_autoptr(Run) run = play_game(build, true, 60), plain = play_game(build, false, 60);
    const Profile *profile = profiler_profile(run->profiler);
    g_autoptr(GString) table = profile_to_table(profile, G_MAXINT);
    g_test_message("%s", table->str);

    Cost inner = cost_of(profile, "inner"), outer = cost_of(profile, "outer");
    g_assert_cmpint(inner.own, >, 4 * outer.own);
    g_assert_cmpint(outer.with_calls, ==,
                    outer.own + inner.with_calls + cost_of(profile, "bs_random").own);
    g_assert_cmpint(cost_of(profile, "stall").in_worst, ==, cost_of(profile, "stall").own);
    g_assert_cmpint(profile->late_updates, ==, 1);
    g_assert_cmpint(profile->missed_frames, ==, 3);

    /* Every cycle is someone's, but for the piece of an update at either end. */
    int64_t sum = 0;
    for (guint i = 0; i < profile->costs->len; i++)
        sum += g_array_index(profile->costs, Cost, i).own;
    g_assert_cmpint(sum, ==, profile->updates.total);
    g_assert_cmpfloat_with_epsilon(sum + profile->waiting_time + profile->display_time,
                                   (double)profile->frames * run->emulator->raster.frame_time,
                                   2.0 * inner.worst + 500);
    /* Being followed changes nothing. */
    g_assert_cmpint(run->emulator->frame_end, ==, plain->emulator->frame_end);
    g_assert_cmpint(run->emulator->display_time, ==, plain->emulator->display_time);
}

/* LD B takes 7 T, DJNZ 13 or 8, and RET 10. The NMIs that cut into it are the display's. */
static void test_exact_cycles_and_bars(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Build) build = must_build(
        write_game(scratch, "zx81", "main.asm",
                   " include \"blitsmith.inc\"\nmain: call bs_wait_frame\n call spin\n jr main\n"
                   "spin: ld b,200\n djnz $\n ret\n",
                   ""));
    g_autoptr(Run) run = play_game(build, true, 30);
    const Profile *profile = profiler_profile(run->profiler);
    Cost spin = cost_of(profile, "spin");
    g_assert_cmpint(spin.worst, ==, 7 + 199 * 13 + 8 + 10);
    g_assert_cmpint(spin.own, ==, spin.worst * profile->updates.count);
    Raster raster = run->emulator->raster;
    g_assert_cmpint(profile->bars[raster.first_row / 2], ==, FUNCTION_WAIT);
    g_assert_cmpint(profile->bars[raster.first_row + 100], ==, FUNCTION_DISPLAY);
    g_assert_cmpint(profile->bars[raster.first_row + 200], ==, spin.function);
}

/* Fire makes one update last for two frames, and up makes one last for ever. */
static const char *write_promise(Scratch *scratch, const char *promise, const char *input)
{
    scratch_write(scratch, "in.txt", "blitsmith input 1\n%s\n+1 nothing", input);
    g_autofree char *line = g_strdup_printf("frame-rate: {input: in.txt, %s}", promise);
    return write_game(scratch, "zx81", "main.asm",
                      " include \"blitsmith.inc\"\nmain: call bs_wait_frame\n call bs_buttons\n"
                      " ld bc,50\n cp BS_UP\n jr z,$\n or a\n jr z,spin\n ld bc,900\n"
                      "spin: dec bc\n ld a,b\n or c\n jr nz,spin\n jr main\n",
                      line);
}

static void test_frame_rate(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    assert_refused(write_promise(scratch, "hold: 50", "20 fire"),
                   "*yaml:5:*does not hold 50*at frame 2?*spin*");
    g_assert_cmpint(RUN(scratch, BLITSMITH_COMMAND, "play", "--frames=30", "--profile").status, ==,
                    0);
    assert_refused(write_promise(scratch, "hold: 25", "20 up"), "*does not hold 25*");
    assert_refused(write_promise(scratch, "hold: 60", "20 fire"), "*shows only 5? frames*");
    assert_refused(write_promise(scratch, "hodl: 50", "20 fire"), "*did you mean 'hold'*");
    for (const char *const *promise =
             KEYS("hold: 25", "hold: 50, late: 1", "hold: 50, from: 30", "hold: 50, frames: 15");
         *promise; promise++) {
        g_autoptr(Build) build = must_build(write_promise(scratch, *promise, "20 fire"));
        g_assert_cmpint(report_number(build, "figures", "update", "worst"), >, 50 * 26);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/profiler/pc6001mk2", "pc6001mk2", test_c_functions);
    g_test_add_data_func("/profiler/zx81", "zx81", test_c_functions);
    g_test_add_data_func("/profiler/c64", "c64", test_c_functions);
    g_test_add_func("/profiler/exact-cycles-and-bars", test_exact_cycles_and_bars);
    g_test_add_func("/profiler/frame-rate", test_frame_rate);
    return g_test_run();
}
