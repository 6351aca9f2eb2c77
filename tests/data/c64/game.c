/* Uses each of the dungeon's calls, and leaves what they return at $0340. */
#include "blitsmith.h"

#define RESULTS ((uint8_t *)0x0340)

static uint8_t zeroed;
static uint8_t preset = 7;

void main(void)
{
    bs_init();
    RESULTS[0] = zeroed + preset;
    RESULTS[1] = bs_walk(BS_FORWARD);
    RESULTS[2] = bs_block(1, 0);
    bs_set_block(1, 0, BS_TEXTURE_LEVEL_CARPET | BS_VISIBLE);
    RESULTS[3] = bs_block(1, 0);
    RESULTS[4] = bs_walk(BS_FORWARD);
    RESULTS[5] = bs_y();
    RESULTS[6] = bs_walk(BS_FORWARD);
    RESULTS[7] = bs_block(200, 1) & (BS_SOLID | BS_VISIBLE);
    bs_place(2, 1, BS_SOUTH);
    bs_turn(BS_TURN_RIGHT);
    bs_walk(BS_FORWARD);
    bs_turn(BS_TURN_RIGHT);
    RESULTS[8] = bs_x() * 10 + bs_facing();
    bs_set_colours(BS_TEXTURE_LEVEL_CARPET, 6, 7);
    bs_update();
}
