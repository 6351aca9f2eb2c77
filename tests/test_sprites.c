/* Sprite projects of every kind. Each build proves itself, so building one is the main check. */
#include "support/random_art.h"

static const char *const styles[] = {"full", "doubled", "scanline", "one-plane"};

static int pick(GRand *random, int least, int most)
{
    return g_rand_int_range(random, least, most + 1);
}

static void append_sheet(GString *yaml, Scratch *scratch, GRand *random, int index, int largest,
                         bool paces)
{
    Size frame = {pick(random, 1, largest), pick(random, 1, largest)};
    int style = pick(random, 0, 3), frames = pick(random, 1, 2);
    g_autofree char *name = g_strdup_printf("sheet%d.png", index);
    write_random_art(scratch, name, (Size){frame.width * frames, frame.height},
                     style == 3 ? (index % 2 ? ".0123" : ".04c") : ANY_PEN "......", random);
    g_string_append_printf(yaml, "    s%d: {image: %s, frame: %dx%d, style: %s, weight: %d", index,
                           name, frame.width, frame.height, styles[style], pick(random, 1, 9));
    if (pick(random, 0, 3) == 0)
        g_string_append_printf(yaml, ", hot-spot: {x: %d, y: %d}", pick(random, 0, frame.width - 1),
                               pick(random, 0, frame.height - 1));
    if (pick(random, 0, 2) == 0)
        g_string_append_printf(yaml, ", walks: {go: [0, %d, 0]}", frames - 1);
    if (paces && frames > 1)
        g_string_append(yaml, ", paces: {trot: [0, 1]}");
    g_string_append(yaml, pick(random, 0, 5) ? "}\n" : ", mirror: true}\n");
}

static void append_stage(GString *yaml, Scratch *scratch, GRand *random)
{
    Rect window = {4 * pick(random, 0, 20), pick(random, 0, 100), 4 * pick(random, 1, 20),
                   pick(random, 1, 100)};
    if (pick(random, 0, 3) == 0)
        window = (Rect){0, 0, 160, 200};
    g_string_append_printf(yaml, "  window: {x: %d, y: %d, width: %d, height: %d}\n", window.x,
                           window.y, window.width, window.height);
    g_string_append_printf(yaml, "  step: %dx%d\n  count: %d\n", 1 << pick(random, 0, 4),
                           1 << pick(random, 0, 4), pick(random, 1, pick(random, 0, 4) ? 20 : 96));
    g_string_append_printf(yaml, "  overlap: %s\n  flip: %s\n  collisions: %s\n",
                           pick(random, 0, 1) ? "exact" : "fast", pick(random, 0, 3) ? "no" : "yes",
                           pick(random, 0, 1) ? "no" : "yes");
    int under = pick(random, 0, 3);
    if (under == 0) {
        write_random_art(scratch, "back.png", (Size){MIN(window.width, 48), MIN(window.height, 48)},
                         ANY_PEN, random);
        g_string_append(yaml, "  background: back.png\n");
    } else if (under == 1) {
        g_string_append_printf(yaml, "  floor: %d\n", pick(random, 0, 15));
    }
}

static char *random_project(Scratch *scratch, guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    GString *yaml = g_string_new("machine: pc6001mk2\ncartridge: false\nsprites:\n");
    append_stage(yaml, scratch, random);
    g_string_append(yaml, "  sheets:\n");
    int largest = pick(random, 0, 7) ? 12 : 40;
    for (int i = pick(random, 0, 2); i >= 0; i--)
        append_sheet(yaml, scratch, random, i, largest,
                     i == 0 && g_regex_match_simple("step: [12]x", yaml->str, 0, 0));
    return g_string_free(yaml, FALSE);
}

static Build *build_quickly(Scratch *scratch, const char *yaml, int budget, int threads,
                            GError **error)
{
    const char *path = scratch_write(scratch, "blitsmith.yaml", "budget: %d\n%s", budget, yaml);
    return build_project(path, (BuildOptions){.threads = threads, .haste = TEST_HASTE}, error);
}

static int smallest_budget(Scratch *scratch, const char *yaml)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(build_quickly(scratch, yaml, 0, 0, &error));
    g_assert_error(error, BLITSMITH_ERROR, FAULT_INPUT);
    if (!g_pattern_match_simple("*:1:9: nothing fits in 0 bytes; the smallest budget*",
                                error->message)) {
        assert_matches(error->message, "*the machine has only*");
        return 0;
    }
    return g_ascii_strtoll(strrchr(error->message, ' '), NULL, 10);
}

