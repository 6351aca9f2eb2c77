#include "search/choices.h"

#include <string.h>

typedef enum { LEFT, RIGHT } End;

/* The stores that are left in one lane, seen from one of its ends. */
typedef struct {
    const Rules *rules;
    const Route *route;
    Beam *beam;
    int level;
    int plane;
    End end;
    const Store **first;
    int count;
} Front;

/* Finishes a choice, once HL is where it starts. */
typedef void (*Action)(const Front *front, const Draft *draft, int length);

static const Store *store_at(const Front *front, int index)
{
    return front->first[front->end == LEFT ? index : -index];
}

static Pointer pointer_to(const Front *front, int offset, bool under)
{
    const Surface *surface = &front->rules->request->surface;
    int block = (under ? surface->under : surface->screen) + front->plane * surface->plane_stride;
    return (Pointer){offset + block - surface->screen, block};
}

static void submit(const Front *front, Draft *draft, int length)
{
    int level = front->level + length;
    draft->score = draft->cost - route_credit(front->route, front->rules, level, draft);
    if (level == front->route->forecasts[front->level].stop->end) {
        memset(draft->now.done, 0, sizeof draft->now.done);
        if (draft->now.sp_use == SP_POINTER)
            draft->now.sp = draft->now.sp_use = SP_SPOILT;
    } else {
        draft->now.done[front->plane][front->end] += length;
    }
    beam_offer(front->beam, level, draft);
}

/* Whether a draft could still be kept after an op that it cannot avoid. */
static bool has_hope(const Front *front, const Draft *draft, int length, OpKind needed)
{
    const Rules *rules = front->rules;
    int level = front->level + length;
    return draft->cost + rules->cost[needed] - route_credit(front->route, rules, level, draft) <
           beam_cutoff(front->beam, level);
}

static void go_and_do(const Front *front, const Draft *draft, Pointer target, Action action,
                      int length)
{
    Draft ways[MOST_WAYS];
    int count = draft_ways_to(draft, front->rules, target, ways);
    for (int i = 0; i < count; i++)
        if (has_hope(front, &ways[i], length, OP_WRITE))
            action(front, &ways[i], length);
}

/* Adds `kind` on a register that holds `value`, or else the next kind, which takes a number. */
static void use_value(Draft *draft, const Rules *rules, OpKind kind, int value)
{
    int reg = draft_find(draft, value);
    if (reg == UNKNOWN)
        draft_add(draft, rules, kind + 1, 0, value);
    else
        draft_add(draft, rules, kind, reg, 0);
}

static void mask_a(Draft *draft, const Rules *rules, const Store *store)
{
    draft->now.values[REG_A] = UNKNOWN;
    if ((store->keep | store->value) != 0xff)
        use_value(draft, rules, OP_AND, store->keep);
    if (store->value)
        use_value(draft, rules, OP_OR, store->value);
}

static void write_byte(const Front *front, Draft *draft)
{
    const Store *store = store_at(front, 0);
    if (store->keep) {
        draft_add(draft, front->rules, OP_READ, REG_A, 0);
        mask_a(draft, front->rules, store);
        draft_add(draft, front->rules, OP_WRITE, REG_A, 0);
    } else {
        use_value(draft, front->rules, OP_WRITE, store->value);
    }
    submit(front, draft, 1);
}

/* Loading a pair costs little more than one register, so the other half takes a favourite. */
static void write_from_new_pair(const Front *front, const Draft *draft, Register pair, int value)
{
    const Forecast *forecast = &front->route->forecasts[front->level + 1];
    for (size_t rank = 0; rank < G_N_ELEMENTS(forecast->favourites); rank++) {
        int other = forecast->favourites[rank];
        if (other == UNKNOWN || other == value || draft_find(draft, other) != UNKNOWN)
            continue;
        for (int swapped = 0; swapped < 2; swapped++) {
            Draft next = *draft;
            draft_load_pair(&next, front->rules, pair,
                            swapped ? other << 8 | value : value << 8 | other);
            write_byte(front, &next);
        }
    }
}

static void write_from_new_register(const Front *front, const Draft *draft, int value)
{
    if (draft_find(draft, value) != UNKNOWN ||
        !front->route->forecasts[front->level + 1].worth[value])
        return;
    bool bc_is_free = draft->now.sp_use == SP_STRIDE;
    int last = store_at(front, 0)->keep ? REG_E : REG_A;
    for (int reg = bc_is_free ? REG_B : REG_D; reg <= last; reg++) {
        Draft next = *draft;
        draft_load(&next, front->rules, reg, value);
        write_byte(front, &next);
    }
    write_from_new_pair(front, draft, REG_D, value);
    if (bc_is_free)
        write_from_new_pair(front, draft, REG_B, value);
}

