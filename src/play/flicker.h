/* Finds the frames in which the beam showed a sprite half drawn or missing.
 *
 * It knows nothing of how sprites are drawn. Video memory is whole whenever bs_update is not
 * running, and a pixel is a sprite's if bs_update made it differ from what other code last put
 * there. Each cluster of such pixels must be shown as it stood at one of those whole moments. */
#pragma once

#include "machines/hardware.h"

typedef struct FlickerChecker FlickerChecker;

typedef struct {
    int frame;
    Rect box; /* of the sprite, or of several that touch, before and after the update */
} Flicker;

/* Takes over the emulator's watch. */
FlickerChecker *flicker_checker_new(const Build *build, Emulator *emulator, GError **error);
void flicker_checker_free(FlickerChecker *checker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlickerChecker, flicker_checker_free)

/* Call it after each frame. One that ends within an update is judged when that returns. */
void flicker_note_frame(FlickerChecker *checker, const Emulator *emulator);

/* The first few, and a count. */
GString *flicker_summary(const FlickerChecker *checker);
