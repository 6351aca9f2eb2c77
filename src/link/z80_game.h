/* What the two ways of building a Z80 game share. */
#pragma once

#include "link/sdcc.h"
#include "link/sources.h"
#include "link/workshop.h"
#include "plan/layout.h"

typedef struct Z80Game Z80Game;

struct Z80Game {
    const SdccTarget *target;
    Place place; /* of `program` */
    GArray *sources;
    Workshop *workshop;
    Cache *cache;
    /* Writes GAME_HEX for a game that starts at span->start, and sets span->end. Until the program
     * is resolved, that serves only to measure it. */
    bool (*link)(Z80Game *game, const Build *build, Region *span, GError **error);
    bool (*read_labels)(const Z80Game *game, Build *build, GError **error);
    int rebuilt_count;  /* of modules from SDCC's library */
    int initial_values; /* their distance from the start, once it has been measured */
};

#define GAME_HEX "game.ihx"

bool sdcc_build_units(Z80Game *game, Build *build, GError **error);
bool sdcc_link_units(Z80Game *game, const Build *build, Region *span, GError **error);
bool pasmo_link(Z80Game *game, const Build *build, Region *span, GError **error);
bool sdcc_read_labels(const Z80Game *game, Build *build, GError **error);
bool pasmo_read_labels(const Z80Game *game, Build *build, GError **error);

Binary *game_read_hex(const Z80Game *game, GError **error);

static inline const GameSource *game_source(const Z80Game *game, guint index)
{
    return &g_array_index(game->sources, GameSource, index);
}
