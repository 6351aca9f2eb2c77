/* Counts where every cycle of a running game goes. An update runs from a return of bs_wait_frame
 * to the next call; its time includes interrupts, and leaves out what the display takes. */
#pragma once

#include "machines/hardware.h"
#include "play/code_map.h"

enum { MOST_LINES = 400 };

typedef struct {
    int function;
    int64_t own, with_calls; /* over all the updates */
    int worst;               /* its own time in any one update */
    int in_worst;            /* and in the worst of them */
} Cost;

typedef struct {
    const CodeMap *map;
    GArray *costs; /* by function */
    Tally updates;
    int worst_frame; /* in which the worst update began */
    int frames;
    int64_t display_time, waiting_time; /* the latter includes interrupts that came meanwhile */
    int frames_allowed;                 /* for an update */
    int late_updates, missed_frames, first_late_frame;
    uint16_t bars[MOST_LINES]; /* what ran on each line of the last frame */
} Profile;

typedef struct Profiler Profiler;

/* Follows the emulator from now on, so it must last as long as that runs. Updates that begin before
 * `first_frame` are not counted. One is late if it takes longer than `rate` a second allows; a rate
 * of 0 is the machine's. */
Profiler *profiler_new(Emulator *emulator, CodeMap *map, int first_frame, int rate);
void profiler_free(Profiler *profiler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Profiler, profiler_free)

/* Call it after each frame. */
void profiler_note_frame(Profiler *profiler);
/* The same, as the `on_frame` of `play`. */
void profiler_on_frame(const Emulator *emulator, int frame, void *profiler);

const Profile *profiler_profile(const Profiler *profiler);

/* The costs of the functions that ran, the dearest first. */
GArray *profile_ranking(const Profile *profile);

/* At most `rows` functions, and the totals. The profile must have counted an update. */
GString *profile_to_table(const Profile *profile, int rows);
