#include "engines/dungeon/c64/adventure/game.h"

#include <string.h>

#include "asm/source.h"
#include "base/names.h"
#include "engines/dungeon/adventure/classes.h"
#include "engines/dungeon/c64/adventure/inventory.h"
#include "pack/zx0.h"

enum { MOST_TEXTS = 200, GAME_MEMORY = 16, DEFAULT_CHANGES = 32, MOST_CHANGES = 1000 };
enum { JOURNAL_ENTRY = 3, MOST_STATES = 20000000 };

/* What the game says by itself. A message of success is followed by that of failure. */
static const struct {
    const char *key, *text;
} messages[] = {
    {"disk-error", "The next level cannot be read.\nCheck the disk, and press fire."},
    {"empty-handed", "You carry nothing."},
    {"the-end", "The end.\nPress fire to play again."},
    {"save", "Save the game? Fire says yes."},
    {"saved", "Saved."},
    {"save-failed", "The game could not be saved. An earlier save is still there."},
    {"load", "Load the saved game? Fire says yes."},
    {"loaded", "Loaded."},
    {"load-failed", "This disk has no saved game that can be read."},
};
static const char *const compass_points[FACINGS] = {"North", "East", "South", "West"};

static const Call calls[] = {
    {"void", "bs_play", "void",
     "Plays the game from the joystick and the keys, and never returns."},
    {"uint8_t", "bs_ended", "void", "1 once a trigger has ended the game."},
    {"void", "bs_restart", "void", "Takes back all that has happened, and shows the start."},
    {"uint8_t", "bs_has", "uint8_t item", "1 if the player holds the item."},
    {"void", "bs_give", "uint8_t item", "Gives the player an item."},
    {"void", "bs_take", "uint8_t item", "Takes it away."},
    {"void", "bs_text", "uint8_t text",
     "Shows one of `texts`. Each page but the last waits for fire."},
    {"void", "bs_show_inventory", "void", "Lists what the player holds."},
    {0},
};

static const Call map_calls[] = {
    {"void", "bs_show_map", "void", "Shows the automap, until the view is next drawn."},
    {0},
};

static const Call save_calls[] = {
    {"uint8_t", "bs_save", "void", "Saves on the disk. 0 if that failed; the last save is kept."},
    {"uint8_t", "bs_load", "void",
     "Loads the saved game. 0 if there is none; nothing has changed."},
    {0},
};

static const Call program_calls[] = {
    {"uint8_t *", "bs_memory", "void",
     "16 bytes of your own that are saved, and are 0 at the start."},
    {0},
};

void game_free(Game *game)
{
    g_clear_pointer(&game->adventure, adventure_free);
    g_clear_pointer(&game->solution, solution_free);
    g_ptr_array_unref(game->texts);
    g_clear_pointer(&game->thing_art, g_hash_table_unref);
    g_free(game->frame);
    g_free(game);
}

static bool add_text(Game *game, const Node *node, const char *ours, TextShape shape,
                     GError **error)
{
    const char *text = ours;
    GByteArray *codes = g_byte_array_new();
    g_ptr_array_add(game->texts, codes);
    shape.is_ours = !node;
    return node_text(node, &text, error) && typeset(game->adventure->typesetter, text, shape,
                                                    node ? node->place : (Place){0}, codes, error);
}

/* The texts are our messages, then the project's, the compass's points and the mark for more. */
static bool read_texts(Game *game, const Node *settings, GError **error)
{
    const Node *own = node_find(settings, "messages"), *texts = node_find(settings, "texts");
    const char *keys[G_N_ELEMENTS(messages) + FACINGS + 1] = {NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(keys) - 1; i++)
        keys[i] = i < FACINGS ? facing_names[i] : messages[i - FACINGS].key;
    bool read = (!own || node_check_map(own, keys, NULL, error)) &&
                (!texts || node_check_map(texts, NULL, NULL, error));
    game->project_texts = read && texts ? node_count(texts) : 0;
    if (game->project_texts > MOST_TEXTS)
        return fail_at(error, texts->place, "there can be only %d 'texts'", MOST_TEXTS);
    for (size_t i = 0; read && i < G_N_ELEMENTS(messages); i++)
        read = add_text(game, node_find(own, messages[i].key), messages[i].text,
                        (TextShape){PANEL_WIDTH, PANEL_LINES, false}, error);
    for (int i = 0; read && i < game->project_texts; i++)
        read = add_text(game, node_child(texts, i), NULL, (TextShape){.width = PANEL_WIDTH}, error);
    for (int i = 0; read && i < FACINGS; i++)
        read = add_text(game, node_find(own, facing_names[i]), compass_points[i],
                        (TextShape){COMPASS_WIDTH, 1, false}, error);
    return read && add_text(game, NULL, "\u25bc", (TextShape){.width = 1}, error);
}

