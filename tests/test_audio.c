/* Pitch and timing, measured in the samples. */
#include <math.h>

#include "audio/ay.h"
#include "audio/sid.h"
#include "play/run.h"
#include "support/bare.h"

typedef struct {
    double start, end; /* in seconds */
    double hertz;
} Note;

/* The one stretch that is not silent. A cycle is a rise from below a threshold to above another. */
static Note measure(const GArray *samples)
{
    enum { THRESHOLD = 1200 };
    int first = -1, last = -1, cycles = -1;
    bool is_low = true;
    for (int i = 0; i < (int)samples->len; i++) {
        int sample = g_array_index(samples, int16_t, i);
        if (is_low && sample > THRESHOLD) {
            first = first < 0 ? i : first;
            last = i;
            cycles++;
        }
        is_low = is_low ? sample <= THRESHOLD : sample < 0;
    }
    return (Note){(double)first / SAMPLE_RATE, (double)last / SAMPLE_RATE,
                  (double)cycles * SAMPLE_RATE / (last - first)};
}

static void assert_note(const Build *build, double hertz)
{
    enum { FRAMES = 120, NOTE_FRAMES = 50 };
    g_autoptr(Bootable) bootable = bootable_of_build(build);
    g_autoptr(Run) run = run_new(bootable, (RunOptions){.with_sound = true}, NULL);
    while (run->frame < FRAMES)
        g_assert_true(run_frame(run, (Input){0}, NULL));
    double rate = emulator_frame_rate(run->emulator);
    Note note = measure(run->samples);
    g_test_message("%.2f Hz for %.4f s", note.hertz, note.end - note.start);
    g_assert_cmpfloat_with_epsilon(run->samples->len, FRAMES / rate * SAMPLE_RATE, 2);
    g_assert_cmpfloat_with_epsilon(note.hertz, hertz, 0.5);
    g_assert_cmpfloat_with_epsilon(note.end - note.start, NOTE_FRAMES / rate, 0.012);
}

static void test_ay_note(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Build) build = must_build_bare(
        scratch, "machine: pc6001mk2",
        "macro set_ay\n di\n set_port AY_SELECT,\\1\n set_port $a1,\\2\n ei\n endm\n"
        "bs_main: rept 20\n call bs_wait_frame\n endm\n"
        "set_ay 0,28\n set_ay 1,1\n set_ay 7,$be\n set_ay 8,15\n"
        "rept 50\n call bs_wait_frame\n endm\n set_ay 8,0\n.end: jr .end");
    assert_note(build, 1996800.0 / (16 * 284));
}

static void test_sid_note(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Build) build = must_build_bare(
        scratch, "machine: c64",
        "macro set_sid\n lda #\\2\n sta $d400+\\1\n endm\n"
        "bs_main: rept 20\n jsr bs_wait_frame\n endm\n"
        "set_sid 24,15\n set_sid 0,lo(7493)\n set_sid 1,hi(7493)\n set_sid 6,$f0\n set_sid 4,$11\n"
        "rept 50\n jsr bs_wait_frame\n endm\n set_sid 4,$10\n.end: jmp .end");
    assert_note(build, 7493 * 985248.0 / (1 << 24));
}

/* `writes` are pairs of register and value, ended by -1. Returns the level after each tick. */
static float *play_chip(const SoundChip *chip, const int *writes, int ticks)
{
    g_autofree void *state = g_malloc0(chip->state_size);
    for (; *writes >= 0; writes += 2)
        chip->write(state, writes[0], writes[1]);
    float *levels = g_new(float, ticks);
    for (int i = 0; i < ticks; i++)
        levels[i] = chip->tick(state);
    return levels;
}

/* Each of three ramps falls, rises, or stays low or high. */
static void test_ay_envelopes(void)
{
    enum { PERIOD = 5, RAMP_TICKS = 16 * 2 * PERIOD };
    static const char *const shapes[] = {"f__", "f__", "f__", "f__", "r__", "r__", "r__", "r__",
                                         "fff", "f__", "frf", "f^^", "rrr", "r^^", "rfr", "r__"};
    for (int shape = 0; shape < 16; shape++) {
        g_autofree float *levels =
            play_chip(&ay_chip, (int[]){7, 0x3f, 8, 16, 11, PERIOD, 13, shape, -1}, 3 * RAMP_TICKS);
        char heard[4] = "";
        for (int i = 0; i < 3; i++) {
            bool starts = levels[i * RAMP_TICKS + 1] > 0.33F,
                 ends = levels[(i + 1) * RAMP_TICKS - 2] > 0.33F;
            heard[i] = "_rf^"[2 * starts + ends];
        }
        g_assert_cmpstr(heard, ==, shapes[shape]);
    }
}

/* A pulse of width 0 is always high, so the output is the envelope. */
static void test_sid_envelope(void)
{
    enum { MS = 1000 };
    const float full = 1.0F / 6;
    g_autofree float *levels =
        play_chip(&sid_chip, (int[]){24, 15, 5, 0x88, 4, 0x41, -1}, 420 * MS);
    g_assert_cmpfloat_with_epsilon(levels[50 * MS], full / 2, 0.002);
    g_assert_cmpfloat_with_epsilon(levels[100 * MS], full, 0.002);
    g_assert_cmpfloat(levels[380 * MS], >, 0);
    g_assert_cmpfloat(levels[410 * MS], ==, 0);
}

static float sid_swing(int frequency_high, int mode)
{
    enum { TICKS = 60000 };
    const int writes[] = {22, 21, 23, 1, 24, mode | 15, 1, frequency_high, 6, 0xf0, 4, 0x11, -1};
    g_autofree float *levels = play_chip(&sid_chip, writes, TICKS);
    float most = 0;
    for (int i = TICKS / 2; i < TICKS; i++)
        most = fmaxf(most, levels[i]);
    return most;
}

/* With the cut-off at 1 kHz, notes of 120 Hz and 3.8 kHz. */
static void test_sid_filter(void)
{
    enum { LOW_PASS = 0x10, HIGH_PASS = 0x40 };
    g_assert_cmpfloat(sid_swing(8, LOW_PASS), >, 8 * sid_swing(255, LOW_PASS));
    g_assert_cmpfloat(sid_swing(255, HIGH_PASS), >, 8 * sid_swing(8, HIGH_PASS));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/audio/ay-note", test_ay_note);
    g_test_add_func("/audio/sid-note", test_sid_note);
    g_test_add_func("/audio/ay-envelopes", test_ay_envelopes);
    g_test_add_func("/audio/sid-envelope", test_sid_envelope);
    g_test_add_func("/audio/sid-filter", test_sid_filter);
    return g_test_run();
}
