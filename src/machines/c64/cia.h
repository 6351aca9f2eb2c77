/* A 6526: two ports and two timers. It has no clock of the day and no serial port. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { CIA_PORT_A, CIA_PORT_B, CIA_DIRECTION_A, CIA_DIRECTION_B, CIA_REGISTERS = 16 };

typedef struct {
    uint16_t count, latch;
    uint8_t control;
} CiaTimer;

typedef struct {
    uint8_t ports[4];
    CiaTimer timers[2];
    uint8_t pending, enabled;
    int64_t time;
} Cia;

void cia_run(Cia *cia, int64_t time);
bool cia_interrupts(const Cia *cia);

/* The levels that it drives on a port; its inputs float high. */
uint8_t cia_output(const Cia *cia, int port);

uint8_t cia_read(Cia *cia, int number);
void cia_write(Cia *cia, int number, uint8_t value);
