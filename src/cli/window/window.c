#include "cli/window/window.h"

#include <locale.h>
#include <stdio.h>

#include "cli/headless.h"
#include "cli/terminal.h"
#include "cli/window/controls.h"
#include "cli/window/pace.h"
#include "cli/window/view.h"
#include "play/play.h"
#include "write/png.h"

enum { NOTICE_TIME = 3 * G_USEC_PER_SEC, RECORDING_INTERVAL = 250 /* frames between its writes */ };

typedef struct {
    RunOptions options;
    const char *record_path;
    char *default_saves;
    Canvas *canvas;
    Pace pace;
    Hands hands;

    Run *run;
    Bootable *last_good;
    Legend legend;
    Keepsake recording;
    Gif *gif; /* or NULL */
    int gif_frames;

    bool is_open, is_paused, is_muted, is_building, has_stopped, shows_help, shows_profile;
    char *build_error, *run_error;
    char *notice;
    int64_t notice_end, build_start;
} Window;

static void notify(Window *window, const char *notice)
{
    g_free(window->notice);
    window->notice = g_strdup(notice);
    window->notice_end = g_get_monotonic_time() + NOTICE_TIME;
}

/* Shows an error until it is cleared, and prints it once. */
static void complain(char **shown, const GError *error)
{
    if (g_strcmp0(*shown, error->message) != 0)
        terminal_print_error(error->message);
    g_free(*shown);
    *shown = g_strdup(error->message);
}

/* In the window and on the terminal. Takes over the text. */
static void announce(Window *window, char *text)
{
    g_autofree char *notice = text;
    notify(window, notice);
    puts(notice);
    fflush(stdout);
}

/* Takes over the contents. */
static void save_new_file(Window *window, const char *suffix, GBytes *contents)
{
    g_auto(Keepsake) file = {.path = g_strconcat(window->run->bootable->name, suffix, NULL)};
    g_autoptr(GError) error = NULL;
    if (keepsake_write(&file, contents, &error))
        announce(window, g_strconcat("Saved ", file.path, NULL));
    else
        complain(&window->run_error, error);
}

static void toggle_gif(Window *window)
{
    g_autoptr(Gif) gif = g_steal_pointer(&window->gif);
    if (!gif)
        window->gif = play_gif_new(window->run->emulator);
    else if (window->gif_frames > 0)
        save_new_file(window, ".gif", gif_finish(gif));
    window->gif_frames = 0;
}

/* A later run gets a file only once something has been pressed in it. */
static bool write_recording(Window *window, GError **error)
{
    if (!window->recording.path ||
        (!window->recording.is_ours && window->run->input->changes->len == 0))
        return true;
    return keepsake_write(&window->recording, run_input_file(window->run), error);
}

/* The game's folder may be one that cannot be written, as an installed example's is. */
static bool write_saves_somewhere(Run *run, GError **error)
{
    if (!run_write_saves(run, NULL)) {
        char *name = g_path_get_basename(run->saves.path);
        keepsake_clear(&run->saves);
        run->saves.path = name;
    }
    return run_write_saves(run, error);
}

/* Stores all that would be lost with the run. */
static bool finish_run(Window *window, GError **error)
{
    if (window->gif)
        toggle_gif(window);
    bool saved = write_saves_somewhere(window->run, error);
    bool recorded = write_recording(window, saved ? error : NULL);
    if (recorded && window->recording.is_ours)
        announce(window, g_strconcat("Saved ", window->recording.path, NULL));
    if (saved && window->run->saves.is_ours)
        announce(window, g_strconcat("The game's saves are in ", window->run->saves.path, NULL));
    return saved && recorded;
}

/* A recording plays the same only from the same start, so runs with one ignore earlier saves. */
static RunOptions options_for(Window *window, const Bootable *bootable)
{
    RunOptions options = window->options;
    const char *suffix = bootable->machine->hardware->saves_suffix;
    options.with_sound = options.with_profile = true;
    if (suffix && !options.saves) {
        g_free(window->default_saves);
        options.saves = window->default_saves = g_strconcat(bootable->folder, G_DIR_SEPARATOR_S,
                                                            bootable->name, "-saves", suffix, NULL);
        options.starts_fresh = options.replay || window->record_path;
    }
    return options;
}

