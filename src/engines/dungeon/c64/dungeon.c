#include "engines/dungeon/c64/dungeon.h"

#include "asm/source.h"
#include "base/names.h"
#include "engines/dungeon/adventure/classes.h"
#include "engines/dungeon/adventure/slips.h"
#include "engines/dungeon/c64/adventure/game.h"
#include "engines/dungeon/c64/adventure/walkthrough.h"
#include "engines/dungeon/c64/level_data.h"
#include "engines/dungeon/c64/renderer.h"
#include "engines/dungeon/c64/strips.h"
#include "link/fitting.h"
#include "machines/c64/c64.h"

static const Perspective perspectives[] = {
    {"near", 2, {64, 32}},
    {"deep", 4, {96, 64, 48, 32}},
};

static const Call calls[] = {
    {"void", "bs_init", "void", "Prepares the first level and shows its start. Call this first."},
    {"uint8_t", "bs_walk", "uint8_t way",
     "Steps BS_FORWARD, BS_BACK, BS_STEP_LEFT or BS_STEP_RIGHT and draws. 0 if that is blocked."},
    {"void", "bs_turn", "uint8_t quarters",
     "Turns BS_TURN_LEFT, BS_TURN_RIGHT or BS_TURN_BACK and draws."},
    {"uint8_t", "bs_use", "void", "Uses the block ahead. 1 if that fired a trigger."},
    {"void", "bs_update", "void", "Draws the view again, to show blocks and colours that changed."},
    {"void", "bs_place", "uint8_t x, uint8_t y, uint8_t facing",
     "Puts the player in a cell of the map and draws."},
    {"uint8_t", "bs_x", "void", "The player's column."},
    {"uint8_t", "bs_y", "void", "The player's row."},
    {"uint8_t", "bs_facing", "void", "BS_NORTH, BS_EAST, BS_SOUTH or BS_WEST."},
    {"uint8_t", "bs_block", "uint8_t x, uint8_t y",
     "A cell's block: its texture in the bits of BS_TEXTURE, with BS_VISIBLE and BS_SOLID."},
    {"void", "bs_set_block", "uint8_t x, uint8_t y, uint8_t block", "Changes a cell's block."},
    {"void", "bs_set_colours", "uint8_t texture, uint8_t darker, uint8_t lighter",
     "Changes a texture's own two colours."},
    {0},
};

static const Call level_calls[] = {
    {"void", "bs_level", "uint8_t level", "Loads a level, and shows its start."},
    {0},
};

static const struct {
    const char *name;
    int value;
} constants[] = {
    {"FORWARD", 0},
    {"STEP_RIGHT", 1},
    {"BACK", 2},
    {"STEP_LEFT", 3},
    {"TURN_RIGHT", 1},
    {"TURN_BACK", 2},
    {"TURN_LEFT", 3},
    {"NORTH", NORTH},
    {"EAST", EAST},
    {"SOUTH", SOUTH},
    {"WEST", WEST},
    {"TEXTURE", BLOCK_TEXTURE},
    {"SOLID", BLOCK_SOLID},
    {"VISIBLE", BLOCK_VISIBLE},
};

int dungeon_far_rings(const Dungeon *dungeon)
{
    int rings = 0;
    for (int i = 0; i < dungeon->geometry.shape_count; i++)
        if (dungeon->geometry.shapes[i].can_be_behind)
            rings = MAX(rings, dungeon->geometry.shapes[i].rings);
    return rings;
}

int dungeon_texel_pages(const Dungeon *dungeon)
{
    return ceil_div(dungeon->geometry.texels.width * dungeon->geometry.texels.height, 4 * 256);
}

static void dungeon_free(void *state)
{
    Dungeon *dungeon = state;
    g_clear_pointer(&dungeon->strips.runs, g_array_unref);
    g_clear_pointer(&dungeon->game, game_free);
    g_ptr_array_unref(dungeon->levels);
    g_free(dungeon);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dungeon, dungeon_free)

