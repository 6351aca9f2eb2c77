#include "play/speaker.h"

enum { LOUDEST = 24000 };

typedef struct {
    int64_t time;
    int number;
    uint8_t value;
} Write;

struct Speaker {
    const Emulator *emulator;
    const SoundChip *chip;
    void *state;
    int tick_time;  /* in the CPU's cycles */
    int overshoot;  /* of the last tick, into this frame */
    GArray *writes; /* of this frame */

    int64_t progress; /* of the sample under way, which is whole at the clock's rate */
    float sum;
    float offset; /* the steady part of the level, which a loudspeaker does not pass */
};

static float silence(void *state G_GNUC_UNUSED)
{
    return 0;
}

static void on_write(int64_t time, int number, uint8_t value, void *context)
{
    Speaker *speaker = context;
    if (number < speaker->chip->register_count)
        g_array_append_vals(speaker->writes, &(Write){time, number, value}, 1);
}

Speaker *speaker_new(Emulator *emulator)
{
    static const SoundChip no_chip = {.tick_length = 32, .tick = silence};
    const Hardware *hardware = emulator->machine->hardware;
    const SoundChip *chip = hardware->sound_chip ? hardware->sound_chip : &no_chip;
    Speaker *speaker = g_new(Speaker, 1);
    *speaker = (Speaker){emulator, chip, g_malloc0(chip->state_size),
                         chip->tick_length * MAX(1, hardware->sound_divisor),
                         .writes = g_array_new(FALSE, FALSE, sizeof(Write))};
    for (int i = 0; emulator->sound_registers && i < chip->register_count; i++)
        on_write(0, i, emulator->sound_registers[i], speaker);
    emulator->probe.sound = on_write;
    emulator->probe.sound_context = speaker;
    return speaker;
}

void speaker_free(Speaker *speaker)
{
    g_array_unref(speaker->writes);
    g_free(speaker->state);
    g_free(speaker);
}

/* A sample is the mean level over its own stretch of time. */
static void add_tick(Speaker *speaker, float level, GArray *samples)
{
    const float settling = 0.002F; /* a high pass at 15 Hz */
    int clock = speaker->emulator->raster.clock, length = speaker->tick_time * SAMPLE_RATE;
    speaker->progress += length;
    speaker->sum += level * length;
    if (speaker->progress < clock)
        return;
    speaker->progress -= clock;
    float next = level * speaker->progress, mean = (speaker->sum - next) / clock;
    speaker->sum = next;
    speaker->offset += (mean - speaker->offset) * settling;
    int16_t sample = CLAMP((mean - speaker->offset) * LOUDEST, -INT16_MAX, INT16_MAX);
    g_array_append_val(samples, sample);
}

/* Returns the index of the first write after `time`. */
static guint apply_writes(Speaker *speaker, guint next, int64_t time)
{
    for (; next < speaker->writes->len; next++) {
        Write write = g_array_index(speaker->writes, Write, next);
        if (write.time > time)
            break;
        speaker->chip->write(speaker->state, write.number, write.value);
    }
    return next;
}

void speaker_render(Speaker *speaker, GArray *samples)
{
    int64_t end = speaker->emulator->frame_end;
    int64_t time = end - speaker->emulator->raster.frame_time + speaker->overshoot;
    guint next = 0;
    for (; time < end; time += speaker->tick_time) {
        next = apply_writes(speaker, next, time);
        add_tick(speaker, speaker->chip->tick(speaker->state), samples);
    }
    apply_writes(speaker, next, INT64_MAX);
    g_array_set_size(speaker->writes, 0);
    speaker->overshoot = time - end;
}
