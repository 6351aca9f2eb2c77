/* A game is linked twice: to measure it for the planner, and then where layout has left room. */
#include "link/cc65.h"

#include <string.h>

#include "base/embedded.h"
#include "link/fitting.h"
#include "link/labels.h"
#include "link/sources.h"
#include "link/workshop.h"
#include "machines/c64/c64.h"
#include "write/excerpt.h"
#include "write/interface.h"

enum { STACK_SIZE = 512, TRIAL_START = 0x1000, TRIAL_END = 0xf000 };

typedef struct {
    Place place; /* of `program` */
    GArray *sources;
    Workshop *workshop;
} Game;

static void game_free(void *state)
{
    Game *game = state;
    g_clear_pointer(&game->sources, g_array_unref);
    g_clear_pointer(&game->workshop, workshop_free);
    g_free(game);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Game, game_free)

static void set_address(GString *text, const char *name, int address)
{
    g_autofree char *hex = g_strdup_printf("$%04X", address);
    g_string_replace(text, name, hex, 0);
}

/* With `our_start` of 0, the output holds the game alone. */
static GString *linker_file(int our_start, Region game)
{
    GString *text = g_string_new(embedded_file("link/cc65.cfg.in")->text);
    const char *areas =
        game.start < our_start ? "link/cc65_below.cfg.in" : "link/cc65_above.cfg.in";
    g_string_replace(text, "@AREAS@\n", embedded_file(areas)->text, 0);
    g_string_replace(text, "@FILL@", our_start ? "yes" : "no", 0);
    set_address(text, "@OUR_START@", our_start ? our_start : game.start - 1);
    set_address(text, "@GAME_START@", game.start);
    set_address(text, "@GAME_END@", game.end);
    set_address(text, "@STACK_SIZE@", STACK_SIZE);
    return text;
}

static bool run(const Game *game, const char *const *command, Place place, Build *build,
                GError **error)
{
    g_autoptr(GString) said = g_string_new(NULL);
    bool done = workshop_run(game->workshop, command, "cc65", place, said, error);
    if (done && build && said->len > 0)
        report_warn(build->report, "%s", said->str);
    return done;
}

static bool build_unit(const Game *game, guint index, Build *build, GError **error)
{
    const GameSource *source = &g_array_index(game->sources, GameSource, index);
    Place place = {.file = source->path};
    g_autofree char *object = g_strdup_printf("unit%u.o", index);
    bool is_c = g_str_equal(source->suffix, ".c");
    if (is_c)
        return run(game,
                   KEYS("cc65", "-t", "none", "-D__C64__", "-D__CBM__", "-Osir", "-g", "-I", ".",
                        "--create-dep", "unit.d", "-o", "unit.s", source->absolute),
                   place, build, error) &&
               workshop_add_inputs(game->workshop, "unit.d", build->project, error) &&
               run(game, KEYS("ca65", "-g", "-t", "none", "-o", object, "unit.s"), place, build,
                   error);
    return run(game,
               KEYS("ca65", "-g", "-t", "none", "--cpu", "6502X", "-I", ".", "--bin-include-dir",
                    source->folder, "--create-dep", "unit.d", "-o", object, source->absolute),
               place, build, error) &&
           workshop_add_inputs(game->workshop, "unit.d", build->project, error);
}

static bool assemble_text(const Game *game, GString *text, const char *object, GError **error)
{
    return workshop_write(game->workshop, "ours.s", text, error) &&
           run(game, KEYS("ca65", "-t", "none", "-o", object, "ours.s"), game->place, NULL, error);
}

/* The name under which the game exports a function or label: C's, or the plain one. */
static char *exported_name(const Game *game, const char *name)
{
    for (guint i = 0; i < game->sources->len; i++) {
        g_autofree char *object = g_strdup_printf("unit%u.o", i);
        g_autoptr(GString) exports = g_string_new(NULL);
        workshop_run(game->workshop, KEYS("od65", "--dump-exports", object), "cc65", game->place,
                     exports, NULL);
        for (int for_c = 1; for_c >= 0; for_c--) {
            g_autofree char *quoted = g_strdup_printf("\"%s%s\"", for_c ? "_" : "", name);
            if (strstr(exports->str, quoted))
                return g_strconcat(for_c ? "_" : "", name, NULL);
        }
    }
    return NULL;
}

static bool build_start(const Game *game, GError **error)
{
    g_autofree char *entry = exported_name(game, "main");
    if (!entry)
        return fail_at(error, game->place,
                       "the program has no 'main'; write void main(void) in C, or .export main in "
                       "assembly");
    GString *text = g_string_new(embedded_file("link/cc65_start.s.in")->text);
    g_string_replace(text, "MAIN", entry, 0);
    return assemble_text(game, text, "start.o", error);
}

static bool check_imports(const Game *game, const Api *api, GError **error)
{
    for (guint i = 0; i < api->imports->len; i++) {
        const Import *import = &g_array_index(api->imports, Import, i);
        g_autofree char *name = exported_name(game, import->name);
        if (!name)
            return fail_at(error, import->place,
                           "%s calls '%s', but the program has no such function; define it, and "
                           "not as static",
                           import->wanter, import->name);
    }
    return true;
}

/* Our entry points, for assembly and for C. */
static GString *entry_points(const Build *build, bool placed)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < build->api->calls->len; i++) {
        const Call *call = &g_array_index(build->api->calls, Call, i);
        g_autofree char *name = with_prefix(build, call->name);
        g_string_append_printf(text, ".export %s := %d, _%s := %d\n", name,
                               placed ? program_symbol(build->program, call->name) : TRIAL_END,
                               name, placed ? interface_c_entry(build, call) : TRIAL_END);
    }
    return text;
}

