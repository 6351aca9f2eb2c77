#include "play/frame_rate.h"

#include <math.h>

#include "play/play.h"
#include "play/profiler.h"

enum { FASTEST = 60, SHOWN_FUNCTIONS = 8, FRAMES_AFTER_INPUT = 50 };

typedef struct {
    const Node *node;
    int rate, from, frames, late;
    Recording *input;
} Promise;

static void promise_clear(Promise *promise)
{
    g_clear_pointer(&promise->input, recording_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Promise, promise_clear)

static bool read_promise(Build *build, Promise *promise, GError **error)
{
    const Node *node = promise->node = node_find(build->project->root, "frame-rate");
    if (!node)
        return true;
    const char *path;
    if (!node_check_map(node, KEYS("hold", "input", "from", "frames", "late"),
                        KEYS("hold", "input"), error) ||
        !node_int(node_find(node, "hold"), 1, FASTEST, &promise->rate, error) ||
        !(path = project_file(build->project, node_find(node, "input"), error)) ||
        !(promise->input = recording_read(path, error)))
        return false;
    promise->frames = MIN(recording_last_frame(promise->input) + FRAMES_AFTER_INPUT, MOST_FRAMES);
    return node_int(node_find(node, "frames"), 1, MOST_FRAMES, &promise->frames, error) &&
           node_int(node_find(node, "from"), 0, promise->frames - 1, &promise->from, error) &&
           node_int(node_find(node, "late"), 0, MOST_FRAMES, &promise->late, error);
}

bool frame_rate_check_settings(Build *build, GError **error)
{
    g_auto(Promise) promise = {0};
    return read_promise(build, &promise, error);
}

int frame_rate_stated(const Build *build)
{
    int rate = 0;
    node_int(node_find(node_find(build->project->root, "frame-rate"), "hold"), 1, FASTEST, &rate,
             NULL);
    return rate;
}

static bool judge(const Promise *promise, const Profile *profile, GError **error)
{
    Place place = node_find(promise->node, "hold")->place;
    if (profile->updates.count == 0)
        return fail_at(error, place,
                       "no update ends in frames %d to %d; does the game call bs_wait_frame?",
                       promise->from, promise->frames - 1);
    if (profile->late_updates <= promise->late)
        return true;
    g_autoptr(GString) table = profile_to_table(profile, SHOWN_FUNCTIONS);
    return fail_at(error, place,
                   "the game does not hold %d updates a second: %d are late, where 'late' allows "
                   "%d; the first is at frame %d\n\n%s",
                   promise->rate, profile->late_updates, promise->late, profile->first_late_frame,
                   g_strchomp(table->str));
}

bool frame_rate_prove(Build *build, GError **error)
{
    g_auto(Promise) promise = {0};
    if (!read_promise(build, &promise, error))
        return false;
    if (!promise.node)
        return true;
    g_autoptr(Emulator) emulator = play_start_build(build, error);
    if (!emulator)
        return false;
    int fastest = lround(emulator_frame_rate(emulator));
    if (promise.rate > fastest)
        return fail_at(error, node_find(promise.node, "hold")->place,
                       "this machine shows only %d frames a second; ask for no more", fastest);
    g_autoptr(CodeMap) map = code_map_new(build);
    g_autoptr(Profiler) profiler = profiler_new(emulator, map, promise.from, promise.rate);
    const Profile *profile = profiler_profile(profiler);
    g_autoptr(GError) stop = NULL;
    if (!play(emulator, (PlayOptions){promise.frames, promise.input, profiler_on_frame, profiler},
              &stop))
        return fail_at(error, promise.node->place, "the game stops %s", stop->message);
    report_add_figure(build->report, "update", profile->updates);
    report_set(build->report, "late_updates", profile->late_updates);
    return judge(&promise, profile, error);
}
