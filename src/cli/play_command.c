#include "cli/command.h"
#include "cli/headless.h"
#include "cli/terminal.h"
#include "cli/window/window.h"
#include "play/play.h"
#include "read/file.h"

enum { UNSET = G_MININT };

typedef struct {
    /* What was asked for. */
    Headless headless;
    char *frames, *input, *record, *saves, **rom_paths;
    gboolean profiles;
    int time_from; /* or UNSET */

    GPtrArray *inputs; /* files that no output may replace */
    Recording *replay;
    Outputs *roms;
    Cache *cache;
    Build *build; /* or NULL for an image */
    Bootable *bootable;
} Player;

static void player_clear(Player *player)
{
    g_clear_pointer(&player->bootable, bootable_unref);
    g_clear_pointer(&player->build, build_free);
    g_clear_pointer(&player->replay, recording_free);
    g_clear_pointer(&player->roms, outputs_free);
    cache_free(player->cache);
    g_ptr_array_unref(player->inputs);
    g_strfreev(player->rom_paths);
    char *strings[] = {player->frames,      player->input,         player->record,
                       player->saves,       player->headless.shot, player->headless.gif,
                       player->headless.wav};
    for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
        g_free(strings[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Player, player_clear)

static bool name_one_file(const char *a, const char *b)
{
    g_autofree char *first = a ? g_canonicalize_filename(a, NULL) : NULL;
    g_autofree char *second = b ? g_canonicalize_filename(b, NULL) : NULL;
    return a && g_strcmp0(first, second) == 0;
}

static bool check_headless(Player *player, GError **error)
{
    Headless *wishes = &player->headless;
    const char *film = wishes->gif ? " for a GIF" : wishes->wav ? " for a WAV file" : "";
    int most = *film ? MOST_FILM_FRAMES : MOST_FRAMES;
    guint64 count;
    if (!g_ascii_string_to_unsigned(player->frames, 10, 1, most, &count, NULL))
        return fail(error, FAULT_USAGE, "--frames must be from 1 to %d%s", most, film);
    wishes->frames = count;
    if (player->record)
        return fail(error, FAULT_USAGE, "--record needs the window; leave out --frames");
    if (name_one_file(wishes->shot, wishes->gif) || name_one_file(wishes->shot, wishes->wav) ||
        name_one_file(wishes->gif, wishes->wav))
        return fail(error, FAULT_USAGE, "two of --shot, --gif and --wav name the same file");
    return true;
}

static bool check_options(Player *player, const char *path, GError **error)
{
    const Headless *wishes = &player->headless;
    if (player->frames && !check_headless(player, error))
        return false;
    if (!player->frames && (wishes->shot || wishes->gif || wishes->wav || wishes->checks_flicker))
        return fail(error, FAULT_USAGE, "--shot, --gif, --wav and --flicker need --frames N");
    player->profiles |= player->time_from != UNSET;
    player->time_from = player->time_from == UNSET ? 0 : player->time_from;
    int last = (player->frames ? wishes->frames : MOST_FRAMES) - 1;
    if (player->time_from < 0 || player->time_from > last)
        return fail(error, FAULT_USAGE, "--time-from must be from 0 to %d", last);
    if (player->profiles && bootable_is_file(path))
        return fail(error, FAULT_USAGE,
                    "an image has no symbols to profile it by; name the project");
    return true;
}

static bool read_files(Player *player, GError **error)
{
    player->roms = player->rom_paths ? outputs_new() : NULL;
    for (char **path = player->rom_paths; path && *path; path++) {
        GBytes *rom = file_read(*path, error);
        if (!rom)
            return false;
        outputs_add(player->roms, rom, "%s", *path);
        g_ptr_array_add(player->inputs, *path);
    }
    if (player->saves)
        g_ptr_array_add(player->inputs, player->saves);
    if (!player->input)
        return true;
    g_ptr_array_add(player->inputs, player->input);
    return (player->replay = recording_read(player->input, error));
}

/* A game that misses its frame rate must still play, or it could not be profiled. */
static BuildOptions build_options(const Player *player)
{
    return (BuildOptions){.cache = player->cache, .skips_frame_rate = true};
}

static bool load(Player *player, const char *path, GError **error)
{
    if (bootable_is_file(path))
        player->bootable = bootable_read(path, error);
    else if ((player->build = build_with_progress(path, build_options(player), error)))
        player->bootable = bootable_of_build(player->build);
    if (!player->bootable)
        return false;
    g_ptr_array_extend(player->inputs, player->bootable->inputs, NULL, NULL);
    return !player->saves || player->bootable->machine->hardware->take_saves ||
           fail(error, FAULT_USAGE, "the %s has no disk for --saves",
                player->bootable->machine->name);
}

static RunOptions run_options(const Player *player)
{
    return (RunOptions){.roms = player->roms,
                        .replay = player->replay,
                        .with_sound = player->headless.wav,
                        .with_profile = player->profiles,
                        .profile_from = player->time_from,
                        .saves = player->saves};
}

static bool play_without_window(Player *player, const char *path, GError **error)
{
    if (!load(player, path, error))
        return false;
    g_autoptr(Run) run = run_new(player->bootable, run_options(player), error);
    return run && headless_play(&player->headless, run, player->build, player->inputs, error);
}

static bool play_in_window(Player *player, const char *path, GError **error)
{
    int64_t start = g_get_real_time();
    if (!window_check_display(error) || !load(player, path, error))
        return false;
    g_autoptr(Reloader) reloader =
        reloader_new(path, build_options(player), player->bootable, start);
    return window_play(player->bootable, run_options(player), player->record, reloader, error);
}

static bool run(char ***arguments, GError **error)
{
    g_auto(Player) player = {.time_from = UNSET, .inputs = g_ptr_array_new(), .cache = cache_new()};
    Headless *headless = &player.headless;
    const GOptionEntry options[] = {
        {"input", 0, 0, G_OPTION_ARG_FILENAME, &player.input, "Play recorded input", "F"},
        {"record", 0, 0, G_OPTION_ARG_FILENAME, &player.record, "Record the input in the window",
         "F"},
        {"profile", 0, 0, G_OPTION_ARG_NONE, &player.profiles,
         "Show where the time goes, by function", NULL},
        {"time-from", 0, 0, G_OPTION_ARG_INT, &player.time_from, "Profile from this frame on", "N"},
        {"rom", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &player.rom_paths,
         "Use your own ROM file; repeat it for several", "F"},
        {"saves", 0, 0, G_OPTION_ARG_FILENAME, &player.saves,
         "Keep what the game saves on this disk", "F.d64"},
        {"frames", 0, 0, G_OPTION_ARG_FILENAME, &player.frames,
         "Run this many frames, with no window", "N"},
        {"shot", 0, 0, G_OPTION_ARG_FILENAME, &headless->shot, "Save the last of those frames",
         "F.png"},
        {"gif", 0, 0, G_OPTION_ARG_FILENAME, &headless->gif, "Save all of them", "F.gif"},
        {"wav", 0, 0, G_OPTION_ARG_FILENAME, &headless->wav, "Save their sound", "F.wav"},
        {"flicker", 0, 0, G_OPTION_ARG_NONE, &headless->checks_flicker,
         "List those that show a sprite half drawn or missing", NULL},
        G_OPTION_ENTRY_NULL,
    };
    const char *path;
    return command_parse(&play_command, options, arguments, &path, error) &&
           check_options(&player, path, error) && read_files(&player, error) &&
           (player.frames ? play_without_window : play_in_window)(&player, path, error);
}

static const Example examples[] = {
    {"game", "Play it, and start again whenever a file is saved. F1 lists the keys."},
    {"game --record demo.txt", "Play it, and record the input."},
    {"game --input demo.txt --frames 900 --gif demo.gif", "Make a GIF of that, with no window."},
    {"game --input demo.txt --frames 900 --profile", "Print where the time went."},
    {0},
};

const Command play_command = {"play", "[PROJECT or IMAGE]",
                              "Run it in a window, or save what it shows.", examples, run};