static bool has_triggers(const Dungeon *dungeon)
{
    bool any = false;
    for (guint i = 0; i < dungeon->levels->len; i++)
        any |= level_has_triggers(dungeon_level(dungeon, i));
    return any;
}

bool game_solve(Dungeon *dungeon, Build *build, const Node *settings, GError **error)
{
    enum { WARN, STRICT, OFF };
    int mode = WARN, most_states = DEFAULT_MOST_STATES;
    if (!node_choice(node_find(settings, "solve"), KEYS("warn", "strict", "off"), &mode, error) ||
        !node_int(node_find(settings, "solve-states"), 1, MOST_STATES, &most_states, error))
        return false;
    if (mode == OFF || !has_triggers(dungeon))
        return true;
    Solution *solution = dungeon->game->solution = solve(dungeon->game->adventure, most_states);
    g_autoptr(GString) all = g_string_new(NULL);
    for (guint i = 0; i < solution->findings->len + solution->doubts->len; i++) {
        bool is_finding = i < solution->findings->len;
        const char *message = is_finding ? solution->findings->pdata[i]
                                         : solution->doubts->pdata[i - solution->findings->len];
        report_warn(build->report, "%s", message);
        g_string_append_printf(all, "%s\n", message);
    }
    return mode != STRICT || solution->findings->len == 0 ||
           fail(error, FAULT_INPUT, "%sthese are errors because of 'solve: strict'", all->str);
}

static void declare(const Game *game, const Node *settings, Build *build)
{
    Api *api = build->api;
    const Adventure *adventure = game->adventure;
    api_add_calls(api, calls);
    if (game->has_automap)
        api_add_calls(api, map_calls);
    if (game->has_saves)
        api_add_calls(api, save_calls);
    if (adventure->has_program)
        api_add_calls(api, program_calls);
    g_autoptr(GHashTable) items = name_set_new();
    g_autoptr(GHashTable) texts = name_set_new();
    for (guint i = NO_KEY + 1; i < adventure->items->len; i++)
        api_add_constant(api, i, "BS_ITEM_%s",
                         name_to_symbol(adventure_item(adventure, i)->name, items));
    for (int i = 0; i < game->project_texts; i++)
        api_add_constant(api, i, "BS_TEXT_%s",
                         name_to_symbol(node_child(node_find(settings, "texts"), i)->key, texts));
    for (guint i = 0; i < adventure->functions->len; i++) {
        const Function *function = &g_array_index(adventure->functions, Function, i);
        g_autofree char *title = object_title(function->caller);
        api_add_import(api, function->name, function->caller->place, title);
    }
}

static bool wants_game(const Dungeon *dungeon, const Node *settings)
{
    bool wanted = dungeon->levels->len > 1 || has_triggers(dungeon);
    for (const char *const *key = KEYS(GAME_KEYS); *key; key++)
        wanted |= node_find(settings, *key) != NULL;
    return wanted;
}

bool game_load(Dungeon *dungeon, Build *build, const Node *settings, GError **error)
{
    if (!wants_game(dungeon, settings))
        return true;
    Game *game = dungeon->game = g_new(Game, 1);
    *game = (Game){.has_compass = true,
                   .has_automap = true,
                   .has_saves = true,
                   .changes = node_find(build->project->root, "program") ? DEFAULT_CHANGES : 0,
                   .texts = g_ptr_array_new_with_free_func((GDestroyNotify)g_byte_array_unref)};
    const Node *frame = node_find(settings, "frame");
    bool loaded =
        node_bool(node_find(settings, "compass"), &game->has_compass, error) &&
        node_bool(node_find(settings, "automap"), &game->has_automap, error) &&
        node_bool(node_find(settings, "saves"), &game->has_saves, error) &&
        node_int(node_find(settings, "changes"), 0, MOST_CHANGES, &game->changes, error) &&
        (game->adventure =
             adventure_read(build->project, dungeon->levels, node_find(settings, "font"), error)) &&
        read_texts(game, settings, error) && things_colour(game, error) &&
        (!frame || (game->frame = frame_read(build->project, frame, error)));
    if (loaded && game->has_things)
        program_define(build->program, "WANTS_FLIP_HOOK", true);
    if (loaded)
        declare(game, settings, build);
    return loaded;
}

