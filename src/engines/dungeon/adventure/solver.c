#include "engines/dungeon/adventure/solver.h"

/* One cause can silence dozens of triggers, so only the first few of a kind are listed. */
enum { MOST_OF_A_KIND = 8, MOST_KEYS_TRIED = 4 };

typedef struct {
    const Adventure *adventure;
    const Exploration *search;
    Solution *solution;
    int most_states;
} Solver;

typedef struct {
    int level, index;
} TriggerId;

static const Trigger *trigger_of(const Solver *solver, TriggerId id)
{
    return script_trigger(&solver->adventure->scripts[id.level], id.index);
}

/* Walks through the triggers of all levels, from {0, -1}. */
static bool next_trigger(const Solver *solver, TriggerId *id)
{
    for (id->index++; id->level < (int)solver->adventure->levels->len; id->level++, id->index = 0)
        if (id->index < (int)solver->adventure->scripts[id->level].triggers->len)
            return true;
    return false;
}

static Moment first_time(const Exploration *search, TriggerId id, Verdict verdict)
{
    return search->verdicts[id.level][id.index][verdict];
}

/* Takes over `what` and `moves`, which may be NULL. */
static void say(GPtrArray *messages, const TiledObject *object, char *what, GByteArray *moves)
{
    g_autofree char *route = moves ? moves_spell(moves->data, moves->len) : NULL;
    g_clear_pointer(&moves, g_byte_array_unref);
    g_autoptr(GError) message = NULL;
    fail_at_object(&message, object, "%s%s%s", what, route ? ". Moves: " : "", route ? route : "");
    g_ptr_array_add(messages, g_strdup(message->message));
    g_free(what);
}

static void say_of_game(const Solver *solver, GPtrArray *messages, char *what)
{
    const Level *first = solver->adventure->levels->pdata[0];
    g_ptr_array_add(messages, g_strdup_printf("%s: %s", first->map->place.file, what));
    g_free(what);
}

/* A door has fired if either side has. */
static bool has_fired(const Solver *solver, const Exploration *search, const TiledObject *object)
{
    for (TriggerId id = {0, -1}; next_trigger(solver, &id);)
        if (trigger_of(solver, id)->object == object &&
            first_time(search, id, TRIGGER_FIRED).happened)
            return true;
    return false;
}

