#include "play/run.h"

#include "read/file.h"

static bool insert_saves(Run *run, GError **error)
{
    const Hardware *hardware = run->bootable->machine->hardware;
    if (!run->options.saves || !hardware->take_saves)
        return true;
    run->saves.path = g_strdup(run->options.saves);
    if (run->options.starts_fresh || !g_file_test(run->saves.path, G_FILE_TEST_EXISTS))
        return true;
    run->saves.is_ours = true;
    g_autoptr(GBytes) disk = file_read(run->saves.path, error);
    return disk && hardware->restore_saves(run->emulator, &(Output){run->saves.path, disk}, error);
}

Run *run_new(Bootable *bootable, RunOptions options, GError **error)
{
    const Hardware *hardware = bootable->machine->hardware;
    g_autoptr(Run) run = g_new(Run, 1);
    *run = (Run){bootable_ref(bootable), options, .input = recording_new(),
                 .samples = g_array_new(FALSE, FALSE, sizeof(int16_t))};
    run->emulator = options.roms ? hardware->start_with_roms(&bootable->image, options.roms, error)
                                 : hardware->start(&bootable->image, error);
    if (!run->emulator || !insert_saves(run, error))
        return NULL;
    if (options.with_sound)
        run->speaker = speaker_new(run->emulator);
    if (options.with_profile && bootable->map)
        run->profiler =
            profiler_new(run->emulator, bootable->map, options.profile_from, bootable->rate);
    return g_steal_pointer(&run);
}

void run_free(Run *run)
{
    g_clear_pointer(&run->emulator, emulator_free);
    g_clear_pointer(&run->speaker, speaker_free);
    g_clear_pointer(&run->profiler, profiler_free);
    g_clear_pointer(&run->unwritten_saves, g_bytes_unref);
    keepsake_clear(&run->saves);
    g_array_unref(run->samples);
    recording_free(run->input);
    bootable_unref(run->bootable);
    g_free(run);
}

bool run_frame(Run *run, Input live, GError **error)
{
    const Recording *replay = run->options.replay;
    bool replaying = replay && run->frame <= recording_last_frame(replay);
    Input input = replaying ? recording_at(replay, run->frame) : live;
    if (run->frame <= MOST_FRAMES)
        recording_add(run->input, run->frame, input);
    if (!run->bootable->machine->hardware->run_frame(run->emulator, input, error)) {
        g_prefix_error(error, "in frame %d: ", run->frame);
        return false;
    }
    run->frame++;
    if (run->speaker)
        speaker_render(run->speaker, run->samples);
    if (run->profiler)
        profiler_note_frame(run->profiler);
    return true;
}

bool run_write_saves(Run *run, GError **error)
{
    if (!run->saves.path)
        return true;
    GError *failure = NULL;
    GBytes *disk = run->bootable->machine->hardware->take_saves(run->emulator, &failure);
    if (failure) {
        g_propagate_error(error, failure);
        return false;
    }
    if (disk) {
        g_clear_pointer(&run->unwritten_saves, g_bytes_unref);
        run->unwritten_saves = disk;
    }
    if (run->unwritten_saves &&
        !keepsake_write(&run->saves, g_bytes_ref(run->unwritten_saves), error))
        return false;
    g_clear_pointer(&run->unwritten_saves, g_bytes_unref);
    return true;
}

GBytes *run_input_file(const Run *run)
{
    GString *text = recording_to_text(run->input);
    g_string_append_printf(text, "# %d frames were played.\n", run->frame);
    return g_string_free_to_bytes(text);
}
