/* The engines move SP about, so a call of ours ends when the CPU comes to its return address. Only
 * the game's own functions are followed by SP. */
#include "play/profiler.h"

#include <string.h>

/* A game at half the frame rate waits twice in a row. What lies between is no update. */
enum { SHORTEST_UPDATE = 300, DEEPEST = 64, NOWHERE = -1 };

typedef struct {
    int function, sp, returns_to;
} Activation;

typedef struct {
    Activation items[DEEPEST];
    int depth;
} Stack;

typedef struct {
    int64_t own, with_calls;
    int64_t counted_at; /* so that a recursive function's time counts once */
} Spent;

typedef struct {
    bool counts;
    int frame;
    int64_t start, time;
    int frames_charged;
} Update;

struct Profiler {
    Profile profile;
    CodeMap *map;
    const Emulator *emulator;
    int frame, first_frame;

    CpuStep last;
    int running;                /* the function of that step */
    Activation interrupt, wait; /* `returns_to` is NOWHERE outside them */
    Stack calls, game;

    Update update;
    Spent *spent;    /* in it, by function */
    GArray *touched; /* the functions that have spent anything */

    int64_t frame_start, display_before;
    int line; /* the first that has no bar yet */
    uint16_t bars[MOST_LINES];
};

static Cost *cost_of(const Profiler *profiler, int function)
{
    return &g_array_index(profiler->profile.costs, Cost, function);
}

static void spend(Profiler *profiler, int function, int own, int with_calls)
{
    Spent *spent = &profiler->spent[function];
    if (spent->with_calls == 0)
        g_array_append_val(profiler->touched, function);
    spent->own += own;
    spent->with_calls += spent->counted_at == profiler->last.time ? 0 : with_calls;
    spent->counted_at = profiler->last.time;
}

static void charge(Profiler *profiler, int cycles)
{
    if (profiler->wait.returns_to != NOWHERE) {
        profiler->profile.waiting_time += profiler->frame >= profiler->first_frame ? cycles : 0;
        return;
    }
    if (!profiler->update.counts || cycles <= 0)
        return;
    profiler->update.time += cycles;
    spend(profiler, profiler->running, cycles, cycles);
    if (profiler->running == FUNCTION_INTERRUPTS)
        return;
    for (int i = 0; i < profiler->game.depth; i++)
        spend(profiler, profiler->game.items[i].function, 0, cycles);
    for (int i = 0; i < profiler->calls.depth; i++)
        spend(profiler, profiler->calls.items[i].function, 0, cycles);
}

/* The display has a line if the program does not move on in it. */
static void paint_bars(Profiler *profiler, int64_t until)
{
    Raster raster = profiler->emulator->raster;
    int64_t end = (until - profiler->frame_start) * raster.lines / raster.frame_time;
    for (int first = profiler->line; profiler->line < MIN(end, raster.lines); profiler->line++)
        profiler->bars[profiler->line] =
            profiler->line == first ? profiler->running : FUNCTION_DISPLAY;
}

/* Notes that the update under way has held the game up for this many frames. */
static void note_frames_taken(Profiler *profiler, int64_t frames)
{
    Profile *profile = &profiler->profile;
    Update *update = &profiler->update;
    int missed = frames - profile->frames_allowed;
    if (!update->counts || missed <= update->frames_charged)
        return;
    if (update->frames_charged == 0 && profile->late_updates++ == 0)
        profile->first_late_frame = update->frame;
    profile->missed_frames += missed - update->frames_charged;
    update->frames_charged = missed;
}

static void end_update(Profiler *profiler)
{
    Profile *profile = &profiler->profile;
    int time = MIN(profiler->update.time, G_MAXINT - 1);
    bool counts = time >= SHORTEST_UPDATE, is_worst = counts && time > profile->updates.worst;
    if (counts)
        tally_add(&profile->updates, time, 1);
    if (is_worst)
        profile->worst_frame = profiler->update.frame;
    for (guint i = 0; is_worst && i < profile->costs->len; i++)
        cost_of(profiler, i)->in_worst = MIN(profiler->spent[i].own, G_MAXINT);
    for (guint i = 0; i < profiler->touched->len; i++) {
        int function = g_array_index(profiler->touched, int, i);
        Spent *spent = &profiler->spent[function];
        Cost *cost = cost_of(profiler, function);
        if (counts) {
            cost->own += spent->own;
            cost->with_calls += spent->with_calls;
            cost->worst = MIN(MAX(cost->worst, spent->own), G_MAXINT);
        }
        *spent = (Spent){0};
    }
    g_array_set_size(profiler->touched, 0);
}

