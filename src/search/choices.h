/* The ways in which a draft can do its next store or stores. */
#pragma once

#include "search/beam.h"
#include "search/route.h"

/* Offers the beam each promising continuation of a draft that has done `level` stores. */
void offer_choices(const Rules *rules, const Route *route, Beam *beam, int level,
                   const Draft *draft);
