/* Dungeons for tests to build, and a built-in C64 to play them on. */
#pragma once

#include "machines/c64/rig.h"
#include "support/pictures.h"

/* `count` tiles of noise in a row, each in black, dark grey and two colours of its own. */
Picture *noise_textures(Size size, int count);

typedef struct {
    const char *name; /* of the map; its tileset's picture is walls.png */
    /* A line for each row: 0 to g is that tile, a dot is empty, and @ is the start. */
    const char *rows;
    Size tile;                                  /* or zeros for 16x16 */
    int tiles;                                  /* or 0 for 4 */
    const char *properties, *tileset, *objects; /* optional XML for inside each */
} TestLevel;

void scratch_write_level(Scratch *scratch, TestLevel level);

/* A project with these lines inside `dungeon`, after writing walls.png unless it is there. */
const char *scratch_write_dungeon(Scratch *scratch, TestLevel level, const char *more);

/* A PAL machine that has run one of the build's images until it is quiet. */
C64 *must_boot(const Build *build, const char *suffix);

void run_frames(C64 *c64, int frames, Input input);

/* Holds something down briefly, lets go, and waits for what it does. */
void tap(C64 *c64, Input input);

void assert_player(const C64 *c64, const Build *build, int x, int y, int facing);

int worst_figure(const Build *build, const char *figure);
