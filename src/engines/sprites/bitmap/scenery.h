/* What stands behind the sprites: pictures, and maps whose tiles a game can ask about and change.
 */
#pragma once

#include "art/art.h"

enum { TILE_EMPTY = 0, TILE_OUTSIDE = 255 };

/* One way that a cell of a map appears, with all its layers. */
typedef struct {
    Art *art;
    int tile; /* the number that games know it by; tiles of one class share it */
} Look;

typedef struct {
    Art *picture;   /* of the whole screen, or NULL for a map */
    uint8_t *looks; /* for a map: those of its cells, row by row */
} Background;

typedef struct {
    GArray *backgrounds;
    /* All maps share one grid. It has no cells if there is no map. */
    Point origin;
    Size cells, tile_size;
    GArray *looks; /* look n is how bs_set_tile shows tile n */
    int tile_count;
} Scenery;

/* `node` names one file, or several by name; without it the scenery is empty. Transparent pixels
 * get the pen `floor`. Also declares the calls and constants. */
Scenery *scenery_read(Build *build, const Node *node, Rect window, int floor, GError **error);
void scenery_free(Scenery *scenery);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scenery, scenery_free)

/* Whether every background shows one and the same pen all over the window. */
bool scenery_is_plain(const Scenery *scenery, Rect window, int *pen);

/* A background as it is first shown: a whole picture, or the area of a map. */
Art *scenery_paint(const Scenery *scenery, int index);

static inline const Background *scenery_background(const Scenery *scenery, int index)
{
    return &g_array_index(scenery->backgrounds, Background, index);
}

static inline const Look *scenery_look(const Scenery *scenery, int index)
{
    return &g_array_index(scenery->looks, Look, index);
}

static inline Rect scenery_cell(const Scenery *scenery, int column, int row)
{
    Size size = scenery->tile_size;
    return (Rect){scenery->origin.x + column * size.width, scenery->origin.y + row * size.height,
                  size.width, size.height};
}
