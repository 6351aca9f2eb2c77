/* Collect the gems with the cursor keys. Each one wakes another bat. */
#include "blitsmith.h"

enum { GEM, HERO, FIRST_BAT, SLOTS = 8 };
enum { LEFT = 4, RIGHT = 150, TOP = 20, BOTTOM = 184 };

/* By the buttons that are held: up is 1, down 2, left 4 and right 8. */
static const uint8_t headings[16] = {BS_STILL, BS_NORTH,      BS_SOUTH,      BS_STILL,
                                     BS_WEST,  BS_NORTH_WEST, BS_SOUTH_WEST, BS_WEST,
                                     BS_EAST,  BS_NORTH_EAST, BS_SOUTH_EAST, BS_EAST,
                                     BS_STILL, BS_NORTH,      BS_SOUTH,      BS_STILL};

static uint8_t flights[SLOTS]; /* the buttons that each bat would be holding */
static uint16_t score, best;

/* The directions in which a sprite has reached a wall. */
static uint8_t walls(uint8_t slot)
{
    uint8_t x = bs_x(slot), y = bs_y(slot);
    return (x <= LEFT    ? BS_LEFT
            : x >= RIGHT ? BS_RIGHT
                         : 0) |
           (y <= TOP      ? BS_UP
            : y >= BOTTOM ? BS_DOWN
                          : 0);
}

static void fly(uint8_t bat)
{
    uint8_t bumps = walls(bat) & flights[bat];
    if (bumps & (BS_LEFT | BS_RIGHT))
        flights[bat] ^= BS_LEFT | BS_RIGHT;
    if (bumps & (BS_UP | BS_DOWN))
        flights[bat] ^= BS_UP | BS_DOWN;
    bs_head(bat, headings[flights[bat]]);
}

static void play(void)
{
    uint8_t hit = GEM, end = FIRST_BAT;
    for (uint8_t bat = FIRST_BAT; bat < SLOTS; bat++)
        bs_hide(bat);
    bs_show(HERO, BS_IMAGE_HERO_RUN, 76, 100);
    for (score = 0; hit == GEM; score++) {
        best = score > best ? score : best;
        bs_number(28, 4, score, 3);
        bs_number(144, 4, best, 3);
        bs_show(GEM, BS_IMAGE_GEM, 12 + (bs_random() & 127), 36 + (bs_random() & 127));
        if (end < SLOTS) { /* on the far side from the hero */
            flights[end] = BS_DOWN | BS_RIGHT;
            bs_show(end++, BS_IMAGE_BAT_FLY, bs_x(HERO) < 80 ? RIGHT : LEFT,
                    TOP + (bs_random() & 127));
        }
        do {
            uint16_t start = bs_frames();
            bs_update();
            bs_head(HERO, headings[bs_buttons() & 15 & ~walls(HERO)]);
            for (uint8_t bat = FIRST_BAT; bat < end; bat++)
                fly(bat);
            hit = bs_hit(HERO, 0);
            do /* 30 updates a second */
                bs_wait_frame();
            while (bs_frames() - start < 2);
        } while (hit == BS_NONE);
        bs_sound(hit == GEM ? BS_SOUND_GEM : BS_SOUND_BITE);
    }
}

void main(void)
{
    bs_init();
    for (;;) {
        play();
        for (uint8_t pause = 45; pause > 0; pause--)
            bs_wait_frame();
    }
}
