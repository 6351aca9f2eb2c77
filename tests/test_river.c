/* examples/river, played from its recording. */
#include <string.h>

#include "play/play.h"
#include "play/profiler.h"
#include "support/zx81.h"

#define RIVER SOURCE_DIR "/examples/river"

enum {
    ALL_SLOTS = 7,
    WINDOW_HEIGHT = 48,
    MESSAGE_ROW = 2,
    BOATS_ROW = 9,
    PROMPT_ROW = 21,
};

static Build *build;

static bool row_has(const Zx81 *computer, int row, const char *words)
{
    g_autofree char *text = zx81_row_text(computer, row);
    return strstr(text, words);
}

static int word_at(const Zx81 *computer, const char *label, int offset)
{
    const uint8_t *bytes = computer->memory + program_symbol(build->program, label) + offset;
    return bytes[0] | bytes[1] << 8;
}

static int position(const Zx81 *computer)
{
    return word_at(computer, "scroll_y", 0) - word_at(computer, "scroll_first", 0);
}

static int sprites_in_view(const Zx81 *computer)
{
    int count = 0;
    for (int i = 0; i < ALL_SLOTS; i++) {
        int slot = i * program_symbol(build->program, "SLOT_BYTES");
        int y = word_at(computer, "sprite_slots", slot + program_symbol(build->program, "SLOT_Y"));
        count += word_at(computer, "sprite_slots", slot) ==
                     program_symbol(build->program, "SLOT_SHOWN") &&
                 y - position(computer) < WINDOW_HEIGHT;
    }
    return count;
}

static bool has_ended(const Zx81 *computer)
{
    return row_has(computer, MESSAGE_ROW, "SPACE");
}

/* Only the jumps to the river and to the last picture may take longer than a frame. */
static void test_played_to_the_end(void)
{
    g_autoptr(Recording) recording = recording_read(RIVER "/demo.txt", NULL);
    g_autoptr(Zx81) computer = must_start_zx81(build);
    g_autoptr(CodeMap) map = code_map_new(build);
    g_autoptr(Profiler) profiler = profiler_new(&computer->emulator, map, 0, 0);
    const Profile *profile = profiler_profile(profiler);
    int crowded = 0, dams = 0, steps_running = 0;
    for (bool at_dam = false; !has_ended(computer);) {
        g_assert_cmpint(profile->frames, <, 5000);
        int before = position(computer);
        zx81_must_run(computer, 1, recording_at(recording, profile->frames));
        profiler_note_frame(profiler);
        steps_running = position(computer) == before - 1 ? steps_running + 1 : 0;
        crowded += sprites_in_view(computer) == ALL_SLOTS && steps_running > 8;
        dams += !at_dam && row_has(computer, MESSAGE_ROW, "THE DAM");
        at_dam = row_has(computer, MESSAGE_ROW, "THE DAM");
    }
    g_assert_cmpint(dams, ==, 3);
    g_assert_cmpint(profile->late_updates, ==, 2);
    g_assert_cmpint(crowded, >, 4); /* with all seven in view, and a step on every frame */
}

static void test_lost_without_steering(void)
{
    g_autoptr(Zx81) computer = must_start_zx81(build);
    zx81_must_run(computer, 20, (Input){0});
    g_assert_true(row_has(computer, PROMPT_ROW, "PRESS SPACE"));
    for (int frame = 0; !has_ended(computer); frame++) {
        g_assert_cmpint(frame, <, 5000);
        zx81_must_run(computer, 1, (Input){.key = ' '});
    }
    g_assert_true(row_has(computer, BOATS_ROW, "BOATS 0"));
    zx81_must_run(computer, 40, (Input){0});
    zx81_must_run(computer, 5, (Input){.key = ' '});
    g_assert_true(row_has(computer, PROMPT_ROW, "PRESS SPACE"));
    zx81_must_run(computer, 5, (Input){0});
    zx81_must_run(computer, 100, (Input){.key = ' '});
    g_assert_true(row_has(computer, MESSAGE_ROW, "MEADOWS"));
}

/* After a tap on the throttle the boat waits at the start, and nothing moves for a while. */
static void test_same_pixels_in_mame(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Zx81) computer = must_start_zx81(build);
    zx81_must_run(computer, 20, (Input){0});
    zx81_must_run(computer, 5, (Input){.key = ' '});
    zx81_must_run(computer, 95, (Input){0});
    g_autoptr(Picture) ours = play_shot(&computer->emulator);
    g_autoptr(Picture) theirs =
        zx81_in_mame(scratch, build, false, 125, "hold(':ROW7', 1, frame > 24 and frame < 30)");
    assert_same_picture(ours, theirs);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    build = must_build(RIVER);
    g_test_add_func("/river/played-to-the-end", test_played_to_the_end);
    g_test_add_func("/river/lost-without-steering", test_lost_without_steering);
    g_test_add_func("/river/same-pixels-in-mame", test_same_pixels_in_mame);
    int status = g_test_run();
    build_free(build);
    return status;
}
