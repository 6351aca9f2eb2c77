#include "engines/dungeon/adventure/exploration.h"

#include <string.h>

/* A world is kept as its differences from the first, each an offset << 8 | a value, in order. */
typedef uint32_t Difference;

typedef struct {
    Exploration *search;
    Player player;
    World *first_world;
    int most_states;
    GPtrArray *worlds;       /* of GBytes */
    GHashTable *world_index; /* from those to their number */
    GHashTable *state_index; /* from a state's key to its number + 1 */
    int loaded;              /* the world that player.world holds between moves */
    GArray *changed;         /* the offsets that this move has written to */
    Moment now;
    bool only_shows[MOST_LEVELS][MOST_TRIGGERS]; /* using it up changes nothing that matters */
} Searcher;

static bool is_cosmetic(const Adventure *adventure, const uint8_t *fields)
{
    Action action = action_of(fields);
    return action == ACTION_VISIBLE || action == ACTION_TEXTURE || action == ACTION_COLOURS ||
           action == ACTION_TEXT || action == ACTION_SOUND || action == ACTION_NOTHING ||
           (action == ACTION_ITEM && !adventure_item(adventure, fields[FIELD_FIRST])->is_key);
}

static bool is_set_by_another(const Script *script, int trigger)
{
    for (guint i = 0; i < script->triggers->len; i++) {
        const uint8_t *fields = script_trigger(script, i)->fields;
        Action action = action_of(fields);
        if (action >= ACTION_SINGLE_USE && action <= ACTION_PARAMETER &&
            fields[FIELD_FIRST] == trigger)
            return true;
    }
    return false;
}

/* A message that shows once would double the states, and so would each further one. The search can
 * leave such a trigger available if it hides no other and stands in nobody's way. */
static bool only_shows(const Adventure *adventure, const Script *script, int head)
{
    const uint8_t *own = script_trigger(script, head)->fields;
    for (int i = head + 1; i < script->scanned; i++) {
        const uint8_t *other = script_trigger(script, i)->fields;
        if (other[FIELD_FLAGS] & own[FIELD_FLAGS] & (ON_ENTER | ON_USE) &&
            cell_of(other).x == cell_of(own).x && cell_of(other).y == cell_of(own).y)
            return false;
    }
    for (guint i = 0; i < script->things->len; i++)
        if (script_thing(script, i)->trigger == head && script_thing(script, i)->solid)
            return false;
    int trigger = head;
    for (int steps = 0; trigger != NO_TRIGGER && steps < LONGEST_CHAIN; steps++) {
        const uint8_t *fields = script_trigger(script, trigger)->fields;
        if (!is_cosmetic(adventure, fields) || is_set_by_another(script, trigger) ||
            (steps > 0 && fields[FIELD_KEY] != NO_KEY))
            return false;
        trigger = fields[FIELD_NEXT];
    }
    return trigger == NO_TRIGGER;
}

static void on_change(Player *player, uint8_t *byte, uint8_t value, int trigger, bool is_use)
{
    Searcher *searcher = player->context;
    if (is_use ? searcher->only_shows[player->level][trigger]
               : is_cosmetic(player->adventure,
                             player->world->levels[player->level].triggers[trigger]))
        return;
    Difference offset = byte - (uint8_t *)player->world;
    if (*byte != value)
        g_array_append_val(searcher->changed, offset);
    *byte = value;
}

static void note(const Searcher *searcher, Moment *first)
{
    if (!first->happened)
        *first = searcher->now;
}

static void on_tried(Player *player, int trigger, Verdict verdict)
{
    Searcher *searcher = player->context;
    Exploration *search = searcher->search;
    const Trigger *own = script_trigger(&player->adventure->scripts[player->level], trigger);
    note(searcher, &search->verdicts[player->level][trigger][verdict]);
    if (verdict == TRIGGER_FIRED && own->is_opaque && !search->opaque_caller) {
        search->opaque_call = searcher->now;
        search->opaque_caller = own->object;
    }
}

