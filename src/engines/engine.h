/* An engine turns one key of the project file into code, and proves that code. */
#pragma once

#include "build.h"

typedef struct Exhibits Exhibits;

/* The steps, in the order in which build.c takes them. */
struct Engine {
    const char *key;
    /* Reads settings and art into the machine's pixels, and declares calls and constants in
     * build->api. Returns the state that the other steps get. */
    void *(*load)(Build *build, const Node *settings, GError **error);
    /* Optional. Emits a `bs_main` that shows the art, for a project without a program. */
    void (*add_viewer)(void *state, Build *build);
    /* Emits the code that every plan needs, and adds its variants to build->plan. */
    bool (*offer)(void *state, Build *build, GError **error);
    /* Optional, for when the smallest plan is `shortfall` bytes too large. Fails with advice, if
     * this engine's art could give up that much. */
    bool (*check_room)(void *state, Build *build, int shortfall, GError **error);
    /* Optional. Emits the variants that the planner chose. */
    void (*emit_chosen)(void *state, Build *build);
    /* Runs the image beside a per-pixel reference, and adds its figures to build->report. */
    bool (*prove)(void *state, Build *build, GError **error);
    /* Optional. Hands its art and maps to report.html. */
    void (*exhibit)(void *state, Build *build, Exhibits *exhibits);
    void (*free)(void *state);

    /* For report.html: what `prove` checks, and what its figures and fields mean. */
    const char *coverage;
    const Meaning *meanings;
};

/* Walks the engines that a machine has, starting from NULL. The first is its main one. */
const Engine *engine_next(const Machine *machine, const Engine *previous);
