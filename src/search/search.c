/* A beam search. Rows are visited in a fixed order; within a row it chooses which store comes next,
 * how HL gets there, and whether the byte goes through HL or PUSH, from a number or a register.
 * Every order is scouted with a narrow beam, and the best is searched again with the full one. */
#include "search/search.h"

#include <stddef.h>

#include "base/parallel.h"
#include "search/choices.h"

enum { NARROWEST = 2, WIDEST = 512, SCOUT_SHARE = 8 };

Request *request_new(Surface surface)
{
    Request *request = g_new0(Request, 1);
    request->stores = g_array_new(FALSE, FALSE, sizeof(Store));
    request->surface = surface;
    request->bc = UNKNOWN;
    return request;
}

void request_free(Request *request)
{
    g_array_unref(request->stores);
    g_free(request);
}

bool requests_match(const Request *a, const Request *b)
{
    bool same = a->stores->len == b->stores->len;
    for (guint i = 0; same && i < a->stores->len; i++) {
        Store x = g_array_index(a->stores, Store, i), y = g_array_index(b->stores, Store, i);
        same = x.offset == y.offset && x.plane == y.plane && x.keep == y.keep &&
               x.value == y.value && x.optional == y.optional;
    }
    return same;
}

static Rules make_rules(const Request *request, const OpCosts *costs)
{
    Rules rules = {.request = request};
    for (int kind = 0; kind < OP_KINDS; kind++)
        rules.cost[kind] =
            costs->cycles[kind] * COST_PER_CYCLE + costs->bytes[kind] * COST_PER_BYTE;
    for (int low = 0; low < 256; low++)
        rules.may_carry[low] = request->anchor_low[0xff - low];
    return rules;
}

static Draft first_draft(const Request *request)
{
    Draft draft = {.now = {.values = {UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN},
                           .pointer = {0, request->surface.screen}}};
    if (request->bc != UNKNOWN) {
        draft.now.values[REG_B] = request->bc >> 8;
        draft.now.values[REG_C] = request->bc & 0xff;
    }
    return draft;
}

/* Fills in `routine` if this finds one that costs less than `*least`. */
static bool improves(const Rules *rules, Order order, int width, Routine *routine, int *least)
{
    g_autoptr(Route) route = route_new(rules, order);
    g_autoptr(Beam) beam = beam_new(width);
    Draft first = first_draft(rules->request);
    beam_offer(beam, 0, &first);
    int count;
    for (int level = 0; level < route->length; level++) {
        const Draft *drafts = beam_take(beam, level, &count);
        for (int i = 0; i < count; i++)
            offer_choices(rules, route, beam, level, &drafts[i]);
    }
    const Draft *best = beam_take(beam, route->length, &count);
    if (best->cost >= *least)
        return false;
    *least = best->cost;
    beam_recall(beam, best, routine->ops);
    routine->bc = draft_pair(best, REG_B);
    routine->end = (int16_t)best->now.pointer.address;
    return true;
}

Routine *search_stores(const Request *request, const OpCosts *costs, int width)
{
    Rules rules = make_rules(request, costs);
    Routine *routine = routine_new();
    Order best = ORDER_DOWN;
    int least = G_MAXINT;
    for (Order order = 0; width / SCOUT_SHARE >= NARROWEST && order < ORDER_COUNT; order++)
        if (improves(&rules, order, width / SCOUT_SHARE, routine, &least))
            best = order;
    improves(&rules, best, width, routine, &least);

    for (guint i = 0; i < routine->ops->len; i++) {
        routine->cycles += costs->cycles[g_array_index(routine->ops, Op, i).kind];
        routine->bytes += costs->bytes[g_array_index(routine->ops, Op, i).kind];
    }
    return routine;
}

typedef struct {
    const GPtrArray *requests;
    const OpCosts *costs;
    int width;
    Cache *cache;
    GPtrArray *routines;
} Batch;

static GBytes *make_key(const Batch *batch, const Request *request)
{
    G_STATIC_ASSERT(offsetof(Request, stores) == 0);
    GByteArray *key = g_byte_array_new();
    g_byte_array_append(key, (const guint8 *)&batch->width, sizeof batch->width);
    g_byte_array_append(key, (const guint8 *)batch->costs, sizeof *batch->costs);
    g_byte_array_append(key, (const guint8 *)request + sizeof request->stores,
                        sizeof *request - sizeof request->stores);
    g_byte_array_append(key, (const guint8 *)request->stores->data,
                        request->stores->len * sizeof(Store));
    return g_byte_array_free_to_bytes(key);
}

static GBytes *routine_to_bytes(const Routine *routine)
{
    GByteArray *bytes = g_byte_array_new();
    g_byte_array_append(bytes, (const guint8 *)routine, sizeof *routine);
    g_byte_array_append(bytes, (const guint8 *)routine->ops->data, routine->ops->len * sizeof(Op));
    return g_byte_array_free_to_bytes(bytes);
}

static Routine *routine_from_bytes(GBytes *bytes)
{
    gsize size;
    const Routine *kept = g_bytes_get_data(bytes, &size);
    Routine *routine = routine_new();
    GArray *ops = g_array_append_vals(routine->ops, kept + 1, (size - sizeof *kept) / sizeof(Op));
    *routine = *kept;
    routine->ops = ops;
    return routine;
}

static void search_one(int index, void *context)
{
    Batch *batch = context;
    const Request *request = batch->requests->pdata[index];
    g_autoptr(GBytes) key = make_key(batch, request);
    g_autoptr(GBytes) found = cache_find(batch->cache, key);
    if (!found) {
        g_autoptr(Routine) routine = search_stores(request, batch->costs, batch->width);
        found = routine_to_bytes(routine);
        cache_keep(batch->cache, key, found);
    }
    batch->routines->pdata[index] = routine_from_bytes(found);
}

/* The nearest power of two, so that an edit to one image seldom changes the search for the rest. */
static int share_effort(const GPtrArray *requests, int effort)
{
    int64_t stores = 1;
    for (guint i = 0; i < requests->len; i++) {
        const GArray *all = ((const Request *)requests->pdata[i])->stores;
        for (guint j = 0; j < all->len; j++)
            stores += !g_array_index(all, Store, j).optional;
    }
    int width = CLAMP(effort / stores, NARROWEST, WIDEST);
    return 1 << (g_bit_storage(width * 7 / 5) - 1);
}

GPtrArray *search_all(const GPtrArray *requests, const OpCosts *costs, int effort, int threads,
                      Cache *cache)
{
    Batch batch = {requests, costs, share_effort(requests, effort), cache,
                   g_ptr_array_new_with_free_func((GDestroyNotify)routine_free)};
    g_ptr_array_set_size(batch.routines, requests->len);
    parallel_for(requests->len, threads, search_one, &batch);
    return batch.routines;
}