/* BLITSMITH_SEEDS=first-last runs other projects than the usual ones. */
static void test_random_projects(void)
{
    g_auto(GStrv) seeds =
        g_strsplit(g_getenv("BLITSMITH_SEEDS") ? g_getenv("BLITSMITH_SEEDS") : "1-24", "-", 2);
    for (int seed = g_ascii_strtoll(seeds[0], NULL, 10);
         seed <= g_ascii_strtoll(seeds[1], NULL, 10); seed++) {
        g_autoptr(Scratch) scratch = scratch_new();
        g_autofree char *yaml = random_project(scratch, seed);
        int least = smallest_budget(scratch, yaml),
            budget = least + (seed % 5 ? 150 << seed % 7 : 0);
        if (least == 0)
            continue;
        g_autoptr(GError) error = NULL;
        g_autoptr(Build) build = build_quickly(scratch, yaml, budget, 0, &error);
        if (!build)
            g_error("seed %d: %s\nbudget: %d\n%s", seed, error->message, budget, yaml);
        g_assert_cmpint(report_number(build, "bytes"), <=, budget);
    }
}

static const char *two_sheets(Scratch *scratch)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    write_random_art(scratch, "a.png", (Size){6, 8}, ANY_PEN "....", random);
    write_random_art(scratch, "b.png", (Size){6, 8}, ANY_PEN "....", random);
    return "machine: pc6001mk2\nsprites:\n  count: 4\n  overlap: fast\n"
           "  sheets: {a: {image: a.png}, b: {image: b.png, weight: 9}}\n";
}

static Build *must_build_quickly(Scratch *scratch, const char *yaml, int budget, int threads)
{
    g_autoptr(GError) error = NULL;
    Build *build = build_quickly(scratch, yaml, budget, threads, &error);
    g_assert_no_error(error);
    return build;
}

static void test_smallest_budget_is_exact(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    const char *yaml = two_sheets(scratch);
    int least = smallest_budget(scratch, yaml);
    g_assert_null(build_quickly(scratch, yaml, least - 1, 0, NULL));
    g_autoptr(Build) build = must_build_quickly(scratch, yaml, least, 0);
    g_assert_cmpint(report_number(build, "bytes"), <=, least);
}

static int asset_bytes(const Build *build, int index)
{
    return json_integer_value(
        json_object_get(json_array_get(json_object_get(build->report, "assets"), index), "bytes"));
}

static void test_bytes_buy_speed_for_the_heaviest(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    const char *yaml = two_sheets(scratch);
    int least = smallest_budget(scratch, yaml), slowest = G_MAXINT;
    for (int spare = 0; spare <= 4800; spare += 2400) {
        g_autoptr(Build) build = must_build_quickly(scratch, yaml, least + spare, 0);
        int mean = report_number(build, "figures", "sprite_move", "mean");
        g_assert_cmpint(mean, <, slowest);
        slowest = mean;
        if (spare == 2400)
            g_assert_cmpint(asset_bytes(build, 1), >, 2 * asset_bytes(build, 0));
    }
}

static void test_threads_change_nothing(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    const char *yaml = two_sheets(scratch);
    g_autoptr(Build) one = must_build_quickly(scratch, yaml, 5000, 1);
    g_autoptr(Build) many = must_build_quickly(scratch, yaml, 5000, 5);
    for (guint i = 0; i < one->outputs->files->len; i++)
        g_assert_true(g_bytes_equal(((Output *)one->outputs->files->pdata[i])->contents,
                                    ((Output *)many->outputs->files->pdata[i])->contents));
}

static void test_extreme_sizes(void)
{
    static const char *const sheets[] = {"frame: 64x64", "frame: 64x64, style: doubled",
                                         "frame: 1x1, animations: {a: [5]}",
                                         "frame: 64x1, animations: {a: [0]}"};
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    write_random_art(scratch, "big.png", (Size){64, 64}, "9999999999999aa.", random);
    for (size_t i = 0; i < G_N_ELEMENTS(sheets); i++) {
        g_autofree char *yaml = g_strdup_printf(
            "machine: pc6001mk2\ncartridge: false\nsprites:\n  count: %d\n  step: %s\n"
            "  collisions: true\n  sheets: {big: {image: big.png, %s}}\n",
            i < 2 ? 3 : 96, i < 2 ? "4x1" : "1x1", sheets[i]);
        g_autoptr(Build) build = must_build_quickly(scratch, yaml, 40000, 0);
        g_assert_cmpint(report_number(build, "interrupts_off"), <=,
                        build->machine->longest_safe_di);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sprites/random-projects", test_random_projects);
    g_test_add_func("/sprites/smallest-budget-is-exact", test_smallest_budget_is_exact);
    g_test_add_func("/sprites/bytes-buy-speed-for-the-heaviest",
                    test_bytes_buy_speed_for_the_heaviest);
    g_test_add_func("/sprites/threads-change-nothing", test_threads_change_nothing);
    g_test_add_func("/sprites/extreme-sizes", test_extreme_sizes);
    return g_test_run();
}
