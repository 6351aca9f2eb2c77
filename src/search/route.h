/* An order in which to visit the rows of a request, and a forecast of what will be needed on it. */
#pragma once

#include "search/draft.h"

typedef enum {
    ORDER_DOWN, /* row by row, both planes together */
    ORDER_UP,
    ORDER_DOWN_AND_UP, /* down one plane and back up the other */
    ORDER_COUNT
} Order;

/* The stores that one row needs in one plane, from left to right. */
typedef struct {
    const Store **stores;
    int count;
} Lane;

/* Stores that are done, in any order from the ends of their lanes, before the next stop. */
typedef struct {
    Lane lanes[MOST_PLANES];
    int end; /* how many stores are done after it */
} Stop;

/* What is worth holding in registers after some number of stores. */
typedef struct {
    const Stop *stop;
    uint8_t worth[256]; /* of each value, in cost */
    int favourites[3];  /* the values most wanted, or UNKNOWN */
    int stride;         /* the step to the next rows, or 0 */
} Forecast;

typedef struct {
    int length; /* the number of stores that are not optional */
    const Store **stores;
    Stop *stops;
    Forecast *forecasts; /* length + 1 of them */
} Route;

Route *route_new(const Rules *rules, Order order);
void route_free(Route *route);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Route, route_free)

/* How much the registers of a draft that has done `level` stores are likely to save. */
int route_credit(const Route *route, const Rules *rules, int level, const Draft *draft);
