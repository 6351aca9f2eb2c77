/* The library's front door: a project in, proven files out. */
#pragma once

#include "asm/encode.h"
#include "base/cache.h"
#include "link/api.h"
#include "plan/planner.h"
#include "read/project.h"
#include "write/outputs.h"
#include "write/report.h"

typedef struct Build Build;
typedef struct Engine Engine;
typedef struct Fitting Fitting;
typedef struct Machine Machine;

typedef enum { STEP_READING, STEP_COMPILING, STEP_SEARCHING, STEP_PACKING, STEP_PROVING } BuildStep;

typedef struct {
    int threads;        /* 0 for all cores */
    const char *folder; /* for the outputs; NULL for out/ beside the project */
    bool with_page;     /* whether report.html is among the outputs */
    int haste; /* for tests: searches and proofs do only about one part in this many of their work
                */
    bool skips_frame_rate; /* the project's `frame-rate` is read, but not enforced */
    Cache *cache;          /* keeps searches and compiled C from build to build; or NULL */
    /* Optional. Is told as each step starts. By STEP_PROVING the images are made. */
    void (*on_step)(const Build *build, BuildStep step, void *context);
    void *step_context;
    /* Called on the final bytes before they are packed and proved, to test the prover. */
    void (*tamper)(Build *build, void *context);
    void *tamper_context;
} BuildOptions;

enum { MOST_ENGINES = 8 };

typedef struct {
    const Engine *engine;
    void *state;
} EngineRun;

/* What the stages hand on to each other, in the order in which they make it. */
struct Build {
    BuildOptions options;
    Project *project;
    Fitting *fitting;
    const Machine *machine; /* with the memory and the screen that the project chooses */
    InstructionSet *isa;
    EngineRun engines[MOST_ENGINES + 1]; /* ends with an empty one */
    int engine_count;
    Api *api;
    void *game; /* the toolchain's own state, if the project has a program */
    int game_bytes;
    GHashTable *game_labels; /* its functions' names by address, once it is linked */
    Plan *plan;
    int padding;      /* memory that aligning the chosen code may leave unusable */
    int most_planned; /* ADDRESS_SPACE, unless a larger plan has outgrown the image */
    int fixed_bytes;  /* of the budget, that went to code outside the plan */
    Program *program;
    /* What the game loads as it runs, in the form that each medium takes. */
    Outputs *disk_files, *cartridge_files;
    Binary *binary;
    char *folder;
    Outputs *outputs; /* the bootable image is the first */
    int image_excess; /* if add_images fails for room: about how many bytes of code must go */
    Report *report;
};

/* Compiles and proves a project. Nothing is written until outputs_write, except that an error
 * in a picture leaves a copy of it with the pixels marked. */
Build *build_project(const char *path, BuildOptions options, GError **error);
void build_free(Build *build);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Build, build_free)

/* The state of an engine that has loaded before, or NULL if the project does not use it. */
void *build_engine_state(const Build *build, const Engine *engine);

/* Bytes left for variants beside the code that is emitted so far. */
int build_spare_bytes(const Build *build);

/* The share of a search's or a proof's usual effort that this build is to spend. */
static inline int build_effort(const Build *build, int usual)
{
    return usual / MAX(1, build->options.haste);
}
