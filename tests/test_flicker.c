/* The flicker checker, on a sprite that is drawn at known places of the beam. */
#include "play/flicker.h"
#include "play/play.h"
#include "support/bare.h"

enum { FRAMES = 10, BEFORE_ROW_0 = 33 * 254, ROW_TIME = 49 };

/* Whether the picture has the sprite whole, in one of its two places. */
static bool shows_whole_sprite(const Emulator *emulator)
{
    const uint8_t *pens = emulator->machine->hardware->picture(emulator);
    char column[17] = "";
    for (int row = 0; row < 16; row++)
        column[row] = pens[(100 + row) * 160 + 40] & 3 ? '#' : '.';
    return g_str_equal(column, "############....") || g_str_equal(column, "....############");
}

/* Checks that the checker agrees with a look at each picture. Returns whether any flickers. */
static bool flickers(int delay, int gap, bool paged)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *source = source_with_constants(
        "pc6001mk2/flicker.asm", "DELAY equ %d\nGAP equ %d\nPAGED equ %d", delay, gap, paged);
    g_autoptr(Build) build = must_build_bare(scratch, "machine: pc6001mk2", source);
    g_autoptr(Emulator) emulator = play_start_build(build, NULL);
    g_autoptr(FlickerChecker) checker = flicker_checker_new(build, emulator, NULL);
    g_autoptr(GString) expected = g_string_new(NULL);
    int count = 0;
    bool has_appeared = false;
    for (int frame = 0; frame < FRAMES; frame++) {
        g_assert_true(play(emulator, (PlayOptions){.frames = 1}, NULL));
        flicker_note_frame(checker, emulator);
        if (has_appeared && !shows_whole_sprite(emulator)) {
            g_string_append_printf(expected, "frame %d: half drawn or missing at (40, 100), 4x16\n",
                                   frame);
            count++;
        }
        has_appeared = emulator->memory[program_symbol(build->program, "hops")] > 0;
    }
    g_autoptr(GString) summary = flicker_summary(checker);
    g_string_append_printf(expected, "flicker in %d of %d frames\n", count, FRAMES);
    g_assert_cmpstr(summary->str, ==, expected->str);
    return count > 0;
}

static void test_one_page(void)
{
    g_assert_false(flickers(0, 0, false));
    g_assert_false(flickers(0, BEFORE_ROW_0 + 40 * ROW_TIME, false));
    g_assert_false(flickers(BEFORE_ROW_0 + 130 * ROW_TIME, 3000, false));
    g_assert_true(flickers(0, BEFORE_ROW_0 + 130 * ROW_TIME, false)); /* missing */
    g_assert_true(flickers(0, BEFORE_ROW_0 + 80 * ROW_TIME, false));  /* half drawn */
}

static void test_two_pages(void)
{
    g_assert_false(flickers(0, 0, true));
    g_assert_false(flickers(0, BEFORE_ROW_0 + 130 * ROW_TIME, true));
    g_assert_true(flickers(0, BEFORE_ROW_0 + 70 * ROW_TIME, true)); /* flipped under the beam */
}

/* Sixteen sprites take more than the blank lines, so the beam catches some on a single page. */
static const char *check_viewer(Scratch *scratch, const char *flip)
{
    scratch_write(
        scratch, PROJECT_FILE,
        "machine: pc6001mk2\nsprites: {count: 16, flip: %s, sheets: {hero: {image: '%s'}}}", flip,
        SOURCE_DIR "/bench/p6-6x12/hero.png");
    Outcome outcome = RUN(scratch, BLITSMITH_COMMAND, "play", "--frames=120", "--flicker");
    g_assert_cmpint(outcome.status, ==, 0);
    return outcome.output;
}

static void test_sprite_engine(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    assert_matches(check_viewer(scratch, "false"), "frame *: half drawn or missing at *");
    assert_matches(check_viewer(scratch, "true"), "flicker in 0 of 1?? frames\n");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/flicker/one-page", test_one_page);
    g_test_add_func("/flicker/two-pages", test_two_pages);
    g_test_add_func("/flicker/sprite-engine", test_sprite_engine);
    return g_test_run();
}
