/* `blitsmith play`, recorded input, and the pictures that it writes. */
#include <gif_lib.h>
#include <string.h>

#include "play/play.h"
#include "support/bare.h"
#include "support/pictures.h"

/* Writes the buttons of each frame into the next byte of the screen. */
static const char painter[] = "bs_main: ld hl,0\n"
                              ".frame: call bs_buttons\n ld (hl),a\n inc hl\n"
                              " push hl\n call bs_wait_frame\n pop hl\n jr .frame";

static const char *write_painter(Scratch *scratch, const char *suffix)
{
    g_autoptr(Build) build = must_build_bare(scratch, "machine: pc6001mk2", painter);
    const Output *image = find_output(build, suffix);
    return scratch_write_bytes(scratch, image->name, g_bytes_get_data(image->contents, NULL),
                               g_bytes_get_size(image->contents));
}

static void assert_reads_as(const char *text, const char *expected)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(GError) error = NULL;
    g_autoptr(Recording) recording =
        recording_read(scratch_write(scratch, "in", "%s", text), &error);
    g_assert_no_error(error);
    g_autoptr(GString) written = recording_to_text(recording);
    g_assert_cmpstr(written->str, ==, expected);
}

static void test_recording_text(void)
{
    static const char clean[] = "blitsmith input 1\n"
                                "0      up fire2\n"
                                "30     right key=A\n"
                                "35     nothing\n"
                                "40     key=hash\n";
    assert_reads_as(clean, clean);
    assert_reads_as("\xef\xbb\xbf# caf\xc3\xa9\r\n\r\n  Blitsmith\tInput 1 \r\n+0 FIRE2, Up\r\n"
                    "030\tkey=a right # go\r+2 right key=A\r\n+3\r\n40 Key=Hash",
                    clean);
}

static void test_bad_recordings(void)
{
    static const char *const cases[][2] = {
        {"", "*in: recorded input must start with the line 'blitsmith input 1'"},
        {"\n0 up", "*in:2:1: recorded input must start with*"},
        {"blitsmith input 2", "*in:1:17: version 2 needs a newer Blitsmith*"},
        {"blitsmith input 1 0 up", "*in:1:19: start a new line here"},
        {"blitsmith input 1\nup", "*in:2:1: a line starts with a frame*not with 'up'"},
        {"blitsmith input 1\n-1 up", "*in:2:1: a line starts with a frame*"},
        {"blitsmith input 1\n1,000 up", "*in:2:3: '000' cannot be held*"},
        {"blitsmith input 1\n9 up\n+999999", "*in:3:1: *from 0 to 1000000*"},
        {"blitsmith input 1\n9 up\n9 fire", "*in:3:1: frame 9 does not come after frame 9*"},
        {"blitsmith input 1\n9 up jump", "*in:2:6: 'jump' cannot be held*"},
        {"blitsmith input 1\n9 key=spcae", "*in:2:3: *did you mean 'space'?"},
        {"blitsmith input 1\n9 key=", "*in:2:3: a key is one ASCII character*"},
        {"blitsmith input 1\n9 key=a key=b", "*in:2:9: only one key*"},
        {"\xff\xfe"
         "b",
         "*in: this is not UTF-8*"},
    };
    g_autoptr(Scratch) scratch = scratch_new();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(recording_read(scratch_write(scratch, "in", "%s", cases[i][0]), &error));
        g_assert_error(error, BLITSMITH_ERROR, FAULT_INPUT);
        assert_matches(error->message, cases[i][1]);
    }
}

