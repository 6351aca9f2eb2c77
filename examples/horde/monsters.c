/* The horde. A monster crosses a cell in STEPS_PER_CELL updates, which bs_head sees to unaided, and
 * thinks only on arriving. The monsters take turns, so few of them think in any one update. */
#include <string.h>

#include "game.h"

enum {
    MAGIC_TIME = 2 * STEPS_PER_CELL,
    ROAMING = 0x60,  /* bits of the clock that are clear for a second in every four */
    DEMON_RANGE = 3, /* in cells: from any closer it backs away instead of spitting */
};

/* By kind, from GHOST on. */
static const uint8_t images[] = {BS_IMAGE_GHOST, BS_IMAGE_GRUNT, BS_IMAGE_BAT_FLAP, BS_IMAGE_DEMON};
static const uint8_t damages[] = {6, 5, 3, 4};
static const uint8_t points[] = {1, 2, 1, 3};

/* steps.s knows this layout. */
typedef struct {
    uint8_t kind, heading;
    Cell *cell;
} Monster;

static Monster monsters[FIRST_MONSTER_SLOT + MONSTERS]; /* by slot */
uint8_t monster_count;
static uint8_t magic_left;

/* The monster whose turn it is. The Z80 reaches these much sooner than locals on the stack. */
uint8_t slot, kind;
Monster *self;
Cell *here;

static uint8_t hero_x, hero_y;

void clear_monsters(void)
{
    memset(monsters, 0, sizeof monsters);
    monster_count = magic_left = 0;
}

static void appear(void)
{
    self->kind = kind;
    self->heading = BS_STILL;
    self->cell = here;
    here->occupant = slot;
    monster_count++;
    uint8_t x = here->x + FIGURE_LEFT, y = here->y + FIGURE_TOP;
    bs_show(slot, images[kind - GHOST], x, y);
    chores--;
}

/* For the start of a level. */
void add_monster(uint8_t new_kind, Cell *cell)
{
    if (monster_count == MONSTERS)
        return;
    slot = FIRST_MONSTER_SLOT + monster_count;
    self = &monsters[slot];
    kind = new_kind;
    here = cell;
    appear();
}

static void explode(void)
{
    self->kind = BLAST;
    self->cell->occupant = FREE;
    bs_head(slot, BS_STILL);
    bs_image(slot, BS_IMAGE_BLAST);
    chores--;
}

static void slay(void)
{
    add_score(points[self->kind - GHOST]);
    explode();
}

/* One that is on its way out of the cell is hit too. */
bool strike_monster(Cell *cell)
{
    slot = cell->occupant;
    if (slot == FREE || slot == HERO)
        slot = cell->last_to_leave;
    self = &monsters[slot];
    if (self->kind < GHOST || (self->cell != cell && self->cell != neighbour(self->heading, cell)))
        return false;
    slay();
    bs_sound(BS_SOUND_KILL);
    return true;
}

void cast_magic(void)
{
    magic_left = MAGIC_TIME;
    bs_sound(BS_SOUND_MAGIC);
}

static uint8_t towards_hero(void)
{
    uint8_t x = here->x, y = here->y;
    if (x == hero_x) {
        if (y < hero_y)
            return BS_SOUTH;
        return BS_NORTH;
    }
    if (x < hero_x) {
        if (y == hero_y)
            return BS_EAST;
        if (y < hero_y)
            return BS_SOUTH_EAST;
        return BS_NORTH_EAST;
    }
    if (y == hero_y)
        return BS_WEST;
    if (y < hero_y)
        return BS_SOUTH_WEST;
    return BS_NORTH_WEST;
}

#define IS_WITHIN(cells)                                                                           \
    ((uint8_t)(here->x - hero_x + (cells)*CELL_WIDTH) <= 2 * (cells)*CELL_WIDTH &&                 \
     (uint8_t)(here->y - hero_y + (cells)*CELL_HEIGHT) <= 2 * (cells)*CELL_HEIGHT)

void stand(void)
{
    self->heading = BS_STILL;
    bs_head(slot, BS_STILL);
}

/* In steps.s. Takes the first free step from `direction` clockwise, or stands if there is none. */
void advance(uint8_t direction);

/* A ghost spends itself on its blow, a grunt holds its ground, and the others strike in passing.
 * Returns whether that has taken up its turn. */
static bool attack(void)
{
    if (!hero.reeling && chores > 0) {
        if (cuts_corner(towards_hero(), here))
            return false;
        hurt_hero(damages[kind - GHOST]);
        if (kind == GHOST) {
            explode();
            return true;
        }
    }
    if (kind != GRUNT)
        return false;
    stand();
    return true;
}

static uint8_t demon_way(void)
{
    static uint8_t way;
    way = towards_hero();
    if (IS_WITHIN(DEMON_RANGE - 1))
        return (uint8_t)(way + 3) % DIRECTIONS;
    if (!(way & 1))
        spit_fire(way, here);
    return way;
}

/* Ghosts and grunts roam for part of the time, each to its own rhythm. That spreads the horde out,
 * where it would otherwise jam against the wall nearest to the hero. */
static uint8_t choose_way(void)
{
    if (kind == BAT)
        return (uint8_t)(self->heading | 1) % DIRECTIONS;
    if (kind == DEMON)
        return demon_way();
    if (kind == GRUNT && here->trail != BS_STILL)
        return here->trail;
    if (!((uint8_t)(updates + slot * 16) & ROAMING))
        return self->heading % DIRECTIONS;
    return towards_hero();
}

static void fade(void)
{
    if (chores <= 0)
        return;
    chores--;
    if (--self->kind == SMOKE) {
        bs_image(slot, BS_IMAGE_BLAST + 1);
    } else {
        bs_hide(slot);
        monster_count--;
    }
}

static void take_turn(void)
{
    here = self->cell;
    kind = self->kind;
    if (kind == NOBODY) {
        if (!time_to_breed && chores > 0 && !magic_left && (here = generate(&kind)))
            appear();
    } else if (kind < GHOST) {
        fade();
    } else if (!magic_left) {
        if (!IS_WITHIN(1) || !attack())
            advance(choose_way());
    } else if (chores > 0) {
        slay();
    } else {
        stand();
        magic_left = MAGIC_TIME; /* the spell holds until the last of them has gone */
    }
}

void update_monsters(void)
{
    if (magic_left) {
        magic_left--;
        chores++; /* spellbound monsters do not think */
    }
    hero_x = hero.cell->x;
    hero_y = hero.cell->y;
    slot = FIRST_MONSTER_SLOT + updates % STEPS_PER_CELL;
    self = &monsters[slot];
    do {
        take_turn();
        self += STEPS_PER_CELL;
        slot += STEPS_PER_CELL;
    } while (slot < FIRST_MONSTER_SLOT + MONSTERS);
}
