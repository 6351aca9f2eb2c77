/* A game in C and in SDCC's assembly dialect. SDCC passes its arguments on through a shell, so it
 * is only given names of ours: a unit's C file just includes the user's. */
#include <string.h>

#include "base/embedded.h"
#include "base/parallel.h"
#include "link/labels.h"
#include "link/memo.h"
#include "link/sdcc_library.h"
#include "link/z80_game.h"
#include "read/file.h"
#include "write/interface.h"

enum { UNIT_NAME_SIZE = 24 };

typedef struct {
    char c[UNIT_NAME_SIZE], assembly[UNIT_NAME_SIZE], object[UNIT_NAME_SIZE], rule[UNIT_NAME_SIZE];
} UnitNames;

/* The user's sources are units 0 and up, and the machine's library follows them. */
static UnitNames unit_names(int index)
{
    UnitNames names;
    g_snprintf(names.c, UNIT_NAME_SIZE, "unit%d.c", index);
    g_snprintf(names.assembly, UNIT_NAME_SIZE, "unit%d.asm", index);
    g_snprintf(names.object, UNIT_NAME_SIZE, "unit%d.rel", index);
    g_snprintf(names.rule, UNIT_NAME_SIZE, "unit%d.d", index);
    return names;
}

static int library_size(const Z80Game *game)
{
    return game->target->library ? (int)g_strv_length((char **)game->target->library) : 0;
}

static bool assemble(const Z80Game *game, const char *file, const char *object, const char *folder,
                     Place place, GError **error)
{
    g_autofree char *search = g_strconcat("-I", folder, NULL);
    return workshop_run(game->workshop, KEYS("sdasz80", "-gow", search, object, file), "sdcc",
                        place, NULL, error);
}

static bool assemble_text(const Z80Game *game, GString *text, const char *object, Place place,
                          GError **error)
{
    g_autofree char *file = g_strconcat(object, ".s", NULL);
    return workshop_write(game->workshop, file, text, error) &&
           assemble(game, file, object, ".", place, error);
}

/* The linker lists only global symbols, so each function gets a second name that is one. */
static GString *with_aliases(GString *assembly, const UnitNames *names)
{
    g_auto(GStrv) parts = g_strsplit(assembly->str, "\n; Function ", 0);
    for (guint i = 1; parts[0] && parts[i]; i++) {
        int length = strcspn(parts[i], " \r\n");
        g_string_append_printf(assembly, "%s._%.*s == _%.*s\n", names->c, length, parts[i], length,
                               parts[i]);
    }
    return assembly;
}

static bool compile(const Z80Game *game, GString *text, const UnitNames *names, Place place,
                    GString *warnings, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "sdcc", "-mz80", "-S", "-MMD", "-I.", "--opt-code-speed",
                            NULL);
    if (game->target->flags)
        g_strv_builder_addv(builder, (const char **)game->target->flags);
    g_strv_builder_add(builder, names->c);
    g_auto(GStrv) command = g_strv_builder_end(builder);

    MemoFiles files = {KEYS(names->c, HEADER_NAME), names->rule, names->assembly};
    g_autoptr(GString) assembly = NULL;
    return workshop_write(game->workshop, names->c, text, error) &&
           memo_run(game->cache, files, game->workshop, (const char *const *)command, "sdcc", place,
                    warnings, error) &&
           (assembly = workshop_read(game->workshop, names->assembly, error)) &&
           (!game->target->rewrite || game->target->rewrite(assembly, place, error)) &&
           assemble_text(game, with_aliases(g_steal_pointer(&assembly), names), names->object,
                         place, error);
}

typedef struct {
    const Z80Game *game;
    GString *warnings;
    GError *error;
} Unit;

static void build_library_unit(Unit *unit, const char *path, const UnitNames *names)
{
    GString *text = g_string_new(embedded_file(path)->text);
    if (g_str_has_suffix(path, ".c.in"))
        compile(unit->game, text, names, unit->game->place, NULL, &unit->error);
    else
        assemble_text(unit->game, text, names->object, unit->game->place, &unit->error);
}

static void build_unit(int index, void *units)
{
    Unit *unit = (Unit *)units + index;
    const Z80Game *game = unit->game;
    UnitNames names = unit_names(index);
    if (index >= (int)game->sources->len) {
        build_library_unit(unit, game->target->library[index - game->sources->len], &names);
        return;
    }
    const GameSource *source = game_source(game, index);
    Place place = {.file = source->path};
    if (g_str_equal(source->suffix, ".c")) {
        GString *text = g_string_new(NULL);
        /* Our header goes first, so that its guard shuts out an old copy beside the source. */
        g_string_printf(text, "#include \"" HEADER_NAME "\"\n#include \"%s\"\n", source->absolute);
        compile(game, text, &names, place, unit->warnings, &unit->error);
    } else {
        assemble(game, source->absolute, names.object, source->folder, place, &unit->error);
    }
}

