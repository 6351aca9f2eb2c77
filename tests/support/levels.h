/* Dungeons for tests to build, and a built-in C64 to play them on. */
#pragma once

#include "machines/c64/rig.h"
#include "support/pictures.h"

/* `count` tiles of noise in a row, each in black, dark grey and two colours of its own. */
Picture *noise_textures(Size size, int count);

/* For `tileset`: makes tile 1 see-through. */
#define GRATE                                                                                      \
    "<tile id='1'><properties><property name='see-through' value='true'/></properties></tile>"

typedef struct {
    const char *name; /* of the map; its tileset's picture is walls.png */
    /* A line for each row: 0 to g is that tile, a dot is empty, and @ is the start. */
    const char *rows;
    Size tile;                                  /* or zeros for 16x16 */
    int tiles;                                  /* or 0 for 4 */
    const char *properties, *tileset, *objects; /* optional XML for inside each */
    bool has_things;                            /* then tiles 101 to 104 are those of things.png */
} TestLevel;

/* Objects as XML, from a line for each: "class x,y property=value;property=value". Their ids count
 * from 1. The properties `name` and `gid` are the object's own, and | is a line break. The scratch
 * folder owns the result. */
const char *objects_xml(Scratch *scratch, Size tile, const char *lines);

void scratch_write_level(Scratch *scratch, TestLevel level);

/* A project with these lines inside `dungeon`, after writing walls.png unless it is there. */
const char *scratch_write_dungeon(Scratch *scratch, TestLevel level, const char *more);

/* A PAL machine that has run one of the build's images until it is quiet. */
C64 *must_boot(const Build *build, const char *suffix);

void run_frames(C64 *c64, int frames, Input input);

/* Holds something down briefly, lets go, and waits for what it does. */
void tap(C64 *c64, Input input);

/* The memory at one of a build's labels. */
uint8_t *ram_at(C64 *c64, const Build *build, const char *label);

/* Runs until an adventure is ready for input, and returns the frames that this took. */
int wait_for_game(C64 *c64, const Build *build);

/* Taps each key, and waits for the game after it. */
void type_keys(C64 *c64, const Build *build, const char *keys);

void assert_player(const C64 *c64, const Build *build, int x, int y, int facing);

int worst_figure(const Build *build, const char *figure);
