/* A breadth-first search of everything that a player can do. A state is a level, a pose, and how
 * the world differs from its start in ways that can matter. */
#pragma once

#include "engines/dungeon/adventure/rules.h"

enum { NO_STATE = -1, ENDED = -2, UNKNOWN = -3 };

typedef struct {
    int world;
    int parent;
    /* After each move: a state, ENDED, or UNKNOWN if the search stopped short of it. */
    int next[MOVES];
    uint8_t fired[MOVES]; /* the trigger that each move fires */
    uint8_t level, x, y, facing;
    uint8_t move; /* from its parent */
} State;

/* A move from a state. With NO_STATE it is the game's beginning. */
typedef struct {
    bool happened;
    int state;
    Move move;
} Moment;

typedef struct {
    GArray *states;
    bool is_complete;
    /* The first of each, which is so by the fewest moves. */
    Moment ending, opaque_call;
    Moment verdicts[MOST_LEVELS][MOST_TRIGGERS][TRIGGER_PREEMPTED + 1];
    Moment endless[MOST_LEVELS][MOST_TRIGGERS]; /* by the trigger that starts the chain */
    const TiledObject *opaque_caller;
} Exploration;

/* The player may start with one item, or with NO_KEY. */
Exploration *exploration_run(const Adventure *adventure, int most_states, int item);
void exploration_free(Exploration *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Exploration, exploration_free)

static inline const State *exploration_state(const Exploration *search, guint index)
{
    return &g_array_index(search->states, State, index);
}

/* The Moves from the start to a state, as bytes. */
GByteArray *exploration_route(const Exploration *search, int state);

/* Those up to and including a moment's. */
GByteArray *exploration_route_through(const Exploration *search, Moment moment);

/* For each state, whether it may still lead to an ending. What is unknown may. */
bool *exploration_hopeful(const Exploration *search);
