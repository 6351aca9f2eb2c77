/* The 8049 that reads the keyboard. It sends one message at a time: an interrupt with a vector,
 * then a byte. Times are in the Z80's T-states. */
#pragma once

#include "machines/hardware.h"

typedef enum { SUB_CPU_IDLE, SUB_CPU_PREPARING, SUB_CPU_INTERRUPTING, SUB_CPU_SENDING } SubCpuState;

typedef struct {
    SubCpuState state;
    int64_t ready_at;
    uint8_t vector, byte;
    char held_key;
    char typed_key; /* waiting or on its way; another is dropped meanwhile */
    bool asked_for_held_keys;
} SubCpu;

void sub_cpu_hold_key(SubCpu *sub_cpu, char key);
void sub_cpu_command(SubCpu *sub_cpu, uint8_t command);
void sub_cpu_advance(SubCpu *sub_cpu, int64_t time);

/* The Z80 takes the interrupt. Returns the vector. */
uint8_t sub_cpu_acknowledge(SubCpu *sub_cpu);
uint8_t sub_cpu_status(const SubCpu *sub_cpu);
uint8_t sub_cpu_read(SubCpu *sub_cpu);