static void start_update(Profiler *profiler, int64_t time)
{
    int frame_time = profiler->emulator->raster.frame_time;
    note_frames_taken(profiler, (time - profiler->update.start + frame_time / 2) / frame_time);
    profiler->update =
        (Update){profiler->frame >= profiler->first_frame, profiler->frame, time, 0, 0};
}

/* A function that is jumped to counts as called, unless the jump only goes round a loop. */
static void push(Stack *stack, Activation activation)
{
    for (int i = stack->depth - 1; i >= 0 && stack->items[i].sp == activation.sp; i--)
        if (stack->items[i].function == activation.function)
            stack->depth = i;
    if (stack->depth < DEEPEST)
        stack->items[stack->depth++] = activation;
}

static void follow_game(Profiler *profiler, int function, CpuStep step)
{
    Stack *game = &profiler->game;
    while (game->depth > 0 && game->items[game->depth - 1].sp < step.sp)
        game->depth--;
    if (step.pc != code_map_function(profiler->map, function)->address) {
        /* Booting may have run past the start of the outermost function. */
        if (game->depth == 0 || game->items[game->depth - 1].sp == ADDRESS_SPACE) {
            game->items[0] = (Activation){function, ADDRESS_SPACE, NOWHERE};
            game->depth = 1;
        }
        return;
    }
    push(game, (Activation){function, step.sp, step.returns_to});
}

static int follow_program(Profiler *profiler, CpuStep step)
{
    const CodeMap *map = profiler->map;
    Stack *calls = &profiler->calls;
    for (int i = calls->depth - 1; i >= 0; i--)
        if (calls->items[i].returns_to == step.pc)
            calls->depth = i;
    int function = map->at[step.pc];
    if (code_map_function(map, function)->kind == CODE_GAME) {
        follow_game(profiler, function, step);
        return function;
    }
    if (map->entry[step.pc])
        push(calls, (Activation){map->entry[step.pc], step.sp, step.returns_to});
    return calls->depth > 0 ? calls->items[calls->depth - 1].function : function;
}

/* Returns the function that this step belongs to. */
static int follow(Profiler *profiler, CpuStep step)
{
    Activation *interrupt = &profiler->interrupt, *wait = &profiler->wait;
    if (interrupt->returns_to == step.pc && interrupt->sp == step.sp)
        interrupt->returns_to = NOWHERE;
    if (step.interrupted && interrupt->returns_to == NOWHERE)
        *interrupt = (Activation){FUNCTION_INTERRUPTS, step.sp, step.pc};
    if (interrupt->returns_to != NOWHERE)
        return FUNCTION_INTERRUPTS;

    if (wait->returns_to == step.pc) {
        wait->returns_to = NOWHERE;
        start_update(profiler, step.time);
    }
    if (wait->returns_to == NOWHERE && profiler->map->entry[step.pc] == FUNCTION_WAIT) {
        *wait = (Activation){FUNCTION_WAIT, step.sp, step.returns_to};
        end_update(profiler);
    }
    return wait->returns_to != NOWHERE ? FUNCTION_WAIT : follow_program(profiler, step);
}

static void on_step(CpuStep step, void *context)
{
    Profiler *profiler = context;
    CpuStep *last = &profiler->last;
    if (step.loading) {
        profiler->update = (Update){.counts = false};
        profiler->display_before = step.display_time;
    }
    if (last->time == NOWHERE)
        profiler->frame_start = step.time;
    else if (!step.loading)
        charge(profiler, step.time - last->time - (step.display_time - last->display_time));
    paint_bars(profiler, step.time);
    profiler->running = follow(profiler, step);
    *last = step;
}

void profiler_note_frame(Profiler *profiler)
{
    const Emulator *emulator = profiler->emulator;
    Profile *profile = &profiler->profile;
    paint_bars(profiler, INT32_MAX + profiler->frame_start);
    memcpy(profile->bars, profiler->bars, sizeof profile->bars);
    profiler->line = 0;
    profiler->frame_start = emulator->frame_end;
    /* An update that never ends must be late too. */
    if (profiler->wait.returns_to == NOWHERE)
        note_frames_taken(profiler, (emulator->frame_end - profiler->update.start) /
                                        emulator->raster.frame_time);
    if (profiler->frame++ >= profiler->first_frame) {
        profile->frames++;
        profile->display_time += emulator->display_time - profiler->display_before;
    }
    profiler->display_before = emulator->display_time;
}

