/* A built-in machine, as the player and the provers drive it. */
#pragma once

#include "audio/chip.h"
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

/* The CPU is about to run an instruction of the program, or to be interrupted there. */
typedef struct {
    int pc, sp;
    int returns_to; /* the address on top of the stack */
    int64_t time, display_time;
    bool interrupted;
    bool loading; /* from a disk, which takes a real machine far longer */
} CpuStep;

/* Follows a machine without changing what it does. Each part is optional. */
typedef struct {
    void (*step)(CpuStep step, void *context);
    void *step_context;
    void (*sound)(int64_t time, int number, uint8_t value, void *context); /* a register is set */
    void *sound_context;
} Probe;

/* The television signal. */
typedef struct {
    int clock, frame_time; /* the CPU's cycles in a second and in a frame */
    int lines, first_row;  /* the picture starts on this line of the frame */
    double pixel_shape;    /* width over height, on a screen */
} Raster;

/* Each machine's own state starts with this. */
struct Emulator {
    const Machine *machine;

    /* For machines that have `start_at`. */
    uint8_t *memory; /* all 64 KB, as the program sees them */
    struct Z80 *z80; /* or NULL */

    Watch watch; /* for machines that have `z80` */

    Raster raster;
    int64_t frame_end;              /* the CPU's time when run_frame last returned */
    int64_t display_time;           /* for which the display has stopped the CPU so far */
    const uint8_t *sound_registers; /* if the program may set some before `start` returns */
    Probe probe;
};

/* Tells the probe of a step of the emulator's Z80. */
void emulator_report_z80(const Emulator *emulator, bool interrupted);
/* For the Z80's `trace`. Its context must be the emulator. */
void emulator_trace_z80(struct Z80 *cpu);

static inline void emulator_report_sound(const Emulator *emulator, int64_t time, int number,
                                         uint8_t value)
{
    if (emulator->probe.sound)
        emulator->probe.sound(time, number, value, emulator->probe.sound_context);
}

static inline double emulator_frame_rate(const Emulator *emulator)
{
    return (double)emulator->raster.clock / emulator->raster.frame_time;
}

struct Hardware {
    const char *const *image_suffixes; /* of the images that it boots, such as ".rom" */
    double frames_per_second;
    Size picture_size;
    int pixel_width; /* how many times wider than high a pixel is, to the nearest whole number */
    const SoundChip *sound_chip; /* or NULL */
    int sound_divisor;           /* of the CPU's clock, to give the chip's */

    /* Loading is over when this returns, so that frames count from the program's own start. */
    Emulator *(*start)(const Output *image, GError **error);
    /* The same, with the user's own ROM files in place of the stand-ins. */
    Emulator *(*start_with_roms)(const Output *image, const Outputs *roms, GError **error);
    /* Fails if the program does what the built-in machine cannot, such as calling a ROM. */
    bool (*run_frame)(Emulator *emulator, Input input, GError **error);
    /* The pens that the beam showed in the last frame, row by row. */
    const uint8_t *(*picture)(const Emulator *emulator);
    void (*free)(Emulator *emulator);

    /* Optional, for a rig: boots only until the CPU first comes to `address`. */
    Emulator *(*start_at)(const Output *image, int address, GError **error);
    /* Optional: which of the bitmap's blocks is on show. */
    int (*shown_address)(const Emulator *emulator);

    /* Optional. What the game has saved is kept on a disk of its own, which `take_saves` returns
     * if that has changed since the last call. */
    const char *saves_suffix;
    bool (*restore_saves)(Emulator *emulator, const Output *disk, GError **error);
    GBytes *(*take_saves)(Emulator *emulator, GError **error);
};

static inline void emulator_free(Emulator *emulator)
{
    emulator->machine->hardware->free(emulator);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Emulator, emulator_free)
