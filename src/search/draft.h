/* A routine in the making, and what the Z80's registers hold after it. */
#pragma once

#include "search/search.h"

enum {
    VALUE_REGISTERS = REG_A + 1,
    MOST_FRESH_OPS = 28,
    /* Cost is in fractions of a cycle, so that size can break ties and near ties. */
    COST_PER_CYCLE = 4,
    COST_PER_BYTE = 1,
};

typedef enum { SP_SPOILT, SP_STRIDE, SP_POINTER } SpUse;

/* Where HL is. Addresses count from the anchor, and wrap as the Z80's do. */
typedef struct {
    uint16_t address;
    uint16_t block; /* the true top bits of H: which plane, and screen or clean copy */
} Pointer;

/* Drafts that agree in all of this have the same future, so only the cheapest is kept. */
typedef struct {
    int16_t values[VALUE_REGISTERS]; /* or UNKNOWN */
    uint16_t sp, sp_use;
    Pointer pointer;
    uint16_t unused;
    /* In the current row of each plane, how many stores are done from the left and right ends. */
    uint8_t done[MOST_PLANES][2];
} Situation;

typedef struct {
    Situation now;
    int cost;
    int score;   /* the cost, less what the registers' contents are likely to save */
    int history; /* the last op before the fresh ones: its number in the beam's record, or 0 */
    int fresh_count;
    Op fresh[MOST_FRESH_OPS];
} Draft;

/* What stays the same through one search. */
typedef struct {
    const Request *request;
    int cost[OP_KINDS];
    bool may_carry[256]; /* whether INC L can, by the low byte of a Pointer's address */
} Rules;

static inline void draft_add(Draft *draft, const Rules *rules, OpKind kind, int reg, int operand)
{
    draft->fresh[draft->fresh_count++] = (Op){kind, reg, operand};
    draft->cost += rules->cost[kind];
}

/* The register that holds `value`, or UNKNOWN. */
static inline int draft_find(const Draft *draft, int value)
{
    for (int reg = 0; reg < VALUE_REGISTERS; reg++)
        if (draft->now.values[reg] == value)
            return reg;
    return UNKNOWN;
}

static inline int draft_pair(const Draft *draft, Register pair)
{
    if (pair == REG_SP)
        return draft->now.sp_use == SP_STRIDE ? draft->now.sp : UNKNOWN;
    int high = draft->now.values[pair], low = draft->now.values[pair + 1];
    return high == UNKNOWN || low == UNKNOWN ? UNKNOWN : high << 8 | low;
}

/* These use the cheapest instructions that what the registers hold allows. */
void draft_load(Draft *draft, const Rules *rules, Register reg, int value);
void draft_load_pair(Draft *draft, const Rules *rules, Register pair, int value);

/* Moves HL by switching bits of H and by single steps. For targets a few bytes away. */
void draft_step_to(Draft *draft, const Rules *rules, Pointer target);

enum { MOST_WAYS = 16 };

/* The promising ways to move HL anywhere. Returns how many it wrote. */
int draft_ways_to(const Draft *draft, const Rules *rules, Pointer target, Draft ways[MOST_WAYS]);
