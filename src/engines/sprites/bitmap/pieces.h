/* Every routine that the planner may choose.
 *
 * Images of one size, style and hot spot form a family. They can share erasers, and movers, which
 * take a step and erase only what the new frame will not cover. An image must then repaint itself,
 * which also clears what it may have left inside the new frame. */
#pragma once

#include "engines/sprites/bitmap/stage.h"

typedef enum {
    PIECE_DRAW,    /* over the background */
    PIECE_REPAINT, /* over the background and its own previous step */
    PIECE_COVER,   /* over anything, through masks */
    PIECE_POUR,    /* from the image's table of pixels, through code that the family shares */
    PIECE_ERASE,
    PIECE_WIPE, /* erases through the shared loop */
    PIECE_BAND, /* the rows or columns that several movers all erase */
    PIECE_MOVE, /* one for each direction, from here on. An image's own erases and draws at once */
    PIECE_KINDS = PIECE_MOVE + DIRECTIONS
} PieceKind;

typedef struct Piece Piece;
struct Piece {
    PieceKind kind;
    int image; /* for a family's piece, its first member */
    int phase;
    bool shared;
    char *label;
    const Routine *body; /* or NULL */
    const Piece *next;   /* a shared piece that finishes the job, or NULL */
    int next_anchor;     /* where that wants HL, from the sprite's new corner */
    int bytes, cycles;   /* without `next` */
};

/* NULL where there is no such piece. */
typedef const Piece *PieceSet[MOST_PHASES][PIECE_KINDS];

typedef struct {
    const Stage *stage;
    OpCosts costs;
    GPtrArray *all;
    int *family_of;   /* for each image, the first of its family */
    PieceSet *own;    /* by image */
    PieceSet *shared; /* by the first image of a family */
    GPtrArray *bodies;
} Pieces;

/* Runs the store search. The pieces' sizes and times are left for pieces_measure. */
Pieces *pieces_search(const Stage *stage, const Build *build);
void pieces_free(Pieces *pieces);

static inline int piece_heading(const Piece *piece)
{
    return piece->kind >= PIECE_MOVE ? (int)piece->kind - PIECE_MOVE : STILL;
}

/* Whether a move's body starts with HL at the old corner rather than the new one. Either way that
 * is the upper of the two, where the stores begin. */
static inline bool piece_starts_at_old(const Piece *piece)
{
    return piece->body && heading_steps[piece_heading(piece)].y > 0;
}