static const Difference *differences_of(const Searcher *searcher, int world, gsize *count)
{
    const Difference *differences = g_bytes_get_data(searcher->worlds->pdata[world], count);
    *count /= sizeof *differences;
    return differences;
}

static void load_world(Searcher *searcher, int world)
{
    uint8_t *bytes = (uint8_t *)searcher->player.world;
    gsize count;
    if (world == searcher->loaded)
        return;
    const Difference *differences = differences_of(searcher, searcher->loaded, &count);
    for (gsize i = 0; i < count; i++)
        bytes[differences[i] >> 8] = ((uint8_t *)searcher->first_world)[differences[i] >> 8];
    differences = differences_of(searcher, searcher->loaded = world, &count);
    for (gsize i = 0; i < count; i++)
        bytes[differences[i] >> 8] = differences[i];
}

static int by_value(const void *left, const void *right)
{
    return (*(const Difference *)left > *(const Difference *)right) -
           (*(const Difference *)left < *(const Difference *)right);
}

/* Gives the world as it is now a number, and makes that the loaded one. */
static int keep_world(Searcher *searcher)
{
    GArray *offsets = searcher->changed;
    if (offsets->len == 0)
        return searcher->loaded;
    gsize count;
    const Difference *before = differences_of(searcher, searcher->loaded, &count);
    for (gsize i = 0; i < count; i++)
        g_array_append_vals(offsets, &(Difference){before[i] >> 8}, 1);
    g_array_sort(offsets, by_value);
    g_autofree Difference *differences = g_new(Difference, offsets->len);
    const uint8_t *bytes = (uint8_t *)searcher->player.world;
    count = 0;
    for (guint i = 0; i < offsets->len; i++) {
        Difference offset = g_array_index(offsets, Difference, i);
        if (bytes[offset] != ((uint8_t *)searcher->first_world)[offset] &&
            (count == 0 || differences[count - 1] >> 8 != offset))
            differences[count++] = offset << 8 | bytes[offset];
    }
    g_array_set_size(offsets, 0);
    g_autoptr(GBytes) world = g_bytes_new(differences, count * sizeof *differences);
    void *number;
    if (!g_hash_table_lookup_extended(searcher->world_index, world, NULL, &number)) {
        number = GINT_TO_POINTER(searcher->worlds->len);
        g_hash_table_insert(searcher->world_index, world, number);
        g_ptr_array_add(searcher->worlds, g_bytes_ref(world));
    }
    return searcher->loaded = GPOINTER_TO_INT(number);
}

static guint hash_key(const void *key)
{
    return GPOINTER_TO_SIZE(key) * UINT64_C(0x9e3779b97f4a7c15) >> 32;
}

/* The state that the last move has led to. */
static int arrive(Searcher *searcher, int from_level)
{
    const Player *player = &searcher->player;
    Exploration *search = searcher->search;
    int world = keep_world(searcher);
    if (player->is_endless)
        note(searcher, &search->endless[from_level][player->fired]);
    if (player->has_ended) {
        note(searcher, &search->ending);
        return ENDED;
    }
    Pose pose = player->pose;
    gsize place =
        ((player->level * LARGEST_LEVEL + pose.cell.y) * LARGEST_LEVEL + pose.cell.x) * FACINGS +
        pose.facing;
    void *key = GSIZE_TO_POINTER(
        (gsize)world * MOST_LEVELS * LARGEST_LEVEL * LARGEST_LEVEL * FACINGS + place);
    int known = GPOINTER_TO_INT(g_hash_table_lookup(searcher->state_index, key));
    if (known)
        return known - 1;
    if ((int)search->states->len == searcher->most_states) {
        search->is_complete = false;
        return UNKNOWN;
    }
    State state = {.world = world,
                   .parent = searcher->now.state,
                   .level = player->level,
                   .x = pose.cell.x,
                   .y = pose.cell.y,
                   .facing = pose.facing,
                   .move = searcher->now.move};
    g_array_append_val(search->states, state);
    g_hash_table_insert(searcher->state_index, key, GINT_TO_POINTER(search->states->len));
    return search->states->len - 1;
}

