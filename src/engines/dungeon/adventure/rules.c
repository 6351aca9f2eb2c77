#include "engines/dungeon/adventure/rules.h"

#include <string.h>

World *world_new(const Adventure *adventure)
{
    World *world = g_new0(World, 1);
    for (guint number = 0; number < adventure->levels->len; number++) {
        const Level *level = adventure->levels->pdata[number];
        const Script *script = &adventure->scripts[number];
        memcpy(world->levels[number].blocks, level->blocks, sizeof level->blocks);
        for (guint i = 0; i < script->triggers->len; i++)
            memcpy(world->levels[number].triggers[i], script_trigger(script, i)->fields, FIELDS);
        for (int i = 0; i < level->texture_count; i++)
            world->levels[number].colours[i] =
                level->textures[i].pens[0] << 4 | level->textures[i].pens[1];
    }
    return world;
}

static const Level *level_of(const Player *player)
{
    return player->adventure->levels->pdata[player->level];
}

static uint8_t *fields_of(const Player *player, int trigger)
{
    return player->world->levels[player->level].triggers[trigger];
}

static void change(Player *player, uint8_t *byte, uint8_t mask, uint8_t bits, int trigger)
{
    uint8_t value = (*byte & ~mask) | bits;
    if (player->change)
        player->change(player, byte, value, trigger, false);
    else
        *byte = value;
}

static void use_up(Player *player, int trigger)
{
    uint8_t *flags = &fields_of(player, trigger)[FIELD_FLAGS];
    if (player->change)
        player->change(player, flags, *flags & ~AVAILABLE, trigger, true);
    else
        *flags &= ~AVAILABLE;
}

static void act(Player *player, int trigger, Action action, int first, int second, int third)
{
    uint8_t *blocks = player->world->levels[player->level].blocks;
    Point cell = {first, second & COORDINATE};
    if (action <= ACTION_TEXTURE) {
        change(player, &blocks[level_index(level_of(player), cell)], action_masks[action], third,
               trigger);
    } else if (action <= ACTION_PARAMETER) {
        change(player, &fields_of(player, first)[second], action_masks[action], third, trigger);
    } else if (action == ACTION_COLOURS) {
        change(player, &player->world->levels[player->level].colours[first], 0xff,
               second << 4 | third, trigger);
    } else if (action == ACTION_TELEPORT) {
        player->pose = (Pose){cell, third == SAME_FACING ? player->pose.facing : (Facing)third};
    } else if (action == ACTION_DOOR) {
        player->pose.cell = cell;
        change(player, &fields_of(player, third)[FIELD_FLAGS], AVAILABLE, AVAILABLE, trigger);
        change(player, &fields_of(player, third)[FIELD_KEY], 0xff, NO_KEY, trigger);
    } else if (action == ACTION_ITEM) {
        change(player, &player->world->items[first], 0xff, second, trigger);
    } else if (action == ACTION_LEVEL) {
        player->pose = (Pose){cell, second >> FACING_SHIFT};
        player->level = third;
    }
    player->has_ended |= action == ACTION_END;
}

static Verdict judge(const Player *player, int trigger)
{
    const uint8_t *fields = fields_of(player, trigger);
    if (!(fields[FIELD_FLAGS] & AVAILABLE))
        return TRIGGER_UNAVAILABLE;
    return fields[FIELD_KEY] == NO_KEY || player->world->items[fields[FIELD_KEY]]
               ? TRIGGER_FIRED
               : TRIGGER_LACKS_KEY;
}

static void tell(Player *player, int trigger, Verdict verdict)
{
    if (player->tried)
        player->tried(player, trigger, verdict);
}

