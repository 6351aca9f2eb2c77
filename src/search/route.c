#include "search/route.h"

#include <string.h>

enum { HORIZON = 48 }; /* stores further ahead do not make a value worth keeping */

static int stop_number(const Store *store, Order order)
{
    if (order == ORDER_DOWN_AND_UP && store->plane > 0)
        return G_MAXUINT16 - store->row;
    return order == ORDER_UP ? -store->row : store->row;
}

static int by_stop(const void *left, const void *right, void *order)
{
    return stop_number(*(const Store *const *)left, *(Order *)order) -
           stop_number(*(const Store *const *)right, *(Order *)order);
}

static void find_stops(Route *route, Order order)
{
    Stop *stop = route->stops;
    for (int i = 0; i < route->length; i++) {
        const Store **store = &route->stores[i];
        stop += i > 0 && stop_number(store[0], order) != stop_number(store[-1], order);
        Lane *lane = &stop->lanes[(*store)->plane];
        if (lane->count++ == 0)
            lane->stores = store;
        stop->end = i + 1;
        route->forecasts[i].stop = stop;
    }
}

static void count_operands(const Store *store, int *uses, int change)
{
    if (store->keep == 0 || store->value)
        uses[store->value] += change;
    if (store->keep && (store->keep | store->value) != 0xff)
        uses[store->keep] += change;
}

static void rank_favourites(Forecast *forecast, const int *uses)
{
    int *favourites = forecast->favourites;
    const int count = G_N_ELEMENTS(forecast->favourites);
    for (int rank = 0; rank < count; rank++)
        favourites[rank] = UNKNOWN;
    for (int value = 0; value < 256; value++) {
        int rank = uses[value] ? 0 : count;
        while (rank < count && favourites[rank] != UNKNOWN && uses[favourites[rank]] >= uses[value])
            rank++;
        if (rank == count)
            continue;
        memmove(&favourites[rank + 1], &favourites[rank], (count - rank - 1) * sizeof *favourites);
        favourites[rank] = value;
    }
}

/* Holding a value saves a little on each use, but never more than it takes to load it later. */
static void forecast_values(Route *route, const Rules *rules)
{
    int saving = rules->cost[OP_WRITE_NUMBER] - rules->cost[OP_WRITE];
    int uses[256] = {0};
    for (int level = route->length; level >= 0; level--) {
        if (level < route->length)
            count_operands(route->stores[level], uses, 1);
        if (level + HORIZON < route->length)
            count_operands(route->stores[level + HORIZON], uses, -1);
        Forecast *forecast = &route->forecasts[level];
        for (int value = 0; value < 256; value++)
            forecast->worth[value] = MIN(uses[value] * saving, rules->cost[OP_LOAD]);
        rank_favourites(forecast, uses);
    }
}

static void forecast_strides(Route *route)
{
    for (int level = 0; level < route->length; level++) {
        const Stop *stop = route->forecasts[level].stop;
        if (stop->end < route->length)
            route->forecasts[level].stride =
                route->stores[stop->end]->offset - route->stores[level]->offset;
    }
}

Route *route_new(const Rules *rules, Order order)
{
    const GArray *all = rules->request->stores;
    Route *route = g_new0(Route, 1);
    route->stores = g_new(const Store *, all->len + 1);
    for (guint i = 0; i < all->len; i++)
        if (!g_array_index(all, Store, i).optional)
            route->stores[route->length++] = &g_array_index(all, Store, i);
    g_qsort_with_data(route->stores, route->length, sizeof *route->stores, by_stop, &order);

    route->stops = g_new0(Stop, route->length);
    route->forecasts = g_new0(Forecast, route->length + 1);
    find_stops(route, order);
    forecast_values(route, rules);
    forecast_strides(route);
    return route;
}

void route_free(Route *route)
{
    g_free(route->stores);
    g_free(route->stops);
    g_free(route->forecasts);
    g_free(route);
}

static bool holds_stride(const Draft *draft, const Rules *rules, Register pair, int wanted)
{
    enum { WIDEST_ROW = 18 };
    int held = draft_pair(draft, pair), plane = rules->request->surface.plane_stride;
    return held != UNKNOWN && ((held - wanted + WIDEST_ROW) & (plane - 1)) <= 2 * WIDEST_ROW;
}

int route_credit(const Route *route, const Rules *rules, int level, const Draft *draft)
{
    const Forecast *forecast = &route->forecasts[level];
    int credit = 0;
    for (int reg = 0; reg < VALUE_REGISTERS; reg++) {
        int value = draft->now.values[reg];
        if (value != UNKNOWN && draft_find(draft, value) == reg)
            credit += forecast->worth[value];
    }
    if (forecast->stride && (holds_stride(draft, rules, REG_B, forecast->stride) ||
                             holds_stride(draft, rules, REG_SP, forecast->stride) ||
                             holds_stride(draft, rules, REG_D, forecast->stride)))
        credit += rules->cost[OP_LOAD_PAIR];
    return credit;
}
