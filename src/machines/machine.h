/* What the compiler knows of a machine. Each has a folder beside this file. */
#pragma once

#include "build.h"
#include "machines/bitmap.h"
#include "plan/layout.h"

typedef struct Hardware Hardware;
typedef struct Toolchain Toolchain;

struct Machine {
    const char *name;
    const char *const *keys; /* its own keys in the project file, or NULL */

    InstructionSet *(*isa_new)(void);
    /* The time that an instruction takes, with the CPU's wait states. */
    int (*cycles)(const Opcode *opcode, bool taken);
    const char *time_unit;
    /* The most CPU time with interrupts off that loses no tick and no key. */
    int longest_safe_di;

    const Colour *palette; /* by pen */
    int pen_count;
    /* The same pens as paint programs and other emulators show them. NULL, or ends with NULL. */
    const Colour *const *other_palettes;
    const Bitmap *bitmap; /* or NULL */
    const Region *regions;

    /* Emits the stack, the game layer, and start-up code that ends by calling `bs_main`. If an
     * engine's `load` has defined FLIPS_PAGES as 1, bs_wait_frame calls `bs_flip` between two
     * pictures; that may spoil AF and HL, and use the machine's macro `show_page`. */
    bool (*add_system)(Build *build, GError **error);
    /* Adds build->binary to build->outputs in each bootable form. */
    bool (*add_images)(Build *build, GError **error);
    /* Optional. Checks the whole image, once the engines have proved their parts. */
    bool (*prove)(Build *build, GError **error);
    const Toolchain *toolchain;
    const Hardware *hardware;

    /* For report.html: what `prove` checks, what its own fields in the report mean, and which of
     * them is the time that a frame leaves to the program. */
    const char *coverage;
    const Meaning *meanings;
    const char *free_time_field;
};

/* Ends with NULL. */
extern const Machine *const machines[];

const Machine *machine_of_project(const Project *project, GError **error);
