/* The command line's exit statuses, and what it does to the output folder. */
#include <string.h>

#include "support/scratch.h"

#define BLITSMITH(scratch, ...) RUN(scratch, BLITSMITH_COMMAND, __VA_ARGS__)

static void assert_outcome(Outcome outcome, int status, const char *pattern)
{
    assert_matches(outcome.output, pattern);
    g_assert_cmpint(outcome.status, ==, status);
}

static void write_project(Scratch *scratch, const char *name, const char *effect)
{
    scratch_write(scratch, "main.asm", "main: ret\n");
    scratch_write(scratch, PROJECT_FILE,
                  "name: %s\nmachine: pc6001mk2\nprogram: main.asm\nsound: {effects: {a: %s}}\n",
                  name, effect);
}

static void test_usage(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    assert_outcome(RUN(scratch, BLITSMITH_COMMAND), 2, "*blitsmith build*");
    assert_outcome(BLITSMITH(scratch, "--help"), 0, "*blitsmith build*");
    assert_outcome(BLITSMITH(scratch, "--version"), 0, "blitsmith " BLITSMITH_VERSION "\n");
    assert_outcome(BLITSMITH(scratch, "build", "--help"), 0, "*--output*");
    assert_outcome(BLITSMITH(scratch, "biuld"), 2, "*did you mean 'build'?*");
    assert_outcome(BLITSMITH(scratch, "build", "--fast"), 2, "*--fast*");
    assert_outcome(BLITSMITH(scratch, "build", "a", "b"), 2, "*one path too many*");
    assert_outcome(BLITSMITH(scratch, "build", "-j", "-1"), 2, "*--jobs*");
    assert_outcome(BLITSMITH(scratch, "build", "-o", ""), 2, "*--output*");
    assert_outcome(BLITSMITH(scratch, "build"), 1, "*blitsmith.yaml: cannot read it*");
    assert_outcome(BLITSMITH(scratch, "build", "--", "-odd"), 1, "*-odd: cannot read it*");
}

static void test_help_and_manual(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    assert_outcome(BLITSMITH(scratch, "play", "--frmes=3"), 2, "*did you mean '--frames'?*");
    assert_outcome(BLITSMITH(scratch, "play", "-input", "a"), 2, "*did you mean '--input'?*");
    assert_outcome(BLITSMITH(scratch, "--verison"), 2, "*did you mean '--version'?*");
    for (const char *const *name = KEYS("new", "build", "play"); *name; name++)
        assert_outcome(BLITSMITH(scratch, *name, "--help"), 0, "*Examples:\n  blitsmith *");
    Outcome page = BLITSMITH(scratch, "--man");
    assert_outcome(page, 0, "*blitsmith new*\\-\\-asm*\\-\\-jobs*\\-\\-rom*F11*EXIT STATUS*");
    scratch_write(scratch, "page.1", "%s", page.output);
    assert_outcome(RUN(scratch, "mandoc", "-T", "lint", "-W", "error", "page.1"), 0, "");
}

/* `script` lends the command a terminal. */
static void test_colour(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *program = g_shell_quote(BLITSMITH_COMMAND);
    g_autofree char *line = g_strconcat(program, " biuld", NULL);
    assert_outcome(RUN(scratch, "env", "TERM=xterm", "NO_COLOR=", "script", "-qec", line, "log"), 2,
                   "\033[1;31mblitsmith:*");
    assert_outcome(RUN(scratch, "env", "TERM=xterm", "NO_COLOR=1", "script", "-qec", line, "log"),
                   2, "blitsmith: there*");
}

static void assert_unchanged(Scratch *scratch, const char *name, GBytes *before)
{
    g_autoptr(GBytes) after = scratch_read(scratch, name);
    g_assert_true(g_bytes_equal(before, after));
}

