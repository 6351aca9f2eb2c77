/* The notation, and the AY driver through its proof. */
#include <string.h>

#include "engines/sound/score.h"
#include "play/play.h"
#include "support/scratch.h"

#define SOUNDS                                                                                     \
    "  effects:\n"                                                                                 \
    "    shot: 'v15 ~1 /-3 o6 c:12'\n"                                                             \
    "    Big Bang!: '@noise v15 ~2 /-1 o3 c:40'\n"                                                 \
    "    coin: 'r:2 l:3 o5 b > ~3 e:20 /24 c:9'\n"                                                 \
    "  tunes:\n"                                                                                   \
    "    march: ['t150 l8 [[c e g > c <]2 q4 d f a a q8]4 ~15 c1^1^1',\n"                          \
    "            '@triangle o0 [c g]8 /1 c2 r1^1^1',\n"                                            \
    "            '[@noise ~1 o5 c8 o2 c8 @saw ~0 e4]12']\n"                                        \
    "    solo: 'o4 a'\n"

static const char *write_project(Scratch *scratch, const char *sound)
{
    scratch_write(scratch, "main.asm",
                  " include \"blitsmith.inc\"\nmain: xor a\n call bs_tune\n ret\n");
    return scratch_write(scratch, PROJECT_FILE, "machine: pc6001mk2\nprogram: main.asm\nsound:\n%s",
                         sound);
}

static const Score *score_of(const Build *build)
{
    return build->engines[0].state;
}

/* Each note as PITCH:FRAMES, with r for a rest. */
static void assert_notes(const Piece *piece, int voice, const char *expected)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < piece->voices[voice]->len; i++) {
        const Note *note = &g_array_index(piece->voices[voice], Note, i);
        if (note->rest)
            g_string_append_printf(text, " r:%d", note->frames);
        else
            g_string_append_printf(text, " %d:%d", note->pitch, note->frames);
    }
    g_assert_cmpstr(text->str + 1, ==, expected);
}

static void test_notation(void)
{
    const char *cases[][2] = {
        {"c d+ e- f# > C < <b", "48:30 51:29 r:1 51:30 54:30 60:30 47:30"},
        {"t240 l2 a. | a4^8 r8 r", "57:44 r:1 57:22 r:38"},
        {"l:4 [c [d]1]2 q4 e v0 e", "48:4 50:4 48:4 50:4 52:2 r:6"},
        {"~1 c:2 c:2^:3", "48:2 48:5"},
    };
    g_autoptr(GString) sound = g_string_new("  tunes: {a: ['t200 l16 [c d e]4', 'c2.', 'c']}\n");
    g_string_append(sound, "  effects:\n");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        g_string_append_printf(sound, "    e%zu: '%s'\n", i, cases[i][0]);
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Build) build = must_build(write_project(scratch, sound->str));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_notes(&g_array_index(score_of(build)->effects, Piece, i), 0, cases[i][1]);

    /* Sixteenths of 4.49 frames stay with one long note, which takes the first voice's tempo. */
    const Piece *tune = &g_array_index(score_of(build)->tunes, Piece, 0);
    g_assert_cmpint(tune->frames, ==, 54);
    assert_notes(tune, 1, "48:54");
    assert_notes(tune, 2, "48:18 r:36");
}

static void test_mistakes(void)
{
    const char *cases[][2] = {
        {"'c d h e'", "*blitsmith.yaml:4:16: in 'x' at character 5, \"h e\": this is not a note*"},
        {"'c é'", "*character 3, \"é\"*"},
        {"v16 c", "*volume must be a number from 0 to 15"},
        {"c0", "*a length must be*"},
        {"o7 > c", "*outside the octaves*"},
        {"'[c d'", "*character 1*has no ]"},
        {"'c ]'", "*has no ["},
        {"'@sine c'", "*the waves are*"},
        {"t400 l64 c d e", "*shorter than a frame*"},
        {"v3", "*has no notes"},
        {"[c, d]", "*has 2 voices; an effect has one*"},
        {"'[[[c1]255]255]255'", "*over the limit*"},
        {"'[[[[[v1]255]255]255]255]255'", "*repeats are over*"},
    };
    g_autoptr(Scratch) scratch = scratch_new();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *sound = g_strdup_printf("  effects: {x: %s}", cases[i][0]);
        assert_refused(write_project(scratch, sound), cases[i][1]);
    }
}

