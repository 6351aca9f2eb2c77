/* Offers the planner every way to scroll the maps that trials.c has timed. */
#include "engines/scroll/zx81/engine.h"

#include "asm/source.h"
#include "engines/scroll/zx81/trials.h"
#include "write/html/exhibits.h"

enum {
    GUARD_ROWS = 2,
    STEPS_PER_SPRITE_MOVE = 64, /* what a step weighs in the plan */
    MOST_ROWS_EXHIBITED = 160,
};

typedef struct {
    Scroll *scroll;
    Repaints *repaints;
    Trials trials;
    Asset *asset;
} State;

const Scroll *zx81_scroll_of(const Build *build)
{
    const State *state = build_engine_state(build, &zx81_scroll_engine);
    return state ? state->scroll : NULL;
}

int zx81_guard_rows(const Scroll *scroll)
{
    return scroll->motion == MOTION_HALF_CELL && scroll->window.height == ZX81_ROWS ? GUARD_ROWS
                                                                                    : 0;
}

static void state_free(void *data)
{
    State *state = data;
    trials_clear(&state->trials);
    g_clear_pointer(&state->repaints, repaints_free);
    scroll_free(state->scroll);
    g_free(state);
}

static char *design_name(Design design)
{
    return g_strdup_printf("%s with %s", METHOD_NAMES[design.method],
                           PACKING_NAMES[design.packing]);
}

static bool allow_designs(Trials *trials, int map, GError **error)
{
    const Scroll *scroll = trials->scroll;
    const Node *method_node = node_find(scroll->settings, "method");
    const Node *packing_node = node_find(scroll->settings, "packing");
    int method = 0, packing = 0;
    if (!node_choice(method_node, METHOD_NAMES, &method, error) ||
        !node_choice(packing_node, PACKING_NAMES, &packing, error))
        return false;
    g_autoptr(GString) possible = g_string_new(NULL);
    for (int i = 0; i < DESIGN_COUNT; i++) {
        if (!design_suits(designs[i], scroll, &scroll->maps[map], &trials->company))
            continue;
        g_autofree char *name = design_name(designs[i]);
        g_string_append_printf(possible, "%s%s", possible->len ? ", " : "", name);
        if ((!method_node || (int)designs[i].method == method) &&
            (!packing_node || (int)designs[i].packing == packing))
            trials->allowed.maps[i] |= 1U << map;
    }
    return mix_design_of(&trials->allowed, map) >= 0 ||
           fail_at(error, (packing_node ? packing_node : method_node)->place,
                   "that does not suit '%s'; leave it out, or choose from: %s",
                   scroll->maps[map].name, possible->str);
}

static void *load(Build *build, const Node *settings, GError **error)
{
    Scroll *scroll = scroll_read(build, settings, error);
    if (!scroll)
        return NULL;
    const Node *root = build->project->root;
    Company company = {.has_sprites = node_find(root, "sprites"),
                       .has_screens = node_find(root, "screens")};
    company.guard_rows = company.has_sprites ? zx81_guard_rows(scroll) : 0;
    State *state = g_new(State, 1);
    *state = (State){scroll, .trials = {scroll, build->isa, .company = company}};
    for (int map = 0; map < scroll->map_count; map++) {
        if (!allow_designs(&state->trials, map, error)) {
            state_free(state);
            return NULL;
        }
    }
    zx81_claim_display(build);
    if (scroll->motion == MOTION_SMOOTH)
        zx81_claim_driver(build);
    return state;
}

static void add_viewer(void *data, Build *build)
{
    const State *state = data;
    program_define(build->program, "VIEWER_MAPS", state->scroll->map_count);
    program_define(build->program, "VIEWER_SPRITES", state->trials.company.has_sprites);
    emit_file(build->program, "engines/scroll/zx81/viewer.asm");
}

/* The worst step of all counts for half, and the worst of each map for the rest. */
static int64_t cost_of(const Trial *trial, int map_count)
{
    int64_t worst = 0, sum = 0;
    for (int map = 0; map < map_count; map++) {
        worst = MAX(worst, trial->steps[map].worst);
        sum += trial->steps[map].worst;
    }
    return trial->ran ? (worst + sum / map_count) * STEPS_PER_SPRITE_MOVE / 2 : G_MAXINT;
}

static bool offer(void *data, Build *build, GError **error)
{
    State *state = data;
    Trials *trials = &state->trials;
    if (state->scroll->motion == MOTION_HALF_CELL)
        trials->company.repaints = state->repaints =
            repaints_new(state->scroll, trials->company.guard_rows, build);
    if (!trials_run(trials, build->options.threads, error))
        return false;
    state->asset = family_add_asset(plan_add_family(build->plan));
    for (guint i = 0; i < trials->whole->len; i++) {
        const Trial *trial = trial_at(trials->whole, i);
        asset_offer(state->asset,
                    (Variant){trial->bytes, cost_of(trial, state->scroll->map_count), ANY_KIT, i});
    }
    return true;
}

static int smallest_bytes(const State *state)
{
    int smallest = G_MAXINT;
    for (guint i = 0; i < state->trials.whole->len; i++)
        smallest = MIN(smallest, trial_at(state->trials.whole, i)->bytes);
    return smallest;
}

