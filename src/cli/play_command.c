#include <stdio.h>

#include "cli/command.h"
#include "play/flicker.h"
#include "play/play.h"
#include "play/updates.h"
#include "write/png.h"

enum { MOST_GIF_FRAMES = 36000, UNTIMED = G_MININT };

typedef struct {
    /* What was asked for. */
    char *frames, *shot_path, *gif_path, *input_path;
    int time_from; /* or UNTIMED */
    gboolean checks_flicker;

    int frame_count;
    GPtrArray *inputs; /* files that no output may replace */
    Recording *recording;
    Build *build; /* or NULL for an image */
    Emulator *emulator;
    Gif *gif;
    UpdateTimer timer;
    FlickerChecker *flicker;
} Player;

static void player_clear(Player *player)
{
    g_clear_pointer(&player->flicker, flicker_checker_free);
    g_clear_pointer(&player->gif, gif_free);
    g_clear_pointer(&player->emulator, emulator_free);
    g_clear_pointer(&player->build, build_free);
    g_clear_pointer(&player->recording, recording_free);
    g_ptr_array_unref(player->inputs);
    g_free(player->frames);
    g_free(player->shot_path);
    g_free(player->gif_path);
    g_free(player->input_path);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Player, player_clear)

static bool check_options(Player *player, GError **error)
{
    if (!player->frames)
        return fail(error, FAULT_USAGE,
                    "there is no window yet; give --frames N, with --shot F.png or --gif F.gif to "
                    "see the picture and --input F to play recorded input");
    int most = player->gif_path ? MOST_GIF_FRAMES : MOST_FRAMES;
    guint64 count;
    if (!g_ascii_string_to_unsigned(player->frames, 10, 1, most, &count, NULL))
        return fail(error, FAULT_USAGE, "--frames must be from 1 to %d%s", most,
                    player->gif_path ? " for a GIF" : "");
    player->frame_count = count;
    if (player->time_from != UNTIMED && (player->time_from < 0 || player->time_from >= (int)count))
        return fail(error, FAULT_USAGE, "--time-from must be from 0 to %d", (int)count - 1);
    if (player->time_from != UNTIMED && player->checks_flicker)
        return fail(error, FAULT_USAGE, "--time-from and --flicker need a run each");
    if (player->shot_path && g_strcmp0(player->shot_path, player->gif_path) == 0)
        return fail(error, FAULT_USAGE, "--shot and --gif name the same file");
    return true;
}

static bool read_input(Player *player, GError **error)
{
    if (!player->input_path)
        return true;
    g_ptr_array_add(player->inputs, player->input_path);
    return (player->recording = recording_read(player->input_path, error));
}

static bool start(Player *player, const char *path, GError **error)
{
    if (machine_of_image(path) && !g_file_test(path, G_FILE_TEST_IS_DIR)) {
        g_ptr_array_add(player->inputs, (char *)path);
        return (player->emulator = play_start_file(path, error));
    }
    if (!(player->build = build_project(path, (BuildOptions){0}, error)))
        return false;
    g_ptr_array_extend(player->inputs, player->build->project->inputs, NULL, NULL);
    return (player->emulator = play_start_build(player->build, error));
}

static void on_frame(const Emulator *emulator, int frame, void *context)
{
    Player *player = context;
    player->timer.frame = frame + 1;
    if (player->flicker)
        flicker_note_frame(player->flicker, emulator);
    if (player->gif)
        gif_add_frame(player->gif, emulator->machine->hardware->picture(emulator));
}

/* Takes over the contents. */
static bool save(const Player *player, const char *path, GBytes *contents, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    Outputs *outputs = outputs_new();
    outputs_add(outputs, contents, "%s", name);
    bool saved =
        (outputs_spare_inputs(outputs, folder, player->inputs, NULL) ||
         fail(error, FAULT_USAGE, "%s is one of the files being played; name another", path)) &&
        outputs_write(outputs, folder, error);
    outputs_free(outputs);
    return saved;
}

static bool save_pictures(const Player *player, GError **error)
{
    g_autoptr(Picture) shot = play_shot(player->emulator);
    return (!player->shot_path || save(player, player->shot_path, png_encode(shot), error)) &&
           (!player->gif || save(player, player->gif_path, gif_finish(player->gif), error));
}

static bool set_watch(Player *player, GError **error)
{
    if (player->checks_flicker)
        return (player->flicker = flicker_checker_new(player->build, player->emulator, error));
    return player->time_from == UNTIMED ||
           updates_watch(&player->timer, player->build, player->emulator, player->time_from, error);
}

static bool print_findings(const Player *player, GError **error)
{
    if (player->flicker) {
        g_autoptr(GString) findings = flicker_summary(player->flicker);
        fputs(findings->str, stdout);
    }
    if (player->time_from == UNTIMED)
        return true;
    g_autofree char *summary = updates_summary(&player->timer, player->build, error);
    if (summary)
        puts(summary);
    return summary;
}

static bool run(char ***arguments, GError **error)
{
    g_auto(Player) player = {.time_from = UNTIMED, .inputs = g_ptr_array_new()};
    const GOptionEntry options[] = {
        {"frames", 0, 0, G_OPTION_ARG_FILENAME, &player.frames, "Run this many frames", "N"},
        {"shot", 0, 0, G_OPTION_ARG_FILENAME, &player.shot_path, "Save the last frame", "F.png"},
        {"gif", 0, 0, G_OPTION_ARG_FILENAME, &player.gif_path, "Save all the frames", "F.gif"},
        {"input", 0, 0, G_OPTION_ARG_FILENAME, &player.input_path, "Play recorded input", "F"},
        {"time-from", 0, 0, G_OPTION_ARG_INT, &player.time_from,
         "Print the time of the game's updates, from this frame on", "N"},
        {"flicker", 0, 0, G_OPTION_ARG_NONE, &player.checks_flicker,
         "List the frames that show a sprite half drawn or missing", NULL},
        G_OPTION_ENTRY_NULL,
    };
    const char *path;
    if (!command_parse(&play_command, options, arguments, &path, error) ||
        !check_options(&player, error) || !read_input(&player, error) ||
        !start(&player, path, error) || !set_watch(&player, error))
        return false;
    if (player.gif_path)
        player.gif = play_gif_new(player.emulator->machine);
    PlayOptions settings = {player.frame_count, player.recording, on_frame, &player};
    return play(player.emulator, settings, error) && save_pictures(&player, error) &&
           print_findings(&player, error);
}

const Command play_command = {"play", "[PROJECT or IMAGE]",
                              "Run it on the built-in machine, and save what it shows.", run};
