/* What a player held down, frame by frame, and its text form (docs/play.md). */
#pragma once

#include "machines/hardware.h"

enum { MOST_FRAMES = 1000000 };

typedef struct {
    int frame; /* from 0 */
    Input input;
} InputChange;

typedef struct {
    GArray *changes; /* in the order of their frames */
} Recording;

Recording *recording_new(void);
void recording_free(Recording *recording);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Recording, recording_free)

Recording *recording_read(const char *path, GError **error);
GString *recording_to_text(const Recording *recording);

/* Notes what is held from `frame` on, which must be later than those noted before. */
void recording_add(Recording *recording, int frame, Input input);

/* The frame of its last change, or -1. */
int recording_last_frame(const Recording *recording);

/* With no recording, nothing is held. */
Input recording_at(const Recording *recording, int frame);
