/* The hero walks from cell to cell, at twice the monsters' speed, and stands still to shoot. */
#include "game.h"

enum {
    STRIDES_PER_CELL = 4,
    REELING_TIME = 14,
    FLASH_TIME = 3, /* at the start of that, after which he blinks */
    FOOD_HEALING = 30,
    GOLD_POINTS = 20,
    HIGHEST_SCORE = 9999,
    MOST_POTIONS = 9,
    UNSEEN = 0xff, /* in place of an image */
};

Hero hero;

static uint8_t x, y;
static int8_t stride_x, stride_y;
static uint8_t strides_left, facing;
static uint8_t first_image, shown_image;
static uint8_t held, tapped; /* a tap in mid-stride is kept until he can act on it */

static const uint8_t direction_of_buttons[] = {
    [BS_UP] = BS_NORTH,
    [BS_DOWN] = BS_SOUTH,
    [BS_LEFT] = BS_WEST,
    [BS_RIGHT] = BS_EAST,
    [BS_UP | BS_LEFT] = BS_NORTH_WEST,
    [BS_UP | BS_RIGHT] = BS_NORTH_EAST,
    [BS_DOWN | BS_LEFT] = BS_SOUTH_WEST,
    [BS_DOWN | BS_RIGHT] = BS_SOUTH_EAST,
};

void place_hero(Cell *cell)
{
    hero.cell = cell;
    hero.keys = 0;
    hero.has_escaped = false;
    cell->occupant = HERO;
    x = cell->x + FIGURE_LEFT;
    y = cell->y + FIGURE_TOP;
    strides_left = hero.reeling = tapped = 0;
    facing = BS_EAST;
    first_image = shown_image = BS_IMAGE_HERO;
    bs_show(HERO_SLOT, shown_image, x, y);
}

void hurt_hero(uint8_t damage)
{
    if (hero.reeling)
        return;
    hero.reeling = REELING_TIME;
    hero.health = hero.health > damage ? hero.health - damage : 0;
    bs_sound(BS_SOUND_HURT);
    chores--;
}

void heal_hero(uint8_t health)
{
    hero.health += health;
    if (hero.health > FULL_HEALTH)
        hero.health = FULL_HEALTH;
}

void add_score(uint8_t tens)
{
    hero.score += tens;
    if (hero.score > HIGHEST_SCORE)
        hero.score = HIGHEST_SCORE;
}

/* Takes or opens what is in a solid cell, if he can. He steps in on the next update. */
static bool touch(Cell *cell)
{
    uint8_t tile = bs_tile_at(cell->x, cell->y), sound = BS_SOUND_PICKUP;
    if (tile == BS_TILE_WALL) {
        return false;
    } else if (tile == BS_TILE_GOLD) {
        add_score(GOLD_POINTS);
    } else if (tile == BS_TILE_FOOD) {
        heal_hero(FOOD_HEALING);
    } else if (tile == BS_TILE_POTION && hero.potions < MOST_POTIONS) {
        hero.potions++;
    } else if (tile == BS_TILE_KEY) {
        hero.keys++;
    } else if (tile == BS_TILE_DOOR && hero.keys) {
        hero.keys--;
        sound = BS_SOUND_DOOR;
    } else {
        hero.has_escaped = tile == BS_TILE_EXIT;
        return hero.has_escaped;
    }
    change_tile(BS_TILE_FLOOR, cell);
    bs_sound(sound);
    return true;
}

static bool try_step(uint8_t direction)
{
    enum { X = CELL_WIDTH / STRIDES_PER_CELL, Y = CELL_HEIGHT / STRIDES_PER_CELL };
    static const int8_t across[] = {0, X, X, X, 0, -X, -X, -X};
    static const int8_t down[] = {-Y, -Y, 0, Y, Y, Y, 0, -Y};
    static Cell *next;
    if (cuts_corner(direction, hero.cell))
        return false;
    next = neighbour(direction, hero.cell);
    if (next->occupant != FREE)
        return next->occupant == SOLID && touch(next);
    hero.cell->trail = direction;
    hero.cell->occupant = FREE;
    hero.cell = next;
    next->occupant = HERO;
    stride_x = across[direction];
    stride_y = down[direction];
    strides_left = STRIDES_PER_CELL;
    return true;
}

/* A diagonal that is barred slides along the wall. */
static void walk(uint8_t direction)
{
    if (!try_step(direction) && (direction & 1) && !try_step(direction - 1))
        try_step((direction + 1) & (DIRECTIONS - 1));
}

static void act(uint8_t buttons)
{
    uint8_t stick = buttons & (BS_UP | BS_DOWN | BS_LEFT | BS_RIGHT);
    if (stick & BS_UP)
        stick &= ~BS_DOWN;
    if (stick & BS_LEFT) {
        stick &= ~BS_RIGHT;
        first_image = BS_IMAGE_HERO_MIRRORED;
    } else if (stick & BS_RIGHT) {
        first_image = BS_IMAGE_HERO;
    }
    if (stick)
        facing = direction_of_buttons[stick];

    if ((tapped & BS_FIRE2) && hero.potions) {
        hero.potions--;
        cast_magic();
    } else if (buttons & BS_FIRE) {
        if (shoot(facing, hero.cell))
            bs_sound(BS_SOUND_SHOT);
    } else if (stick) {
        walk(facing);
    }
    tapped = 0;
}

static uint8_t pose(void)
{
    if (hero.reeling) {
        if (--hero.reeling >= REELING_TIME - FLASH_TIME)
            return BS_IMAGE_BLAST;
        if (hero.reeling % 4 == 2)
            return UNSEEN;
    }
    if (strides_left > STRIDES_PER_CELL / 2)
        return first_image + 1;
    return first_image;
}

void steer_hero(uint8_t buttons)
{
    tapped |= buttons & ~held & (BS_FIRE | BS_FIRE2);
    held = buttons;
    if (!strides_left)
        act(held | tapped);

    uint8_t image = pose();
    if (strides_left) {
        strides_left--;
        x += stride_x;
        y += stride_y;
    } else if (image == shown_image) {
        return;
    }
    chores--;
    shown_image = image;
    if (image == UNSEEN)
        bs_hide(HERO_SLOT);
    else
        bs_show(HERO_SLOT, image, x, y);
}
