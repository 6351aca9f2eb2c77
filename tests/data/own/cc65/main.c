/* Leaves its results where the test looks, beside a mark in a zero page that is its own. */
#include "blitsmith.h"

#define RESULTS ((uint8_t *)0x0200)
#define MARK (*(uint8_t *)0x1f)

void main(void)
{
    MARK = 77;
    art_init();
    art_place(2, 1, ART_EAST);
    art_turn(ART_TURN_BACK);
    art_walk(ART_FORWARD);
    RESULTS[0] = art_x();
    RESULTS[1] = art_facing();
    RESULTS[2] = MARK;
    *(uint16_t *)(RESULTS + 3) = (uint16_t)main;
}