/* If this fails, the old run goes on. */
static bool start_run(Window *window, Bootable *bootable, GError **error)
{
    if (window->run && !finish_run(window, error))
        return false;
    Run *run = run_new(bootable, options_for(window, bootable), error);
    if (!run)
        return false;
    g_clear_pointer(&window->run, run_free);
    window->run = run;
    window->has_stopped = false;
    g_clear_pointer(&window->run_error, g_free);
    legend_clear(&window->legend);
    keepsake_clear(&window->recording);
    window->recording.path = g_strdup(window->record_path);
    return true;
}

static void set_title(Window *window)
{
    const Bootable *bootable = window->run->bootable;
    g_autofree char *name = g_utf8_make_valid(bootable->name, -1);
    g_autofree char *title = g_strdup_printf("%s (%s) - Blitsmith", name, bootable->machine->name);
    canvas_set_title(window->canvas, title);
}

static void restart(Window *window, Bootable *bootable)
{
    g_autoptr(GError) error = NULL;
    if (!start_run(window, bootable, &error))
        complain(&window->run_error, error);
    set_title(window);
}

static void play_frame(Window *window)
{
    Run *run = window->run;
    g_autoptr(GError) error = NULL;
    if (window->has_stopped)
        return;
    window->has_stopped = !run_frame(run, hands_next_input(&window->hands), &error);
    if (window->has_stopped || !run_write_saves(run, &error) ||
        (run->frame % RECORDING_INTERVAL == 0 && !write_recording(window, &error)))
        complain(&window->run_error, error);
    if (!window->is_muted)
        pace_play(&window->pace, run->samples);
    g_array_set_size(run->samples, 0);
    if (run->profiler)
        legend_update(&window->legend, profiler_profile(run->profiler));
    if (window->gif)
        gif_add_frame(window->gif, run_picture(run));
    if (window->gif && ++window->gif_frames == MOST_FILM_FRAMES)
        toggle_gif(window);
}

static void save_shot(Window *window)
{
    g_autoptr(Picture) shot = play_shot(window->run->emulator);
    save_new_file(window, ".png", png_encode(shot));
}

static void act(Window *window, Action action)
{
    switch (action) {
    case ACTION_NONE:
        break;
    case ACTION_HELP:
        window->shows_help = !window->shows_help;
        break;
    case ACTION_PAUSE:
        window->is_paused = !window->is_paused;
        break;
    case ACTION_STEP:
        window->is_paused = true;
        play_frame(window);
        break;
    case ACTION_PROFILE:
        window->shows_profile = !window->shows_profile;
        if (!window->run->profiler)
            notify(window, "An image has no symbols to profile it by; play the project");
        break;
    case ACTION_RESTART:
        restart(window, window->run->bootable);
        break;
    case ACTION_SAVE_INPUT:
        save_new_file(window, "-input.txt", run_input_file(window->run));
        break;
    case ACTION_MUTE:
        window->is_muted = !window->is_muted;
        notify(window, window->is_muted      ? "Sound off"
                       : window->pace.device ? "Sound on"
                                             : "There is no sound device");
        break;
    case ACTION_GIF:
        toggle_gif(window);
        break;
    case ACTION_QUIT:
        window->is_open = false;
        break;
    case ACTION_FULL_SCREEN:
        canvas_toggle_full_screen(window->canvas);
        break;
    case ACTION_SHOT:
        save_shot(window);
        break;
    }
}

/* A new image runs at once. If its proof then fails, the last good one comes back. */
static void follow_builds(Window *window, Reloader *reloader)
{
    g_auto(News) news = reloader_poll(reloader);
    if (news.kind == NEWS_NONE)
        return;
    window->is_building = news.kind == NEWS_BUILDING;
    if (news.kind == NEWS_BUILDING) {
        window->build_start = g_get_monotonic_time();
    } else if (news.kind == NEWS_IMAGE) {
        g_clear_pointer(&window->build_error, g_free);
        window->is_paused = false;
        restart(window, news.bootable);
        double seconds = (double)(g_get_monotonic_time() - window->build_start) / G_USEC_PER_SEC;
        announce(window, g_strdup_printf("Rebuilt in %.2f s", seconds));
    } else if (news.kind == NEWS_PROVED) {
        bootable_unref(window->last_good);
        window->last_good = bootable_ref(window->run->bootable);
    } else if (news.kind == NEWS_FAILED) {
        complain(&window->build_error, news.error);
        notify(window, "The last good build goes on");
        if (window->run->bootable != window->last_good)
            restart(window, window->last_good);
    }
}

