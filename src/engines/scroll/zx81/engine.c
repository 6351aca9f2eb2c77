/* Builds every design that suits the maps, times each over all their steps, and offers them to the
 * planner. */
#include "engines/scroll/zx81/engine.h"

#include "asm/source.h"
#include "base/parallel.h"
#include "engines/scroll/zx81/methods.h"
#include "write/html/exhibits.h"

enum {
    PAGE = 256,
    MOST_CANDIDATES = 8,
    GUARD_ROWS = 2,
    /* No packing takes less than a byte for a half row, so a longer strip need not be looked at. */
    LONGEST_STRIP = 16000,
    STEPS_PER_SPRITE_MOVE = 64, /* what a step weighs in the plan */
    MOST_ROWS_EXHIBITED = 160,
};

typedef struct {
    Design design;
    int bytes;
    Tally steps; /* empty if it is too large to run */
    GError *error;
} Candidate;

typedef struct {
    Scroll *scroll;
    Strip *strip;
    Repaints *repaints;
    Company company;
    const InstructionSet *isa;
    Candidate candidates[MOST_CANDIDATES];
    int candidate_count;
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
    for (int i = 0; i < state->candidate_count; i++)
        g_clear_error(&state->candidates[i].error);
    g_clear_pointer(&state->repaints, repaints_free);
    strip_free(state->strip);
    scroll_free(state->scroll);
    g_free(state);
}

static bool suits(const State *state, Motion motion, Design design)
{
    const Scroll *scroll = state->scroll;
    bool needs_halves = design.packing == PACKING_HALVES || design.packing == PACKING_CHANGES;
    if (motion != scroll->motion || (needs_halves && !state->strip->halves.bytes))
        return false;
    /* A compiled row is erased as it leaves, which the panel would have spoilt by passing over it.
     */
    if (design.method == METHOD_POINTER && design.packing == PACKING_COMPILED)
        return scroll->window.height == ZX81_ROWS;
    /* Rows of the list are shared, so a sprite would show in all their places. */
    return design.method != METHOD_LIST || !state->company.has_sprites;
}

static bool list_candidates(State *state, GError **error)
{
    static const struct {
        Motion motion;
        Design design;
    } all[] = {
        {MOTION_HALF_CELL, {METHOD_DELTAS, PACKING_COMPILED}},
        {MOTION_HALF_CELL, {METHOD_POINTER, PACKING_COMPILED}},
        {MOTION_HALF_CELL, {METHOD_POINTER, PACKING_PHRASES}},
        {MOTION_HALF_CELL, {METHOD_POINTER, PACKING_HALVES}},
        {MOTION_HALF_CELL, {METHOD_POINTER, PACKING_CHANGES}},
        {MOTION_HALF_CELL, {METHOD_RING, PACKING_PHRASES}},
        {MOTION_HALF_CELL, {METHOD_RING, PACKING_HALVES}},
        {MOTION_HALF_CELL, {METHOD_RING, PACKING_CHANGES}},
        {MOTION_SMOOTH, {METHOD_LIST, PACKING_WHOLE}},
        {MOTION_SMOOTH, {METHOD_RING, PACKING_PHRASES}},
        {MOTION_SMOOTH, {METHOD_RING, PACKING_HALVES}},
    };
    const Node *method_node = node_find(state->scroll->settings, "method");
    const Node *packing_node = node_find(state->scroll->settings, "packing");
    int method = 0, packing = 0;
    if (!node_choice(method_node, METHOD_NAMES, &method, error) ||
        !node_choice(packing_node, PACKING_NAMES, &packing, error))
        return false;
    g_autoptr(GString) possible = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++) {
        Design design = all[i].design;
        if (!suits(state, all[i].motion, design))
            continue;
        g_string_append_printf(possible, "%s%s with %s", possible->len ? ", " : "",
                               METHOD_NAMES[design.method], PACKING_NAMES[design.packing]);
        if ((!method_node || (int)design.method == method) &&
            (!packing_node || (int)design.packing == packing))
            state->candidates[state->candidate_count++] = (Candidate){.design = design};
    }
    return state->candidate_count > 0 ||
           fail_at(error, (packing_node ? packing_node : method_node)->place,
                   "that does not suit this project; leave it out, or choose from: %s",
                   possible->str);
}

