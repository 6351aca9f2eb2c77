/* The line of text above the dungeon. */
#include <string.h>

#include "game.h"

enum { PANEL_TOP = 1 };

void print_centred(uint8_t y, const char *text)
{
    bs_print((uint8_t)(TEXT_COLUMNS - strlen(text)) / 2 * GLYPH_WIDTH, y, text);
}

/* Replaces the panel until it is next drawn. */
void announce(const char *text)
{
    bs_print(0, PANEL_TOP, "                                        ");
    print_centred(PANEL_TOP, text);
}

/* Printing a whole number would take too long. So each rolls towards its value like an odometer,
 * and only the digits that turn are printed. */
typedef struct {
    uint16_t shown;
    uint8_t x, digits;
    char text[5];
} Counter;

static Counter health = {.x = 7 * GLYPH_WIDTH, .digits = 3};
static Counter keys = {.x = 17 * GLYPH_WIDTH, .digits = 1};
static Counter potions = {.x = 27 * GLYPH_WIDTH, .digits = 1};
static Counter score = {.x = 35 * GLYPH_WIDTH, .digits = 4};

static void set(Counter *counter, uint16_t value)
{
    counter->shown = value;
    for (uint8_t i = counter->digits; i--; value /= 10)
        counter->text[i] = '0' + value % 10;
    bs_print(counter->x, PANEL_TOP, counter->text);
}

void draw_panel(void)
{
    bs_print(0, PANEL_TOP, "HEALTH      KEYS   POTIONS   SCORE     0");
    set(&health, hero.health);
    set(&keys, hero.keys);
    set(&potions, hero.potions);
    set(&score, hero.score);
}

static void roll(Counter *counter, uint16_t value)
{
    uint8_t place = counter->digits - 1;
    char *digit = counter->text + place;
    if (counter->shown < value) {
        counter->shown++;
        for (; *digit == '9'; place--)
            *digit-- = '0';
        ++*digit;
    } else {
        counter->shown--;
        for (; *digit == '0'; place--)
            *digit-- = '9';
        --*digit;
    }
    bs_print(counter->x + place * GLYPH_WIDTH, PANEL_TOP, digit);
}

void update_panel(void)
{
    if (chores <= 0)
        return;
    if ((uint8_t)keys.shown != hero.keys)
        roll(&keys, hero.keys);
    else if ((uint8_t)potions.shown != hero.potions)
        roll(&potions, hero.potions);
    else if ((uint8_t)health.shown != hero.health)
        roll(&health, hero.health);
    else if (score.shown != hero.score)
        roll(&score, hero.score);
}
