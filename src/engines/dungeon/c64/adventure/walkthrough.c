#include "engines/dungeon/c64/adventure/walkthrough.h"

#include <string.h>

#include "engines/dungeon/c64/adventure/game.h"
#include "machines/c64/emulator.h"
#include "play/recording.h"

enum { PRESS_FRAMES = 2, READING_FRAMES = 40, LONGEST_WAIT = 1000, MOST_PAGES = 1000 };

static const char move_keys[MOVES] = {'W', 'E', 'S', 'Q', 'D', 'A', ' '};

typedef struct {
    const Dungeon *dungeon;
    const Program *program;
    C64 *c64;
    Recording *recording;
    int frame;
    Player player;
    bool has_called; /* the program */
    GError **error;
} Replay;

static uint8_t *at(const Replay *replay, const char *label)
{
    return replay->c64->ram + program_symbol(replay->program, label);
}

static bool hold(Replay *replay, char key, int frames)
{
    recording_add(replay->recording, replay->frame, (Input){.key = key});
    for (; frames > 0; frames--, replay->frame++)
        if (!c64_hardware.run_frame(&replay->c64->emulator, (Input){.key = key}, replay->error))
            return false;
    return true;
}

static bool press(Replay *replay, char key)
{
    return hold(replay, key, PRESS_FRAMES) && hold(replay, 0, PRESS_FRAMES);
}

/* Turns the pages of any text, until the game is ready for a move or has ended. */
static bool settle(Replay *replay)
{
    for (int pages = 0; pages < MOST_PAGES; pages++) {
        for (int waited = 0; waited == 0 || !*at(replay, "awaiting"); waited++) {
            if (waited == LONGEST_WAIT)
                return fail(replay->error, FAULT_OURS, "the game does not come back to bs_play");
            if (!hold(replay, 0, 1))
                return false;
        }
        if (*at(replay, "has_text") && !hold(replay, 0, READING_FRAMES))
            return false;
        if (*at(replay, "awaiting") == AWAITING_MOVE || *at(replay, "game_over"))
            return true;
        if (!press(replay, ' '))
            return false;
    }
    return fail(replay->error, FAULT_OURS, "a text never ends");
}

/* Once the program has been called, it may have changed what the player only sees. */
static const char *difference(const Replay *replay)
{
    const Player *player = &replay->player;
    const Adventure *adventure = player->adventure;
    const Level *level = dungeon_level(replay->dungeon, player->level);
    const uint8_t place[] = {player->pose.cell.x, player->pose.cell.y, player->pose.facing,
                             player->level};
    if (memcmp(at(replay, "player_x"), place, sizeof place) != 0)
        return "the player's place";
    if (*at(replay, "game_over") != player->has_ended)
        return "the ending";
    for (guint i = 0; i < adventure->scripts[player->level].triggers->len * FIELDS; i++)
        if (at(replay,
               "trigger_x")[i % FIELDS * replay->dungeon->layout.most_triggers + i / FIELDS] !=
            player->world->levels[player->level].triggers[i / FIELDS][i % FIELDS])
            return "a trigger";
    if (replay->has_called)
        return NULL;
    for (int y = 0; y < level->size.height; y++)
        if (memcmp(at(replay, "blocks") + y * (level->size.width + 1),
                   player->world->levels[player->level].blocks + y * level->size.width,
                   level->size.width) != 0)
            return "a block";
    if (memcmp(at(replay, "texture_colours"), player->world->levels[player->level].colours,
               level->texture_count) != 0)
        return "a colour";
    return memcmp(at(replay, "items"), player->world->items, adventure->items->len) ? "an item"
                                                                                    : NULL;
}

static void on_tried(Player *player, int trigger, Verdict verdict)
{
    Replay *replay = player->context;
    replay->has_called |=
        verdict == TRIGGER_FIRED &&
        action_of(player->world->levels[player->level].triggers[trigger]) == ACTION_CALL;
}

static bool follow(Replay *replay, const GByteArray *route)
{
    rules_begin(&replay->player);
    for (guint i = 0;; i++) {
        if (!settle(replay))
            return false;
        const char *what = difference(replay);
        if (what)
            return fail(replay->error, FAULT_OURS, "%s differs from the rules after %u moves", what,
                        i);
        if (i == route->len)
            return true;
        rules_move(&replay->player, route->data[i]);
        if (!press(replay, move_keys[route->data[i]]))
            return false;
    }
}

bool walkthrough_prove(const Dungeon *dungeon, Build *build, GError **error)
{
    const Game *game = dungeon->game;
    const Solution *solution = game->solution;
    g_autoptr(C64) c64 = c64_new(outputs_image(build->outputs), &pal, NULL);
    g_autoptr(Recording) recording = recording_new();
    g_autofree World *world = world_new(game->adventure);
    g_autoptr(GError) failure = NULL;
    Replay replay = {dungeon,
                     build->program,
                     c64,
                     recording,
                     .player = {game->adventure, world, .tried = on_tried},
                     .error = &failure};
    replay.player.context = &replay;
    c64->vic.is_blind = true;
    report_set(build->report, "solver_states", solution->states);
    if (!follow(&replay, solution->route)) {
        if (!game->adventure->has_program)
            return fail(error, FAULT_OURS, "on the solver's route, %s", failure->message);
        report_warn(
            build->report,
            "%s: there is no walkthrough, because the program does what the solver does not "
            "know: %s",
            build->project->path, failure->message);
        return true;
    }
    report_add_cases(build->report, solution->route->len);
    if (solution->is_won) {
        report_set(build->report, "walkthrough_moves", solution->route->len);
        report_set(build->report, "walkthrough_frames", replay.frame);
        outputs_add_text(build->outputs, recording_to_text(recording), "walkthrough.txt");
    }
    return true;
}
