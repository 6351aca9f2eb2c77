/* An NMOS Z80, exact to the machine cycle, undocumented instructions and flags included.
 *
 * Memory that needs no attention is mapped in pages and costs no call. Every other cycle goes to a
 * hook, with `time` at the cycle's first T-state. A hook adds its wait states to `time`; the core
 * then adds the cycle's own length. The machine raises interrupts itself, between runs. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { Z80_PAGE = 256, Z80_PAGES = 256, Z80_NO_BREAKPOINT = -1 };

typedef struct Z80 Z80;

typedef struct {
    /* An opcode or prefix, 4 T. A halted CPU keeps fetching the byte after its HALT, and ignores
     * it. R has not counted this fetch yet, so z80_r() is its refresh address. */
    uint8_t (*fetch)(Z80 *cpu, uint16_t address);
    uint8_t (*read)(Z80 *cpu, uint16_t address);              /* 3 T */
    void (*write)(Z80 *cpu, uint16_t address, uint8_t value); /* 3 T */
    uint8_t (*in)(Z80 *cpu, uint16_t port);                   /* 4 T */
    void (*out)(Z80 *cpu, uint16_t port, uint8_t value);      /* 4 T */
    /* Optional. `length` T inside the CPU, while `address` stays on the bus. */
    void (*idle)(Z80 *cpu, uint16_t address, int length);
} Z80Bus;

struct Z80 {
    uint8_t a, f;
    uint16_t bc, de, hl, ix, iy, sp, pc;
    uint16_t af2, bc2, de2, hl2;
    uint16_t memptr;
    uint8_t i, im;
    bool iff1, iff2;
    bool halted; /* `pc` is then past the HALT */

    int64_t time;   /* in T-states; the machine may change it at will */
    int fetch_wait; /* added to each fetch from a mapped page */
    int breakpoint; /* z80_run returns on reaching this address */
    Z80Bus bus;
    void (*trace)(Z80 *cpu); /* optional: comes before each instruction */
    void *context;           /* the machine's own */

    /* The core's own. */
    int64_t deadline;
    uint32_t refreshes;       /* its low 7 bits are R's */
    uint32_t flags_set_at;    /* the refresh count when flags were last worked out */
    uint8_t r_bit7;           /* which counting never changes */
    bool shuns_interrupt;     /* the last instruction was EI */
    bool has_just_copied_iff; /* it was LD A,I or LD A,R, whose P/V an interrupt now clears */

    /* Each points at the 256 bytes of a page, or is NULL to use the hook. */
    const uint8_t *fetch_pages[Z80_PAGES];
    const uint8_t *read_pages[Z80_PAGES];
    uint8_t *write_pages[Z80_PAGES];
};

/* The state after a reset, with nothing mapped. */
void z80_init(Z80 *cpu, Z80Bus bus, void *context);

typedef enum { Z80_FETCH = 1, Z80_READ = 2, Z80_WRITE = 4, Z80_ANY_ACCESS = 7 } Z80Access;

/* Maps whole pages to `memory` for some kinds of access, or back to the hooks if it is NULL. */
void z80_map(Z80 *cpu, unsigned access, int address, int size, uint8_t *memory);

/* Runs one instruction, and more while `time` is short of `deadline`. It returns early at the
 * breakpoint, after z80_stop, and after an instruction that bears on interrupts: DI, EI, RETI,
 * RETN, HALT, LD A,I and LD A,R. Prefixes are part of their instruction. */
void z80_run(Z80 *cpu, int64_t deadline);

/* One instruction, or one fetch if halted. */
static inline void z80_step(Z80 *cpu)
{
    z80_run(cpu, INT64_MIN);
}

/* For hooks: ends the run after this instruction. */
static inline void z80_stop(Z80 *cpu)
{
    cpu->deadline = INT64_MIN;
}

static inline bool z80_accepts_interrupt(const Z80 *cpu)
{
    return cpu->iff1 && !cpu->shuns_interrupt;
}

/* Takes a maskable interrupt, which the CPU must accept. `data` is what the device puts on the bus:
 * a one-byte instruction in mode 0, the vector in mode 2. The acknowledge cycle calls no hook, so
 * the machine adds its waits beforehand. */
void z80_interrupt(Z80 *cpu, uint8_t data);
void z80_nmi(Z80 *cpu);

static inline uint8_t z80_r(const Z80 *cpu)
{
    return cpu->r_bit7 | (cpu->refreshes & 0x7f);
}

static inline void z80_set_r(Z80 *cpu, uint8_t value)
{
    cpu->refreshes = value;
    cpu->r_bit7 = value & 0x80;
    cpu->flags_set_at = cpu->refreshes - 1;
}

/* For firmware that the host serves. They take the time of their memory cycles. */
void z80_push(Z80 *cpu, uint16_t value);
