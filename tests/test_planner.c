/* The planner against trying every choice. */
#include "plan/planner.h"

static Plan *random_plan(void)
{
    Plan *plan = plan_new();
    for (int families = g_test_rand_int_range(1, 4); families > 0; families--) {
        Family *family = plan_add_family(plan);
        family->kit_count = g_test_rand_int_range(1, 4);
        for (int kit = 0; kit < family->kit_count; kit++)
            family->kit_bytes[kit] = g_test_rand_int_range(0, 40);
        for (int assets = g_test_rand_int_range(1, 3); assets > 0; assets--) {
            Asset *asset = family_add_asset(family);
            for (int tag = 0; tag < 3; tag++)
                asset_offer(asset,
                            (Variant){g_test_rand_int_range(0, 30), g_test_rand_int_range(0, 1000),
                                      g_test_rand_int_range(1, 8) | (tag == 0), tag});
        }
    }
    return plan;
}

static int64_t fewest_cycles(const Plan *plan, guint index, int kit, guint asset, int bytes)
{
    int64_t fewest = G_MAXINT;
    if (bytes < 0 || index == plan->families->len)
        return bytes < 0 ? fewest : 0;
    const Family *family = plan->families->pdata[index];
    if (asset == family->assets->len)
        return fewest_cycles(plan, index + 1, -1, 0, bytes);
    for (int k = 0; kit < 0 && k < family->kit_count; k++) {
        int64_t cycles = fewest_cycles(plan, index, k, 0, bytes - family->kit_bytes[k]);
        fewest = MIN(fewest, cycles);
    }
    const GArray *variants = ((Asset *)family->assets->pdata[asset])->variants;
    for (guint i = 0; kit >= 0 && i < variants->len; i++) {
        Variant variant = g_array_index(variants, Variant, i);
        int64_t rest = fewest_cycles(plan, index, kit, asset + 1, bytes - variant.bytes);
        if (variant.kits >> kit & 1)
            fewest = MIN(fewest, variant.cycles + rest);
    }
    return fewest;
}

static Variant sum_chosen(const Plan *plan)
{
    Variant sum = {0};
    for (guint i = 0; i < plan->families->len; i++) {
        const Family *family = plan->families->pdata[i];
        sum.bytes += family->kit_bytes[family->chosen_kit];
        for (guint j = 0; j < family->assets->len; j++) {
            Variant chosen = ((Asset *)family->assets->pdata[j])->chosen;
            g_assert_true(chosen.kits >> family->chosen_kit & 1);
            sum.bytes += chosen.bytes;
            sum.cycles += chosen.cycles;
        }
    }
    return sum;
}

static void test_is_exact(void)
{
    for (int round = 0; round < 200; round++) {
        g_autoptr(Plan) plan = random_plan();
        int least = plan_least_bytes(plan);
        g_assert_cmpint(fewest_cycles(plan, 0, -1, 0, least - 1), ==, G_MAXINT);
        for (int bytes = least; bytes < least + 100; bytes += 13) {
            plan_choose(plan, bytes);
            g_assert_cmpint(sum_chosen(plan).bytes, <=, bytes);
            g_assert_cmpint(sum_chosen(plan).cycles, ==, fewest_cycles(plan, 0, -1, 0, bytes));
        }
    }
}

static void test_curve(void)
{
    for (int round = 0; round < 50; round++) {
        g_autoptr(Plan) plan = random_plan();
        int least = plan_least_bytes(plan);
        plan->horizon = least + 100;
        plan_choose(plan, least + 30);
        g_assert_cmpint(plan->choice.bytes, ==, sum_chosen(plan).bytes);
        g_assert_cmpint(plan->choice.cycles, ==, fewest_cycles(plan, 0, -1, 0, least + 30));
        const PlanPoint *point = (const PlanPoint *)plan->curve->data;
        const PlanPoint *last = point + plan->curve->len - 1;
        for (int bytes = least; bytes <= least + 100; bytes++) {
            point += point < last && point[1].bytes == bytes;
            g_assert_cmpint(point->cycles, ==, fewest_cycles(plan, 0, -1, 0, bytes));
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/planner/is-exact", test_is_exact);
    g_test_add_func("/planner/curve", test_curve);
    return g_test_run();
}
