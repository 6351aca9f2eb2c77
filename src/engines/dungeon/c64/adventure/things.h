/* Items and creatures as sprites: their colours, their sizes, and the cells in which they show. */
#pragma once

#include "asm/program.h"
#include "engines/dungeon/adventure/adventure.h"
#include "engines/dungeon/thing_place.h"

typedef struct Dungeon Dungeon;
typedef struct Game Game;

enum { SPRITE_BYTES = 64, THING_SOLID = 0x80 };

/* A level's things share two colours, and each has one more. */
typedef struct {
    uint8_t shared[2];
    uint8_t own[MOST_THING_PICTURES];
} ThingColours;

bool things_colour(Game *game, GError **error);
const Art *things_art(const Game *game, const TiledTile *tile);

/* The number of sizes at which each picture is kept, beside what the VIC's doubling gives. */
int things_sizes(const Perspective *perspective);

/* Writes SPRITE_BYTES for each size of each picture of a level. The last byte is its own colour. */
void things_put_art(const Dungeon *dungeon, int level, uint8_t *art);

/* Where the sprites of a page are. */
int things_sprite_data(int page);

void things_emit(const Dungeon *dungeon, Program *program);
