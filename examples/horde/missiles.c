/* The hero's shot and the demons' fireball. They strike on entering a cell. */
#include "game.h"

enum {
    FIREBALL_DAMAGE = 8,
    FIREBALL_PACE = 2, /* updates for half a cell */
    RELOAD_TIME = 5,
};

/* Where they are, or NULL. */
static Cell *shot, *fireball;
static uint8_t shot_direction, fireball_direction;

static Cell *target; /* while the shot is halfway there */
static uint8_t reloading;

void clear_missiles(void)
{
    shot = fireball = target = NULL;
}

bool shoot(uint8_t direction, Cell *from)
{
    if (shot || reloading)
        return false;
    shot = from;
    shot_direction = direction;
    reloading = RELOAD_TIME;
    return true;
}

void spit_fire(uint8_t direction, Cell *from)
{
    if (fireball || neighbour(direction, from)->occupant == SOLID)
        return;
    fireball = from;
    fireball_direction = direction;
    bs_sound(BS_SOUND_FIREBALL);
}

static void show_between(uint8_t slot, const Cell *from, const Cell *to)
{
    uint8_t x = from->x / 2 + to->x / 2 + MISSILE_LEFT;
    uint8_t y = from->y / 2 + to->y / 2 + MISSILE_TOP;
    bs_show(slot, BS_IMAGE_MISSILE + slot - SHOT_SLOT, x, y);
    chores--;
}

static void leave_cell(void)
{
    target = neighbour(shot_direction, shot);
    /* A sprite leaves floor behind it, so it must never be seen over scenery. */
    if (target->occupant != SOLID && !cuts_corner(shot_direction, shot))
        show_between(SHOT_SLOT, shot, target);
}

static void enter_cell(void)
{
    shot = target;
    if (shot->occupant == SOLID) {
        strike_tile(shot);
    } else if (!strike_monster(shot)) {
        show_between(SHOT_SLOT, shot, target);
        return;
    }
    shot = NULL;
    bs_hide(SHOT_SLOT);
}

/* It passes over monsters, and is seen halfway too. */
static void move_fireball(void)
{
    Cell *from = fireball, *to = neighbour(fireball_direction, from);
    if (updates & FIREBALL_PACE)
        fireball = from = to;
    if (to->occupant < HERO) {
        show_between(FIREBALL_SLOT, from, to);
        return;
    }
    if (to == hero.cell)
        hurt_hero(FIREBALL_DAMAGE);
    fireball = NULL;
    bs_hide(FIREBALL_SLOT);
}

void update_missiles(void)
{
    if (reloading)
        reloading--;
    if (chores <= 0)
        return;
    if (target) {
        enter_cell();
        target = NULL;
    } else if (shot) {
        leave_cell();
    }
    if (fireball && updates % FIREBALL_PACE == 0 && chores > 0)
        move_fireball();
}
