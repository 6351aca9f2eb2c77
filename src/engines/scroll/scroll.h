/* The `scroll` key: tall maps behind a window, with a fixed panel around it. */
#pragma once

#include "build.h"
#include "machines/zx81/characters.h"
#include "machines/zx81/zx81.h"

enum { MOST_MAPS = 32, MOST_FIELDS = 64, SMOOTH_STEPS_PER_HALF = ZX81_CELL / 2 };

typedef enum { MOTION_HALF_CELL, MOTION_SMOOTH } Motion;

/* Heights and places on a map count half cells: the pixels of a quarter-cell picture. */
typedef struct {
    const char *name;
    Cells *cells;
    int height;
    Place place;
} Map;

typedef struct {
    const Node *settings;
    Rect window; /* in cells */
    Motion motion;
    bool loops;
    bool jumps_blank;  /* smooth motion may show a white window during a jump */
    bool approximates; /* cells for which there is no character half a step on */
    Cells *panel;
    Rect fields[MOST_FIELDS]; /* the parts of the panel that a game may print in */
    int field_count;
    Map maps[MOST_MAPS];
    int map_count;
    GHashTable *names;
} Scroll;

/* Reads the settings and the art, and declares the calls. */
Scroll *scroll_read(Build *build, const Node *settings, GError **error);
void scroll_free(Scroll *scroll);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scroll, scroll_free)

static inline int scroll_steps_per_half(const Scroll *scroll)
{
    return scroll->motion == MOTION_SMOOTH ? SMOOTH_STEPS_PER_HALF : 1;
}

/* The highest position of the window. On a looping map that is the same place as 0. */
static inline int scroll_last_position(const Scroll *scroll, const Map *map)
{
    return (map->height - (scroll->loops ? 0 : 2 * scroll->window.height)) *
           scroll_steps_per_half(scroll);
}

/* Whether smooth motion must leave a cell white, to jump between the panel and the window. */
bool scroll_is_gutter(const Scroll *scroll, int column, int row);

bool scroll_in_field(const Scroll *scroll, int column, int row);

/* Where `dy` steps lead. */
int scroll_moved(const Scroll *scroll, const Map *map, int position, int dy);
