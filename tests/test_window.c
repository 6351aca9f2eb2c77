/* The real window, on an X server of the test's own. */
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "machines/c64/disk.h"
#include "support/games.h"
#include "support/pictures.h"

typedef struct {
    GPid id;
    FILE *output; /* both streams */
} Child;

/* Nothing is left running after a failed assertion. */
static void on_start(void *data G_GNUC_UNUSED)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    dup2(STDOUT_FILENO, STDERR_FILENO);
}

static Child start(const char *folder, const char *const *command)
{
    Child child;
    int output;
    g_assert_true(g_spawn_async_with_pipes(folder, (char **)command, NULL,
                                           G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
                                           on_start, NULL, &child.id, NULL, &output, NULL, NULL));
    child.output = fdopen(output, "r");
    return child;
}

/* Returns the line. */
static char *await(Child child, const char *pattern)
{
    for (char line[500]; fgets(line, sizeof line, child.output);) {
        g_test_message("%s", g_strchomp(line));
        if (g_pattern_match_simple(pattern, line))
            return g_strdup(line);
    }
    g_error("it never printed '%s'", pattern);
}

static void stop(Child child)
{
    int status;
    kill(child.id, SIGTERM);
    g_assert_cmpint(waitpid(child.id, &status, 0), ==, child.id);
    g_assert_cmpint(status, ==, 0);
    fclose(child.output);
}

#define KEYBOARD(scratch, ...) g_assert_cmpint(RUN(scratch, "xdotool", __VA_ARGS__).status, ==, 0)

/* With no window manager, keys go to the window under the pointer. */
static Child open_window(Scratch *scratch, const char *option)
{
    Child child = start(scratch->path, KEYS(BLITSMITH_COMMAND, "play", option));
    KEYBOARD(scratch, "search", "--sync", "--onlyvisible", "--name", "^game .* Blitsmith",
             "mousemove", "--window", "%1", "9", "9");
    return child;
}

/* Draws the count of frames in which something was held, so that the picture tells exact timing. */
static const char counter[] = " include \"blitsmith.inc\"\n"
                              "main: call bs_wait_frame\n call bs_buttons\n or a\n jr z,main\n"
                              " ld hl,(at)\n ld (hl),a\n inc hl\n ld (at),hl\n jr main\nat: dw 0\n";

static void test_play_and_replay(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    write_game(scratch, "pc6001mk2", "main.asm", counter, "");
    scratch_write(scratch, "game.png", "mine");
    scratch_write(scratch, "in.txt", "mine");
    Child window = open_window(scratch, "--record=in.txt");
    KEYBOARD(scratch, "sleep", "0.5", "key", "F8", "keydown", "Left", "sleep", "0.3", "keyup",
             "Left", "key", "Control_L", "F1", "F4", "sleep", "0.5", "key", "F2", "F3", "F3", "F3",
             "F9");
    g_free(await(window, "Saved game-2.png"));
    stop(window);

    g_assert_cmpstr(RUN(scratch, "cat", "game.png", "in.txt").output, ==, "minemine");
    assert_matches(RUN(scratch, "head", "-c6", "game.gif").output, "GIF89a");
    const char *input = RUN(scratch, "cat", "in-2.txt").output;
    assert_matches(input, "* left*fire*# * frames were played.\n");
    g_autofree char *frames =
        g_strdup_printf("--frames=%ld", strtol(strchr(input, '#') + 1, NULL, 10));
    RUN(scratch, BLITSMITH_COMMAND, "play", "--input=in-2.txt", frames, "--shot=again.png");
    g_autoptr(Picture) live = must_read_picture(scratch_path(scratch, "game-2.png"));
    g_autoptr(Picture) again = must_read_picture(scratch_path(scratch, "again.png"));
    assert_same_picture(again, live);
    g_assert_cmphex(live->pixels[2], !=, live->pixels[4]);
}