static bool finish_unit(Unit *unit, guint index, Build *build, GError **error)
{
    const Z80Game *game = unit->game;
    if (unit->error) {
        g_propagate_error(error, g_steal_pointer(&unit->error));
        return false;
    }
    if (unit->warnings->len > 0)
        report_warn(build->report, "%s", unit->warnings->str);
    UnitNames names = unit_names(index);
    return index >= game->sources->len || !g_str_equal(game_source(game, index)->suffix, ".c") ||
           workshop_add_inputs(game->workshop, names.rule, build->project, error);
}

static bool build_units(const Z80Game *game, Build *build, GError **error)
{
    int count = game->sources->len + library_size(game);
    g_autofree Unit *units = g_new(Unit, count);
    for (int i = 0; i < count; i++)
        units[i] = (Unit){game, g_string_new(NULL), NULL};
    parallel_for(count, build->options.threads, build_unit, units);
    bool built = true;
    for (int i = 0; i < count; i++) {
        built = built && finish_unit(&units[i], i, build, error);
        g_string_free(units[i].warnings, TRUE);
        g_clear_error(&units[i].error);
    }
    return built;
}

/* The first source whose object file has `symbol` as a "Def" or as a "Ref". */
static const GameSource *source_with(const Z80Game *game, const char *symbol, const char *role)
{
    g_autofree char *record = g_strdup_printf("\nS %s %s", symbol, role);
    for (guint i = 0; i < game->sources->len; i++) {
        UnitNames names = unit_names(i);
        g_autoptr(GString) object = workshop_read(game->workshop, names.object, NULL);
        if (object && strstr(object->str, record))
            return game_source(game, i);
    }
    return NULL;
}

static bool build_start(const Z80Game *game, GError **error)
{
    const char *entry = source_with(game, "_main", "Def") ? "_main" : "main";
    if (!source_with(game, entry, "Def"))
        return fail_at(error, game->place,
                       "the program has no 'main'; write void main(void) in C, or main:: in "
                       "assembly");
    GString *text = g_string_new(embedded_file("link/sdcc_start.s.in")->text);
    g_string_replace(text, "MAIN", entry, 0);
    return assemble_text(game, text, "start.rel", game->place, error);
}

static bool rebuild_module(const Z80Game *game, const char *path, const UnitNames *names,
                           GError **error)
{
    g_autoptr(GBytes) file = file_read(path, error);
    if (!file)
        return false;
    g_autoptr(GString) text = g_string_new(g_bytes_get_data(file, NULL));
    if (g_str_has_suffix(path, ".c"))
        return compile(game, g_steal_pointer(&text), names, game->place, NULL, error);
    return game->target->rewrite(text, (Place){.file = path}, error) &&
           assemble_text(game, g_steal_pointer(&text), names->object, game->place, error);
}

/* Each module that is rebuilt becomes one more unit, and may need others in its turn. */
static bool rebuild_library(Z80Game *game, GError **error)
{
    g_autoptr(SdccLibrary) library = sdcc_library_open(game->workshop, game->place, error);
    int first = game->sources->len + library_size(game);
    for (int noted = 0; library; game->rebuilt_count++) {
        for (; noted < first + game->rebuilt_count; noted++) {
            UnitNames names = unit_names(noted);
            g_autoptr(GString) object = workshop_read(game->workshop, names.object, error);
            if (!object)
                return false;
            sdcc_library_note(library, object->str);
        }
        g_autofree char *path = sdcc_library_next_source(library);
        UnitNames names = unit_names(noted);
        if (!path || !rebuild_module(game, path, &names, error))
            return !path;
    }
    return false;
}

static GString *library_list(const Z80Game *game)
{
    GString *list = g_string_new(NULL);
    for (int i = 0; i < library_size(game) + game->rebuilt_count; i++)
        g_string_append_printf(list, "unit%u.rel\n", game->sources->len + i);
    return list;
}

