/* Makes a call of every shape, and leaves the results where the test looks. */
#include "blitsmith.h"

__at(0xd000) int16_t results[4];

void main(void)
{
    art_init();
    art_show(1, ART_IMAGE_DOT, 40, -300);
    results[0] = art_y(1);
    art_move(1, 20, 8);
    art_head(1, ART_EAST);
    art_update();
    art_update();
    results[1] = art_x(1);
    art_show(0, ART_IMAGE_DOT, art_x(1), 8);
    results[2] = art_hit(0, 1);
    art_print(8, 100, "1");
    art_number(16, 100, 301, 3);
    art_draw_flag((uint8_t *)ART_VIDEO_ADDRESS + 50 * ART_VIDEO_STRIDE + 3);
    results[3] = 0x600d;
}