static void test_reload(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    write_game(scratch, "zx81", "main.asm", "main: ret\n", "");
    Child window = open_window(scratch, NULL);
    scratch_write(scratch, "main.asm", "main: rte 1\n");
    g_free(await(window, "blitsmith: *pasmo says*"));
    KEYBOARD(scratch, "key", "F9");
    g_free(await(window, "Saved game.png"));
    scratch_write(scratch, "main.asm", "main: ld hl,($400c)\n inc hl\n ld (hl),$80\n ret\n");
    g_free(await(window, "Rebuilt in *"));
    KEYBOARD(scratch, "key", "F3", "F3", "F3", "F9");
    g_free(await(window, "Saved game-2.png"));
    stop(window);
    g_autoptr(Picture) old = must_read_picture(scratch_path(scratch, "game.png"));
    g_autoptr(Picture) new = must_read_picture(scratch_path(scratch, "game-2.png"));
    g_assert_cmphex(old->pixels[0], ==, OPAQUE | RGB_BITS);
    g_assert_cmphex(new->pixels[0], ==, OPAQUE);
}

/* Saves a file named A, or B if A is there to be loaded. */
static const char saver[] =
    ".export main\nmain: sei\n lda #$36\n sta 1\n jsr name\n lda #0\n jsr $ffd5\n bcs save\n"
    " inc letter\nsave: jsr name\n lda #0\n sta $fb\n lda #4\n sta $fc\n"
    " lda #$fb\n ldx #8\n ldy #4\n jsr $ffd8\n jmp *\n"
    "name: lda #1\n ldx #8\n ldy #1\n jsr $ffba\n lda #1\n ldx #<letter\n ldy #>letter\n jmp "
    "$ffbd\n"
    "letter: .byte $41\n";

static void play_saver(Scratch *scratch, const char *option, const char *disk, guint files)
{
    Child window = open_window(scratch, option);
    KEYBOARD(scratch, "key", "F3", "F3", "F3", "F10");
    g_free(await(window, "The game's saves are in *"));
    g_assert_cmpint(waitpid(window.id, NULL, 0), ==, window.id);
    fclose(window.output);
    g_autoptr(GBytes) bytes = scratch_read(scratch, disk);
    Outputs *saves = disk_read(&(Output){(char *)disk, bytes}, NULL);
    g_assert_cmpuint(saves->files->len, ==, files);
    outputs_free(saves);
}

static void test_saves(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    write_game(scratch, "c64", "main.s", saver, "");
    play_saver(scratch, NULL, "game-saves.d64", 1);
    play_saver(scratch, "--record=in.txt", "game-saves-2.d64", 1);
    play_saver(scratch, NULL, "game-saves.d64", 2);

    RUN(scratch, BLITSMITH_COMMAND, "build");
    assert_matches(
        RUN(scratch, BLITSMITH_COMMAND, "play", "--frames=9", "--saves=out/game.d64").output,
        "*not a disk of saves*");
}

static void test_no_display(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    Outcome outcome =
        RUN(scratch, "env", "-u", "DISPLAY", "-u", "SDL_VIDEODRIVER", BLITSMITH_COMMAND, "play");
    assert_matches(outcome.output, "blitsmith: there is no display*--frames*--shot*--gif*--input*");
    g_assert_cmpint(outcome.status, ==, FAULT_USAGE);
}

int main(int argc, char **argv)
{
    enum { LONGEST_RUN = 120 };
    g_test_init(&argc, &argv, NULL);
    alarm(LONGEST_RUN);
    Child server = start(NULL, KEYS("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset",
                                    "-screen", "0", "800x600x24"));
    g_autofree char *number = NULL;
    while (!number || !g_ascii_isdigit(*number)) {
        g_free(number);
        number = await(server, "*");
    }
    g_autofree char *display = g_strconcat(":", number, NULL);
    g_setenv("DISPLAY", display, TRUE);
    g_unsetenv("WAYLAND_DISPLAY");
    g_setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE); /* keeps SDL off the desktop's bus */
    g_setenv("SDL_VIDEODRIVER", "x11", TRUE);
    g_setenv("SDL_AUDIODRIVER", "dummy", TRUE);
    g_setenv("SDL_RENDER_DRIVER", "software", TRUE);
    g_setenv("SDL_FRAMEBUFFER_ACCELERATION", "0", TRUE);
    g_test_add_func("/window/play-and-replay", test_play_and_replay);
    g_test_add_func("/window/reload", test_reload);
    g_test_add_func("/window/saves", test_saves);
    g_test_add_func("/window/no-display", test_no_display);
    int status = g_test_run();
    stop(server);
    return status;
}
