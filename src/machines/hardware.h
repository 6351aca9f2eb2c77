/* A built-in machine, as the player and the provers drive it. */
#pragma once

#include "machines/machine.h"

/* What a player holds down, as bs_buttons returns it on every machine. */
enum {
    BUTTON_UP = 1,
    BUTTON_DOWN = 2,
    BUTTON_LEFT = 4,
    BUTTON_RIGHT = 8,
    BUTTON_FIRE = 16,
    BUTTON_FIRE2 = 32,
};

typedef struct {
    uint8_t buttons;
    char key; /* a held key, as upper-case ASCII, or 0 */
} Input;

/* Each machine's own state starts with this. */
typedef struct {
    const Machine *machine;
} Emulator;

struct Hardware {
    const char *const *image_suffixes; /* of the images that it boots, such as ".rom" */
    double frames_per_second;
    Size picture_size;
    int pixel_width; /* how many times wider than high a pixel is */

    Emulator *(*start)(const Output *image, GError **error);
    /* Fails if the program does what the built-in machine cannot, such as calling a ROM. */
    bool (*run_frame)(Emulator *emulator, Input input, GError **error);
    /* The pens that the beam showed in the last frame, row by row. */
    const uint8_t *(*picture)(const Emulator *emulator);
    void (*free)(Emulator *emulator);
};
