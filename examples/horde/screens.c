/* The title and the two endings. */
#include "game.h"

/* Where the pictures leave room, in pixels. */
enum {
    LEGEND_TOP = 85,
    LEGEND_SPACING = 18,
    LEGEND_MONSTERS = 24,
    LEGEND_NAMES = 36,
    LEGEND_PICKUPS = 104,
    SCORE_LEFT = 56,
    SCORE_TOP = 130,
    BEST_TOP = 142,
    HELP_TOP = 162,
    PROMPT_TOP = 178,
};

enum { FRAMES_TO_DRAW = 60 }; /* generous, which also keeps a screen from being skipped unseen */

static const struct {
    uint8_t image;
    const char *monster, *pickup;
} legend[] = {
    {BS_IMAGE_GHOST, "GHOSTS RUSH", "OPENS A DOOR"},
    {BS_IMAGE_GRUNT, "GRUNTS TRACK", "HEALS"},
    {BS_IMAGE_BAT_FLAP, "BATS BOUNCE", "SCORES"},
    {BS_IMAGE_DEMON, "DEMONS SPIT", "KILLS ALL"},
};

static void wait_for_fire(const char *prompt)
{
    wait_frames(FRAMES_TO_DRAW);
    print_centred(PROMPT_TOP, prompt);
    wait_frames(2);
    while (bs_buttons() & BS_FIRE)
        wait_frames(2);
    while (!(bs_buttons() & BS_FIRE))
        wait_frames(2);
}

void show_title(void)
{
    bs_screen(BS_SCREEN_TITLE);
    bs_tune(BS_TUNE_THEME);
    uint8_t y = LEGEND_TOP;
    for (uint8_t i = 0; i < sizeof legend / sizeof *legend; i++, y += LEGEND_SPACING) {
        bs_show(i, legend[i].image, LEGEND_MONSTERS, y - 1);
        bs_print(LEGEND_NAMES, y, legend[i].monster);
        bs_print(LEGEND_PICKUPS, y, legend[i].pickup);
    }
    bs_update();
    print_centred(HELP_TOP, "HOLD FIRE TO AIM   FIRE 2 FOR POTION");
    wait_for_fire("PRESS FIRE");
}

static void print_score(uint8_t y, const char *label, uint16_t score)
{
    bs_print(SCORE_LEFT, y, label);
    bs_number(SCORE_LEFT + 7 * GLYPH_WIDTH, y, score, 4);
    bs_print(SCORE_LEFT + 11 * GLYPH_WIDTH, y, "0");
}

static void show_ending(uint8_t screen, const char *prompt)
{
    static uint16_t best;
    if (hero.score > best)
        best = hero.score;
    bs_screen(screen);
    print_score(SCORE_TOP, "SCORE", hero.score);
    print_score(BEST_TOP, "BEST", best);
    wait_for_fire(prompt);
}

void show_defeat(void)
{
    show_ending(BS_SCREEN_DEFEAT, "PRESS FIRE TO TRY THE LEVEL AGAIN");
}

void show_victory(void)
{
    bs_tune(BS_TUNE_THEME);
    show_ending(BS_SCREEN_VICTORY, "THE HORDE IS NO MORE!");
}
