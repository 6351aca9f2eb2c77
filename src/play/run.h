/* One run of a game from its start, with all that follows it. The window and the command line both
 * play through this. */
#pragma once

#include "play/bootable.h"
#include "play/keepsake.h"
#include "play/profiler.h"
#include "play/recording.h"
#include "play/speaker.h"

typedef struct {
    const Outputs *roms;     /* or NULL */
    const Recording *replay; /* or NULL. Live input counts only after its last line */
    bool with_sound;
    bool with_profile; /* if the game has symbols */
    int profile_from;
    const char *saves; /* the disk for what the game saves, or NULL to keep nothing */
    bool starts_fresh; /* that disk is not read, and so is not replaced either */
} RunOptions;

typedef struct {
    Bootable *bootable;
    RunOptions options;
    Emulator *emulator;
    int frame;          /* how many have been played */
    Recording *input;   /* all that was held so far */
    GArray *samples;    /* of int16_t; the caller may empty it */
    Speaker *speaker;   /* or NULL */
    Profiler *profiler; /* or NULL */
    Keepsake saves;
    GBytes *unwritten_saves;
} Run;

Run *run_new(Bootable *bootable, RunOptions options, GError **error);
void run_free(Run *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Run, run_free)

/* Fails if the game has stopped the machine. */
bool run_frame(Run *run, Input live, GError **error);

/* Writes what the game has saved since this last succeeded. */
bool run_write_saves(Run *run, GError **error);

/* The input so far, as a file that plays the same again. */
GBytes *run_input_file(const Run *run);

static inline const uint8_t *run_picture(const Run *run)
{
    return run->bootable->machine->hardware->picture(run->emulator);
}
