/* Loading registers and moving HL. */
#include "search/draft.h"

enum { NEAR = 2, PAGE = 256 };

static const Register stride_pairs[] = {REG_B, REG_D, REG_SP};

/* The one-byte instruction that makes `reg` hold `value`. Its kind is OP_LOAD if there is none. */
static Op cheapest_load(const Draft *draft, Register reg, int value)
{
    int old = draft->now.values[reg], source = draft_find(draft, value);
    if (source != UNKNOWN)
        return (Op){OP_COPY, reg, source};
    if (reg == REG_A && value == 0)
        return (Op){OP_CLEAR_A, reg, 0};
    if (old != UNKNOWN && (uint8_t)(old + 1) == value)
        return (Op){OP_INC, reg, 0};
    if (old != UNKNOWN && (uint8_t)(old - 1) == value)
        return (Op){OP_DEC, reg, 0};
    if (old != UNKNOWN && reg == REG_A && (old ^ 0xff) == value)
        return (Op){OP_INVERT_A, reg, 0};
    return (Op){OP_LOAD, reg, value};
}

void draft_load(Draft *draft, const Rules *rules, Register reg, int value)
{
    if (draft->now.values[reg] == value)
        return;
    Op op = cheapest_load(draft, reg, value);
    draft_add(draft, rules, op.kind, op.reg, op.operand);
    draft->now.values[reg] = value;
}

void draft_load_pair(Draft *draft, const Rules *rules, Register pair, int value)
{
    if (pair == REG_SP) {
        draft_add(draft, rules, OP_LOAD_PAIR, pair, value);
        draft->now.sp = value;
        draft->now.sp_use = SP_STRIDE;
        return;
    }
    int cost = draft->cost, count = draft->fresh_count;
    draft_load(draft, rules, pair, value >> 8);
    draft_load(draft, rules, pair + 1, value & 0xff);
    if (draft->cost - cost <= rules->cost[OP_LOAD_PAIR])
        return;
    draft->cost = cost;
    draft->fresh_count = count;
    draft_add(draft, rules, OP_LOAD_PAIR, pair, value);
}

static int distance(const Draft *draft, Pointer target)
{
    return (int16_t)(target.address - draft->now.pointer.address);
}

static bool crosses_pages(const Rules *rules, int from, int to)
{
    const Surface *surface = &rules->request->surface;
    return surface->paged && (from ^ to) & (surface->screen ^ surface->under);
}

/* HL must be on a byte of its plane, or the bits would not be what `block` says. */
static void switch_block(Draft *draft, const Rules *rules, int block)
{
    const Surface *surface = &rules->request->surface;
    Pointer *pointer = &draft->now.pointer;
    int changed = pointer->block ^ block;
    if (crosses_pages(rules, pointer->block, block)) {
        draft_add(draft, rules, OP_READ_PAGE, REG_A, 0);
        draft_add(draft, rules, OP_XOR_H, REG_A, 0);
        draft_add(draft, rules, OP_COPY, REG_H, REG_A);
        draft->now.values[REG_A] = UNKNOWN;
        changed &= ~(surface->screen ^ surface->under);
    }
    for (int bit = 15; changed; changed &= ~(1 << bit--))
        if (changed >> bit & 1)
            draft_add(draft, rules, block >> bit & 1 ? OP_SET : OP_RES, REG_H, bit - 8);
    pointer->address += block - pointer->block;
    pointer->block = block;
}

static void creep(Draft *draft, const Rules *rules, Pointer target)
{
    for (int left; (left = distance(draft, target));) {
        uint16_t *address = &draft->now.pointer.address;
        int sign = left > 0 ? 1 : -1;
        if (ABS(left) > PAGE / 2) {
            draft_add(draft, rules, sign > 0 ? OP_INC : OP_DEC, REG_H, 0);
            *address += sign * PAGE;
            continue;
        }
        if (rules->may_carry[(uint8_t)(sign > 0 ? *address : *address - 1)])
            draft_add(draft, rules, sign > 0 ? OP_INC_PAIR : OP_DEC_PAIR, REG_H, 0);
        else
            draft_add(draft, rules, sign > 0 ? OP_INC : OP_DEC, REG_L, 0);
        *address += sign;
    }
    draft->now.pointer.block = target.block;
}

void draft_step_to(Draft *draft, const Rules *rules, Pointer target)
{
    switch_block(draft, rules, target.block);
    creep(draft, rules, target);
}

/* Adds `stride`, which the pair holds, once or twice, if that comes near the target. */
static bool stride_to(const Draft *from, const Rules *rules, Register pair, Pointer target,
                      Draft *way)
{
    int stride = draft_pair(from, pair), left = distance(from, target);
    for (int times = 1; stride != UNKNOWN && times <= 2; times++) {
        if (ABS((int16_t)(left - times * stride)) > NEAR)
            continue;
        *way = *from;
        way->now.pointer.address += times * stride;
        while (times--)
            draft_add(way, rules, OP_ADD, pair, 0);
        creep(way, rules, target);
        return true;
    }
    return false;
}

static int add_far_ways(const Draft *from, const Rules *rules, Pointer target, Draft *ways)
{
    int count = 0, left = (uint16_t)distance(from, target);
    size_t pairs = G_N_ELEMENTS(stride_pairs) - rules->request->keeps_sp;
    for (size_t i = 0; i < pairs; i++) {
        if (draft_pair(from, stride_pairs[i]) == left)
            return stride_to(from, rules, stride_pairs[i], target, ways);
        count += stride_to(from, rules, stride_pairs[i], target, ways + count);
    }
    for (size_t i = 0; i < pairs; i++) {
        Draft *way = &ways[count++];
        *way = *from;
        draft_load_pair(way, rules, stride_pairs[i], left);
        draft_add(way, rules, OP_ADD, stride_pairs[i], 0);
        way->now.pointer = target;
    }
    return count;
}

int draft_ways_to(const Draft *draft, const Rules *rules, Pointer target, Draft ways[MOST_WAYS])
{
    Draft switched = *draft;
    switch_block(&switched, rules, target.block);
    int left = ABS(distance(&switched, target)), count = 0;
    if (left <= NEAR + 1 || ABS(left - PAGE) <= 1) {
        ways[count] = switched;
        creep(&ways[count++], rules, target);
    }
    if (left > NEAR)
        count += add_far_ways(&switched, rules, target, ways + count);
    /* One addition can change the row and the plane together. */
    if (left > 0 && draft->now.pointer.block != target.block &&
        !crosses_pages(rules, draft->now.pointer.block, target.block))
        count += add_far_ways(draft, rules, target, ways + count);
    return count;
}