/* A label file has lines such as "al 00C000 .name". */
static int label_value(const char *labels, const char *name)
{
    g_autofree char *ending = g_strdup_printf(" .%s\n", name);
    const char *found = strstr(labels, ending);
    return found ? (int)g_ascii_strtoll(found - strlen("00C000"), NULL, 16) : 0;
}

/* Returns the game's labels. */
static GString *run_linker(const Game *game, const Build *build, Region span, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "ld65", "-C", "game.cfg", "-o", "game.bin", "-Ln", "game.lbl",
                            "-u", "__MAIN_LAST__", "start.o", "entries.o", NULL);
    for (guint i = 0; i < game->sources->len; i++) {
        g_autofree char *object = g_strdup_printf("unit%u.o", i);
        g_strv_builder_add(builder, object);
    }
    g_strv_builder_add(builder, "none.lib");
    g_auto(GStrv) command = g_strv_builder_end(builder);
    bool placed = program_has(build->program, "bs_main");
    bool linked = assemble_text(game, entry_points(build, placed), "entries.o", error) &&
                  workshop_write(game->workshop, "game.cfg", linker_file(0, span), error) &&
                  run(game, (const char *const *)command, game->place, NULL, error);
    return linked ? workshop_read(game->workshop, "game.lbl", error) : NULL;
}

static void *compile(Build *build, const Node *sources, GError **error)
{
    g_autoptr(Game) game = g_new0(Game, 1);
    game->place = sources->place;
    if (!(game->sources = sources_read(build->project, sources, KEYS(".c", ".s", ".asm"), error)) ||
        !(game->workshop = workshop_new(error)) ||
        !workshop_write(game->workshop, HEADER_NAME, interface_header(build), error) ||
        !workshop_write(game->workshop, INCLUDE_NAME,
                        interface_include(build, &ca65_dialect, false), error))
        return NULL;
    for (guint i = 0; i < game->sources->len; i++)
        if (!build_unit(game, i, build, error))
            return NULL;
    g_autoptr(GString) labels = NULL;
    if (!build_start(game, error) || !check_imports(game, build->api, error) ||
        !(labels = run_linker(game, build, (Region){TRIAL_START, TRIAL_END, 0}, error)))
        return NULL;
    build->game_bytes = label_value(labels->str, "__MAIN_LAST__") - TRIAL_START + STACK_SIZE;
    return g_steal_pointer(&game);
}

static bool link_game(void *state, Build *build, GError **error)
{
    const Game *game = state;
    Region gap = layout_largest_gap(build->program, build->machine->regions);
    if (build->game_bytes > gap.end - gap.start)
        return fail_at(error, game->place,
                       "the program, its variables and its stack take %d bytes, but only %d are "
                       "free in one piece; make it smaller, or set a smaller 'budget'",
                       build->game_bytes, gap.end - gap.start);
    program_define(build->program, "bs_main", gap.start);
    g_autoptr(GString) labels = run_linker(game, build, gap, error);
    g_autoptr(GString) bytes = labels ? workshop_read(game->workshop, "game.bin", error) : NULL;
    if (!bytes)
        return false;
    binary_put(build->binary, gap.start, (const uint8_t *)bytes->str, bytes->len);
    for (guint i = 0; i < build->api->imports->len; i++) {
        const char *name = g_array_index(build->api->imports, Import, i).name;
        g_autofree char *ours = g_strconcat("_", name, NULL), *theirs = exported_name(game, name);
        program_define(build->program, ours, label_value(labels->str, theirs));
    }
    /* cc65's own labels are a letter and four hex digits. */
    return labels_read(game->workshop, "game.lbl",
                       "^al (?<address>\\w+) \\.(?![LMS][0-9A-F]{4}$|__)_?(?<name>\\w+)$", build,
                       error);
}

/* A game goes on the side of our code where the project has set more memory aside for it. */
static Region room_for_game(const Build *build, Region ours, Region all)
{
    const Territory *territory = &build->fitting->territory;
    int above = build->project->reserve + build->game_bytes;
    for (int address = ours.end; address < all.end; address++)
        above += territory->withheld[address];
    Region below = {START_UP_END, START_UP_END, ORDINARY};
    while (below.end < ours.start && territory->withheld[below.end])
        below.end++;
    return below.end - below.start > MAX(above, STACK_SIZE) ? below
                                                            : (Region){ours.end, all.end, ORDINARY};
}

static void add_files(Build *build)
{
    if (build->fitting->dialects[0] != &ca65_dialect)
        return;
    g_autoptr(Excerpt) excerpt = excerpt_new(build->program);
    Region all = build->fitting->territory.stock->regions[0], ours = {all.end, all.start, ORDINARY};
    int our_start = 0;
    for (guint i = 0; i < excerpt->sections->len; i++) {
        const Section *section = excerpt->sections->pdata[i];
        if (section->blank && (section->address < all.start || section->address >= all.end))
            continue;
        our_start = our_start || section->blank ? our_start : section->address;
        ours.start = MIN(ours.start, section->address);
        ours.end = MAX(ours.end, section->address + section->size);
    }
    GString *text = linker_file(our_start, room_for_game(build, ours, all));
    g_string_replace(text, "NAME", build->project->name, 0);
    outputs_add_text(build->outputs, text, "%s.cfg", build->project->name);
}

const Toolchain cc65_toolchain = {
    .compile = compile,
    .link = link_game,
    .free = game_free,
    .add_files = add_files,
    .compilers = mos6502_compilers,
    .assemblers = mos6502_assemblers,
};
