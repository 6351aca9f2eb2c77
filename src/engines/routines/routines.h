/* `routines`: one routine for each picture, which draws it at the address in HL. They need no
 * run-time and no variables, and leave SP and interrupts alone, so any game can take one. */
#pragma once

#include "art/art.h"
#include "engines/engine.h"
#include "prove/z80_rig.h"
#include "search/search.h"

/* A screen as these routines and their proof see it: a grid of cells, each a byte in every plane.
 */
typedef struct Easel Easel;
struct Easel {
    const Build *build;
    Size cell;  /* in pixels */
    Size cells; /* of the screen */
    int row_stride, planes, plane_stride;
    const char *label; /* of the top left cell */
    int top_bits;      /* of its address */
    bool masks;        /* without them, the clear pixels of a cell that is drawn get pen 0 */

    /* Sets `keep` and `value` for the cell whose top left pixel is `at`. */
    void (*encode)(const Easel *easel, const Art *art, Point at, Store *store);
    /* The pen at `within` of the cell whose first plane's byte is at `cell`. */
    int (*decode)(const Easel *easel, const uint8_t *cell, Point within);
    /* A byte that the screen could hold. */
    uint8_t (*noise)(GRand *random);

    void *(*rig_new)(const Easel *easel, uint8_t **memory, GError **error);
    /* With `harassed`, interrupts strike at every instruction, and the time does not count. */
    bool (*call)(void *rig, const Easel *easel, const char *label, int address, bool harassed,
                 int *cycles, GError **error);
    GDestroyNotify rig_free;
};

typedef struct {
    char *label, *summary;
    Art *art; /* widened to whole cells */
    Routine *routine;
} LoneRoutine;

typedef struct {
    Easel easel;
    GArray *routines;
} Routines;

extern const Engine bitmap_routines_engine, zx81_routines_engine;

/* The steps of an Engine. A machine's own `load` only supplies the easel. */
Routines *routines_load(Build *build, const Node *settings, Easel easel, GError **error);
void routines_add_viewer(void *state, Build *build);
bool routines_offer(void *state, Build *build, GError **error);
bool routines_prove(void *state, Build *build, GError **error);
void routines_free(void *state);

#define ROUTINES_ENGINE(load_function)                                                             \
    {                                                                                              \
        .key = "routines", .load = (load_function), .add_viewer = routines_add_viewer,             \
        .offer = routines_offer, .prove = routines_prove, .free = routines_free                    \
    }

static inline LoneRoutine *routines_at(const Routines *routines, guint index)
{
    return &g_array_index(routines->routines, LoneRoutine, index);
}

static inline Size easel_cells_of(const Easel *easel, const Art *art)
{
    return (Size){art->size.width / easel->cell.width, art->size.height / easel->cell.height};
}
