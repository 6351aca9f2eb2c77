/* Every routine that the planner may choose, with its size and time.
 *
 * Images of one size, style and hot spot form a family. They can share erasers, and movers, which
 * take a step and erase only what the new frame will not cover. An image must then draw with its
 * repaint routine, which also clears what it may have left inside the new frame. */
#pragma once

#include "engines/sprites/bitmap/stage.h"

typedef enum {
    PIECE_DRAW,    /* over the background */
    PIECE_REPAINT, /* over the background and its own previous step */
    PIECE_COVER,   /* over anything, through masks */
    PIECE_ERASE,
    PIECE_MOVE, /* one for each direction, from here on; erasing and drawing fused */
    PIECE_KINDS = PIECE_MOVE + DIRECTIONS
} PieceKind;

typedef struct {
    PieceKind kind;
    int image; /* for a family's piece, its first member */
    int phase;
    bool shared;
    char *label;
    const Routine *body; /* NULL if the piece is not on offer */
    int bytes, cycles;   /* of the whole piece */
} Piece;

typedef Piece PieceSet[MOST_PHASES][PIECE_KINDS];

typedef struct {
    const Stage *stage;
    OpCosts costs;
    int *family_of;   /* for each image, the first of its family */
    PieceSet *own;    /* by image */
    PieceSet *shared; /* by the first image of a family */
    GPtrArray *bodies;
} Pieces;

/* Runs the store search. The pieces' sizes and times are left for piece_measure. */
Pieces *pieces_search(const Stage *stage, const Build *build);
void pieces_free(Pieces *pieces);

/* The image and phase that a piece leaves on the screen. */
typedef struct {
    int image, phase;
    int corner_moves;   /* how far its first byte is from the one before */
    bool starts_at_old; /* HL is then the old corner when the body starts, and otherwise the new */
} Arrival;
Arrival piece_arrival(const Stage *stage, const Piece *piece);
