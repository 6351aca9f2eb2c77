/* Calls the entry points of a built image on a built-in Z80 machine, and watches what they do. */
#pragma once

#include "machines/hardware.h"

typedef struct Z80Rig Z80Rig;

/* Arguments going in, and results coming out. Every other register goes in as noise. */
typedef struct {
    uint8_t a;
    uint16_t bc, de, hl;
} Z80Arguments;

typedef enum {
    INTERRUPTS_OFF,
    INTERRUPTS_ON, /* but none comes, so that only the call's own time is counted */
    /* One comes at every instruction that allows it, and uses the stack. As on an NMOS Z80 it makes
     * LD A,I say that interrupts are off, but an LD A,I that asks again at once is spared. */
    INTERRUPTS_ALWAYS,
} Interrupts;

/* Boots the build's image on its machine, as far as `bs_main`. At first a call may write only to
 * the stack. A rig belongs to one thread. */
Z80Rig *z80_rig_new(const Build *build, GError **error);
void z80_rig_free(Z80Rig *rig);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Z80Rig, z80_rig_free)

/* All 64 KB, as the program sees them. */
uint8_t *z80_rig_memory(Z80Rig *rig);

/* The address of some memory in which to pass text: the far end of the stack. */
int z80_rig_scratch(const Z80Rig *rig);

/* The machine, whose ports the calls reach. Its own time stands still. */
const Emulator *z80_rig_emulator(const Z80Rig *rig);

typedef void (*PortWatcher)(uint16_t port, uint8_t value, void *context);
/* Tells `watcher` of every OUT. */
void z80_rig_watch_ports(Z80Rig *rig, PortWatcher watcher, void *context);

void z80_rig_permit_writes(Z80Rig *rig, int address, int size, bool permitted);
void z80_rig_set_interrupts(Z80Rig *rig, Interrupts interrupts);

/* Runs from the CALL to the return, and adds their time to `*cycles`: with the CPU's wait states,
 * without the display's share. Fails on a write that is not permitted, an interrupt taken while
 * SP is outside the stack, a changed interrupt state, SP, IX or IY, or a call that never ends. */
bool z80_rig_call(Z80Rig *rig, int address, Z80Arguments *arguments, int *cycles, GError **error);

/* The longest time that any call made with interrupts on has kept them off. */
int z80_rig_longest_di(const Z80Rig *rig);
