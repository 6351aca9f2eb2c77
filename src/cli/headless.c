#include "cli/headless.h"

#include <stdio.h>

#include "cli/terminal.h"
#include "play/flicker.h"
#include "play/play.h"
#include "write/png.h"
#include "write/wav.h"

/* Takes over the contents. */
static bool save(const char *path, GBytes *contents, const GPtrArray *inputs, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    Outputs *outputs = outputs_new();
    outputs_add(outputs, contents, "%s", name);
    bool saved =
        (outputs_spare_inputs(outputs, folder, inputs, NULL) ||
         fail(error, FAULT_USAGE, "%s is one of the files being played; name another", path)) &&
        outputs_write(outputs, folder, error);
    outputs_free(outputs);
    return saved;
}

static bool play_frames(Run *run, int frames, Gif *gif, FlickerChecker *flicker, GError **error)
{
    g_autoptr(Progress) progress = progress_new();
    while (run->frame < frames) {
        progress_set(progress, "Playing", run->frame, frames);
        if (!run_frame(run, recording_at(run->options.replay, run->frame), error) ||
            !run_write_saves(run, error))
            return false;
        if (flicker)
            flicker_note_frame(flicker, run->emulator);
        if (gif)
            gif_add_frame(gif, run_picture(run));
    }
    return true;
}

bool print_profile(const Run *run, GError **error)
{
    const Profile *profile = profiler_profile(run->profiler);
    if (profile->updates.count == 0)
        return fail(error, FAULT_INPUT,
                    "from frame %d on, nothing ran between two calls of bs_wait_frame",
                    run->options.profile_from);
    g_autoptr(GString) table = profile_to_table(profile, G_MAXINT);
    fputs(table->str, stdout);
    return true;
}

bool headless_play(const Headless *wishes, Run *run, const Build *build, const GPtrArray *inputs,
                   GError **error)
{
    g_autoptr(FlickerChecker) flicker = NULL;
    if (wishes->checks_flicker && !(flicker = flicker_checker_new(build, run->emulator, error)))
        return false;
    g_autoptr(Gif) gif = wishes->gif ? play_gif_new(run->emulator) : NULL;
    if (!play_frames(run, wishes->frames, gif, flicker, error))
        return false;

    g_autoptr(Picture) shot = play_shot(run->emulator);
    if ((wishes->shot && !save(wishes->shot, png_encode(shot), inputs, error)) ||
        (gif && !save(wishes->gif, gif_finish(gif), inputs, error)) ||
        (wishes->wav && !save(wishes->wav, wav_encode(run->samples, SAMPLE_RATE), inputs, error)))
        return false;
    if (flicker) {
        g_autoptr(GString) findings = flicker_summary(flicker);
        fputs(findings->str, stdout);
    }
    return !run->profiler || print_profile(run, error);
}
