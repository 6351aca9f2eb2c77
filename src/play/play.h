/* Runs an image on its built-in machine, without a window. */
#pragma once

#include "play/recording.h"
#include "write/gif.h"

enum { MOST_FILM_FRAMES = 36000 }; /* in a GIF or a WAV file */

/* The machine that boots files named like `path`, or NULL. */
const Machine *machine_of_image(const char *path);

/* Boots a build's first image. */
Emulator *play_start_build(const Build *build, GError **error);

typedef struct {
    int frames;
    const Recording *input; /* or NULL */
    /* Optional. Is called after each frame, counted from 0. */
    void (*on_frame)(const Emulator *emulator, int frame, void *context);
    void *context;
} PlayOptions;

bool play(Emulator *emulator, PlayOptions options, GError **error);

/* For a watch on a routine of a Z80 machine: where that routine will return to. */
int play_return_address(const Emulator *emulator);

/* The last frame, with its pixels widened to the shape that they have on a screen. */
Picture *play_shot(const Emulator *emulator);

/* An empty GIF for the machine's frames. */
Gif *play_gif_new(const Emulator *emulator);
