#include "machines/pc6001mk2/sub_cpu.h"

enum { VECTOR_KEY = 0x02, VECTOR_HELD_KEYS = 0x16, COMMAND_HELD_KEYS = 0x06 };
enum { KEY_DELAY = 1200, HELD_KEYS_DELAY = 9240 };
enum { STATUS_CAN_WRITE = 0x80, STATUS_CAN_READ = 0x28 };

void sub_cpu_hold_key(SubCpu *sub_cpu, char key)
{
    if (key != sub_cpu->held_key && !sub_cpu->typed_key)
        sub_cpu->typed_key = key;
    sub_cpu->held_key = key;
}

void sub_cpu_command(SubCpu *sub_cpu, uint8_t command)
{
    sub_cpu->asked_for_held_keys |= command == COMMAND_HELD_KEYS;
}

static uint8_t held_key_bit(char key)
{
    switch (key) {
    case ' ':
        return 0x80;
    case KEY_LEFT:
        return 0x20;
    case KEY_RIGHT:
        return 0x10;
    case KEY_DOWN:
        return 0x08;
    case KEY_UP:
        return 0x04;
    case KEY_SHIFT:
        return 0x01;
    default:
        return 0;
    }
}

static void prepare(SubCpu *sub_cpu, uint8_t vector, uint8_t byte, int64_t ready_at)
{
    sub_cpu->state = SUB_CPU_PREPARING;
    sub_cpu->vector = vector;
    sub_cpu->byte = byte;
    sub_cpu->ready_at = ready_at;
}

void sub_cpu_advance(SubCpu *sub_cpu, int64_t time)
{
    if (sub_cpu->typed_key == KEY_SHIFT)
        sub_cpu->typed_key = 0;
    if (sub_cpu->state == SUB_CPU_IDLE && sub_cpu->asked_for_held_keys)
        prepare(sub_cpu, VECTOR_HELD_KEYS, held_key_bit(sub_cpu->held_key), time + HELD_KEYS_DELAY);
    else if (sub_cpu->state == SUB_CPU_IDLE && sub_cpu->typed_key)
        prepare(sub_cpu, VECTOR_KEY, sub_cpu->typed_key, time + KEY_DELAY);
    else if (sub_cpu->state == SUB_CPU_PREPARING && time >= sub_cpu->ready_at)
        sub_cpu->state = SUB_CPU_INTERRUPTING;
}

uint8_t sub_cpu_acknowledge(SubCpu *sub_cpu)
{
    sub_cpu->state = SUB_CPU_SENDING;
    if (sub_cpu->vector == VECTOR_KEY)
        sub_cpu->typed_key = 0;
    else
        sub_cpu->asked_for_held_keys = false;
    return sub_cpu->vector;
}

uint8_t sub_cpu_status(const SubCpu *sub_cpu)
{
    return STATUS_CAN_WRITE | (sub_cpu->state >= SUB_CPU_INTERRUPTING ? STATUS_CAN_READ : 0);
}

/* A program that reads before it has taken the interrupt gets the vector. */
uint8_t sub_cpu_read(SubCpu *sub_cpu)
{
    if (sub_cpu->state == SUB_CPU_INTERRUPTING)
        return sub_cpu_acknowledge(sub_cpu);
    if (sub_cpu->state == SUB_CPU_SENDING)
        sub_cpu->state = SUB_CPU_IDLE;
    return sub_cpu->byte;
}