static char *status_line(const Window *window)
{
    if (window->is_building)
        return g_strdup("Building...");
    if (g_get_monotonic_time() < window->notice_end)
        return g_strdup(window->notice);
    if (window->is_paused)
        return g_strdup_printf("Paused before frame %d", window->run->frame);
    return window->gif ? g_strdup("Making a GIF; F8 finishes it") : NULL;
}

static void draw(const Window *window)
{
    g_autofree char *status = status_line(window);
    bool profiles = window->shows_profile && window->run->profiler;
    view_draw(window->canvas,
              (View){window->run, profiles ? &window->legend : NULL, window->shows_help,
                     window->build_error ? window->build_error : window->run_error, status});
}

static void loop(Window *window, Reloader *reloader)
{
    enum { MOST_FRAMES_UNSEEN = 15 };
    while (window->is_open) {
        follow_builds(window, reloader);
        for (SDL_Event event; SDL_PollEvent(&event);) {
            Action action = hands_take_event(&window->hands, &event);
            if (action == ACTION_PAUSE || action == ACTION_STEP)
                window->notice_end = 0;
            act(window, action);
        }
        double rate = emulator_frame_rate(window->run->emulator);
        for (int i = 0; i < MOST_FRAMES_UNSEEN && pace_takes_frame(&window->pace, rate); i++)
            if (!window->is_paused)
                play_frame(window);
        draw(window);
        pace_rest(&window->pace);
    }
}

static void window_clear(Window *window)
{
    g_clear_pointer(&window->canvas, canvas_free);
    SDL_Quit();
    g_clear_pointer(&window->run, run_free);
    bootable_unref(window->last_good);
    legend_clear(&window->legend);
    keepsake_clear(&window->recording);
    g_free(window->default_saves);
    g_free(window->build_error);
    g_free(window->run_error);
    g_free(window->notice);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Window, window_clear)

/* Where there is no screen, SDL settles for a driver that shows nothing. */
static bool has_display(void)
{
    bool is_chosen = g_getenv("SDL_VIDEODRIVER");
#ifdef __linux__
    if (!is_chosen && !g_getenv("DISPLAY") && !g_getenv("WAYLAND_DISPLAY"))
        return false;
#endif
    bool is_real = SDL_VideoInit(NULL) == 0 &&
                   (is_chosen || !g_strv_contains(KEYS("offscreen", "dummy", "evdev"),
                                                  SDL_GetCurrentVideoDriver()));
    SDL_VideoQuit();
    return is_real;
}

bool window_check_display(GError **error)
{
    return has_display() ||
           fail(error, FAULT_USAGE,
                "there is no display for a window. To play without one, give --frames N, with "
                "--shot F.png or --gif F.gif to see the picture and --input F to play recorded "
                "input");
}

/* The first recording is written at once, so that a path that cannot be is found before play. */
bool window_play(Bootable *bootable, RunOptions options, const char *record, Reloader *reloader,
                 GError **error)
{
    g_auto(Window) window = {options, record, .last_good = bootable_ref(bootable), .is_open = true,
                             .shows_profile = options.with_profile};
    if (!start_run(&window, bootable, error) ||
        (record && !keepsake_write(&window.recording, run_input_file(window.run), error)))
        return false;
    setlocale(LC_CTYPE, "C"); /* in one that X lacks, such as C.UTF-8, the window gets no title */
    if (SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER) != 0)
        return fail(error, FAULT_USAGE, "the window cannot be opened: %s", SDL_GetError());
    if (!(window.canvas = canvas_new(bootable->machine->hardware->picture_size,
                                     window.run->emulator->raster.pixel_shape, error)))
        return false;
    window.pace = pace_new();
    set_title(&window);
    notify(&window, "F1 lists the keys");
    loop(&window, reloader);
    return finish_run(&window, error) &&
           (!options.with_profile || print_profile(window.run, error));
}