static void *load(Build *build, const Node *settings, GError **error)
{
    Scroll *scroll = scroll_read(build, settings, error);
    if (!scroll)
        return NULL;
    const Node *root = build->project->root;
    State *state = g_new(State, 1);
    *state = (State){scroll, strip_new(scroll, LONGEST_STRIP), .isa = build->isa,
                     .company = {.has_sprites = node_find(root, "sprites"),
                                 .has_screens = node_find(root, "screens")}};
    state->company.guard_rows = state->company.has_sprites ? zx81_guard_rows(scroll) : 0;
    if (!list_candidates(state, error)) {
        state_free(state);
        return NULL;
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
    program_define(build->program, "VIEWER_SPRITES", state->company.has_sprites);
    emit_file(build->program, "engines/scroll/zx81/viewer.asm");
}

/* A design by itself, with stand-ins for what it calls. */
static Program *build_alone(const State *state, const Strip *strip, Design design)
{
    Program *program = program_new(state->isa);
    zx81_emit_definitions(program);
    emit(program, "section stand_ins, system\n"
                  "sprites_erase:\nzx81_picture_done:\nzx81_next_picture:\nret\nds 3");
    design_emit(strip, design, &state->company, program);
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

static bool time_steps(Zx81Rig *rig, const Strip *strip, Tally *steps, GError **error)
{
    for (int map = 0; map < strip->scroll->map_count; map++) {
        int length =
            (strip_last(strip, map) - strip->first[map]) * scroll_steps_per_half(strip->scroll);
        if (!zx81_rig_call(rig, "bs_scroll_map", &(Z80Arguments){.a = map}, NULL, error))
            return false;
        for (int i = 0; i < 2 * MAX(length, 1); i++) {
            int cycles = 0;
            if (!zx81_rig_call(rig, "bs_scroll", &(Z80Arguments){.a = i < length ? 1 : -1}, &cycles,
                               error))
                return false;
            tally_add(steps, cycles, 1);
        }
    }
    return true;
}

static void try_candidate(int index, void *context)
{
    static const Region roomy[] = {{ZX81_ENTRY, ADDRESS_SPACE, 0}, {0}};
    State *state = context;
    Candidate *candidate = &state->candidates[index];
    g_autoptr(Program) program = build_alone(state, state->strip, candidate->design);
    candidate->bytes = bytes_to_plan_for(program);
    /* The rows of smooth motion are run 32 KB above where they lie. */
    int room = state->scroll->motion == MOTION_SMOOTH ? ZX81_RAM_END : ADDRESS_SPACE;
    if (candidate->bytes > room - ZX81_ENTRY - 4 * PAGE && !program->error)
        return;
    g_autofree Binary *binary = g_new0(Binary, 1);
    GError **error = &candidate->error;
    if (!layout_place(program, roomy, error) || !program_resolve(program, error) ||
        !program_encode(program, binary, error))
        return;
    g_autoptr(Zx81Rig) rig = zx81_rig_for_timing(program, binary);
    time_steps(rig, state->strip, &candidate->steps, error);
}

static bool offer(void *data, Build *build, GError **error)
{
    State *state = data;
    if (state->scroll->motion == MOTION_HALF_CELL)
        state->company.repaints = state->repaints =
            repaints_new(state->scroll, state->company.guard_rows, build);
    parallel_for(state->candidate_count, build->options.threads, try_candidate, state);
    state->asset = family_add_asset(plan_add_family(build->plan));
    for (int i = 0; i < state->candidate_count; i++) {
        Candidate *candidate = &state->candidates[i];
        if (candidate->error) {
            g_propagate_error(error, g_steal_pointer(&candidate->error));
            return false;
        }
        int worst = candidate->steps.count ? candidate->steps.worst : G_MAXINT;
        asset_offer(state->asset, (Variant){candidate->bytes,
                                            (int64_t)worst * STEPS_PER_SPRITE_MOVE, ANY_KIT, i});
    }
    return true;
}

static int smallest_bytes(const State *state)
{
    int smallest = G_MAXINT;
    for (int i = 0; i < state->candidate_count; i++)
        smallest = MIN(smallest, state->candidates[i].bytes);
    return smallest;
}

/* Designs that are far larger on the whole map are slow to build, and not worth trying on a part.
 */
static bool fits(const State *state, int rows, int bytes)
{
    g_autoptr(Strip) strip = strip_new(state->scroll, 2 * rows);
    for (int i = 0; i < state->candidate_count; i++) {
        if (state->candidates[i].bytes > 2 * smallest_bytes(state))
            continue;
        g_autoptr(Program) program = build_alone(state, strip, state->candidates[i].design);
        if (bytes_to_plan_for(program) <= bytes)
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

    int fitting = 0, too_many = MIN(rows, LONGEST_STRIP / 2);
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

static void emit_chosen(void *data, Build *build)
{
    const State *state = data;
    design_emit(state->strip, state->candidates[state->asset->chosen.tag].design, &state->company,
                build->program);
}

static const char *verdict(const Candidate *candidate, const Candidate *chosen)
{
    if (candidate == chosen)
        return "chosen";
    bool quicker = candidate->steps.count == 0 || candidate->steps.worst < chosen->steps.worst;
    return quicker ? "too large" : "no quicker";
}

static bool prove(void *data, Build *build, GError **error)
{
    const State *state = data;
    const Candidate *chosen = &state->candidates[state->asset->chosen.tag];
    Tally steps = {0};
    if (!zx81_prove_scroll(build, state->scroll, &steps, error))
        return false;
    for (int i = 0; i < state->candidate_count; i++) {
        const Candidate *candidate = &state->candidates[i];
        g_autofree char *name =
            g_strdup_printf("%s with %s", METHOD_NAMES[candidate->design.method],
                            PACKING_NAMES[candidate->design.packing]);
        report_add_asset(build->report, name, verdict(candidate, chosen), candidate->bytes,
                         candidate->steps);
    }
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
