#include "engines/scroll/zx81/trials.h"

#include <string.h>

#include "asm/source.h"
#include "base/parallel.h"
#include "plan/layout.h"
#include "prove/zx81_rig.h"

enum {
    PAGE = 256,
    /* Mixes are tried at prices for a byte that double from 1/PRICE_UNIT of a T-state. */
    PRICE_UNIT = 256,
    HIGHEST_PRICE = 64 * PRICE_UNIT,
};

int mix_design_of(const Mix *mix, int map)
{
    for (int i = 0; i < DESIGN_COUNT; i++)
        if (mix->maps[i] >> map & 1)
            return i;
    return -1;
}

/* A mix by itself, with stand-ins for what it calls. */
static Program *assemble(const Trials *trials, const Mix *mix, int most)
{
    Program *program = program_new(trials->isa);
    zx81_emit_definitions(program);
    emit(program, "section stand_ins, system\n"
                  "sprites_erase:\nzx81_picture_done:\nzx81_next_picture:\nret\nds 3");
    mix_emit(mix, trials->scroll, most, &trials->company, program);
    return program;
}

/* The planner knows nothing of alignment. Small sections fill most of the gaps that it leaves. */
static int bytes_to_plan_for(const Program *program)
{
    int gaps = 0;
    for (guint i = 0; i < program->sections->len; i++) {
        const Section *section = program_section_at(program, i);
        gaps += section->alignment == PAGE ? (PAGE - section->size % PAGE) % PAGE : 0;
    }
    return program_size(program, OWNER_ENGINE) + MIN(gaps, PAGE);
}

int trials_bytes(const Trials *trials, const Mix *mix, int most)
{
    g_autoptr(Program) program = assemble(trials, mix, most);
    return bytes_to_plan_for(program);
}

/* From the top of the program's map `number` to the end and back. */
static bool time_steps(Zx81Rig *rig, int number, int length, Tally *steps, GError **error)
{
    if (!zx81_rig_call(rig, "bs_scroll_map", &(Z80Arguments){.a = number}, NULL, error))
        return false;
    for (int i = 0; i < 2 * MAX(length, 1); i++) {
        int cycles = 0;
        if (!zx81_rig_call(rig, "bs_scroll", &(Z80Arguments){.a = i < length ? 1 : -1}, &cycles,
                           error))
            return false;
        tally_add(steps, cycles, 1);
    }
    return true;
}

typedef struct {
    const Trials *trials;
    GArray *list;
} Batch;

static void run_trial(int index, void *context)
{
    static const Region roomy[] = {{ZX81_ENTRY, ADDRESS_SPACE, 0}, {0}};
    const Batch *batch = context;
    const Scroll *scroll = batch->trials->scroll;
    Trial *trial = trial_at(batch->list, index);
    g_autoptr(Program) program = assemble(batch->trials, &trial->mix, MOST_HALF_ROWS);
    trial->bytes = bytes_to_plan_for(program);
    /* The rows of smooth motion are run 32 KB above where they lie. */
    int room = scroll->motion == MOTION_SMOOTH ? ZX81_RAM_END : ADDRESS_SPACE;
    if (trial->bytes > room - ZX81_ENTRY - 4 * PAGE && !program->error)
        return;
    g_autofree Binary *binary = g_new0(Binary, 1);
    GError **error = &trial->error;
    if (!layout_place(program, roomy, error) || !program_resolve(program, error) ||
        !program_encode(program, binary, error))
        return;
    g_autoptr(Zx81Rig) rig = zx81_rig_for_timing(program, binary);
    trial->ran = true;
    for (int map = 0, number = 0; map < scroll->map_count && !*error; map++) {
        int length = MIN(scroll_last_position(scroll, &scroll->maps[map]),
                         MOST_HALF_ROWS * scroll_steps_per_half(scroll));
        if (mix_design_of(&trial->mix, map) >= 0)
            time_steps(rig, number++, length, &trial->steps[map], error);
    }
}

static bool run_batch(const Trials *trials, GArray *list, int threads, GError **error)
{
    parallel_for(list->len, threads, run_trial, &(Batch){trials, list});
    for (guint i = 0; i < list->len; i++) {
        if (trial_at(list, i)->error) {
            g_propagate_error(error, g_steal_pointer(&trial_at(list, i)->error));
            return false;
        }
    }
    return true;
}

static void add_trial(GArray *list, Mix mix)
{
    for (guint i = 0; i < list->len; i++)
        if (memcmp(&trial_at(list, i)->mix, &mix, sizeof mix) == 0)
            return;
    g_array_append_vals(list, &(Trial){.mix = mix}, 1);
}

/* Each map takes the design for which its worst step and its bytes cost least. `shared` is how many
 * of each design's bytes the other maps would pay for. */
static Mix mix_at_price(const Trials *trials, const int *shared, int price)
{
    Mix mix = {0};
    for (int map = 0; map < trials->scroll->map_count; map++) {
        int64_t least = G_MAXINT64;
        int best = 0;
        for (guint i = 0; i < trials->alone->len; i++) {
            const Trial *trial = trial_at(trials->alone, i);
            int design = mix_design_of(&trial->mix, map);
            if (design < 0)
                continue;
            int64_t cost = (int64_t)(trial->ran ? trial->steps[map].worst : G_MAXINT) * PRICE_UNIT +
                           (int64_t)(trial->bytes - shared[design]) * price;
            if (cost < least)
                least = cost, best = design;
        }
        mix.maps[best] |= 1U << map;
    }
    return mix;
}

static void list_mixes(Trials *trials)
{
    int count = trials->scroll->map_count, shared[DESIGN_COUNT] = {0};
    for (int i = 0; i < DESIGN_COUNT; i++) {
        uint32_t maps = trials->allowed.maps[i];
        Mix mix = {0};
        mix.maps[i] = maps;
        if (__builtin_popcount(maps) == count)
            add_trial(trials->whole, mix);
        mix.maps[i] = maps & -maps;
        if (maps)
            shared[i] = trials_bytes(trials, &mix, 0) * (count - 1) / count;
    }
    for (int price = 1; trials->scroll->motion == MOTION_HALF_CELL && price <= HIGHEST_PRICE;
         price *= 2)
        add_trial(trials->whole, mix_at_price(trials, shared, price));
}

static void trial_clear(void *trial)
{
    g_clear_error(&((Trial *)trial)->error);
}

static GArray *list_new(void)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(Trial));
    g_array_set_clear_func(list, trial_clear);
    return list;
}

bool trials_run(Trials *trials, int threads, GError **error)
{
    int count = trials->scroll->map_count;
    trials->alone = list_new();
    trials->whole = count > 1 ? list_new() : g_array_ref(trials->alone);
    for (int i = 0; i < count * DESIGN_COUNT; i++) {
        Mix mix = {0};
        int design = i % DESIGN_COUNT;
        mix.maps[design] = trials->allowed.maps[design] & 1U << i / DESIGN_COUNT;
        if (mix.maps[design])
            add_trial(trials->alone, mix);
    }
    if (!run_batch(trials, trials->alone, threads, error))
        return false;
    if (count == 1)
        return true;
    list_mixes(trials);
    return run_batch(trials, trials->whole, threads, error);
}

void trials_clear(Trials *trials)
{
    g_clear_pointer(&trials->alone, g_array_unref);
    g_clear_pointer(&trials->whole, g_array_unref);
}