void game_define_features(const Dungeon *dungeon, Program *program)
{
    const Game *game = dungeon->game;
    const Adventure *adventure = game ? game->adventure : NULL;
    program_define(program, "ADVENTURE", game != NULL);
    program_define(program, "COMPASS", game && game->has_compass);
    program_define(program, "AUTOMAP", game && game->has_automap);
    program_define(program, "SAVES", game && game->has_saves);
    program_define(program, "FRAME", game && game->frame);
    program_define(program, "THINGS", game && game->has_things);
    program_define(program, "HAS_TUNES", game && node_find(adventure->sounds, "tunes"));
    program_define(program, "NO_SOUND", NO_SOUND);
    program_define(program, "STEP_SOUND",
                   game ? adventure_sound(adventure, "effects", "step") : NO_SOUND);
    program_define(program, "BUMP_SOUND",
                   game ? adventure_sound(adventure, "effects", "bump") : NO_SOUND);
}

#define DEFINE(name) program_define(program, #name, name)

static void define_names(const Dungeon *dungeon, Program *program)
{
    const Game *game = dungeon->game;
    DEFINE(COORDINATE);
    DEFINE(SAME_FACING);
    DEFINE(ACTION);
    DEFINE(ON_ENTER);
    DEFINE(ON_USE);
    DEFINE(SINGLE_USE);
    DEFINE(AVAILABLE);
    DEFINE(NO_TRIGGER);
    DEFINE(LONGEST_CHAIN);
    DEFINE(FIELD_KEY);
    DEFINE(FIELD_FLAGS);
    DEFINE(PANEL_LINES);
    DEFINE(COMPASS_WIDTH);
    DEFINE(TEXT_NEW_LINE);
    DEFINE(TEXT_NEW_PAGE);
    DEFINE(TEXT_END);
    DEFINE(AWAITING_MOVE);
    DEFINE(AWAITING_FIRE);
    program_define(program, "FAR_RINGS", dungeon_far_rings(dungeon));
    program_define(program, "ITEMS", game->adventure->items->len);
    program_define(program, "FUNCTIONS", game->adventure->functions->len);
    program_define(program, "GAME_MEMORY", game->adventure->has_program ? GAME_MEMORY : 0);
    program_define(program, "TEXTS", game->project_texts);
    program_define(program, "MESSAGES", G_N_ELEMENTS(messages));
    program_define(program, "MORE_GLYPH",
                   ((const GByteArray *)game->texts->pdata[game->texts->len - 1])->data[0]);
    for (size_t i = 0; i < G_N_ELEMENTS(messages); i++) {
        g_autofree char *key = g_ascii_strup(messages[i].key, -1);
        g_autofree char *name = g_strconcat("MESSAGE_", g_strdelimit(key, "-", '_'), NULL);
        program_define(program, name, i);
    }
}

static void emit_texts(const Game *game, Program *program)
{
    int count = G_N_ELEMENTS(messages) + game->project_texts;
    g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
    emit(program, "section messages");
    for (int i = 0; i < count; i++) {
        const GByteArray *codes = game->texts->pdata[i];
        g_ptr_array_add(labels, g_strdup_printf("message_%d", i));
        emit(program, "message_%d:", i);
        emit_bytes(program, codes->data, codes->len);
    }
    emit_split_table(program, "messages", labels);
    emit(program, "compass_points:");
    for (int i = 0; game->has_compass && i < FACINGS; i++) {
        const GByteArray *codes = game->texts->pdata[count + i];
        uint8_t flush_right[COMPASS_WIDTH] = {0};
        memcpy(flush_right + COMPASS_WIDTH - (codes->len - 1), codes->data, codes->len - 1);
        emit_bytes(program, flush_right, COMPASS_WIDTH);
    }
}

/* The most bytes of a level that its triggers can change. One that sets another's flag or
 * parameter may lead that one to change a byte more, or two. */
