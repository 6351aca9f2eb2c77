/* The dungeon on the C64.
 *
 * Each texture is scaled ahead of time into every strip in which it can show. A row of a shape is a
 * table that X indexes by strip and texture, so one unrolled routine draws that shape for them all:
 * a load for each row, and a store for each line. The C64 itself does the scaling when a level
 * arrives, because texels are a sixth of the size of strips, and a disk is slow. */
#pragma once

#include "engines/dungeon/adventure/solver.h"
#include "engines/dungeon/c64/adventure/frame.h"
#include "engines/dungeon/c64/adventure/things.h"
#include "engines/dungeon/c64/engine.h"
#include "engines/dungeon/geometry.h"

/* The viewport's top left character cell. A see-through wall needs one more column to work in. */
enum { VIEW_ROW = 1, VIEW_COLUMN = 12 };

typedef enum {
    STORE_POINTER,  /* sta (zp),y: one routine serves both pages */
    STORE_INDEXED,  /* sta abs,y: a routine for each page */
    STORE_ABSOLUTE, /* sta abs: a routine for each page and column */
    STORE_MODES,
} StoreMode;

/* The jobs that can be done by unrolled code or by a loop. */
typedef enum { CHORE_GATHER, CHORE_CLEAR, CHORE_MERGE, CHORES } Chore;

typedef struct {
    StoreMode stores[MOST_SHAPES];
    bool loops[CHORES];
} Choices;

/* Rows of one half of a shape that follow each other in memory. */
typedef struct {
    int shape, half;
    int first_row, end_row;
    int address;
} Run;

typedef struct {
    int start, size; /* of the part in ordinary memory; the rest is in gaps */
    GArray *runs;
} Strips;

/* Where each part of a level stands while it is played. */
typedef struct {
    int address; /* from which the rest are counted */
    int header, colours, flags;
    int column_of, row_of, row_low, row_high;
    int blocks;
    int script_header, triggers, thing_triggers, thing_pictures, thing_art, texts;
    int most_triggers; /* each field of the triggers is a table this long */
    int end;
} LevelLayout;

/* What an adventure has beside the view. */
struct Game {
    Adventure *adventure;
    Solution *solution; /* or NULL */
    bool has_compass, has_automap, has_saves, has_things;
    int changes;      /* that a program may make in each level, and have remembered */
    GPtrArray *texts; /* of GByteArray: those that are not a level's */
    int project_texts;
    Frame *frame; /* or NULL */
    ThingColours thing_colours[MOST_LEVELS];
    GHashTable *thing_art; /* by TiledTile */
};

struct Dungeon {
    const Perspective *perspective;
    GPtrArray *levels;
    Geometry geometry;
    int textures; /* a power of two, which is enough for every level */
    bool see_through;
    Game *game; /* or NULL */

    LevelLayout layout;
    Strips strips;
    const Asset *shape_assets[MOST_SHAPES], *chore_assets[CHORES];
    Choices choices;
};

static inline const Level *dungeon_level(const Dungeon *dungeon, guint number)
{
    return dungeon->levels->pdata[number];
}

/* The most rings of any face that can be behind another. */
int dungeon_far_rings(const Dungeon *dungeon);

/* The page-sized pieces of one texture's texels. */
int dungeon_texel_pages(const Dungeon *dungeon);

bool dungeon_prove(const Dungeon *dungeon, Build *build, GError **error);

void dungeon_exhibit(void *state, Build *build, Exhibits *exhibits);
