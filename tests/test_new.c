/* `blitsmith new`, and the games that it writes. */
#include "play/play.h"
#include "support/scratch.h"

#define NEW(scratch, ...) RUN(scratch, BLITSMITH_COMMAND, "new", __VA_ARGS__)

typedef struct {
    const char *machine;
    const char *input; /* or NULL for the walkthrough */
    int frames;
    Rect score; /* pixels that the input leaves different for good */
} Game;

static const Game games[] = {
    {"pc6001mk2", "40 down\n46 right\n100 nothing", 120, {56, 4, 24, 7}},
    {"zx81", "10 left", 300, {200, 104, 40, 8}},
    {"c64", NULL, 350, {8, 24, 24, 24}},
};

static Build *build_new_game(Scratch *scratch, const Game *game, const char *name, const char *flag)
{
    g_assert_cmpint(NEW(scratch, name, "--machine", game->machine, flag).status, ==, 0);
    g_autoptr(GError) error = NULL;
    Build *build = build_project(scratch_path(scratch, name), (BuildOptions){.haste = 20}, &error);
    g_assert_no_error(error);
    g_assert_null(json_object_get(build->report, "warnings"));
    g_assert_true(outputs_write(build->outputs, build->folder, NULL));
    return build;
}

static Picture *last_frame(const Build *build, const Recording *input, int frames)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Emulator) emulator = play_start_build(build, NULL);
    play(emulator, (PlayOptions){.frames = frames, .input = input}, &error);
    g_assert_no_error(error);
    return play_shot(emulator);
}

static bool differ_within(const Picture *a, const Picture *b, Rect box)
{
    for (int y = box.y; y < box.y + box.height; y++)
        for (int x = box.x; x < box.x + box.width; x++)
            if (picture_at(a, x, y) != picture_at(b, x, y))
                return true;
    return false;
}

/* The controls change the score, and in the same way in assembly. */
static void test_game(const void *data)
{
    const Game *game = data;
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Build) plain = build_new_game(scratch, game, "plain", NULL);
    g_autoptr(Build) assembly = build_new_game(scratch, game, "deep/Мой: game #2", "--asm");
    g_assert_nonnull(assembly->game);
    g_assert_cmpint(RUN(scratch, "find", "deep", "-name", "main.c").output[0], ==, '\0');
    g_autoptr(Recording) input = recording_read(
        game->input ? scratch_write(scratch, "input.txt", "blitsmith input 1\n%s\n", game->input)
                    : scratch_path(scratch, "plain/out/walkthrough.txt"),
        NULL);
    g_autoptr(Picture) idle = last_frame(plain, NULL, game->frames);
    g_autoptr(Picture) played = last_frame(plain, input, game->frames);
    g_autoptr(Picture) twin = last_frame(assembly, input, game->frames);
    g_assert_true(differ_within(idle, played, game->score));
    g_assert_false(differ_within(twin, played, game->score));
}

static void test_every_machine_has_one(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    for (const Machine *const *machine = machines; *machine; machine++) {
        const char *name = (*machine)->name;
        assert_matches(NEW(scratch, name, "-m", name).output, "*" PROJECT_FILE "*blitsmith play*");
    }
}

static void assert_fails(Outcome outcome, int status, const char *pattern)
{
    assert_matches(outcome.output, pattern);
    g_assert_cmpint(outcome.status, ==, status);
}

static void test_never_overwrites(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write(scratch, "game/slope.png", "mine");
    assert_fails(NEW(scratch, "game", "-m", "zx81"), 1, "*slope.png: this exists already*");
    g_assert_cmpstr(RUN(scratch, "ls", "-A", "game").output, ==, "slope.png\n");
    g_assert_cmpint(NEW(scratch, "game", "-m", "c64").status, ==, 0);
    g_assert_cmpstr(RUN(scratch, "cat", "game/slope.png").output, ==, "mine");
    assert_fails(NEW(scratch, "game/slope.png", "-m", "zx81"), 1, "*cannot make this folder*");

    RUN(scratch, "ln", "-s", "elsewhere", "main.c");
    assert_fails(NEW(scratch, ".", "-m", "zx81"), 1, "*main.c: this exists already*");
    g_assert_cmpstr(RUN(scratch, "ls", "-A").output, ==, "game\nmain.c\n");
}

static void test_usage(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    assert_fails(NEW(scratch, "game"), 2, "*add --machine*zx81*");
    assert_fails(NEW(scratch, "game", "-m", "zx80"), 2, "*did you mean 'zx81'?*");
    assert_fails(NEW(scratch, "-m", "zx81"), 2, "*name a folder*");
    assert_fails(NEW(scratch, "", "-m", "zx81"), 2, "*name a folder*");
    g_assert_cmpstr(RUN(scratch, "ls", "-A").output, ==, "");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(games); i++) {
        g_autofree char *path = g_strconcat("/new/", games[i].machine, NULL);
        g_test_add_data_func(path, &games[i], test_game);
    }
    g_test_add_func("/new/every-machine-has-one", test_every_machine_has_one);
    g_test_add_func("/new/never-overwrites", test_never_overwrites);
    g_test_add_func("/new/usage", test_usage);
    return g_test_run();
}
