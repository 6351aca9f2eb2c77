/* The course of a game, and its clock. */
#include "game.h"

enum {
    FRAMES_PER_UPDATE = 2,
    FRAMES_TO_GET_READY = 150,
    FRAMES_TO_DRAW_PANEL = 8,
    FRAMES_TO_LINGER = 70,
    CHORES_BESIDE_FULL_HORDE = 2,
    MONSTERS_PER_CHORE = 8, /* that take as long to draw */
    LEVEL_BONUS = 50,
    LEVEL_HEALING = 30,
};

uint8_t updates;
int8_t chores;

/* Counts from the end of the last wait, not from now, so that the game keeps the same time however
 * long its drawing takes. */
void wait_frames(uint8_t count)
{
    static uint16_t due;
    due += count;
    while ((int16_t)(bs_frames() - due) < 0)
        bs_wait_frame();
}

static void update(void)
{
    updates++;
    chores = CHORES_BESIDE_FULL_HORDE + (uint8_t)(MONSTERS - monster_count) / MONSTERS_PER_CHORE;
    steer_hero(bs_buttons());
    bs_update();
    update_missiles();
    update_monsters();
    update_dungeon();
    update_panel();
}

/* Returns whether the hero got out alive. */
static bool play_level(uint8_t level)
{
    enter_level(level);
    bs_update();
    wait_frames(FRAMES_TO_GET_READY);
    draw_panel();
    bs_tune(BS_TUNE_BATTLE);
    wait_frames(FRAMES_TO_DRAW_PANEL);
    while (hero.health && !hero.has_escaped) {
        update();
        wait_frames(FRAMES_PER_UPDATE);
    }

    if (!hero.health)
        bs_image(HERO_SLOT, BS_IMAGE_BLAST);
    bs_update();
    draw_panel();
    bs_silence();
    bs_sound(hero.health ? BS_SOUND_FANFARE : BS_SOUND_DIRGE);
    wait_frames(FRAMES_TO_LINGER);
    return hero.health;
}

static void revive_hero(void)
{
    hero.health = FULL_HEALTH;
    hero.score = 0;
}

static void play_game(void)
{
    revive_hero();
    hero.potions = 0;
    for (uint8_t level = 0; level < LEVELS; level++) {
        while (!play_level(level)) {
            show_defeat();
            revive_hero();
            hero.potions = 1;
        }
        add_score(LEVEL_BONUS);
        heal_hero(LEVEL_HEALING);
    }
}

void main(void)
{
    bs_init();
    for (;;) {
        show_title();
        play_game();
        show_victory();
    }
}
