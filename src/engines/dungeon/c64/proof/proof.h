/* What the parts of the dungeon's proof share. */
#pragma once

#include "engines/dungeon/c64/dungeon.h"
#include "engines/dungeon/reference.h"
#include "machines/c64/rig.h"

typedef struct {
    Tally solid, see_through;
    Tally shapes[MOST_SHAPES], chores[CHORES]; /* one call of each */
    int64_t cases;
    GError *error;
} Findings;

/* With the beam stopped, makes every move that a level allows on both pages, and times and compares
 * it; it may write only to the page that is hidden. Then changes blocks and colours at random. */
bool prove_moves(const Dungeon *dungeon, int threads, const C64Rig *rig, int level, Findings *all,
                 GError **error);

/* With the beam running, every frame must show one whole picture. */
bool prove_beam(const Dungeon *dungeon, const C64Rig *rig, int level, Findings *all,
                GError **error);

/* Draws a sample of a level's views, which must have been proved, and times the routines in them.
 */
bool time_routines(const Dungeon *dungeon, const C64Rig *original, int number, Findings *all,
                   GError **error);

/* A level as it starts, with all its things or with those that are there at first. `things` needs
 * room for MOST_THINGS. */
Scene proof_scene(const Dungeon *dungeon, int level, bool all_things, Standing *things);

/* Whether the VIC's last frame has a view in the viewport. */
bool frame_shows(const Vic *vic, const View *view);

bool fail_in_view(GError **error, const Scene *scene, Pose pose, const char *what);

static inline int pose_count(const Level *level)
{
    return level->size.width * level->size.height * FACINGS;
}

static inline Pose pose_at(const Level *level, int index)
{
    int cell = index / FACINGS;
    return (Pose){{cell % level->size.width, cell / level->size.width}, index % FACINGS};
}

static inline Registers placing(Pose pose)
{
    return (Registers){pose.facing, pose.cell.x, pose.cell.y};
}