/* Our entry points, for assembly and for C. */
static GString *entry_points(const Build *build, bool placed)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < build->api->calls->len; i++) {
        const Call *call = &g_array_index(build->api->calls, Call, i);
        g_autofree char *name = with_prefix(build, call->name);
        g_string_append_printf(text, "%s == %d\n_%s == %d\n", name,
                               placed ? program_symbol(build->program, call->name) : 0, name,
                               placed ? interface_c_entry(build, call) : 0);
    }
    return text;
}

/* Puts the linker's complaint about a symbol in the user's terms. */
static bool explain(const Z80Game *game, const GError *failure, GError **error)
{
    g_autoptr(GRegex) complaint =
        g_regex_new("(Undefined Global '|Multiple definition of )(_?(\\w+))", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(complaint, failure->message, 0, &match))
        return fail(error, FAULT_INPUT, "%s", failure->message);
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    bool undefined = *parts[1] == 'U';
    const GameSource *source = source_with(game, parts[2], undefined ? "Ref" : "Def");
    Place place = source ? (Place){.file = source->path} : game->place;
    if (undefined)
        return fail_at(error, place,
                       "'%s' is used but never defined; check its spelling, and that its file is "
                       "in 'program'",
                       parts[3]);
    return fail_at(error, place,
                   "'%s' is also defined in another file, or by Blitsmith; rename one", parts[3]);
}

/* The linker's symbol file has lines such as "DEF s__DATA 0x80CF" for each area's start, and the
 * same with l__ for its length. */
static int area_value(const char *symbols, char prefix, const char *area)
{
    g_autofree char *record = g_strdup_printf("DEF %c_%s ", prefix, area);
    const char *found = strstr(symbols, record);
    return found ? (int)g_ascii_strtoll(found + strlen(record), NULL, 16) : 0;
}

static int end_of_areas(const char *symbols)
{
    int end = 0;
    for (const char *line = symbols; (line = strstr(line, "DEF s_"));) {
        line += strlen("DEF s_");
        g_autofree char *area = g_strndup(line, strcspn(line, " "));
        end = MAX(end, area_value(symbols, 's', area) + area_value(symbols, 'l', area));
    }
    return end;
}

/* The game runs in RAM, so its initialised variables can lie on top of their first values. */
static bool run_linker(const Z80Game *game, int start, bool overlay, GError **error)
{
    g_autofree char *address = g_strdup_printf("%d", start);
    g_autofree char *variables =
        g_strdup_printf("-Wl-b_INITIALIZED=%d", start + game->initial_values);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "sdcc", "-mz80", "--no-std-crt0", "--code-loc", address,
                            "--data-loc", "0", "-o", GAME_HEX, "start.rel", "entries.rel", NULL);
    for (guint i = 0; i < game->sources->len; i++) {
        UnitNames names = unit_names(i);
        g_strv_builder_add(builder, names.object);
    }
    g_strv_builder_add_many(builder, "machine.lib", overlay ? variables : NULL, NULL);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    g_autoptr(GError) failure = NULL;
    return workshop_run(game->workshop, (const char *const *)command, "sdcc", game->place, NULL,
                        &failure) ||
           explain(game, failure, error);
}

bool sdcc_link_units(Z80Game *game, const Build *build, Region *span, GError **error)
{
    bool placed = program_has(build->program, "bs_main");
    g_autoptr(GString) symbols = NULL;
    if (!assemble_text(game, entry_points(build, placed), "entries.rel", game->place, error) ||
        !run_linker(game, span->start, placed, error) ||
        !(symbols = workshop_read(game->workshop, "game.noi", error)))
        return false;
    game->initial_values = area_value(symbols->str, 's', "_INITIALIZER") - span->start;
    span->end = end_of_areas(symbols->str);
    if (!placed)
        span->end -= area_value(symbols->str, 'l', "_INITIALIZER");
    return true;
}

bool sdcc_read_labels(const Z80Game *game, Build *build, GError **error)
{
    return labels_read(game->workshop, "game.noi",
                       "^DEF (?![sl]__)(?:unit\\d+\\.c\\.)?_?(?<name>\\w+) 0x(?<address>\\w+)",
                       build, error);
}

bool sdcc_build_units(Z80Game *game, Build *build, GError **error)
{
    return workshop_write(game->workshop, HEADER_NAME, interface_header(build), error) &&
           workshop_write(game->workshop, INCLUDE_NAME,
                          interface_include(build, &sdas_dialect, false), error) &&
           build_units(game, build, error) &&
           (!game->target->rebuilds_library || rebuild_library(game, error)) &&
           workshop_write(game->workshop, "machine.lib", library_list(game), error) &&
           build_start(game, error);
}