void profiler_on_frame(const Emulator *emulator G_GNUC_UNUSED, int frame G_GNUC_UNUSED,
                       void *profiler)
{
    profiler_note_frame(profiler);
}

Profiler *profiler_new(Emulator *emulator, CodeMap *map, int first_frame, int rate)
{
    const double slack = 1.02; /* 59.92 frames a second count as 60 */
    int count = map->functions->len;
    Profiler *profiler = g_new(Profiler, 1);
    *profiler = (Profiler){
        .profile = {.map = map,
                    .costs = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(Cost)), count),
                    .frames_allowed =
                        rate ? MAX(1, emulator_frame_rate(emulator) * slack / rate) : 1},
        .map = code_map_ref(map),
        .emulator = emulator,
        .first_frame = first_frame,
        .last.time = NOWHERE,
        .interrupt.returns_to = NOWHERE,
        .wait.returns_to = NOWHERE,
        .spent = g_new0(Spent, count),
        .touched = g_array_new(FALSE, FALSE, sizeof(int)),
        .display_before = emulator->display_time};
    for (int i = 0; i < count; i++)
        *cost_of(profiler, i) = (Cost){.function = i};
    emulator->probe.step = on_step;
    emulator->probe.step_context = profiler;
    return profiler;
}

void profiler_free(Profiler *profiler)
{
    g_array_unref(profiler->profile.costs);
    g_array_unref(profiler->touched);
    g_free(profiler->spent);
    code_map_unref(profiler->map);
    g_free(profiler);
}

const Profile *profiler_profile(const Profiler *profiler)
{
    return &profiler->profile;
}

static int dearest_first(const void *a, const void *b)
{
    int64_t first = ((const Cost *)a)->own, second = ((const Cost *)b)->own;
    return (first < second) - (first > second);
}

GArray *profile_ranking(const Profile *profile)
{
    GArray *ranking = g_array_new(FALSE, FALSE, sizeof(Cost));
    for (guint i = 0; i < profile->costs->len; i++)
        if (g_array_index(profile->costs, Cost, i).own > 0)
            g_array_append_val(ranking, g_array_index(profile->costs, Cost, i));
    g_array_sort(ranking, dearest_first);
    return ranking;
}

static void append_totals(GString *table, const Profile *profile)
{
    const char *unit = profile->map->time_unit;
    int frames = MAX(1, profile->frames);
    g_string_append_printf(table, "update: mean %d worst %d %s, at frame %d; %d updates\n",
                           tally_mean(profile->updates), profile->updates.worst, unit,
                           profile->worst_frame, (int)profile->updates.count);
    g_string_append_printf(table, "frame: the display takes %d %s, and waiting %d\n",
                           (int)(profile->display_time / frames), unit,
                           (int)(profile->waiting_time / frames));
    g_string_append_printf(table, "missed: %d of %d frames", profile->missed_frames,
                           profile->frames);
    if (profile->late_updates)
        g_string_append_printf(table, "; late updates: %d, the first at frame %d",
                               profile->late_updates, profile->first_late_frame);
    g_string_append_c(table, '\n');
}

GString *profile_to_table(const Profile *profile, int rows)
{
    g_autoptr(GArray) ranking = profile_ranking(profile);
    double count = profile->updates.count;
    GString *table = g_string_new(NULL);
    g_string_printf(table, "%-26s %8s %6s %10s %8s %9s\n", "function", "mean", "share",
                    "with calls", "most", "in worst");
    for (guint i = 0; i < MIN(ranking->len, (guint)rows); i++) {
        Cost cost = g_array_index(ranking, Cost, i);
        g_string_append_printf(table, "%-26s %8.0f %5.1f%% %10.0f %8d %9d\n",
                               code_map_function(profile->map, cost.function)->name,
                               cost.own / count, 100.0 * cost.own / profile->updates.total,
                               cost.with_calls / count, cost.worst, cost.in_worst);
    }
    g_string_append_c(table, '\n');
    append_totals(table, profile);
    return table;
}
