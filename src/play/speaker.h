/* What a machine sounds like, a frame at a time. */
#pragma once

#include "machines/hardware.h"

enum { SAMPLE_RATE = 48000 };

typedef struct Speaker Speaker;

/* Listens from now on, so it must last as long as the emulator runs. */
Speaker *speaker_new(Emulator *emulator);
void speaker_free(Speaker *speaker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Speaker, speaker_free)

/* Call it after each frame. Appends that frame's sound to an array of int16_t. */
void speaker_render(Speaker *speaker, GArray *samples);