/* A chain stops at a trigger that cannot fire, with the game, and on leaving the level. */
static void run_chain(Player *player, int trigger)
{
    for (int steps = 0, level = player->level;
         trigger != NO_TRIGGER && player->level == level && !player->has_ended; steps++) {
        Verdict verdict = judge(player, trigger);
        player->is_endless = steps == LONGEST_CHAIN;
        if (!player->is_endless)
            tell(player, trigger, verdict);
        if (verdict != TRIGGER_FIRED || player->is_endless)
            return;
        uint8_t fields[FIELDS];
        memcpy(fields, fields_of(player, trigger), FIELDS);
        if (fields[FIELD_FLAGS] & SINGLE_USE)
            use_up(player, trigger);
        act(player, trigger, action_of(fields), fields[FIELD_FIRST], fields[FIELD_SECOND],
            fields[FIELD_THIRD]);
        trigger = fields[FIELD_NEXT];
    }
}

static bool same_cell(Point a, Point b)
{
    return a.x == b.x && a.y == b.y;
}

static uint8_t block_at(const Player *player, Point cell)
{
    return level_block(level_of(player), player->world->levels[player->level].blocks, cell);
}

static void fire_in(Player *player, Point cell, int event)
{
    int count = block_at(player, cell) & BLOCK_TRIGGER
                    ? player->adventure->scripts[player->level].scanned
                    : 0;
    for (int i = 0; i < count; i++) {
        const uint8_t *fields = fields_of(player, i);
        if (!same_cell(cell_of(fields), cell) || !(fields[FIELD_FLAGS] & event) ||
            (fields[FIELD_X] & ONE_SIDED && fields[FIELD_Y] >> FACING_SHIFT != player->pose.facing))
            continue;
        Verdict verdict = judge(player, i);
        if (verdict == TRIGGER_FIRED && player->fired == NO_TRIGGER)
            player->fired = i;
        else
            tell(player, i, verdict == TRIGGER_FIRED ? TRIGGER_PREEMPTED : verdict);
    }
    run_chain(player, player->fired);
}

static bool is_blocked(const Player *player, Point cell)
{
    const Script *script = &player->adventure->scripts[player->level];
    uint8_t block = block_at(player, cell);
    bool blocked = block & BLOCK_SOLID;
    for (guint i = 0; block & BLOCK_TRIGGER && i < script->things->len; i++) {
        const uint8_t *fields = fields_of(player, script_thing(script, i)->trigger);
        blocked |= script_thing(script, i)->solid && fields[FIELD_FLAGS] & AVAILABLE &&
                   same_cell(cell_of(fields), cell);
    }
    return blocked;
}

Pose pose_after(const Level *level, Pose pose, Move move)
{
    if (move >= MOVE_TURN_RIGHT)
        return (Pose){pose.cell, (pose.facing + (move == MOVE_TURN_RIGHT ? 1 : 3)) % FACINGS};
    pose.cell = pose_offset((Pose){pose.cell, (pose.facing + move) % FACINGS}, 1, 0);
    level_locate(level, &pose.cell);
    return pose;
}

static void forget_last_move(Player *player)
{
    player->fired = NO_TRIGGER;
    player->has_ended = player->is_endless = false;
}

void rules_begin(Player *player)
{
    forget_last_move(player);
    player->level = 0;
    player->pose = level_of(player)->start;
    fire_in(player, player->pose.cell, ON_ENTER);
}

void rules_move(Player *player, Move move)
{
    forget_last_move(player);
    Pose pose = pose_after(level_of(player), player->pose, move == MOVE_USE ? MOVE_FORWARD : move);
    if (move == MOVE_USE) {
        fire_in(player, pose.cell, ON_USE);
    } else if (move >= MOVE_TURN_RIGHT) {
        player->pose = pose;
    } else if (!is_blocked(player, pose.cell)) {
        player->pose = pose;
        fire_in(player, pose.cell, ON_ENTER);
    }
}

char *moves_spell(const uint8_t *moves, guint count)
{
    static const char *const names[] = {"forward",    "step right", "back", "step left",
                                        "turn right", "turn left",  "use"};
    GString *text = g_string_new(count ? "" : "none");
    for (guint i = 0, end = 0; i < count; i = end) {
        while (end < count && moves[end] == moves[i])
            end++;
        g_string_append_printf(text, "%s%s", i ? ", " : "", names[moves[i]]);
        if (end - i > 1)
            g_string_append_printf(text, " %u", end - i);
    }
    return g_string_free(text, FALSE);
}
