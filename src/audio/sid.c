#include "audio/sid.h"

#include <stdbool.h>

enum { FREQUENCY, PULSE_WIDTH = 2, CONTROL = 4, ATTACK_DECAY, SUSTAIN_RELEASE, VOICE_REGISTERS };
enum { VOICES = 3, CUT_OFF = 0x15, ROUTING = 0x17, MODE, REGISTERS };
enum { GATE = 1, SYNC = 2, RING = 4, HELD = 8, TRIANGLE = 16, SAW = 32, PULSE = 64, NOISE = 128 };
enum { LOW_PASS = 0x10, BAND_PASS = 0x20, HIGH_PASS = 0x40, THIRD_MUTED = 0x80 };
enum { PHASE_TOP = 1 << 23, NOISE_CLOCK = 1 << 19, FULL_WAVE = 0xfff, FULL_LEVEL = 255 };

typedef struct {
    uint32_t phase, noise;
    bool top_rose; /* in the last cycle, which is what syncs the next voice */
    bool attacking;
    int level, cycles;
} Voice;

typedef struct {
    uint8_t registers[REGISTERS];
    Voice voices[VOICES];
    float band, low;
} Sid;

static void write_register(void *state, int number, uint8_t value)
{
    Sid *sid = state;
    if (number < CUT_OFF && number % VOICE_REGISTERS == CONTROL &&
        (value ^ sid->registers[number]) & GATE)
        sid->voices[number / VOICE_REGISTERS].attacking = value & GATE;
    sid->registers[number] = value;
}

static void advance_wave(Voice *voice, const uint8_t *registers)
{
    uint32_t before = voice->phase;
    uint32_t step = registers[FREQUENCY] | registers[FREQUENCY + 1] << 8;
    voice->phase = registers[CONTROL] & HELD ? 0 : (before + step) % (2 * PHASE_TOP);
    uint32_t risen = voice->phase & ~before, noise = voice->noise;
    voice->top_rose = risen & PHASE_TOP;
    if (risen & NOISE_CLOCK)
        voice->noise =
            noise ? (noise << 1 | ((noise >> 22 ^ noise >> 17) & 1)) % (1 << 23) : 0x7ffff8;
}

/* A fall slows as the level drops, so that it sounds exponential. */
static int slowness(int level)
{
    return level > 93 ? 1 : level > 54 ? 2 : level > 26 ? 4 : level > 14 ? 8 : level > 6 ? 16 : 30;
}

static void advance_envelope(Voice *voice, const uint8_t *registers)
{
    static const int attack_ms[] = {2,   8,   16,  24,  38,   56,   68,   80,
                                    100, 250, 500, 800, 1000, 3000, 5000, 8000};
    bool open = registers[CONTROL] & GATE;
    int rate = voice->attacking ? registers[ATTACK_DECAY] >> 4
                                : registers[open ? ATTACK_DECAY : SUSTAIN_RELEASE] & 15;
    int period = attack_ms[rate] * 1000 / 256 + 1;
    if (++voice->cycles < period * (voice->attacking ? 1 : slowness(voice->level)))
        return;
    voice->cycles = 0;
    if (voice->attacking) {
        voice->level += voice->level < FULL_LEVEL;
        voice->attacking = voice->level < FULL_LEVEL;
    } else if (voice->level > 0 &&
               !(open && voice->level == (registers[SUSTAIN_RELEASE] >> 4) * 17)) {
        voice->level--;
    }
}

static int noise_wave(uint32_t noise)
{
    static const int taps[] = {20, 18, 14, 11, 9, 5, 2, 0};
    int wave = 0;
    for (int i = 0; i < 8; i++)
        wave = wave << 1 | (noise >> taps[i] & 1);
    return wave << 4;
}

/* From -0.5 to 0.5. */
static float voice_output(const Voice *voice, const Voice *neighbour, const uint8_t *registers)
{
    int control = registers[CONTROL], saw = voice->phase >> 12, wave = FULL_WAVE;
    if (control < TRIANGLE || voice->level == 0)
        return 0;
    bool falls = (voice->phase ^ (control & RING ? neighbour->phase : 0)) & PHASE_TOP;
    int width = (registers[PULSE_WIDTH] | registers[PULSE_WIDTH + 1] << 8) & FULL_WAVE;
    if (control & TRIANGLE)
        wave &= (falls ? ~voice->phase : voice->phase) >> 11;
    if (control & SAW)
        wave &= saw;
    if (control & PULSE && saw < width && !(control & HELD))
        wave = 0;
    if (control & NOISE)
        wave &= noise_wave(voice->noise);
    return (2 * wave - FULL_WAVE) * voice->level / (2.0F * FULL_WAVE * FULL_LEVEL);
}

/* Two integrators in a loop. The cut-off runs from 30 Hz to 12 kHz. */
static float filter(Sid *sid, float input)
{
    const float radians_per_hertz = 6.2832e-6F, floor_noise = 1e-12F; /* keeps denormals out */
    int setting = sid->registers[CUT_OFF + 1] << 3 | (sid->registers[CUT_OFF] & 7);
    float step = (30 + 5.8F * setting) * radians_per_hertz;
    float damping = 1.41F - 0.06F * (sid->registers[ROUTING] >> 4);
    float high = input + floor_noise - sid->low - damping * sid->band;
    sid->band += step * high;
    sid->low += step * sid->band;
    int mode = sid->registers[MODE];
    return (mode & LOW_PASS ? sid->low : 0) + (mode & BAND_PASS ? sid->band : 0) +
           (mode & HIGH_PASS ? high : 0);
}

static float tick(void *state)
{
    Sid *sid = state;
    for (int i = 0; i < VOICES; i++) {
        advance_wave(&sid->voices[i], sid->registers + i * VOICE_REGISTERS);
        advance_envelope(&sid->voices[i], sid->registers + i * VOICE_REGISTERS);
    }
    float direct = 0, filtered = 0;
    for (int i = 0; i < VOICES; i++) {
        const uint8_t *registers = sid->registers + i * VOICE_REGISTERS;
        const Voice *neighbour = &sid->voices[(i + VOICES - 1) % VOICES];
        if (registers[CONTROL] & SYNC && neighbour->top_rose)
            sid->voices[i].phase = 0;
        float output = voice_output(&sid->voices[i], neighbour, registers);
        if (sid->registers[ROUTING] >> i & 1)
            filtered += output;
        else if (i < VOICES - 1 || !(sid->registers[MODE] & THIRD_MUTED))
            direct += output;
    }
    return (direct + filter(sid, filtered)) * (sid->registers[MODE] & 15) / (15.0F * VOICES);
}

const SoundChip sid_chip = {sizeof(Sid), REGISTERS, 1, write_register, tick};
