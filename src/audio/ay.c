#include "audio/ay.h"

#include <stdbool.h>

enum { NOISE = 6, MIXER, VOLUME, ENVELOPE = 11, SHAPE = 13, REGISTERS };
enum { CHANNELS = 3, FOLLOWS_ENVELOPE = 0x10, RAMP = 16 };
enum { HOLDS = 1, ALTERNATES = 2, RISES = 4, GOES_ON = 8 };

typedef struct {
    uint8_t registers[REGISTERS];
    int tone_ticks[CHANNELS], noise_ticks, envelope_ticks;
    unsigned tones; /* a bit for each channel */
    uint32_t noise;
    int envelope_step;
} Ay;

static void write_register(void *state, int number, uint8_t value)
{
    Ay *ay = state;
    ay->registers[number] = value;
    if (number == SHAPE)
        ay->envelope_step = ay->envelope_ticks = 0;
}

/* Counts a tick towards `period` units. A period of 0 acts as 1. */
static bool is_due(int *ticks, int period, int unit)
{
    if (++*ticks < (period ? period : 1) * unit)
        return false;
    *ticks = 0;
    return true;
}

static int word_at(const Ay *ay, int number)
{
    return ay->registers[number] | ay->registers[number + 1] << 8;
}

static int envelope_level(const Ay *ay)
{
    int shape = ay->registers[SHAPE], ramp = ay->envelope_step / RAMP;
    if (ramp > 0 && !(shape & GOES_ON))
        return 0;
    if (ramp > 0 && shape & HOLDS)
        return !(shape & RISES) != !(shape & ALTERNATES) ? RAMP - 1 : 0;
    bool rises = !(shape & RISES) != !(shape & ALTERNATES && ramp % 2);
    return rises ? ay->envelope_step % RAMP : RAMP - 1 - ay->envelope_step % RAMP;
}

static void advance(Ay *ay)
{
    for (int channel = 0; channel < CHANNELS; channel++)
        ay->tones ^= is_due(&ay->tone_ticks[channel], word_at(ay, 2 * channel) & 0xfff, 1)
                     << channel;
    if (is_due(&ay->noise_ticks, ay->registers[NOISE] & 31, 2))
        ay->noise = ay->noise >> 1 | (((ay->noise ^ ay->noise >> 3) & 1) | !ay->noise) << 16;
    /* After the first ramp, two take turns for ever. */
    if (is_due(&ay->envelope_ticks, word_at(ay, ENVELOPE), 2) && ++ay->envelope_step == 3 * RAMP)
        ay->envelope_step = RAMP;
}

static float tick(void *state)
{
    static const int thousandths[RAMP] = {0,   10,  14,  21,  31,  46,  64,  107,
                                          127, 205, 292, 373, 493, 635, 806, 1000};
    Ay *ay = state;
    advance(ay);
    unsigned off = ay->registers[MIXER];
    unsigned high = (ay->tones | off) & ((ay->noise & 1 ? 7 : 0) | off >> CHANNELS);
    int sum = 0;
    for (int channel = 0; channel < CHANNELS; channel++) {
        int volume = ay->registers[VOLUME + channel];
        if (high >> channel & 1)
            sum += thousandths[volume & FOLLOWS_ENVELOPE ? envelope_level(ay) : volume % RAMP];
    }
    return sum / (1000.0F * CHANNELS);
}

const SoundChip ay_chip = {sizeof(Ay), REGISTERS, 8, write_register, tick};