static void expand(Searcher *searcher, int index)
{
    Player *player = &searcher->player;
    State state = *exploration_state(searcher->search, index);
    for (Move move = MOVE_FORWARD; move < MOVES; move++) {
        load_world(searcher, state.world);
        player->level = state.level;
        player->pose = (Pose){{state.x, state.y}, state.facing};
        searcher->now = (Moment){true, index, move};
        rules_move(player, move);
        state.next[move] = arrive(searcher, state.level);
        state.fired[move] = player->fired;
    }
    g_array_index(searcher->search->states, State, index) = state;
}

Exploration *exploration_run(const Adventure *adventure, int most_states, int item)
{
    Exploration *search = g_new0(Exploration, 1);
    search->states = g_array_new(FALSE, FALSE, sizeof(State));
    search->is_complete = true;
    g_autofree World *first_world = world_new(adventure);
    first_world->items[item] = true;
    g_autofree World *world = g_memdup2(first_world, sizeof *first_world);
    g_autoptr(GPtrArray) worlds = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    g_autoptr(GHashTable) world_index = g_hash_table_new(g_bytes_hash, g_bytes_equal);
    g_autoptr(GHashTable) state_index = g_hash_table_new(hash_key, NULL);
    g_autoptr(GArray) changed = g_array_new(FALSE, FALSE, sizeof(Difference));
    g_ptr_array_add(worlds, g_bytes_new(NULL, 0));
    g_hash_table_insert(world_index, worlds->pdata[0], NULL);

    Searcher searcher = {search,
                         {adventure, world, .change = on_change, .tried = on_tried},
                         first_world,
                         most_states,
                         worlds,
                         world_index,
                         state_index,
                         .changed = changed,
                         .now = {true, NO_STATE, MOVE_FORWARD}};
    searcher.player.context = &searcher;
    for (guint level = 0; level < adventure->levels->len; level++)
        for (int i = 0; i < adventure->scripts[level].scanned; i++)
            searcher.only_shows[level][i] = only_shows(adventure, &adventure->scripts[level], i);
    rules_begin(&searcher.player);
    arrive(&searcher, 0);
    for (guint i = 0; i < search->states->len; i++)
        expand(&searcher, i);
    return search;
}

void exploration_free(Exploration *search)
{
    g_array_unref(search->states);
    g_free(search);
}

GByteArray *exploration_route(const Exploration *search, int state)
{
    GByteArray *moves = g_byte_array_new();
    for (; state > 0; state = exploration_state(search, state)->parent)
        g_byte_array_prepend(moves, &exploration_state(search, state)->move, 1);
    return moves;
}

GByteArray *exploration_route_through(const Exploration *search, Moment moment)
{
    GByteArray *moves = exploration_route(search, moment.state);
    return g_byte_array_append(moves, &(uint8_t){moment.move}, moment.state != NO_STATE);
}

/* Works backwards from the endings, through a list for each state of the moves that lead to it. */
bool *exploration_hopeful(const Exploration *search)
{
    int count = search->states->len, queued = 0;
    bool *hopeful = g_new0(bool, count + 1);
    g_autofree int *queue = g_new(int, count + 1);
    g_autofree int *first_way_in = g_new0(int, count + 1);
    g_autofree int *other_way_in = g_new0(int, count *MOVES + 1);
    for (int i = 0; i < count; i++) {
        const State *state = exploration_state(search, i);
        for (Move move = MOVE_FORWARD; move < MOVES; move++) {
            int next = state->next[move], way = 1 + i * MOVES + move;
            hopeful[i] |= next < 0;
            if (next >= 0) {
                other_way_in[way] = first_way_in[next];
                first_way_in[next] = way;
            }
        }
        if (hopeful[i])
            queue[queued++] = i;
    }
    for (int i = 0; i < queued; i++) {
        for (int way = first_way_in[queue[i]]; way; way = other_way_in[way]) {
            int from = (way - 1) / MOVES;
            if (!hopeful[from])
                queue[queued++] = from;
            hopeful[from] = true;
        }
    }
    return hopeful;
}