static void write_through_hl(const Front *front, const Draft *draft, G_GNUC_UNUSED int length)
{
    const Store *store = store_at(front, 0);
    Draft plain = *draft;
    write_byte(front, &plain);
    write_from_new_register(front, draft, store->value);
    if (store->keep)
        write_from_new_register(front, draft, store->keep);
}

/* The neighbour of `store` on one side, if PUSH may write it. It lies beside it in the request. */
static const Store *pushable_neighbour(const Front *front, const Store *store, int side)
{
    const GArray *all = front->rules->request->stores;
    int index = store - (const Store *)all->data + side;
    if (index < 0 || index >= (int)all->len)
        return NULL;
    const Store *neighbour = store + side;
    bool adjacent = neighbour->plane == store->plane && neighbour->offset == store->offset + side;
    return adjacent && neighbour->keep == 0 ? neighbour : NULL;
}

static void push_from_sp(const Front *front, const Draft *draft, const Store *low, int length)
{
    int word = low[1].value << 8 | low[0].value;
    for (Register pair = REG_B; pair <= REG_D; pair += 2) {
        Draft next = *draft;
        draft_load_pair(&next, front->rules, pair, word);
        draft_add(&next, front->rules, OP_PUSH, pair, 0);
        next.now.sp = pointer_to(front, low->offset, false).address;
        next.now.sp_use = SP_POINTER;
        submit(front, &next, length);
    }
}

static void push_word(const Front *front, const Draft *draft, const Store *low, int length)
{
    Pointer above = pointer_to(front, low->offset + 2, false);
    if (draft->now.sp_use == SP_POINTER && draft->now.sp == above.address) {
        push_from_sp(front, draft, low, length);
        return;
    }
    Draft ways[MOST_WAYS];
    int count = draft_ways_to(draft, front->rules, above, ways);
    for (int i = 0; i < count; i++) {
        draft_add(&ways[i], front->rules, OP_POINT_SP, 0, 0);
        ways[i].now.sp_use = SP_SPOILT;
        if (has_hope(front, &ways[i], length, OP_PUSH))
            push_from_sp(front, &ways[i], low, length);
    }
}

static void offer_pushes(const Front *front, const Draft *draft)
{
    const Store *store = store_at(front, 0);
    for (int side = -1; side <= 1 && !front->rules->request->keeps_sp; side += 2) {
        const Store *neighbour = pushable_neighbour(front, store, side);
        bool both = neighbour && front->count > 1 && neighbour == store_at(front, 1);
        /* A lane that is one pair looks the same from its two ends. */
        if (both && front->count == 2 && front->end == LEFT)
            continue;
        if (neighbour && (both || neighbour->optional))
            push_word(front, draft, side < 0 ? neighbour : store, both ? 2 : 1);
    }
}

/* Reads up to three bytes of the clean copy into registers, and writes them on the way back. */
static void carry_bytes(const Front *front, const Draft *draft, int length)
{
    const Rules *rules = front->rules;
    static const Register carriers[] = {REG_E, REG_D, REG_A};
    Register held[G_N_ELEMENTS(carriers)];
    Draft next = *draft;
    for (int i = 0; i < length; i++) {
        const Store *store = store_at(front, i);
        held[i] = i == length - 1 && !rules->request->surface.paged ? REG_A : carriers[i];
        Register reader = store->keep == 0xff ? held[i] : REG_A;
        draft_step_to(&next, rules, pointer_to(front, store->offset, true));
        draft_add(&next, rules, OP_READ, reader, 0);
        if (store->keep != 0xff)
            mask_a(&next, rules, store);
        if (reader != held[i])
            draft_add(&next, rules, OP_COPY, held[i], reader);
        next.now.values[held[i]] = UNKNOWN;
    }
    for (int i = length - 1; i >= 0; i--) {
        draft_step_to(&next, rules, pointer_to(front, store_at(front, i)->offset, false));
        draft_add(&next, rules, OP_WRITE, held[i], 0);
    }
    submit(front, &next, length);
}

