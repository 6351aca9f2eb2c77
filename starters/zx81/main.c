/* Ski between the trees, with O and P. The slope gets steeper. */
#include "blitsmith.h"

enum { STRAIGHT, TURNING_LEFT, TURNING_RIGHT, FALLEN };
enum { SKIER_Y = 8, SKI_TIPS = SKIER_Y + 4, RIGHT_EDGE = 41 };

static uint16_t best;

static void wait(uint8_t frames)
{
    while (frames--)
        bs_wait_frame();
}

static void show(uint8_t pose, uint8_t x)
{
    bs_show(0, BS_IMAGE_SKIER + pose, x, SKIER_Y);
    bs_update();
}

static uint8_t hits_a_tree(uint8_t x)
{
    uint16_t y = bs_scroll_y() + SKI_TIPS;
    if (y >= BS_HEIGHT_OF_MAP)
        y -= BS_HEIGHT_OF_MAP;
    return bs_map_at(x, y) || bs_map_at(x + 2, y);
}

static void ski(void)
{
    uint8_t x = 20;
    uint16_t metres = 0;
    bs_scroll_to(0);
    show(STRAIGHT, x);
    wait(25);
    while (!hits_a_tree(x)) {
        wait(metres < 200 ? 4 : metres < 600 ? 3 : 2);
        uint8_t buttons = bs_buttons(), pose = STRAIGHT;
        if (buttons & BS_LEFT && x > 0) {
            pose = TURNING_LEFT;
            x--;
        } else if (buttons & BS_RIGHT && x < RIGHT_EDGE) {
            pose = TURNING_RIGHT;
            x++;
        }
        bs_scroll(1); /* this takes the sprites off, so they follow at once */
        show(pose, x);
        bs_number(25, 9, ++metres, 5);
    }
    show(FALLEN, x);
    best = metres > best ? metres : best;
    bs_number(25, 13, best, 5);
    wait(50);
}

void main(void)
{
    bs_init();
    for (;;)
        ski();
}
