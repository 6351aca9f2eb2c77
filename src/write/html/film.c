/* The first seconds of the finished image, on the built-in machine. */
#include "play/play.h"
#include "write/html/html.h"
#include "write/png.h"

enum { FILM_FRAMES = 300, FRAMES_PER_PRESS = 20, FRAMES_HELD = 14, SHOWN_WIDTH = 512 };

/* Enough to get most games past a title and moving. */
static Recording *tour_new(void)
{
    static const uint8_t presses[] = {0,         BUTTON_FIRE, BUTTON_UP,  BUTTON_RIGHT,
                                      BUTTON_UP, BUTTON_LEFT, BUTTON_DOWN};
    Recording *tour = recording_new();
    for (int i = 0; i < FILM_FRAMES / FRAMES_PER_PRESS; i++) {
        recording_add(tour, i * FRAMES_PER_PRESS,
                      (Input){.buttons = presses[i % G_N_ELEMENTS(presses)]});
        recording_add(tour, i * FRAMES_PER_PRESS + FRAMES_HELD, (Input){0});
    }
    return tour;
}

static void add_frame(const Emulator *emulator, G_GNUC_UNUSED int frame, void *gif)
{
    gif_add_frame(gif, emulator->machine->hardware->picture(emulator));
}

void film_write(const Page *page, GString *html)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Emulator) emulator = play_start_build(page->build, &error);
    if (emulator) {
        g_autoptr(Gif) gif = play_gif_new(emulator);
        g_autoptr(Recording) tour = tour_new();
        play(emulator,
             (PlayOptions){
                 .frames = FILM_FRAMES, .input = tour, .on_frame = add_frame, .context = gif},
             &error);
        g_autoptr(Picture) still = play_shot(emulator);
        int zoom = ceil_div(SHOWN_WIDTH, still->width);
        html_add(html, "<picture><source media=\"(prefers-reduced-motion)\" srcset=\"");
        html_add_data(html, "image/png", png_encode(still));
        html_add(html, "\"><img alt=\"The game, running\" width=\"%d\" src=\"",
                 still->width * zoom);
        html_add_data(html, "image/gif", gif_finish(gif));
        html_add(html,
                 "\"></picture>\n<p class=\"note\">The first %d frames of %s on the built-in "
                 "machine, while fire and then each direction are pressed.</p>\n",
                 FILM_FRAMES, outputs_image(page->build->outputs)->name);
    }
    if (error)
        html_add(html, "<p class=\"warning\">The built-in machine stopped %s</p>\n",
                 error->message);
}
