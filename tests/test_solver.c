/* What the solver finds in small games, and what it admits that it does not know. */
#include <string.h>

#include "engines/dungeon/adventure/solver.h"
#include "support/levels.h"

/* Two rooms, with a wall at 2,2 between them. */
#define ROOMS "00000\n0...0\n00100\n0.@.0\n00000"

static const char *write_game(Scratch *scratch, const char *objects, const char *more)
{
    TestLevel level = {.rows = ROOMS,
                       .has_things = true,
                       .objects = objects_xml(scratch, (Size){16, 16}, objects)};
    return scratch_write_dungeon(scratch, level, more);
}

static Solution *solve_game(const char *objects, int most_states)
{
    g_autoptr(Scratch) scratch = scratch_new();
    const char *more = strstr(objects, "function=") ? "program: main.c" : "";
    g_autoptr(Project) project = project_read(write_game(scratch, objects, more), NULL);
    const Node *files = node_find(node_find(project->root, "dungeon"), "levels");
    g_autoptr(GPtrArray) levels = g_ptr_array_new_with_free_func((GDestroyNotify)level_free);
    g_autoptr(GError) error = NULL;
    g_ptr_array_add(levels, level_read(project, node_child(files, 0), &error));
    Adventure *adventure = adventure_read(project, levels, NULL, &error);
    g_assert_no_error(error);
    Solution *solution = solve(adventure, most_states);
    adventure_free(adventure);
    return solution;
}

static void assert_messages(const GPtrArray *messages, const char *const *patterns)
{
    for (guint i = 0; i < messages->len; i++)
        assert_matches(messages->pdata[i], *patterns ? *patterns++ : "nothing more");
    g_assert_null(*patterns);
}

static void assert_findings(const char *objects, const char *const *patterns)
{
    g_autoptr(Solution) solution = solve_game(objects, DEFAULT_MOST_STATES);
    assert_messages(solution->findings, patterns);
    g_assert_cmpint(solution->doubts->len, ==, 0);
}

static void test_shortest_walkthrough(void)
{
    g_autoptr(Solution) solution =
        solve_game("door 2,2 key=brass\ngive 3,3 item=brass\nend 1,0", DEFAULT_MOST_STATES);
    static const uint8_t route[] = {MOVE_STEP_RIGHT, MOVE_STEP_LEFT, MOVE_USE, MOVE_STEP_LEFT,
                                    MOVE_USE};
    g_assert_true(solution->is_won);
    g_assert_cmpmem(solution->route->data, solution->route->len, route, sizeof route);
    g_assert_cmpint(solution->findings->len + solution->doubts->len, ==, 0);
}

static void test_unreachable_ending(void)
{
    assert_findings(
        "end 3,1 name=exit",
        KEYS("*level.tmx:6:*end 'exit' (object 1) is an ending that cannot be reached: the "
             "player cannot enter its cell 3,1, and comes no nearer than 3,3. Moves: step right"));
    assert_findings("text 1,3 text=Hello", KEYS("*level.tmx: the game has no ending*"));
}

static void test_key_behind_its_own_door(void)
{
    assert_findings(
        "door 2,2 name=gate;key=brass\ngive 3,1 name=hook;item=brass\nend 1,3",
        KEYS("*door 'gate' (object 1) needs 'brass', but that key is behind its own door: "
             "only with it can the player get to give 'hook' (object 2). Moves: use",
             "*door 'gate' (object 1) can never fire: the player never comes to it with 'brass'*",
             "*give 'hook' (object 2) can never fire*"));
}

static void test_keys_behind_each_other(void)
{
    assert_findings("door 2,2 key=a\ngive 3,3 item=a;key=b\ngive 3,1 item=b\nend 1,3",
                    KEYS("*door (object 1) needs 'a', but that key is behind its own door*",
                         "*give (object 2) needs 'b', but that key is behind its own door*",
                         "*never fire*", "*never fire*", "*never fire*"));
}

static void test_triggers_that_never_fire(void)
{
    assert_findings(
        "end 1,3\ntext 3,3 text=a\ntext 3,3 text=b\ntext 2,2 text=c;available=false\n"
        "text 0,0 text=d;on=never",
        KEYS(
            "*(object 3) can never fire: another in its cell always fires first. Moves: step right",
            "*(object 4) can never fire: it is never available when it is tried. Moves: use",
            "*(object 5) can never fire: it is only for chains, and nothing that fires*"));
    assert_findings("end 1,3\ntext 3,3 text=a;single-use=true\ntext 3,3 text=b",
                    (const char *[]){NULL});
}

