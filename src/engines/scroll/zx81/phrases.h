/* Rows packed as phrases. Each row is cut at the same columns, and each piece is stored as one
 * byte: where its characters stand in a 256-byte page, in which the phrases overlap. Unpacking is
 * a copy, and any row can be reached at once. */
#pragma once

#include "asm/program.h"
#include "engines/scroll/zx81/strip.h"

enum { UNIVERSAL_WIDTH = 4, ALL_QUARTERS = 15 };

typedef struct {
    int column, width;
    int page;
} Piece;

typedef struct {
    Piece pieces[ZX81_COLUMNS];
    int piece_count;
    GPtrArray *pages; /* of GByteArray */
    Rows offsets;     /* a byte for each piece */
} Phrases;

/* Cuts the rows into as few pieces as it can. */
Phrases *phrases_new(Rows rows);
/* Cuts them at the given columns; `ends` rises to the width. NULL if a piece overflows its page. */
Phrases *phrases_new_cut(Rows rows, const int *ends);
/* For half rows, of which there are four kinds of cell. One page holds every phrase of up
 * to UNIVERSAL_WIDTH. */
Phrases *phrases_new_universal(Rows halves, const int *ends);
/* The smaller of the first and the last. */
Phrases *phrases_of_halves(Rows halves);
void phrases_free(Phrases *phrases);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Phrases, phrases_free)

/* The offsets, at the label scroll_rows. */
void phrases_emit_offsets(const Phrases *phrases, Program *program);
/* The pages, as NAME_0 and so on, with only some quarters of each block character kept. */
void phrases_emit_pages(const Phrases *phrases, Program *program, const char *name, int quarters);

/* Code that turns a row's number in HL into the address of its offsets. Spoils BC. */
void phrases_emit_locate(const Phrases *phrases, Program *program);
/* The routine row_at, which copies row HL to DE, from pages called scroll_phrases. */
void phrases_emit_row_at(const Phrases *phrases, Program *program);
