/* The levels: who is in which cell, the generators, and the exit that they seal. */
#include "game.h"

enum { MOST_GENERATORS = 8, GENERATOR_HITS = 4, GENERATOR_POINTS = 10 };

typedef struct {
    uint8_t background;
    uint8_t breeding_time; /* updates between two new monsters */
    const char *greeting;
} Level;

static const Level levels[LEVELS] = {
    {BS_BACKGROUND_CRYPT, 24, "THE CRYPT   SHOOT EVERY LAIR TO GET OUT"},
    {BS_BACKGROUND_WARREN, 15, "THE WARREN"},
    {BS_BACKGROUND_FURNACE, 12, "THE FURNACE"},
    {BS_BACKGROUND_THRONE, 8, "THE THRONE OF THE HORDE"},
};

static Cell cells[BS_MAP_ROWS * BS_MAP_COLUMNS];

typedef struct {
    Cell *cell;
    uint8_t kind, hits_left;
} Generator;

/* Those that still stand. */
static Generator generators[MOST_GENERATORS];
static uint8_t generator_count;

static uint8_t breeding_time;
uint8_t time_to_breed;
static Cell *sealed_exit;

/* In bytes, which saves a multiplication. */
#define STEP(cells) ((cells) * (int16_t)sizeof(Cell))

Cell *neighbour(uint8_t direction, Cell *cell)
{
    static const int16_t steps[] = {
        STEP(NORTH),        STEP(NORTH + EAST), STEP(EAST),         STEP(SOUTH + EAST), STEP(SOUTH),
        STEP(SOUTH + WEST), STEP(WEST),         STEP(NORTH + WEST), [BS_STILL] = 0,
    };
    return (Cell *)((char *)cell + steps[direction]);
}

bool cuts_corner(uint8_t direction, Cell *from)
{
    uint8_t beside;
    if (!(direction & 1))
        return false;
    if (direction < BS_SOUTH)
        beside = from[EAST].occupant;
    else
        beside = from[WEST].occupant;
    if (direction == BS_NORTH_EAST || direction == BS_NORTH_WEST)
        beside |= from[NORTH].occupant;
    else
        beside |= from[SOUTH].occupant;
    return beside / SOLID;
}

void change_tile(uint8_t tile, Cell *cell)
{
    if (tile == BS_TILE_FLOOR)
        cell->occupant = FREE;
    bs_set_tile(cell->x / CELL_WIDTH, (uint8_t)(cell->y - MAP_TOP) / CELL_HEIGHT, tile);
    chores -= 2;
}

/* In a map, the hero and the first monsters are tiles. Both lists are in the order of the kinds. */
static const uint8_t monster_tiles[] = {BS_TILE_GHOST, BS_TILE_GRUNT, BS_TILE_BAT, BS_TILE_DEMON};
static const uint8_t generator_tiles[] = {BS_TILE_GRAVE, BS_TILE_HUT, BS_TILE_ROOST, BS_TILE_PIT};

static void add_generator(uint8_t kind, Cell *cell)
{
    if (generator_count == MOST_GENERATORS)
        return;
    Generator *generator = &generators[generator_count++];
    generator->cell = cell;
    generator->kind = kind;
    generator->hits_left = GENERATOR_HITS;
}

static void populate(uint8_t tile, Cell *cell)
{
    cell->trail = BS_STILL;
    cell->occupant = FREE;
    if (tile == BS_TILE_FLOOR)
        return;
    cell->occupant = SOLID;
    if (tile == BS_TILE_SEALED)
        sealed_exit = cell;
    if (tile == BS_TILE_START) {
        change_tile(BS_TILE_FLOOR, cell);
        place_hero(cell);
    }
    for (uint8_t i = 0; i < sizeof monster_tiles; i++) {
        if (tile == generator_tiles[i])
            add_generator(GHOST + i, cell);
        if (tile == monster_tiles[i]) {
            change_tile(BS_TILE_FLOOR, cell);
            add_monster(GHOST + i, cell);
        }
    }
}

void enter_level(uint8_t number)
{
    const Level *level = &levels[number];
    bs_background(level->background);
    announce(level->greeting);
    breeding_time = time_to_breed = level->breeding_time;
    generator_count = 0;
    clear_monsters();
    clear_missiles();
    Cell *cell = cells;
    for (uint8_t y = MAP_TOP; y < MAP_TOP + BS_MAP_ROWS * CELL_HEIGHT; y += CELL_HEIGHT)
        for (uint8_t x = 0; x < BS_MAP_COLUMNS * CELL_WIDTH; x += CELL_WIDTH, cell++) {
            cell->x = x;
            cell->y = y;
            populate(bs_tile_at(x, y), cell);
        }
}

void update_dungeon(void)
{
    if (time_to_breed)
        time_to_breed--;
    if (!generator_count && sealed_exit && chores > 0) {
        change_tile(BS_TILE_EXIT, sealed_exit);
        sealed_exit = NULL;
        bs_sound(BS_SOUND_FANFARE);
    }
}

Cell *generate(uint8_t *kind)
{
    static uint8_t next;
    time_to_breed = 1;
    if (!generator_count)
        return NULL;
    if (++next >= generator_count)
        next = 0;
    Cell *cell = neighbour(bs_random() % DIRECTIONS, generators[next].cell);
    if (cell->occupant != FREE)
        return NULL;
    *kind = generators[next].kind;
    time_to_breed = breeding_time;
    return cell;
}

static void strike_generator(Generator *generator)
{
    uint8_t hits_left = --generator->hits_left;
    if (hits_left == GENERATOR_HITS / 2)
        change_tile(BS_TILE_BURNING, generator->cell);
    if (hits_left) {
        bs_sound(BS_SOUND_CLANG);
        return;
    }
    change_tile(BS_TILE_FLOOR, generator->cell);
    *generator = generators[--generator_count];
    add_score(GENERATOR_POINTS);
    bs_sound(BS_SOUND_CRASH);
}

void strike_tile(Cell *cell)
{
    Generator *generator = generators;
    for (uint8_t left = generator_count; left; left--, generator++)
        if (generator->cell == cell) {
            strike_generator(generator);
            return;
        }
}