static void test_scenery_need_not_fire(void)
{
    assert_findings("end 1,3\ncreature 1,1 gid=101\ncreature 3,1 gid=101;text=Boo",
                    KEYS("*creature (object 3) can never fire*"));
}

static void test_endless_chain(void)
{
    assert_findings("end 1,3\nset-solid 3,3 name=loop;on=enter;next=3\nset-solid 0,0 next=2",
                    KEYS("*set-solid 'loop' (object 2) starts an endless chain*Moves: step right"));
    assert_findings("end 1,3\nset-solid 3,3 on=enter;next=3\nset-solid 0,0 next=2;single-use=true",
                    (const char *[]){NULL});
}

static void test_dead_ends(void)
{
    assert_findings(
        "end 1,3\nteleport 3,3 name=pit;to=1,1",
        KEYS("*teleport 'pit' (object 2) can leave the player stuck for good*Moves: step right"));
    assert_findings(
        "end 2,2 key=coin\ngive 3,3 item=coin;single-use=true\ntake 4,3 name=well;item=coin",
        KEYS("*take 'well' (object 3) can leave the player stuck for good*Moves: step right, "
             "turn right, use"));
    assert_findings("end 1,3\nteleport 3,3 to=1,1\ndoor 2,2 one-way=true;facing=south",
                    (const char *[]){NULL});
}

static void test_messages_do_not_multiply_states(void)
{
    g_autoptr(GString) objects = g_string_new("end 1,3");
    for (int i = 0; i < 4; i++)
        g_string_append_printf(objects, "\ngive %s item=Souvenir %d;text=Oh;single-use=true",
                               (const char *[]){"2,2", "3,2", "2,4", "4,3"}[i], i);
    g_autoptr(Solution) solution = solve_game(objects->str, DEFAULT_MOST_STATES);
    g_assert_cmpint(solution->states, ==, 2 * FACINGS);
}

static void test_doubts(void)
{
    g_autoptr(Solution) bounded = solve_game("door 2,2\nend 1,0", 3);
    assert_messages(bounded->findings, (const char *[]){NULL});
    assert_messages(
        bounded->doubts,
        KEYS("*stopped at its bound of 3 states, and does not know*",
             "*end (object 2) was not seen to fire, and the solver does not know if it can*"));
    g_autoptr(Solution) hidden = solve_game("call 2,2 function=open\nend 1,0", DEFAULT_MOST_STATES);
    assert_messages(hidden->findings, (const char *[]){NULL});
    assert_messages(
        hidden->doubts,
        KEYS("*call (object 1) runs code whose effect the solver does not know*Moves: use",
             "*end (object 2) was not seen to fire*"));
    assert_findings("call 2,2 function=chime;harmless=true\nend 1,0",
                    KEYS("*an ending that cannot be reached*"));
}

/* An endless chain must not hang the game, and the build plays this one. */
static void test_findings_warn_unless_strict(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    const char *objects = "end 1,0\nset-solid 3,3 on=enter;next=2";
    const char *path = write_game(scratch, objects, "");
    Outcome outcome = RUN(scratch, BLITSMITH_COMMAND, "build", path);
    g_assert_cmpint(outcome.status, ==, 0);
    assert_matches(outcome.output, "*an ending that cannot be reached*starts an endless chain*");
    g_assert_false(g_file_test(scratch_path(scratch, "out/walkthrough.txt"), G_FILE_TEST_EXISTS));
    assert_refused(write_game(scratch, objects, "  solve: strict"),
                   "*cannot be reached*'solve: strict'");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/solver/walkthrough", test_shortest_walkthrough);
    g_test_add_func("/solver/ending", test_unreachable_ending);
    g_test_add_func("/solver/key", test_key_behind_its_own_door);
    g_test_add_func("/solver/scenery", test_scenery_need_not_fire);
    g_test_add_func("/solver/crossed-keys", test_keys_behind_each_other);
    g_test_add_func("/solver/never", test_triggers_that_never_fire);
    g_test_add_func("/solver/endless", test_endless_chain);
    g_test_add_func("/solver/dead-ends", test_dead_ends);
    g_test_add_func("/solver/states", test_messages_do_not_multiply_states);
    g_test_add_func("/solver/doubts", test_doubts);
    g_test_add_func("/solver/strict", test_findings_warn_unless_strict);
    return g_test_run();
}