/* Pops two bytes of the clean copy at once. They are the front's first two, from the left. */
static void pop_bytes(const Front *front, const Draft *draft, int length)
{
    const Rules *rules = front->rules;
    Draft next = *draft;
    draft_add(&next, rules, OP_POINT_SP, 0, 0);
    draft_add(&next, rules, OP_POP, REG_D, 0);
    next.now.sp = next.now.sp_use = SP_SPOILT;
    next.now.values[REG_D] = next.now.values[REG_E] = UNKNOWN;
    for (int i = 0; i < length; i++) {
        const Store *store = store_at(front, front->end == LEFT ? i : length - 1 - i);
        Register held = i == 0 ? REG_E : REG_D;
        draft_step_to(&next, rules, pointer_to(front, store->offset, false));
        if (store->keep != 0xff) {
            draft_add(&next, rules, OP_COPY, REG_A, held);
            mask_a(&next, rules, store);
            held = REG_A;
        }
        draft_add(&next, rules, OP_WRITE, held, 0);
    }
    submit(front, &next, length);
}

/* Copies a run with LDI. DE is HL with the bits of H that lead to the screen. */
static void copy_run(const Front *front, const Draft *draft, int length)
{
    const Rules *rules = front->rules;
    const Surface *surface = &rules->request->surface;
    Draft next = *draft;
    draft_add(&next, rules, OP_COPY, REG_E, REG_L);
    if (surface->paged) {
        draft_add(&next, rules, OP_READ_PAGE, REG_A, 0);
        draft_add(&next, rules, OP_XOR_H, REG_A, 0);
        next.now.values[REG_A] = UNKNOWN;
    }
    draft_add(&next, rules, OP_COPY, REG_D, surface->paged ? REG_A : REG_H);
    for (int bit = 0; bit < 8 && !surface->paged; bit++)
        if ((surface->screen ^ surface->under) >> 8 >> bit & 1)
            draft_add(&next, rules, surface->screen >> 8 >> bit & 1 ? OP_SET : OP_RES, REG_D, bit);
    for (int i = 0; i < length; i++)
        draft_add(&next, rules, OP_LDI, 0, 0);

    int count = draft_pair(&next, REG_B);
    next.now.values[REG_B] = count == UNKNOWN ? UNKNOWN : (uint16_t)(count - length) >> 8;
    next.now.values[REG_C] = count == UNKNOWN ? UNKNOWN : (uint8_t)(count - length);
    next.now.values[REG_D] = next.now.values[REG_E] = UNKNOWN;
    next.now.pointer.address += length;
    submit(front, &next, length);
}

/* How many stores from the front adjoin each other and keep at least the bits of `keep`. */
static int run_length(const Front *front, int most, int keep)
{
    int length = 0;
    while (length < MIN(most, front->count) && store_at(front, length)->keep &&
           (store_at(front, length)->keep & keep) == keep &&
           ABS(store_at(front, length)->offset - store_at(front, 0)->offset) == length)
        length++;
    return length;
}

static void offer_restores(const Front *front, const Draft *draft)
{
    enum { LONGEST_COPY = 16 };
    G_STATIC_ASSERT((int)LONGEST_COPY <= (int)LONGEST_LEAP);
    int offset = store_at(front, 0)->offset;
    int carried = run_length(front, front->rules->request->surface.paged ? 2 : 3, 0);
    for (int length = 1; length <= carried; length++)
        go_and_do(front, draft, pointer_to(front, offset, true), carry_bytes, length);
    if (carried >= 2)
        go_and_do(front, draft, pointer_to(front, offset - front->end, true), pop_bytes, 2);
    /* LDD would leave HL before the first byte of a plane, where its bits cannot be switched. */
    int copied = front->end == LEFT ? run_length(front, LONGEST_COPY, 0xff) : 0;
    if (copied >= 2)
        go_and_do(front, draft, pointer_to(front, offset, true), copy_run, copied);
}

static void offer_from_front(const Front *front, const Draft *draft)
{
    const Surface *surface = &front->rules->request->surface;
    const Store *store = store_at(front, 0);
    if (store->keep && surface->under != surface->screen) {
        offer_restores(front, draft);
        return;
    }
    go_and_do(front, draft, pointer_to(front, store->offset, false), write_through_hl, 1);
    if (!store->keep)
        offer_pushes(front, draft);
}

void offer_choices(const Rules *rules, const Route *route, Beam *beam, int level,
                   const Draft *draft)
{
    for (int plane = 0; plane < MOST_PLANES; plane++) {
        const Lane *lane = &route->forecasts[level].stop->lanes[plane];
        const uint8_t *done = draft->now.done[plane];
        int count = lane->count - done[LEFT] - done[RIGHT];
        for (End end = count > 1 ? LEFT : RIGHT; count > 0 && end <= RIGHT; end++) {
            const Store **first = lane->stores + done[LEFT] + (end == LEFT ? 0 : count - 1);
            offer_from_front(&(Front){rules, route, beam, level, plane, end, first, count}, draft);
        }
    }
}
