/* examples/river, played from its recording. */
#include <string.h>

#include "play/play.h"
#include "play/updates.h"
#include "support/zx81.h"

#define RIVER SOURCE_DIR "/examples/river"

enum {
    FRAME_AT_50_HZ = 15800,
    ALL_SLOTS = 7,
    SLOT_BYTES = 8,
    SHOWN = 0x80,
    MESSAGE_ROW = 2,
    BOATS_ROW = 9,
    RESULT_ROW = 13
};

static Build *build;

static bool row_has(const Zx81 *computer, int row, const char *words)
{
    g_autofree char *text = zx81_row_text(computer, row);
    return strstr(text, words);
}

static int sprites_shown(const Zx81 *computer)
{
    int count = 0, slots = program_symbol(build->program, "sprite_slots");
    for (int i = 0; i < ALL_SLOTS; i++)
        count += (computer->memory[slots + i * SLOT_BYTES] & SHOWN) != 0;
    return count;
}

/* Only the three jumps to a new river may take longer than a frame.
 */
static void test_played_to_the_end(void)
{
    g_autoptr(Recording) recording = recording_read(RIVER "/demo.txt", NULL);
    g_autoptr(Zx81) computer = must_start_zx81(build);
    UpdateTimer timer;
    g_assert_true(updates_watch(&timer, build, &computer->emulator, 0, NULL));
    int slow = 0, crowded = 0, dams = 0;
    for (bool at_dam = false; !row_has(computer, RESULT_ROW, "THE VALLEY IS SAFE"); timer.frame++) {
        g_assert_cmpint(timer.frame, <, 5000);
        timer.tally.worst = 0;
        zx81_must_run(computer, 1, recording_at(recording, timer.frame));
        slow += timer.tally.worst > FRAME_AT_50_HZ && row_has(computer, BOATS_ROW, "BOATS");
        crowded += sprites_shown(computer) == ALL_SLOTS;
        dams += !at_dam && row_has(computer, MESSAGE_ROW, "THE DAM");
        at_dam = row_has(computer, MESSAGE_ROW, "THE DAM");
    }
    g_assert_cmpint(dams, ==, 3);
    g_assert_cmpint(slow, ==, 3);
    g_assert_cmpint(crowded, >, 10);
}

static void test_lost_without_steering(void)
{
    g_autoptr(Zx81) computer = must_start_zx81(build);
    zx81_must_run(computer, 20, (Input){0});
    g_assert_true(row_has(computer, 22, "PRESS SPACE"));
    for (int frame = 0; !row_has(computer, RESULT_ROW, "GAME  OVER"); frame++) {
        g_assert_cmpint(frame, <, 3000);
        zx81_must_run(computer, 1, (Input){.key = ' '});
    }
    zx81_must_run(computer, 80, (Input){0});
    zx81_must_run(computer, 80, (Input){.key = ' '});
    g_assert_true(row_has(computer, MESSAGE_ROW, "MEADOWS"));
}

/* After a tap on the throttle the boat waits at the start, and nothing moves for a while. */
static void test_same_pixels_in_mame(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Zx81) computer = must_start_zx81(build);
    zx81_must_run(computer, 20, (Input){0});
    zx81_must_run(computer, 5, (Input){.key = ' '});
    zx81_must_run(computer, 50, (Input){0});
    g_autoptr(Picture) ours = play_shot(&computer->emulator);
    g_autoptr(Picture) theirs =
        zx81_in_mame(scratch, build, false, 80, "hold(':ROW7', 1, frame > 24 and frame < 30)");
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
