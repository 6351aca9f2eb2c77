/* Calls entry points on the built-in ZX81, where an NMI may come at any instruction and the display
 * may show memory at any moment. */
#pragma once

#include "machines/zx81/computer.h"
#include "prove/z80_rig.h"

typedef struct Zx81Rig Zx81Rig;

/* Boots the build's image as far as `bs_main`, which it never runs. Calls may write to the stack,
 * to D_FILE and to the engines' sections; SP may also be in a section whose name ends in _stack. */
Zx81Rig *zx81_rig_new(const Build *build, GError **error);
/* Only counts time, on code that may be too large for the machine. */
Zx81Rig *zx81_rig_for_timing(const Program *program, const Binary *binary);
void zx81_rig_free(Zx81Rig *rig);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Zx81Rig, zx81_rig_free)

uint8_t *zx81_rig_memory(const Zx81Rig *rig);
int zx81_rig_word(const Zx81Rig *rig, int address);

/* While this is set, a call fails if it changes a byte of which `is_shown` says that the display
 * could be showing it: that would tear. */
typedef bool (*ShownTest)(const Zx81Rig *rig, int address, const void *context);
void zx81_rig_forbid_tearing(Zx81Rig *rig, ShownTest is_shown, const void *context);

/* Adds the time from the CALL to the return to `*cycles`, which may be NULL. Fails on a write that
 * is not permitted, on any use of IX, IY, AF' or I, and if an NMI could overwrite anything. */
bool zx81_rig_call(Zx81Rig *rig, const char *label, Z80Arguments *arguments, int *cycles,
                   GError **error);

/* Lets the display driver run a frame, and returns the pens that it drew. */
const uint8_t *zx81_rig_picture(Zx81Rig *rig, GError **error);
