/* Counts the time of each routine that the planner chose, by watching views being drawn. */
#include "engines/dungeon/c64/proof/proof.h"
#include "engines/dungeon/c64/strips.h"

enum { MOST_VIEWS = 64 };

typedef struct {
    C64Rig *rig;
    Tally *tally_at[ADDRESS_SPACE]; /* of the routine that starts there */
} Stopwatch;

static void watch_for(Stopwatch *watch, const char *name, const char *suffix, Tally *tally)
{
    g_autofree char *label = g_strconcat(name, suffix, NULL);
    if (program_has(watch->rig->program, label))
        watch->tally_at[program_symbol(watch->rig->program, label)] = tally;
}

static bool run_call(Stopwatch *watch, const char *label, Registers registers, GError **error)
{
    Mos6502 *cpu = &watch->rig->c64->cpu;
    Tally *running = NULL;
    int64_t started = 0;
    uint8_t stack = 0;
    for (c64_rig_enter(watch->rig, label, registers); !c64_rig_has_returned(watch->rig);) {
        if (!running && (running = watch->tally_at[cpu->pc])) {
            started = cpu->time;
            stack = cpu->s;
        }
        if (!c64_step(watch->rig->c64, error))
            return false;
        if (running && cpu->s > stack) {
            tally_add(running, cpu->time - started + JSR_CYCLES, 1);
            running = NULL;
        }
    }
    return true;
}

bool time_routines(const Dungeon *dungeon, const C64Rig *original, int number, Findings *all,
                   GError **error)
{
    g_autoptr(C64Rig) rig = c64_rig_copy(original);
    g_autofree Stopwatch *watch = g_new0(Stopwatch, 1);
    watch->rig = rig;
    for (int shape = 0; shape < dungeon->geometry.shape_count; shape++) {
        g_autofree char *name = shape_name(dungeon, shape);
        for (const char *const *suffix = KEYS("", "_left", "_right"); *suffix; suffix++)
            watch_for(watch, name, *suffix, &all->shapes[shape]);
    }
    watch_for(watch, "gather", "", &all->chores[CHORE_GATHER]);
    watch_for(watch, "clear_column", "", &all->chores[CHORE_CLEAR]);

    rig->c64->cpu.alarm = INT64_MAX; /* this stops the beam */
    rig->c64->cpu.irq = false;
    const Level *level = dungeon_level(dungeon, number);
    for (int i = 0; i < pose_count(level); i += pose_count(level) / MOST_VIEWS | 1) {
        Pose pose = pose_at(level, i);
        if (!(level->blocks[level_index(level, pose.cell)] & BLOCK_SOLID) &&
            !(run_call(watch, "flip_pages", (Registers){0}, error) &&
              run_call(watch, "bs_place", placing(pose), error)))
            return false;
    }
    return true;
}
