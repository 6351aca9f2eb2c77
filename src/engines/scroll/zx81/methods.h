/* The ways to scroll. A design is a method, which gets rows on to the screen, and a packing, which
 * stores them. */
#pragma once

#include "engines/scroll/zx81/strip.h"
#include "search/search.h"

typedef enum { METHOD_DELTAS, METHOD_POINTER, METHOD_RING, METHOD_LIST } Method;
#define METHOD_NAMES KEYS("deltas", "pointer", "ring", "list")

typedef enum {
    PACKING_COMPILED, /* each different row is a routine */
    PACKING_PHRASES,  /* see phrases.h */
    PACKING_HALVES,   /* phrases of half rows, which repeat more */
    PACKING_CHANGES,  /* the cells in which each half row differs from the last */
    PACKING_WHOLE,    /* each different row, ready to show */
} Packing;
#define PACKING_NAMES KEYS("compiled", "phrases", "halves", "changes", "whole")

typedef struct {
    Method method;
    Packing packing;
    Motion motion;
} Design;

enum { DESIGN_COUNT = 11 };
extern const Design designs[DESIGN_COUNT];

/* For each design, a bit for each map that uses it. */
typedef struct {
    uint32_t maps[DESIGN_COUNT];
} Mix;

/* The code that repaints the panel when the display pointer moves down, moves up and wraps. */
typedef struct Repaints Repaints;

Repaints *repaints_new(const Scroll *scroll, int guard_rows, const Build *build);
void repaints_free(Repaints *repaints);
void repaints_emit(const Repaints *repaints, Program *program);
/* The two long display files that the pointer slides over. */
void repaints_emit_files(const Repaints *repaints, Program *program);

/* What a design must work beside. */
typedef struct {
    const Repaints *repaints; /* for half-cell motion */
    bool has_sprites, has_screens;
    int guard_rows;
} Company;

bool design_suits(Design design, const Scroll *scroll, const Map *map, const Company *company);

/* All the code and data of a mix, for the first `most` half rows of the maps. Only half-cell
 * designs can be mixed. */
void mix_emit(const Mix *mix, const Scroll *scroll, int most, const Company *company,
              Program *program);

/* Its parts. `shifts` gets, for each map, the bytes of changes between its first and last
 * positions. */
void half_cell_emit_packing(const Strip *strip, Design design, Program *program, int *shifts);
void smooth_emit(const Strip *strip, Design design, Program *program);
/* The address of the label row_N, with `suffix` added, for each N in `numbers`. */
void emit_row_addresses(Program *program, const int *numbers, int count, const char *suffix);

/* Where the panel of smooth motion keeps a cell, counted from the label smooth_panel. */
int smooth_panel_offset(const Scroll *scroll, int column, int row);
