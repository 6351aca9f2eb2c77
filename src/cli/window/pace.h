/* Keeps the game at its true speed, and its sound flowing. */
#pragma once

#include <SDL.h>
#include <glib.h>
#include <stdbool.h>

typedef struct {
    SDL_AudioDeviceID device; /* or 0, if there is none */
    double due;               /* the monotonic time of the next frame */
} Pace;

Pace pace_new(void);

/* Whether it is time for another frame. If so, that frame counts as played. */
bool pace_takes_frame(Pace *pace, double frames_per_second);

/* Sleeps until the next is due. */
void pace_rest(const Pace *pace);

/* Queues an array of int16_t. */
void pace_play(const Pace *pace, const GArray *samples);
