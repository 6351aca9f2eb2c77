/* The ways to compile each image, from a table-driven loop to fused moves in every direction. */
#pragma once

#include "engines/sprites/bitmap/pieces.h"

/* The pieces that an image uses at one phase. NULL leaves that job to the shared code. */
typedef struct {
    const Piece *draw, *cover, *erase;
    const Piece *moves[DIRECTIONS];
} Casting;

/* Its pieces, each once. */
GPtrArray *casting_pieces(Casting casting);
/* The size of those that it does not share. */
int casting_own_bytes(Casting casting);

typedef struct Variants Variants;

Variants *variants_offer(const Pieces *pieces, Plan *plan);
void variants_free(Variants *variants);

/* The planner's choice. Until it has made one, every image is a loop. */
Casting variants_casting(const Variants *variants, int image, int phase);

/* Every Casting of the plan or, until there is one, the slowest that any plan could have. */
GArray *variants_castings(const Variants *variants);

char *variants_describe(const Variants *variants, int image);
