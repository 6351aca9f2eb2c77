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

/* Keys that ASCII lacks. A machine without one ignores it. */
enum { KEY_SHIFT = 0x0f, KEY_RIGHT = 0x1c, KEY_LEFT, KEY_UP, KEY_DOWN };

typedef struct {
    uint8_t buttons;
    char key; /* a held key, as upper-case ASCII or one of the above, or 0 */
} Input;

typedef struct Emulator Emulator;

enum { NO_WATCH = -1 };

/* `reached` is called whenever the CPU comes to `address`, and may change the watch. */
typedef struct {
    int address;
    void (*reached)(Emulator *emulator, void *context);
    void *context;
} Watch;

/* Each machine's own state starts with this. */
struct Emulator {
    const Machine *machine;

    /* For machines that have `start_at`. */
    uint8_t *memory; /* all 64 KB, as the program sees them */
    struct Z80 *z80; /* or NULL */

    /* For machines that have `shown_address`. One that sets `z80` must keep `watch` and
     * `display_time` too, by which play/updates.h times a game. */
    Watch watch;
    int64_t display_time; /* for which the display has stopped the CPU so far */
};

struct Hardware {
    const char *const *image_suffixes; /* of the images that it boots, such as ".rom" */
    double frames_per_second;
    Size picture_size;
    int pixel_width; /* how many times wider than high a pixel is */

    /* Loading is over when this returns, so that frames count from the program's own start. */
    Emulator *(*start)(const Output *image, GError **error);
    /* Fails if the program does what the built-in machine cannot, such as calling a ROM. */
    bool (*run_frame)(Emulator *emulator, Input input, GError **error);
    /* The pens that the beam showed in the last frame, row by row. */
    const uint8_t *(*picture)(const Emulator *emulator);
    void (*free)(Emulator *emulator);

    /* Optional, for a rig: boots only until the CPU first comes to `address`. */
    Emulator *(*start_at)(const Output *image, int address, GError **error);
    /* Optional: which of the bitmap's blocks is on show. */
    int (*shown_address)(const Emulator *emulator);
};

static inline void emulator_free(Emulator *emulator)
{
    emulator->machine->hardware->free(emulator);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Emulator, emulator_free)
