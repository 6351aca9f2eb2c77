/* What each move does to a game. The solver searches by these rules, and the proof holds the C64's
 * interpreter to them. */
#pragma once

#include "engines/dungeon/adventure/adventure.h"

/* The four ways to walk are first, in bs_walk's order. */
typedef enum {
    MOVE_FORWARD,
    MOVE_STEP_RIGHT,
    MOVE_BACK,
    MOVE_STEP_LEFT,
    MOVE_TURN_RIGHT,
    MOVE_TURN_LEFT,
    MOVE_USE,
    MOVES,
} Move;

/* Everything that triggers can change. */
typedef struct {
    uint8_t items[MOST_ITEMS + 1];
    struct {
        uint8_t blocks[LARGEST_LEVEL * LARGEST_LEVEL];
        uint8_t triggers[MOST_TRIGGERS][FIELDS];
        uint8_t colours[MOST_TEXTURES];
    } levels[MOST_LEVELS];
} World;

typedef enum { TRIGGER_FIRED, TRIGGER_LACKS_KEY, TRIGGER_UNAVAILABLE, TRIGGER_PREEMPTED } Verdict;

typedef struct Player Player;

struct Player {
    const Adventure *adventure;
    World *world;
    int level;
    Pose pose;

    /* Of the last move. */
    int fired; /* the trigger that started its chain, or NO_TRIGGER */
    bool has_ended, is_endless;

    /* Optional. Makes a change, in place of a plain store; `trigger` is the one that fired. */
    void (*change)(Player *player, uint8_t *byte, uint8_t value, int trigger, bool is_use);
    /* Optional. Hears of each trigger that is tried. */
    void (*tried)(Player *player, int trigger, Verdict verdict);
    void *context;
};

World *world_new(const Adventure *adventure);

/* Puts the player at the start, which fires the triggers of entering that cell. */
void rules_begin(Player *player);
void rules_move(Player *player, Move move);

/* Where a move leads if nothing is in the way. */
Pose pose_after(const Level *level, Pose pose, Move move);

/* In words: "forward 3, turn left". */
char *moves_spell(const uint8_t *moves, guint count);