static void test_outputs(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    write_project(scratch, "моя игра", "c");
    assert_outcome(BLITSMITH(scratch, "build"), 0, "*моя игра.rom: * bytes, proved in*");
    g_autoptr(GBytes) image = scratch_read(scratch, "out/моя игра.rom");
    assert_outcome(BLITSMITH(scratch, "build", PROJECT_FILE, "-o", "a/b", "-j", "1"), 0, "*");
    assert_unchanged(scratch, "a/b/моя игра.rom", image);

    /* Neither bad input nor a file that cannot be written replaces any earlier output. */
    write_project(scratch, "моя игра", "x");
    assert_outcome(BLITSMITH(scratch, "build"), 1, "blitsmith: *blitsmith.yaml:4:*");
    write_project(scratch, "моя игра", "d");
    RUN(scratch, "rm", "out/report.json");
    scratch_write(scratch, "out/report.json/file", "in the way");
    assert_outcome(BLITSMITH(scratch, "build"), 1, "*report.json: a folder is in*");
    assert_unchanged(scratch, "out/моя игра.rom", image);
    g_assert_null(strstr(RUN(scratch, "ls", "-A", "out").output, ".new"));
    assert_outcome(BLITSMITH(scratch, "build", "-o", "main.asm"), 1, "*cannot write it*");

    g_autoptr(GBytes) source = scratch_read(scratch, "main.asm");
    write_project(scratch, "main", "c");
    assert_outcome(BLITSMITH(scratch, "build", "-o", "."), 1, "*main.asm: *would replace this*");
    assert_unchanged(scratch, "main.asm", source);
}

/* Past a limit on the size of files, a write either fails as on a full disk or ends the program. */
static void test_full_disk_and_interruption(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    write_project(scratch, "game", "c");
    assert_outcome(BLITSMITH(scratch, "build"), 0, "*");
    RUN(scratch, "cp", "-r", "out", "before");
    write_project(scratch, "game", "d");
    assert_outcome(RUN(scratch, "sh", "-c", "trap '' XFSZ; ulimit -f 24; exec \"$0\" build",
                       BLITSMITH_COMMAND),
                   1, "*out/game.*: cannot write it*");
    assert_outcome(RUN(scratch, "diff", "-r", "out", "before"), 0, "");
    assert_outcome(
        RUN(scratch, "sh", "-c", "ulimit -c 0; ulimit -f 24; exec \"$0\" build", BLITSMITH_COMMAND),
        -1, "");
    assert_outcome(RUN(scratch, "diff", "-r", "-x", ".new-*", "out", "before"), 0, "");
}

/* A pass of the loop takes 30 T with the machine's waits, and the longer update spans two frames.
 */
static void test_update_times(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    write_project(scratch, "game", "c");
    scratch_write(scratch, "main.asm",
                  " include \"blitsmith.inc\"\n"
                  "main: ld bc,1000\n call update\n"
                  "again: call bs_wait_frame\n ld bc,100\n call update\n jr again\n"
                  "update: push bc\n call bs_wait_frame\n pop bc\n"
                  "spin: dec bc\n ld a,b\n or c\n jr nz,spin\n ret\n");
    assert_outcome(BLITSMITH(scratch, "play", "--frames", "20", "--time-from", "0"), 0,
                   "*update: mean * worst 30??? T-states, at frame ?;*");
    assert_outcome(BLITSMITH(scratch, "play", "--frames", "20", "--time-from", "8"), 0,
                   "*update: mean 3048 worst 3048 *");
    assert_outcome(BLITSMITH(scratch, "play", "--frames", "20", "--time-from", "20"), 2,
                   "*0 to 19*");
    write_project(scratch, "game", "c");
    assert_outcome(BLITSMITH(scratch, "play", "--frames", "5", "--time-from", "0"), 1,
                   "*nothing ran between*");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/command/outputs", test_outputs);
    g_test_add_func("/command/full-disk", test_full_disk_and_interruption);
    g_test_add_func("/command/help-and-manual", test_help_and_manual);
    g_test_add_func("/command/colour", test_colour);
    g_test_add_func("/command/usage", test_usage);
    g_test_add_func("/command/update-times", test_update_times);
    return g_test_run();
}
