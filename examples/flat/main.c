/* The maps hold the whole game. This adds only what a trigger cannot do: tell the time. */
#include "blitsmith.h"

#define FRAMES_A_MINUTE 3000U

/* Called by the clock in the flat, with the minutes of play after which it is late. */
void read_clock(uint8_t minutes, uint8_t unused)
{
    (void)unused;
    bs_text(bs_frames() < minutes * FRAMES_A_MINUTE ? BS_TEXT_CLOCK_EARLY : BS_TEXT_CLOCK_LATE);
}

void main(void)
{
    bs_play();
}