static bool read_levels(Dungeon *dungeon, Project *project, const Node *files, GError **error)
{
    int count = files->kind == NODE_LIST ? node_count(files) : 1;
    if (count < 1 || count > MOST_LEVELS)
        return fail_at(error, files->place, "'levels' lists %d maps, but needs 1 to %d", count,
                       MOST_LEVELS);
    for (int i = 0; i < count; i++) {
        const Node *file = files->kind == NODE_LIST ? node_child(files, i) : files;
        Level *level = level_read(project, file, error);
        if (!level)
            return false;
        g_ptr_array_add(dungeon->levels, level);
        for (int earlier = 0; earlier < i; earlier++)
            if (g_ascii_strcasecmp(dungeon_level(dungeon, earlier)->name, level->name) == 0)
                return fail_at(error, file->place,
                               "this is a second level with the name '%s'; remove or rename one",
                               level->name);
    }
    return true;
}

/* One set of routines serves every level, so it is made for the largest textures of any. */
static void fit_to_textures(Dungeon *dungeon)
{
    Size texels = {0, 0};
    dungeon->textures = 1;
    for (guint i = 0; i < dungeon->levels->len; i++) {
        const Level *level = dungeon_level(dungeon, i);
        while (dungeon->textures < level->texture_count)
            dungeon->textures *= 2;
        for (int j = 0; j < level->texture_count; j++) {
            texels.width = MAX(texels.width, level->textures[j].size.width);
            texels.height = MAX(texels.height, level->textures[j].size.height);
            dungeon->see_through |= level->textures[j].see_through;
        }
    }
    geometry_derive(&dungeon->geometry, dungeon->perspective, texels);
}

static void declare(const Dungeon *dungeon, Api *api)
{
    api_add_calls(api, calls);
    if (dungeon->levels->len > 1)
        api_add_calls(api, level_calls);
    for (size_t i = 0; i < G_N_ELEMENTS(constants); i++)
        api_add_constant(api, constants[i].value, "BS_%s", constants[i].name);
    g_autoptr(GHashTable) taken = name_set_new();
    for (guint i = 0; i < dungeon->levels->len; i++) {
        const Level *level = dungeon_level(dungeon, i);
        api_add_constant(api, i, "BS_LEVEL_%s", name_to_symbol(level->name, taken));
        for (int j = 0; j < level->texture_count; j++) {
            g_autofree char *name = g_strjoin("_", level->name, level_texture_name(level, j), NULL);
            if (*level_texture_name(level, j))
                api_add_constant(api, j, "BS_TEXTURE_%s", name_to_symbol(name, taken));
        }
    }
}

static void warn_of_slips(const Dungeon *dungeon, Report *report)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < dungeon->levels->len; i++)
        slips_in_level(dungeon_level(dungeon, i), warnings);
    if (dungeon->game)
        slips_in_adventure(dungeon->game->adventure, warnings);
    for (guint i = 0; i < warnings->len; i++)
        report_warn(report, "%s", (const char *)warnings->pdata[i]);
}

static void *load(Build *build, const Node *settings, GError **error)
{
    g_autoptr(Dungeon) dungeon = g_new0(Dungeon, 1);
    dungeon->levels = g_ptr_array_new_with_free_func((GDestroyNotify)level_free);
    int view = 0;
    if (!node_check_map(settings, KEYS("view", "levels", GAME_KEYS), KEYS("levels"), error) ||
        !node_choice(node_find(settings, "view"), KEYS(perspectives[0].name, perspectives[1].name),
                     &view, error) ||
        !read_levels(dungeon, build->project, node_find(settings, "levels"), error))
        return NULL;
    dungeon->perspective = &perspectives[view];
    fit_to_textures(dungeon);
    declare(dungeon, build->api);
    if (!game_load(dungeon, build, settings, error))
        return NULL;
    warn_of_slips(dungeon, build->report);
    return game_solve(dungeon, build, settings, error) ? g_steal_pointer(&dungeon) : NULL;
}

static void add_viewer(void *state, Build *build)
{
    (void)state;
    emit(build->program, "section main, system\nbs_main: jmp bs_play");
}

