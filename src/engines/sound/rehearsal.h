/* The cases of a sound driver's proof, for any chip: every effect alone, and every tune through
 * its loop, first alone and then under effects that cut in, replace each other and are stopped. */
#pragma once

#include "engines/sound/score.h"

typedef struct {
    /* Calls bs_sound, bs_tune or bs_silence. */
    bool (*call)(void *context, const char *label, int argument, GError **error);
    /* Ticks the driver, and compares the chip with what its TUNE_VOICES channels should play. */
    bool (*frame)(void *context, const Tone *channels, GError **error);
    void *context;
} Performer;

#define SOUND_COVERAGE                                                                             \
    "Every effect alone, and every tune through its loop, alone and under effects. The chip was "  \
    "compared with the score on every frame."
extern const Meaning sound_meanings[];

bool score_rehearse(const Score *score, Performer performer, GError **error);