/* Plays a GIF through to its end. */
static Picture *read_gif(const char *path, int *hundredths, int *later_pixels)
{
    GifFileType *gif = DGifOpenFileName(path, NULL);
    g_assert_cmpint(DGifSlurp(gif), ==, GIF_OK);
    Picture *picture = picture_new(path, gif->SWidth, gif->SHeight);
    for (int i = 0; i < gif->ImageCount; i++) {
        GraphicsControlBlock control;
        DGifSavedExtensionToGCB(gif, i, &control);
        g_assert_cmpint(control.DelayTime, >=, 2);
        *hundredths += control.DelayTime;
        GifImageDesc box = gif->SavedImages[i].ImageDesc;
        *later_pixels += i ? box.Width * box.Height : 0;
        for (int j = 0; j < box.Width * box.Height; j++) {
            int pen = gif->SavedImages[i].RasterBits[j];
            GifColorType colour = gif->SColorMap->Colors[pen];
            if (pen != control.TransparentColor)
                picture
                    ->pixels[(box.Top + j / box.Width) * gif->SWidth + box.Left + j % box.Width] =
                    OPAQUE | colour.Red << 16 | colour.Green << 8 | colour.Blue;
        }
    }
    DGifCloseFile(gif, NULL);
    return picture;
}

/* Frames count from the program's start, however long its image takes to load. */
static void test_plays_input(const void *suffix)
{
    g_autoptr(Scratch) scratch = scratch_new();
    const char *image = write_painter(scratch, suffix);
    scratch_write(scratch, "in", "blitsmith input 1\n1 up\n+1 down fire\n3 left\n30 nothing");
    Outcome outcome = RUN(scratch, BLITSMITH_COMMAND, "play", image, "--frames", "600", "--input",
                          "in", "--shot", "new/last.png", "--gif", "all.gif");
    g_assert_cmpstr(outcome.output, ==, "");
    g_assert_cmpint(outcome.status, ==, 0);

    g_autoptr(Picture) shot = must_read_picture(scratch_path(scratch, "new/last.png"));
    g_autoptr(Picture) start = picture_from_rows("00000000"
                                                 "00000011"
                                                 "00110022"
                                                 "00001100",
                                                 machine_of_image(image)->palette);
    g_assert_cmpint(shot->width, ==, 320);
    g_assert_true(picture_shows(shot, (Point){0, 0}, start));

    int hundredths = 0, later_pixels = 0;
    g_autoptr(Picture) gif = read_gif(scratch_path(scratch, "all.gif"), &hundredths, &later_pixels);
    assert_same_picture(gif, shot);
    g_assert_cmpint(hundredths, ==, 1001);
    g_assert_cmpint(later_pixels, <, 30 * 8);
}

static void assert_fails(Outcome outcome, int status, const char *pattern)
{
    assert_matches(outcome.output, pattern);
    g_assert_cmpint(outcome.status, ==, status);
}

static void test_misuse(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    write_painter(scratch, ".rom");
#define PLAY(...) RUN(scratch, BLITSMITH_COMMAND, "play", __VA_ARGS__)
    assert_fails(PLAY("game.rom", "--shot=a.png"), 2, "*need --frames N*");
    assert_fails(PLAY("game.rom", "--frames", "0"), 2, "*--frames must be from 1 to*");
    assert_fails(PLAY("game.rom", "--frames=99999", "--gif=a.gif"), 2, "*36000 for a GIF*");
    assert_fails(PLAY("game.rom", "--frames=1", "--shot=./game.rom"), 2, "*being played*");
    assert_fails(PLAY("game.rom", "--frames=1", "--input=none"), 1, "*none: cannot read it*");
    assert_fails(PLAY("other.rom", "--frames=1"), 1, "*other.rom: cannot read it*");
    assert_fails(PLAY("--frames=1"), 1, "*blitsmith.yaml*nothing to draw*");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/play/recording-text", test_recording_text);
    g_test_add_func("/play/bad-recordings", test_bad_recordings);
    g_test_add_data_func("/play/cartridge", ".rom", test_plays_input);
    g_test_add_data_func("/play/tape", ".p6", test_plays_input);
    g_test_add_func("/play/misuse", test_misuse);
    return g_test_run();
}
