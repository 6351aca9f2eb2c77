/* The code around a piece's stores, which threads it through the slots: see slots.asm. */
#pragma once

#include "engines/sprites/bitmap/pieces.h"

void piece_emit(const Pieces *pieces, const Piece *piece, Program *program);

/* Fills in the size and time of every piece, by emitting it into `scratch`. */
void pieces_measure(Pieces *pieces, Program *scratch);

/* The time of a piece, and of the one that finishes its job. */
int piece_cycles(const Stage *stage, const Piece *piece);

/* The most time for which a piece, if there is one, keeps interrupts off. */
int piece_stretch(const Stage *stage, const Piece *piece);
