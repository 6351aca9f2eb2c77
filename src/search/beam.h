/* The best drafts that have done each number of stores. */
#pragma once

#include "search/draft.h"

enum { LONGEST_LEAP = 20 }; /* the most stores that one choice does */

typedef struct Beam Beam;

Beam *beam_new(int width);
void beam_free(Beam *beam);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Beam, beam_free)

/* The score that a draft must stay under to be kept after `done` stores. */
int beam_cutoff(const Beam *beam, int done);

void beam_offer(Beam *beam, int done, const Draft *draft);

/* The survivors after `done` stores, best first, with no fresh ops. They last until the next call.
 */
const Draft *beam_take(Beam *beam, int done, int *count);

/* All the ops of a draft that beam_take returned. */
void beam_recall(const Beam *beam, const Draft *draft, GArray *ops);