static int most_changes(const Script *script)
{
    static const int by_action[ACTIONS] = {
        [ACTION_VISIBLE] = 1,   [ACTION_SOLID] = 1,      [ACTION_TEXTURE] = 1,
        [ACTION_DOOR] = 2,      [ACTION_SINGLE_USE] = 1, [ACTION_AVAILABLE] = 1,
        [ACTION_PARAMETER] = 3, [ACTION_COLOURS] = 1};
    int count = 0;
    for (guint i = 0; i < script->triggers->len; i++) {
        const uint8_t *fields = script_trigger(script, i)->fields;
        count += by_action[action_of(fields)] + !!(fields[FIELD_FLAGS] & SINGLE_USE);
    }
    return count;
}

/* Each level has its part of the journals and of the seen cells. */
static void emit_state(const Dungeon *dungeon, Program *program)
{
    const Game *game = dungeon->game;
    g_autoptr(GPtrArray) journals = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) seen = g_ptr_array_new_with_free_func(g_free);
    int journal_bytes = 0, seen_bytes = 0, shift = 0;
    for (guint i = 0; i < dungeon->levels->len; i++)
        while (8 << shift < dungeon_level(dungeon, i)->size.width + 2 || shift == 0)
            shift++;
    for (guint i = 0; i < dungeon->levels->len; i++) {
        g_ptr_array_add(journals, g_strdup_printf("journals+%d", journal_bytes));
        g_ptr_array_add(seen, g_strdup_printf("seen_cells+%d", seen_bytes));
        journal_bytes +=
            JOURNAL_ENTRY * (most_changes(&game->adventure->scripts[i]) + game->changes);
        seen_bytes += game->has_automap ? (dungeon_level(dungeon, i)->size.height + 2) << shift : 0;
    }
    g_ptr_array_add(journals, g_strdup_printf("journals+%d", journal_bytes));
    program_define(program, "JOURNAL_BYTES", journal_bytes);
    program_define(program, "SEEN_BYTES", seen_bytes);
    program_define(program, "SEEN_SHIFT", shift);
    emit_file(program, "engines/dungeon/c64/adventure/state.asm");
    emit_split_table(program, "journals", journals);
    if (game->has_automap) {
        emit_file(program, "engines/dungeon/c64/adventure/automap.asm");
        emit_split_table(program, "seen", seen);
    }
}

void game_emit(const Dungeon *dungeon, Program *program)
{
    const Game *game = dungeon->game;
    define_names(dungeon, program);
    if (game->has_things)
        things_emit(dungeon, program);
    emit_file(program, "engines/dungeon/c64/adventure/triggers.asm");
    emit_bytes(program, action_masks, MASKED_ACTIONS);
    g_autoptr(GPtrArray) functions = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < game->adventure->functions->len; i++)
        g_ptr_array_add(
            functions,
            g_strconcat("_", g_array_index(game->adventure->functions, Function, i).name, NULL));
    emit_split_table(program, "functions", functions);
    emit_file(program, "engines/dungeon/c64/adventure/text.asm");
    emit_texts(game, program);
    emit_state(dungeon, program);
    inventory_emit(game, program);
    if (game->has_saves)
        emit_file(program, "engines/dungeon/c64/adventure/saves.asm");
}

static int emit_packed(Program *program, const char *label, const void *bytes, int size)
{
    g_autoptr(GBytes) packed = zx0_pack(bytes, size, NULL);
    if (program) {
        emit(program, "%s", label);
        emit_bytes(program, g_bytes_get_data(packed, NULL), g_bytes_get_size(packed));
    }
    return g_bytes_get_size(packed);
}

int game_emit_cargo(const Dungeon *dungeon, Program *program)
{
    const Game *game = dungeon->game;
    if (!game)
        return 0;
    const GArray *glyphs = game->adventure->typesetter->glyphs;
    const Frame *frame = game->frame;
    int size = emit_packed(program, "packed_font:", glyphs->data, glyphs->len * sizeof(Glyph));
    if (!frame)
        return size;
    size += emit_packed(program, "packed_frame:", frame->bitmap, sizeof frame->bitmap);
    size += emit_packed(program, "; its screen", frame->screen, sizeof frame->screen);
    return size + emit_packed(program, "; its colour RAM", frame->colours, sizeof frame->colours);
}
