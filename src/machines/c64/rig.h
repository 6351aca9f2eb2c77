/* Calls the entry points of a built image on the built-in C64, and watches what they write. */
#pragma once

#include "machines/c64/emulator.h"

enum { JSR_CYCLES = 6 };

typedef struct {
    uint8_t a, x, y;
} Registers;

typedef struct {
    C64 *c64;
    const Program *program;
    /* A write to RAM is a fault unless its address has one of the bits of `permitted`. */
    uint8_t permits[ADDRESS_SPACE];
    uint8_t permitted;
    bool permits_chips;
    int stray_write; /* its address, or -1 */
} C64Rig;

/* Boots one of the build's images, such as ".d64", as far as `bs_main`. Its VIC is blind. A rig
 * belongs to one thread. */
C64Rig *c64_rig_new(const Build *build, const char *suffix, const Standard *standard,
                    GError **error);
C64Rig *c64_rig_copy(const C64Rig *original);
void c64_rig_free(C64Rig *rig);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(C64Rig, c64_rig_free)

/* The memory at a label. */
uint8_t *c64_rig_at(const C64Rig *rig, const char *label);

/* Starts a call, for a caller that then steps the machine until c64_rig_has_returned. */
void c64_rig_enter(C64Rig *rig, const char *label, Registers registers);
bool c64_rig_has_returned(const C64Rig *rig);

/* Runs a call on the whole machine, with the beam and its interrupts. */
bool c64_rig_call(C64Rig *rig, const char *label, Registers *registers, GError **error);

/* Runs to the end of some frames between calls. Unless `free_cycles` is NULL, it gets what the VIC
 * and the interrupts left of the last. */
bool c64_rig_idle(C64Rig *rig, int frames, int *free_cycles, GError **error);

/* Runs a call with the beam stopped, so that `*cycles` is its own time from the JSR on. It may not
 * write to RAM or to a chip that is not permitted. */
bool c64_rig_time(C64Rig *rig, const char *label, Registers *registers, int *cycles,
                  GError **error);
