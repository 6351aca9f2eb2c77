/* Whether a game can be finished, and what is wrong with it. */
#pragma once

#include "engines/dungeon/adventure/exploration.h"

enum { DEFAULT_MOST_STATES = 1000000 };

typedef struct {
    GPtrArray *findings; /* messages, each with its place */
    GPtrArray *doubts;   /* messages that say what it does not know */
    int states;
    bool is_won;
    /* The shortest walkthrough; or else the way to the trigger that is furthest off. */
    GByteArray *route;
} Solution;

Solution *solve(const Adventure *adventure, int most_states);
void solution_free(Solution *solution);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Solution, solution_free)
