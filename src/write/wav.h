#pragma once

#include <glib.h>

/* One channel, from an array of int16_t. */
GBytes *wav_encode(const GArray *samples, int rate);
