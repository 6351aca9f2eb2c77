#include "machines/c64/cia.h"

enum { TIMERS = 4, TIMERS_END = 8, INTERRUPTS = 13, CONTROLS = 14 };
enum { RUNNING = 0x01, ONE_SHOT = 0x08, LOAD = 0x10, COUNTS_TIMER_A = 0x40 };

/* Returns how often it ran out. */
static int64_t count_down(CiaTimer *timer, int64_t ticks)
{
    if (!(timer->control & RUNNING))
        return 0;
    if (ticks <= timer->count) {
        timer->count -= ticks;
        return 0;
    }
    ticks -= timer->count + 1;
    if (timer->control & ONE_SHOT) {
        timer->control &= ~RUNNING;
        ticks = 0;
    }
    timer->count = timer->latch - ticks % (timer->latch + 1);
    return 1 + ticks / (timer->latch + 1);
}

void cia_run(Cia *cia, int64_t time)
{
    int64_t ticks = time - cia->time;
    int64_t a = count_down(&cia->timers[0], ticks);
    int64_t b = count_down(&cia->timers[1], cia->timers[1].control & COUNTS_TIMER_A ? a : ticks);
    cia->pending |= (a > 0) | (b > 0) << 1;
    cia->time = time;
}

bool cia_interrupts(const Cia *cia)
{
    return cia->pending & cia->enabled;
}

uint8_t cia_output(const Cia *cia, int port)
{
    return cia->ports[port] | ~cia->ports[CIA_DIRECTION_A + port];
}

uint8_t cia_read(Cia *cia, int number)
{
    if (number < TIMERS)
        return number < CIA_DIRECTION_A ? cia_output(cia, number) : cia->ports[number];
    if (number < TIMERS_END)
        return cia->timers[number / 2 % 2].count >> number % 2 * 8;
    if (number >= CONTROLS)
        return cia->timers[number - CONTROLS].control;
    if (number != INTERRUPTS)
        return 0;
    uint8_t flags = cia->pending | cia_interrupts(cia) << 7;
    cia->pending = 0;
    return flags;
}

void cia_write(Cia *cia, int number, uint8_t value)
{
    CiaTimer *timer = &cia->timers[number < CONTROLS ? number / 2 % 2 : number - CONTROLS];
    if (number < TIMERS) {
        cia->ports[number] = value;
    } else if (number < TIMERS_END) {
        timer->latch =
            number % 2 ? (timer->latch & 0xff) | value << 8 : (timer->latch & 0xff00) | value;
        if (number % 2 && !(timer->control & RUNNING))
            timer->count = timer->latch;
    } else if (number == INTERRUPTS) {
        cia->enabled = value & 0x80 ? cia->enabled | (value & 0x1f) : cia->enabled & ~value;
    } else if (number >= CONTROLS) {
        timer->control = value & ~LOAD;
        timer->count = value & LOAD ? timer->latch : timer->count;
    }
}
