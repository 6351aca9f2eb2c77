/* The built-in ZX81. The CPU draws the picture by executing it, as on the real one. */
#pragma once

#include "cpu/z80.h"
#include "machines/hardware.h"
#include "machines/zx81/zx81.h"

typedef struct {
    Emulator emulator;
    Z80 cpu;
    uint8_t memory[ADDRESS_SPACE]; /* the ROM, its mirror and the RAM; the CPU sees them twice */
    bool sixty_hertz;
    bool has_own_rom; /* the user's, so that any part of it may be called */
    bool called_rom;  /* that is the fault */
    uint8_t keys[8];  /* the rows of the keyboard; a key that is down is 1 */

    bool nmi_on, in_vertical_sync;
    int64_t next_sync; /* when the next horizontal sync starts */
    int line;          /* since the vertical sync; its low three bits choose the line of a glyph */
    bool frame_ended;
    uint8_t pens[ZX81_HEIGHT * ZX81_WIDTH];

    bool in_driver; /* until SP is back at `programs_sp` */
    int programs_sp;

    uint8_t prefix; /* the opcode byte before this one, if that was a prefix */
    int last_fetch;
    bool pushed[ZX81_RAM_END]; /* whether the last write there was a push */
    GError *fault;             /* the first thing that a real ZX81 would not survive */
} Zx81;

extern const Hardware zx81_hardware;

/* Loads a .p file, ready to run its code from ZX81_ENTRY. The machine is a 50 Hz or a 60 Hz one as
 * the file's MARGIN says, and `sixty_hertz` may be changed before the first frame. */
Zx81 *zx81_new(const Output *image, GError **error);
void zx81_free(Zx81 *computer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Zx81, zx81_free)

/* Runs to the end of the next vertical sync. Fails if the program, while NMIs run, touches IX, AF'
 * or I or reads a table through the stack, or if it calls a part of Sinclair's ROM that ours lacks.
 */
bool zx81_run_frame(Zx81 *computer, Input input, GError **error);

/* Follows a program's opcode fetches: what is wrong with this one, or NULL. `*prefix` starts at 0.
 */
const char *zx81_forbidden(uint8_t *prefix, uint8_t opcode);

/* Our replacement for Sinclair's ROM. */
void zx81_make_rom(uint8_t rom[ZX81_ROM_BYTES]);
