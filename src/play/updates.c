#include "play/updates.h"

#include "cpu/z80.h"
#include "play/play.h"

/* A game at half the frame rate waits twice in a row. What lies between is no update. */
enum { SHORTEST_UPDATE = 300 };

static void on_reached(Emulator *emulator, void *context)
{
    UpdateTimer *timer = context;
    int64_t now = emulator->z80->time - emulator->display_time;
    if (emulator->watch.address != timer->entry) {
        timer->start = now;
        timer->start_frame = timer->frame;
        emulator->watch.address = timer->entry;
        return;
    }
    int time = MIN(now - timer->start, G_MAXINT - 1);
    if (timer->start_frame >= timer->first_frame && time >= SHORTEST_UPDATE) {
        timer->worst_frame = time > timer->tally.worst ? timer->start_frame : timer->worst_frame;
        tally_add(&timer->tally, time, 1);
    }
    emulator->watch.address = play_return_address(emulator);
}

bool updates_watch(UpdateTimer *timer, const Build *build, Emulator *emulator, int first_frame,
                   GError **error)
{
    if (!build)
        return fail(error, FAULT_USAGE, "an image has no symbols to time it by; name the project");
    if (!emulator->z80)
        return fail(error, FAULT_USAGE, "updates cannot be timed on the %s", build->machine->name);
    *timer = (UpdateTimer){.entry = program_symbol(build->program, "bs_wait_frame"),
                           .first_frame = first_frame,
                           .start_frame = -1};
    emulator->watch = (Watch){timer->entry, on_reached, timer};
    return true;
}

char *updates_summary(const UpdateTimer *timer, const Build *build, GError **error)
{
    if (timer->tally.count > 0)
        return g_strdup_printf("update: mean %d worst %d %s, at frame %d; %d updates",
                               tally_mean(timer->tally), timer->tally.worst,
                               build->machine->time_unit, timer->worst_frame,
                               (int)timer->tally.count);
    fail(error, FAULT_INPUT, "from frame %d on, nothing ran between two calls of bs_wait_frame",
         timer->first_frame);
    return NULL;
}