static int word_at(const Build *build, int address)
{
    return build->binary->bytes[address] | build->binary->bytes[address + 1] << 8;
}

static void test_driver(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Build) build = must_build(write_project(scratch, SOUNDS));
    const Program *program = build->program;
    int a4 = program_symbol(program, "sound_periods") +
             2 * (PITCH_A4 - program_symbol(program, "SOUND_LOWEST"));
    g_assert_cmpint(word_at(build, a4), ==, 284); /* 1,996,800 Hz / 16 / 440 Hz */
    /* Its 53 notes need fewer bytes than that, thanks to repeats. */
    g_assert_cmpint(program_symbol(program, "sound_tune_march_b") -
                        program_symbol(program, "sound_tune_march_a"),
                    <, 53);

    /* The machine goes on ticking the tune after main has returned. */
    g_autoptr(Emulator) emulator = play_start_build(build, NULL);
    g_assert_true(play(emulator, (PlayOptions){.frames = 18}, NULL));
    int pitch = program_symbol(program, "sound_a") + program_symbol(program, "VOICE_PITCH");
    g_assert_cmpint(emulator->memory[pitch], ==, 52);
}

static void test_random_scores(void)
{
    static const char *const commands[] = {"c",       "f+:1", "a:2", "b:130", "r:3",     "r",
                                           "v3",      "v15",  "~0",  "~1",    "~7",      "/0",
                                           "/5",      "/-24", "o0",  "o7",    "o4",      "@noise",
                                           "@square", "l:5",  "q2",  "q8",    "[e:2 g]9"};
    g_autoptr(GString) sound = g_string_new("  effects:");
    for (int voice = 0; voice < 8 + 3 * 6; voice++) {
        if (voice == 8)
            g_string_append(sound, "\n  tunes:");
        if (voice < 8 || (voice - 8) % 3 == 0)
            g_string_append_printf(sound, "\n    p%d:", voice);
        g_string_append(sound, "\n      - l:4");
        for (int i = 0; i < (voice < 8 ? 6 : 40); i++)
            g_string_append_printf(sound, " %s",
                                   commands[g_test_rand_int_range(0, G_N_ELEMENTS(commands))]);
        g_string_append(sound, " d");
    }
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Build) build = must_build(write_project(scratch, sound->str));
    g_assert_cmpint(score_of(build)->tunes->len, ==, 6); /* and the proof has passed */
}

typedef struct {
    const char *label;
    int offset;
} Damage;

static void plant(Build *build, void *context)
{
    const Damage *fault = context;
    build->binary->bytes[program_symbol(build->program, fault->label) + fault->offset] ^= 1;
}

static void test_planted_faults(void)
{
    Damage faults[] = {{"sound_periods", 0},          {"sound_tune_march_c", 1},
                       {"sound_effect_shot_a", 4},    {"sound_put_wave__mix", 5},
                       {"sound_put_pitch__noise", 1}, {"bs_sound", 2}};
    g_autoptr(Scratch) scratch = scratch_new();
    const char *path = write_project(scratch, SOUNDS);
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autoptr(GError) error = NULL;
        BuildOptions options = {.tamper = plant, .tamper_context = &faults[i]};
        g_assert_null(build_project(path, options, &error));
        g_assert_error(error, BLITSMITH_ERROR, FAULT_OURS);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sound/notation", test_notation);
    g_test_add_func("/sound/mistakes", test_mistakes);
    g_test_add_func("/sound/driver", test_driver);
    g_test_add_func("/sound/random-scores", test_random_scores);
    g_test_add_func("/sound/planted-faults", test_planted_faults);
    return g_test_run();
}
