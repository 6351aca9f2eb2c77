/* Times a game's updates while it is played: each runs from a return of bs_wait_frame to the next
 * call. That includes interrupts, and leaves out what the display takes. */
#pragma once

#include "machines/hardware.h"

typedef struct {
    int entry;       /* of bs_wait_frame */
    int first_frame; /* updates that start before it are not counted */
    int frame;       /* being played, which the player keeps up */
    int64_t start;
    int start_frame; /* of the update under way, or -1 */
    Tally tally;
    int worst_frame;
} UpdateTimer;

/* Takes over the emulator's watch. The timer must stay where it is while the game is played. */
bool updates_watch(UpdateTimer *timer, const Build *build, Emulator *emulator, int first_frame,
                   GError **error);

/* One line with the mean and the worst. Fails if no update ended. */
char *updates_summary(const UpdateTimer *timer, const Build *build, GError **error);
