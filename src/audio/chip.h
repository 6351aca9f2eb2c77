/* A sound chip, as the writes to its registers make it sound. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    size_t state_size; /* a chip whose state is all zeros is as after a reset */
    int register_count;
    int tick_length; /* in cycles of its clock */
    void (*write)(void *state, int number, uint8_t value);
    /* Returns the level for the next tick, which swings by about 1 at the loudest. */
    float (*tick)(void *state);
} SoundChip;
