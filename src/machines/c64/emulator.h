/* The built-in C64. It has none of Commodore's ROMs: kernal.c serves a few of their entries. */
#pragma once

#include "cpu/mos6502.h"
#include "machines/c64/cia.h"
#include "machines/c64/vic.h"
#include "machines/hardware.h"

enum { SID_REGISTERS = 32, KERNAL_START = 0xe000 };

/* A 1541 as the KERNAL's calls see it. It answers at once. */
typedef struct {
    Outputs *files;     /* or NULL if there is no drive */
    GPtrArray *shipped; /* the contents of those that the disk came with */
    bool has_changed;
    int writes_left;   /* saves and commands before it starts to fail, or -1 */
    const char *reply; /* what is left to read from the error channel */
} Drive;

enum { C64_ROM_BYTES = 0x2000, C64_FONT_BYTES = 0x1000 };

/* The user's own ROMs, in a box that counts its references. */
typedef struct {
    uint8_t basic[C64_ROM_BYTES], kernal[C64_ROM_BYTES], font[C64_FONT_BYTES];
    bool has_basic, has_kernal, has_font;
} Roms;

typedef struct C64 C64;

struct C64 {
    Emulator emulator;
    Mos6502 cpu;
    uint8_t ram[ADDRESS_SPACE];
    Vic vic;
    Cia cias[2];
    bool nmi_line;
    uint8_t sid[SID_REGISTERS]; /* as last written */
    uint8_t sid_struck;         /* bit n is set whenever voice n's gate opens */
    Input input;
    Drive drive;
    Roms *roms;        /* or NULL */
    GBytes *cartridge; /* or NULL */
    uint8_t cartridge_bank;

    /* Optional. Sees every write before it happens. Set it with c64_watch. */
    void (*watcher)(C64 *c64, uint16_t address, uint8_t value, bool to_ram);
    void *watcher_context;
};

/* As it is when BASIC has run the SYS of a .prg or of a .d64's first file, or when a .crt starts.
 */
C64 *c64_new(const Output *image, const Standard *standard, GError **error);
/* The same machine at the same moment, but without its drive or watcher. */
C64 *c64_copy(const C64 *original);
void c64_free(C64 *c64);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(C64, c64_free)

/* Runs one instruction, or one call of the KERNAL. */
bool c64_step(C64 *c64, GError **error);
bool c64_run_frame(C64 *c64, GError **error);

void c64_watch(C64 *c64, void (*watcher)(C64 *, uint16_t, uint8_t, bool), void *context);

/* Serves the entry at PC and returns from it. Fails if it is not one that we have. */
bool kernal_serve(C64 *c64, GError **error);

/* Marks the disk's entries in a real KERNAL, so that they come to kernal_serve. */
void kernal_divert_disk(uint8_t rom[C64_ROM_BYTES]);

/* Knows each file by its size and its vectors. */
Roms *roms_read(const Outputs *files, GError **error);

/* For Hardware. */
bool c64_restore_saves(Emulator *emulator, const Output *disk, GError **error);
GBytes *c64_take_saves(Emulator *emulator, GError **error);

extern const Hardware c64_hardware;
