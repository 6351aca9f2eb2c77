#include "build.h"

#include "engines/engine.h"
#include "link/fitting.h"
#include "link/registers.h"
#include "link/toolchain.h"
#include "machines/machine.h"
#include "play/frame_rate.h"
#include "read/file.h"
#include "read/marks.h"
#include "write/assembly.h"
#include "write/dependencies.h"
#include "write/html/page.h"
#include "write/interface.h"
#include "write/png.h"

static bool check_keys(const Build *build, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "name", "machine", "budget", "reserve", "program", "colours",
                            "transparent", "frame-rate", FITTING_KEYS, NULL);
    if (build->machine->keys)
        g_strv_builder_addv(builder, (const char **)build->machine->keys);
    for (const Engine *engine = NULL; (engine = engine_next(build->machine, engine));)
        g_strv_builder_add(builder, engine->key);
    g_auto(GStrv) known = g_strv_builder_end(builder);
    return node_check_map(build->project->root, (const char *const *)known, NULL, error);
}

static bool read_project(Build *build, const char *path, GError **error)
{
    if (!(build->project = project_read(path, error)) ||
        !(build->machine = machine_of_project(build->project, error)))
        return false;
    build->folder = build->options.folder ? g_strdup(build->options.folder)
                                          : file_beside(build->project->path, "out");
    build->isa = build->machine->isa_new();
    build->program = program_new(build->isa);
    return check_keys(build, error) && fitting_read(build, error) &&
           frame_rate_check_settings(build, error);
}

static bool load_art(Build *build, GError **error)
{
    const Engine *first = engine_next(build->machine, NULL);
    for (const Engine *engine = first; engine; engine = engine_next(build->machine, engine)) {
        const Node *settings = node_find(build->project->root, engine->key);
        if (!settings)
            continue;
        void *state = engine->load(build, settings, error);
        if (!state)
            return false;
        build->engines[build->engine_count++] = (EngineRun){engine, state};
    }
    return build->engine_count > 0 || fail_at(error, build->project->root->place,
                                              "there is nothing to draw; add '%s'", first->key);
}

/* Adds what runs the engines: start-up code, and the user's program or else a viewer. */
static bool add_game(Build *build, GError **error)
{
    if (!fitting_add_system(build, error))
        return false;
    const Node *sources = node_find(build->project->root, "program");
    if (sources)
        return (build->game = build->machine->toolchain->compile(build, sources, error));
    for (const EngineRun *run = build->engines; run->engine; run++) {
        if (run->engine->add_viewer) {
            run->engine->add_viewer(run->state, build);
            return true;
        }
    }
    return fail_at(error, build->project->root->place,
                   "there is no picture for a viewer to show; add one, or a 'program'");
}

static int free_bytes(const Build *build)
{
    return layout_free_bytes(build->program, build->machine->regions) - build->game_bytes -
           build->project->reserve - build->padding;
}

int build_spare_bytes(const Build *build)
{
    if (build->project->budget == NO_BUDGET)
        return free_bytes(build);
    int in_budget = build->project->budget - program_size(build->program, OWNER_ENGINE);
    return MIN(in_budget, free_bytes(build));
}

static bool offer_variants(Build *build, GError **error)
{
    for (const EngineRun *run = build->engines; run->engine; run++) {
        if (!run->engine->offer(run->state, build, error))
            return false;
    }
    territory_move_out_extras(&build->fitting->territory, build);
    return true;
}

static bool fail_to_fit(Build *build, GError **error)
{
    int least = plan_least_bytes(build->plan);
    int fixed = program_size(build->program, OWNER_ENGINE);
    g_autoptr(GError) advice = NULL;
    for (const EngineRun *run = build->engines; run->engine && !advice; run++)
        if (run->engine->check_room)
            run->engine->check_room(run->state, build, least - build_spare_bytes(build), &advice);
    if (least <= free_bytes(build))
        return fail_at(error, node_find(build->project->root, "budget")->place,
                       "nothing fits in %d bytes; the smallest budget that would do is %d%s%s",
                       build->project->budget, fixed + least, advice ? "\n" : "",
                       advice ? advice->message : "");
    if (advice)
        return fail(error, advice->code, "%s", advice->message);
    return fail_at(error, (Place){.file = build->project->path},
                   "the smallest budget that would do is %d bytes, but beside the program (%d) and "
                   "the reserve (%d) %s only %d; use less art",
                   fixed + least, build->game_bytes, build->project->reserve,
                   build->fitting->territory.setting ? "the memory that you chose has"
                                                     : "the machine has",
                   MAX(0, fixed + free_bytes(build)));
}

static bool plan(Build *build, GError **error)
{
    int spare = build_spare_bytes(build);
    if (plan_least_bytes(build->plan) > spare)
        return fail_to_fit(build, error);
    build->fixed_bytes = program_size(build->program, OWNER_ENGINE);
    if (build->options.with_page)
        build->plan->horizon = layout_free_bytes(build->program, build->machine->regions);
    plan_choose(build->plan, MIN(spare, build->most_planned));
    for (const EngineRun *run = build->engines; run->engine; run++) {
        if (run->engine->emit_chosen)
            run->engine->emit_chosen(run->state, build);
    }
    return true;
}

static bool lay_out(Build *build, GError **error)
{
    return registers_spare(build, error) &&
           territory_check_zero_page(&build->fitting->territory, build, error) &&
           layout_place(build->program, build->machine->regions, error) &&
           territory_check(&build->fitting->territory, build, error) &&
           program_resolve(build->program, error) &&
           (!build->game || build->machine->toolchain->link(build->game, build, error)) &&
           program_encode(build->program, build->binary, error);
}

