/* What the parts of Horde share. README.md has the rules. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "blitsmith.h"

/* Sizes in pixels. They follow the art and blitsmith.yaml. */
enum {
    MAP_TOP = 8,
    CELL_WIDTH = 8,
    CELL_HEIGHT = 16,
    FIGURE_LEFT = 1, /* from a cell's corner to that of whoever stands in it */
    FIGURE_TOP = 3,
    MISSILE_LEFT = 3,
    MISSILE_TOP = 6,
    GLYPH_WIDTH = 4,
    TEXT_COLUMNS = 40,
};

enum {
    MONSTERS = 50,
    STEPS_PER_CELL = 8, /* of bs_head */
    LEVELS = 4,
    FULL_HEALTH = 100,
};

/* These three are erased and drawn apart, so they come first, ahead of the beam. */
enum { HERO_SLOT, SHOT_SLOT, FIREBALL_SLOT, FIRST_MONSTER_SLOT };

/* main.c */

extern uint8_t updates; /* counts up, and wraps */

/* How many more costly jobs, such as placing a sprite or printing a digit, this update has time
 * for. One that finds none left waits for a later update. */
extern int8_t chores;

void wait_frames(uint8_t count);

/* screens.c */

void show_title(void);
void show_defeat(void);
void show_victory(void);

/* dungeon.c */

/* What occupies a cell, if not a monster's slot. Pickups are solid to all but the hero. */
enum { FREE = 0, HERO = 0x7f, SOLID = 0x80 };

/* steps.s knows this layout. */
typedef struct {
    uint8_t occupant;      /* whoever walks occupies the cell that he is entering */
    uint8_t last_to_leave; /* a monster's slot */
    uint8_t x, y;          /* of its corner, in pixels */
    uint8_t trail;         /* the direction in which the hero last left it, or BS_STILL */
} Cell;

/* From a cell to its neighbours. Walls surround every level, so they exist. */
enum { NORTH = -BS_MAP_COLUMNS, EAST = 1, SOUTH = BS_MAP_COLUMNS, WEST = -1 };

enum { DIRECTIONS = 8 };

void enter_level(uint8_t level);
void update_dungeon(void);
Cell *neighbour(uint8_t direction, Cell *cell);
bool cuts_corner(uint8_t direction, Cell *from);
void change_tile(uint8_t tile, Cell *cell);
void strike_tile(Cell *cell);

extern uint8_t time_to_breed; /* in updates */

/* Gives the kind of the next generator's monster, and a cell for it: or NULL if that is taken. */
Cell *generate(uint8_t *kind);

/* hero.c */

typedef struct {
    Cell *cell;
    uint8_t health, keys, potions;
    uint16_t score;  /* in tens */
    uint8_t reeling; /* updates for which nothing can hurt him again */
    bool has_escaped;
} Hero;

extern Hero hero;

void place_hero(Cell *cell);
void steer_hero(uint8_t buttons);
void hurt_hero(uint8_t damage);
void heal_hero(uint8_t health);
void add_score(uint8_t tens);

/* monsters.c */

enum { NOBODY, SMOKE, BLAST, GHOST, GRUNT, BAT, DEMON };

extern uint8_t monster_count; /* slots in use, explosions included */

void clear_monsters(void);
void add_monster(uint8_t kind, Cell *cell);
void update_monsters(void);
bool strike_monster(Cell *cell); /* false if none is there */
void cast_magic(void);

/* missiles.c. Only one of each kind flies at a time. */

bool shoot(uint8_t direction, Cell *from);
void spit_fire(uint8_t direction, Cell *from);

void clear_missiles(void);
void update_missiles(void);

/* panel.c */

void print_centred(uint8_t y, const char *text);
void announce(const char *text);
void draw_panel(void);
void update_panel(void);
