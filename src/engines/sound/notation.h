/* One voice's text, in the notation of docs/sound.md, into notes. */
#pragma once

#include "engines/sound/score.h"

enum { DEFAULT_TEMPO = 120, MOST_NOTES = 8192, LONGEST_PIECE = 36000 };

/* Appends to `notes`. `*tempo` is the one to start with, and becomes that of the first note. */
bool notation_read(const Node *text, double frames_per_second, int *tempo, GArray *notes,
                   GError **error);