static int nearest_state(const Exploration *search, int level, Point cell)
{
    int nearest = NO_STATE;
    for (int i = 0, least = G_MAXINT; i < (int)search->states->len; i++) {
        const State *state = exploration_state(search, i);
        int distance = ABS(state->x - cell.x) + ABS(state->y - cell.y);
        if (state->level == level && distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

/* Why a trigger never fires, and the moves that come closest, if there are any. */
static char *explain(const Solver *solver, TriggerId id, GByteArray **moves)
{
    const Exploration *search = solver->search;
    const uint8_t *fields = trigger_of(solver, id)->fields;
    const GameItem *key = adventure_item(solver->adventure, fields[FIELD_KEY]);
    static const Verdict refusals[] = {TRIGGER_PREEMPTED, TRIGGER_LACKS_KEY, TRIGGER_UNAVAILABLE};
    for (size_t i = 0; i < G_N_ELEMENTS(refusals); i++) {
        Verdict verdict = refusals[i];
        if (!first_time(search, id, verdict).happened)
            continue;
        *moves = exploration_route_through(search, first_time(search, id, verdict));
        if (verdict == TRIGGER_LACKS_KEY)
            return g_strdup_printf("the player never comes to it with '%s'",
                                   key->name ? key->name : "its new key");
        return g_strdup(verdict == TRIGGER_PREEMPTED ? "another in its cell always fires first"
                                                     : "it is never available when it is tried");
    }
    if (!(fields[FIELD_FLAGS] & (ON_ENTER | ON_USE)))
        return g_strdup("it is only for chains, and nothing that fires has it as 'next'; to start "
                        "a chain with it, set its 'on'");
    int nearest = nearest_state(search, id.level, cell_of(fields));
    if (nearest == NO_STATE)
        return g_strdup("the player never comes to its level");
    *moves = exploration_route(search, nearest);
    return g_strdup_printf("the player cannot %s its cell %d,%d, and comes no nearer than %d,%d",
                           fields[FIELD_FLAGS] & ON_USE ? "use" : "enter", cell_of(fields).x,
                           cell_of(fields).y, exploration_state(search, nearest)->x,
                           exploration_state(search, nearest)->y);
}

static bool is_ending(const Solver *solver, const TiledObject *object)
{
    for (TriggerId id = {0, -1}; next_trigger(solver, &id);)
        if (trigger_of(solver, id)->object == object &&
            action_of(trigger_of(solver, id)->fields) == ACTION_END)
            return true;
    return false;
}

/* A creature that does nothing is there to be looked at. */
static bool is_scenery(const uint8_t *fields)
{
    return action_of(fields) == ACTION_NOTHING && fields[FIELD_NEXT] == NO_TRIGGER &&
           !(fields[FIELD_FLAGS] & SINGLE_USE);
}

static void find_silent(const Solver *solver, bool endings, GPtrArray *messages)
{
    int count = 0;
    const TiledObject *last = NULL;
    for (TriggerId id = {0, -1}; next_trigger(solver, &id);) {
        const Trigger *trigger = trigger_of(solver, id);
        if (!trigger->is_head || trigger->object == last || is_scenery(trigger->fields) ||
            is_ending(solver, trigger->object) != endings ||
            has_fired(solver, solver->search, trigger->object))
            continue;
        last = trigger->object;
        if (count++ >= MOST_OF_A_KIND)
            continue;
        if (messages == solver->solution->doubts) {
            say(messages, trigger->object,
                g_strdup("was not seen to fire, and the solver does not know if it can"), NULL);
            continue;
        }
        GByteArray *moves = NULL;
        g_autofree char *reason = explain(solver, id, &moves);
        const char *verdict = endings ? "is an ending that cannot be reached" : "can never fire";
        say(messages, trigger->object, g_strdup_printf("%s: %s", verdict, reason), moves);
    }
    if (count > MOST_OF_A_KIND)
        say_of_game(solver, messages,
                    g_strdup_printf("the same goes for %d more triggers", count - MOST_OF_A_KIND));
}

/* The first trigger that gives an item in a search, if any does. */
static const TiledObject *giver_in(const Solver *solver, const Exploration *search, int item)
{
    for (TriggerId id = {0, -1}; next_trigger(solver, &id);) {
        const uint8_t *fields = trigger_of(solver, id)->fields;
        if (action_of(fields) == ACTION_ITEM && fields[FIELD_FIRST] == item &&
            fields[FIELD_SECOND] && first_time(search, id, TRIGGER_FIRED).happened)
            return trigger_of(solver, id)->object;
    }
    return NULL;
}

/* A key is behind its own door if the player never gets it, but would with it in hand. */
static void find_locked_keys(const Solver *solver)
{
    bool tried[MOST_ITEMS + 1] = {[NO_KEY] = true};
    int searches = 0;
    for (TriggerId id = {0, -1}; searches < MOST_KEYS_TRIED && next_trigger(solver, &id);) {
        int key = trigger_of(solver, id)->fields[FIELD_KEY];
        Moment refusal = first_time(solver->search, id, TRIGGER_LACKS_KEY);
        if (tried[key] || !refusal.happened || giver_in(solver, solver->search, key))
            continue;
        tried[key] = true;
        searches++;
        g_autoptr(Exploration) with_key =
            exploration_run(solver->adventure, solver->most_states, key);
        const TiledObject *giver = giver_in(solver, with_key, key);
        if (!giver)
            continue;
        g_autofree char *title = object_title(giver);
        say(solver->solution->findings, trigger_of(solver, id)->object,
            g_strdup_printf("needs '%s', but that key is behind its own door: only with it can the "
                            "player get to %s",
                            adventure_item(solver->adventure, key)->name, title),
            exploration_route_through(solver->search, refusal));
    }
}

static void find_endless_chains(const Solver *solver)
{
    int count = 0;
    for (TriggerId id = {0, -1}; count < MOST_OF_A_KIND && next_trigger(solver, &id);) {
        Moment moment = solver->search->endless[id.level][id.index];
        if (!moment.happened)
            continue;
        count++;
        say(solver->solution->findings, trigger_of(solver, id)->object,
            g_strdup_printf("starts an endless chain, which the game cuts off after %d triggers",
                            LONGEST_CHAIN),
            exploration_route_through(solver->search, moment));
    }
}

/* The last trigger that fired on the way through a moment. Without one, any move can be undone. */
static const TiledObject *culprit(const Solver *solver, Moment moment)
{
    for (const State *state; moment.state != NO_STATE;
         moment = (Moment){true, state->parent, state->move}) {
        state = exploration_state(solver->search, moment.state);
        if (state->fired[moment.move] != NO_TRIGGER)
            return trigger_of(solver, (TriggerId){state->level, state->fired[moment.move]})->object;
    }
    return NULL;
}

static void find_dead_ends(const Solver *solver)
{
    const Exploration *search = solver->search;
    g_autofree bool *hopeful = exploration_hopeful(search);
    g_autoptr(GPtrArray) blamed = g_ptr_array_new();
    for (int i = 0; i < (int)search->states->len * MOVES && blamed->len < MOST_OF_A_KIND; i++) {
        Moment moment = {true, i / MOVES, i % MOVES};
        int next = exploration_state(search, moment.state)->next[moment.move];
        const TiledObject *object =
            hopeful[moment.state] && next >= 0 && !hopeful[next] ? culprit(solver, moment) : NULL;
        if (!object || g_ptr_array_find(blamed, object, NULL))
            continue;
        g_ptr_array_add(blamed, (void *)object);
        say(solver->solution->findings, object,
            g_strdup("can leave the player stuck for good, with no way to an ending"),
            exploration_route_through(search, moment));
    }
}

static Moment furthest_firing(const Solver *solver)
{
    Moment furthest = {false, NO_STATE, MOVE_FORWARD};
    for (TriggerId id = {0, -1}; next_trigger(solver, &id);) {
        Moment moment = first_time(solver->search, id, TRIGGER_FIRED);
        furthest = moment.happened && moment.state > furthest.state ? moment : furthest;
    }
    return furthest;
}

static bool has_ending(const Solver *solver)
{
    bool found = false;
    for (TriggerId id = {0, -1}; next_trigger(solver, &id);)
        found |= action_of(trigger_of(solver, id)->fields) == ACTION_END;
    return found;
}

static void note_doubts(const Solver *solver)
{
    const Exploration *search = solver->search;
    GPtrArray *doubts = solver->solution->doubts;
    if (!search->is_complete)
        say_of_game(solver, doubts,
                    g_strdup_printf("the solver stopped at its bound of %d states, and does not "
                                    "know what lies beyond; raise 'solve-states'",
                                    solver->most_states));
    if (search->opaque_caller)
        say(doubts, search->opaque_caller,
            g_strdup("runs code whose effect the solver does not know; if that opens and closes no "
                     "way, mark it 'harmless'"),
            exploration_route_through(search, search->opaque_call));
}

Solution *solve(const Adventure *adventure, int most_states)
{
    g_autoptr(Exploration) search = exploration_run(adventure, most_states, NO_KEY);
    Solution *solution = g_new(Solution, 1);
    Solver solver = {adventure, search, solution, most_states};
    *solution = (Solution){
        g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free),
        search->states->len, search->ending.happened,
        exploration_route_through(search, search->ending.happened ? search->ending
                                                                  : furthest_firing(&solver))};
    note_doubts(&solver);
    bool is_sure = solution->doubts->len == 0;
    if (!has_ending(&solver) && !adventure->has_program)
        say_of_game(&solver, solution->findings,
                    g_strdup("the game has no ending; add an object of the class 'end'"));
    find_silent(&solver, true, is_sure ? solution->findings : solution->doubts);
    if (is_sure)
        find_locked_keys(&solver);
    find_endless_chains(&solver);
    if (!search->opaque_caller)
        find_dead_ends(&solver);
    find_silent(&solver, false, is_sure ? solution->findings : solution->doubts);
    return solution;
}

void solution_free(Solution *solution)
{
    g_ptr_array_unref(solution->findings);
    g_ptr_array_unref(solution->doubts);
    g_byte_array_unref(solution->route);
    g_free(solution);
}