/* Mixes that are far larger on the whole map are slow to build, and not worth trying on a part. */
static bool fits(const State *state, int rows, int bytes)
{
    for (guint i = 0; i < state->trials.whole->len; i++) {
        const Trial *trial = trial_at(state->trials.whole, i);
        if (trial->bytes <= 2 * smallest_bytes(state) &&
            trials_bytes(&state->trials, &trial->mix, 2 * rows) <= bytes)
            return true;
    }
    return false;
}

static bool check_room(void *data, Build *build G_GNUC_UNUSED, int shortfall, GError **error)
{
    const State *state = data;
    const Scroll *scroll = state->scroll;
    int smallest = smallest_bytes(state), rows = 0;
    for (int i = 0; i < scroll->map_count; i++)
        rows += scroll->maps[i].cells->rows;

    int fitting = 0, too_many = MIN(rows, MOST_HALF_ROWS / 2);
    while (too_many - fitting > 1) {
        int middle = (fitting + too_many) / 2;
        *(fits(state, middle, smallest - shortfall) ? &fitting : &too_many) = middle;
    }
    return fitting == 0 ||
           fail_at(
               error, node_find(scroll->settings, "map")->place,
               "%d rows of map do not fit in the %d bytes that are left for scrolling; the first "
               "%d rows (%d pixels) would",
               rows, smallest - shortfall, fitting,
               fitting * scroll->maps[0].cells->pixels_per_cell);
}

static const Mix *chosen_mix(const State *state)
{
    return &trial_at(state->trials.whole, state->asset->chosen.tag)->mix;
}

static void emit_chosen(void *data, Build *build)
{
    const State *state = data;
    mix_emit(chosen_mix(state), state->scroll, MOST_HALF_ROWS, &state->trials.company,
             build->program);
}

static const char *verdict(const Trial *trial, const Trial *chosen, int map)
{
    if (trial == chosen)
        return "chosen";
    return !trial->ran || trial->steps[map].worst < chosen->steps[map].worst ? "too large"
                                                                             : "no quicker";
}

/* What each design would cost if this were the only map. */
static void report_map(const State *state, int map, Report *report)
{
    const GArray *alone = state->trials.alone;
    bool moves = scroll_last_position(state->scroll, &state->scroll->maps[map]) > 0;
    const Trial *chosen = trial_at(alone, 0);
    while (mix_design_of(&chosen->mix, map) != mix_design_of(chosen_mix(state), map))
        chosen++;
    for (guint i = 0; i < alone->len; i++) {
        const Trial *trial = trial_at(alone, i);
        int design = mix_design_of(&trial->mix, map);
        if (design < 0 || (trial != chosen && !moves))
            continue;
        g_autofree char *name = design_name(designs[design]);
        g_autofree char *long_name = g_strdup_printf("%s: %s", state->scroll->maps[map].name, name);
        report_add_asset(report, state->scroll->map_count > 1 ? long_name : name,
                         verdict(trial, chosen, map), trial->bytes, trial->steps[map]);
    }
}

static bool prove(void *data, Build *build, GError **error)
{
    const State *state = data;
    Tally steps = {0};
    if (!zx81_prove_scroll(build, state->scroll, &steps, error))
        return false;
    for (int map = 0; map < state->scroll->map_count; map++)
        report_map(state, map, build->report);
    report_add_figure(build->report, "scroll_step", steps);
    return true;
}

static void exhibit(void *state, Build *build, Exhibits *exhibits)
{
    const Scroll *scroll = ((State *)state)->scroll;
    for (int i = 0; i < scroll->map_count; i++) {
        const Cells *cells = scroll->maps[i].cells;
        exhibits_add_file(
            exhibits, build, nth_file(node_find(scroll->settings, "map"), i),
            (Exhibit){.shown = cells_to_art(cells, MIN(cells->rows, MOST_ROWS_EXHIBITED)),
                      .rows_seen = scroll->window.height * ZX81_CELL,
                      .stride = ZX81_CELL / 2 / scroll_steps_per_half(scroll),
                      .steps_per_second = 12 * scroll_steps_per_half(scroll),
                      .source_follows = true});
    }
    const Node *panel = node_find(scroll->settings, "panel");
    if (panel)
        exhibits_add_file(exhibits, build, panel,
                          (Exhibit){.shown = cells_to_art(scroll->panel, ZX81_ROWS)});
}

static const Meaning meanings[] = {
    {"assets.scroll", "Every design that suits a map was built, and timed over every step. Only "
                      "the chosen are in the image."},
    {"scroll_step", "One step of the window, over every map in both directions"},
    {0},
};

const Engine zx81_scroll_engine = {
    .key = "scroll",
    .load = load,
    .add_viewer = add_viewer,
    .offer = offer,
    .check_room = check_room,
    .emit_chosen = emit_chosen,
    .prove = prove,
    .free = state_free,
    .exhibit = exhibit,
    .coverage = "Every step of every map in both directions, a reversal at every position, and "
                "random leaps, jumps and queries. The screen was compared with the art after each "
                "call, and any change to a cell on show was trapped.",
    .meanings = meanings,
};