/* The level and the scaled textures after it start the largest piece of memory that we have. */
static bool place_level(Dungeon *dungeon, Build *build, GError **error)
{
    Region room = layout_largest_gap(build->program, build->machine->regions);
    int level_end = level_data_place(dungeon, room.start, build->program);
    strips_place(dungeon, ceil_div(level_end, 256) * 256, build->program);
    if (dungeon->strips.start + dungeon->strips.size <= room.end)
        return true;
    const Node *setting = build->fitting->territory.setting;
    return fail_at(error, setting ? setting->place : (Place){.file = build->project->path},
                   "the largest level takes %d bytes and the scaled textures %d more, which leaves "
                   "no room for code in a piece of %d; %suse less text, or fewer or lower textures",
                   dungeon->layout.end, dungeon->strips.size, room.end - room.start,
                   setting ? "give us more memory, or " : "");
}

static bool offer(void *state, Build *build, GError **error)
{
    Dungeon *dungeon = state;
    Program *program = build->program;
    renderer_emit_names(dungeon, program);
    c64_emit_unpacker(program);
    if (dungeon->levels->len > 1 || (dungeon->game && dungeon->game->has_saves))
        c64_emit_files(program);
    if (!place_level(dungeon, build, error))
        return false;
    level_data_add(dungeon, build);
    emit_file(program, "engines/dungeon/c64/calls.asm");
    emit_file(program, "engines/dungeon/c64/levels.asm");
    if (dungeon->game)
        game_emit(dungeon, program);
    if (dungeon->game || !build->game)
        emit_file(program, "engines/dungeon/c64/controls.asm");
    strips_emit_scaler(dungeon, program);
    renderer_offer(dungeon, build);
    return true;
}

static bool check_room(void *state, Build *build, int shortfall, GError **error)
{
    const Dungeon *dungeon = state;
    int bytes = dungeon->textures * strips_bytes_per_texture(dungeon);
    if (dungeon->textures == 1 || shortfall > bytes / 2)
        return true;
    return fail_at(error, node_find(build->project->root, "dungeon")->place,
                   "the game is %d bytes too large. Room for %d textures, %d high, takes %d in the "
                   "%s view; use at most %d in each level, or lower ones%s",
                   shortfall, dungeon->textures, dungeon->geometry.texels.height, bytes,
                   dungeon->perspective->name, dungeon->textures / 2,
                   dungeon->game && dungeon->game->frame ? ", or more black in the 'frame'" : "");
}

static void emit_chosen(void *state, Build *build)
{
    renderer_emit_chosen(state, build);
}

static bool prove(void *state, Build *build, GError **error)
{
    const Dungeon *dungeon = state;
    outputs_add_text(build->outputs, classes_tiled_project(), "%s.tiled-project",
                     build->project->name);
    return dungeon_prove(dungeon, build, error) &&
           (!dungeon->game || !dungeon->game->solution || walkthrough_prove(dungeon, build, error));
}

static const Meaning meanings[] = {
    {"view_solid", "From a move or a turn to the finished picture"},
    {"view_see_through", "The same, when a see-through wall shows"},
    {"assets.dungeon", "Times are of one call, in a sample of views. A shape draws one column of a "
                       "wall, and clears what is left above and below."},
    {"solver_states", "States of the game that the solver searched"},
    {"walkthrough_moves", "Moves to the nearest ending"},
    {"walkthrough_frames", "Frames that walkthrough.txt lasts"},
    {0},
};

const Engine c64_dungeon_engine = {
    .key = "dungeon",
    .load = load,
    .add_viewer = add_viewer,
    .offer = offer,
    .check_room = check_room,
    .emit_chosen = emit_chosen,
    .prove = prove,
    .free = dungeon_free,
    .exhibit = dungeon_exhibit,
    .coverage =
        "Every move and turn into every open cell of each level, on both pages, compared with a "
        "ray caster; blocks and colours changed at random; and drawing with the beam running, from "
        "the disk on PAL and the cartridge on NTSC. A walkthrough was played through the game's "
        "controls, and compared with the solver after every move.",
    .meanings = meanings,
};