static bool make_images(Build *build, GError **error)
{
    if (build->options.tamper)
        build->options.tamper(build, build->options.tamper_context);
    if (!build->machine->add_images(build, error))
        return false;
    report_begin(build->report, build->machine->name, outputs_image(build->outputs)->name,
                 build->machine->time_unit, program_size(build->program, OWNER_ENGINE));
    return true;
}

static bool prove(Build *build, GError **error)
{
    for (const EngineRun *run = build->engines; run->engine; run++) {
        if (!run->engine->prove(run->state, build, error)) {
            g_prefix_error(error, "the proof failed: ");
            return false;
        }
        report_credit(build->report, run->engine->key);
    }
    return !build->machine->prove || build->machine->prove(build, error);
}

static bool add_files(Build *build, GError **error)
{
    Outputs *outputs = build->outputs;
    const Project *project = build->project;
    const Dialect *const *dialects = build->fitting->dialects;
    for (int i = 0; dialects[i]; i++)
        outputs_add_text(outputs, assembly_write(build, dialects[i]), "%s%s", project->name,
                         dialects[i]->suffix);
    outputs_add_text(outputs, interface_header(build), HEADER_NAME);
    if (build->machine->toolchain->add_files)
        build->machine->toolchain->add_files(build);
    outputs_add_text(outputs, interface_include(build, dialects[0], true), "%s.sym", project->name);
    outputs_add_text(outputs, report_to_json(build->report), "report.json");
    if (build->options.with_page)
        outputs_add_text(outputs, page_write(build), "report.html");
    outputs_add_text(outputs, dependencies_write(outputs, build->folder, project->inputs), "%s.d",
                     project->name);
    return outputs_spare_inputs(outputs, build->folder, project->inputs, error);
}

static Build *build_new(BuildOptions options, int most_planned)
{
    Build *build = g_new(Build, 1);
    *build = (Build){.options = options,
                     .api = api_new(),
                     .game_labels = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                     .plan = plan_new(),
                     .disk_files = outputs_new(),
                     .cartridge_files = outputs_new(),
                     .most_planned = most_planned,
                     .binary = g_new0(Binary, 1),
                     .outputs = outputs_new(),
                     .report = report_new()};
    return build;
}

static bool begin(const Build *build, BuildStep step)
{
    if (build->options.on_step)
        build->options.on_step(build, step, build->options.step_context);
    return true;
}

static bool run_pipeline(Build *build, const char *path, GError **error)
{
    /* clang-format off */
    return begin(build, STEP_READING)
        && read_project(build, path, error)
        && load_art(build, error)
        && begin(build, STEP_COMPILING)
        && add_game(build, error)
        && begin(build, STEP_SEARCHING)
        && offer_variants(build, error)
        && plan(build, error)
        && begin(build, STEP_PACKING)
        && lay_out(build, error)
        && make_images(build, error)
        && begin(build, STEP_PROVING)
        && prove(build, error)
        && (build->options.skips_frame_rate || frame_rate_prove(build, error))
        && add_files(build, error);
    /* clang-format on */
}

/* If the error blames pixels, this shows them in a picture beside the earlier outputs. */
static void write_marks(const Build *build, GError **error)
{
    const Picture *marked = error ? marks_picture(*error) : NULL;
    if (!marked)
        return;
    g_autoptr(GError) failure = g_steal_pointer(error);
    Outputs *outputs = outputs_new();
    outputs_add(outputs, png_encode(marked), "%s.marked.png", build->project->name);
    g_autofree char *path = g_build_filename(build->folder, outputs_image(outputs)->name, NULL);
    if (outputs_spare_inputs(outputs, build->folder, build->project->inputs, NULL) &&
        outputs_write(outputs, build->folder, NULL))
        fail(error, failure->code, "%s\nsee the marks in %s", failure->message, path);
    else
        *error = g_steal_pointer(&failure);
    outputs_free(outputs);
}

/* How well code packs is known only at the end, so a plan that outgrows its image is made again. */
Build *build_project(const char *path, BuildOptions options, GError **error)
{
    g_autoptr(Cache) own_cache = cache_new();
    options.cache = options.cache ? options.cache : own_cache;
    for (int most_planned = ADDRESS_SPACE;;) {
        g_autoptr(Build) build = build_new(options, most_planned);
        if (run_pipeline(build, path, error)) {
            build->options.cache = NULL;
            return g_steal_pointer(&build);
        }
        write_marks(build, error);
        if (!build->image_excess || plan_chosen_bytes(build->plan) == plan_least_bytes(build->plan))
            return NULL;
        most_planned = MAX(plan_chosen_bytes(build->plan) - build->image_excess,
                           plan_least_bytes(build->plan));
        g_clear_error(error);
    }
}

void build_free(Build *build)
{
    for (int i = build->engine_count - 1; i >= 0; i--)
        build->engines[i].engine->free(build->engines[i].state);
    if (build->game)
        build->machine->toolchain->free(build->game);
    g_clear_pointer(&build->program, program_free);
    g_clear_pointer(&build->isa, isa_free);
    g_clear_pointer(&build->project, project_free);
    g_clear_pointer(&build->fitting, fitting_free);
    g_clear_pointer(&build->game_labels, g_hash_table_unref);
    api_free(build->api);
    plan_free(build->plan);
    outputs_free(build->disk_files);
    outputs_free(build->cartridge_files);
    outputs_free(build->outputs);
    report_free(build->report);
    g_free(build->folder);
    g_free(build->binary);
    g_free(build);
}

void *build_engine_state(const Build *build, const Engine *engine)
{
    for (int i = 0; i < build->engine_count; i++)
        if (build->engines[i].engine == engine)
            return build->engines[i].state;
    return NULL;
}
