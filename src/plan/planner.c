/* A multiple-choice knapsack, solved by dynamic programming over the spare bytes: those beyond
 * what the smallest plan takes. */
#include "plan/planner.h"

#define IMPOSSIBLE (INT64_MAX / 2)

enum { TOO_LARGE = G_MAXINT / 4, HORIZON_EFFORT = 120000000 };

/* How one family was solved, for each number of spare bytes. */
typedef struct {
    uint8_t *kit;
    uint8_t *variants[MOST_KITS]; /* a row for each asset */
} Trace;

static void asset_free(void *data)
{
    g_array_unref(((Asset *)data)->variants);
    g_free(data);
}

static void family_free(void *data)
{
    g_ptr_array_unref(((Family *)data)->assets);
    g_free(data);
}

Plan *plan_new(void)
{
    Plan *plan = g_new0(Plan, 1);
    plan->families = g_ptr_array_new_with_free_func(family_free);
    plan->curve = g_array_new(FALSE, FALSE, sizeof(PlanPoint));
    return plan;
}

void plan_free(Plan *plan)
{
    g_ptr_array_unref(plan->families);
    g_array_unref(plan->curve);
    g_free(plan);
}

Family *plan_add_family(Plan *plan)
{
    Family *family = g_new0(Family, 1);
    family->kit_count = 1;
    family->assets = g_ptr_array_new_with_free_func(asset_free);
    g_ptr_array_add(plan->families, family);
    return family;
}

Asset *family_add_asset(Family *family)
{
    Asset *asset = g_new0(Asset, 1);
    asset->variants = g_array_new(FALSE, FALSE, sizeof(Variant));
    g_ptr_array_add(family->assets, asset);
    return asset;
}

void asset_offer(Asset *asset, Variant variant)
{
    g_assert(asset->variants->len <= UINT8_MAX);
    g_array_append_val(asset->variants, variant);
}

static int asset_least_bytes(const Asset *asset, int kit)
{
    int least = TOO_LARGE;
    for (guint i = 0; i < asset->variants->len; i++) {
        const Variant *variant = &g_array_index(asset->variants, Variant, i);
        if (variant->kits >> kit & 1)
            least = MIN(least, variant->bytes);
    }
    return least;
}

static int kit_least_bytes(const Family *family, int kit)
{
    int total = family->kit_bytes[kit];
    for (guint i = 0; i < family->assets->len && total < TOO_LARGE; i++)
        total += asset_least_bytes(family->assets->pdata[i], kit);
    return total;
}

static int family_least_bytes(const Family *family)
{
    int least = TOO_LARGE;
    for (int kit = 0; kit < family->kit_count; kit++)
        least = MIN(least, kit_least_bytes(family, kit));
    return least;
}

int plan_least_bytes(const Plan *plan)
{
    int total = 0;
    for (guint i = 0; i < plan->families->len; i++)
        total += family_least_bytes(plan->families->pdata[i]);
    return total;
}

/* best[n] is the fewest cycles for the assets so far, given n spare bytes. Adds one asset. */
static void add_asset(const Asset *asset, int kit, int64_t *best, uint8_t *picked, int spare)
{
    int least = asset_least_bytes(asset, kit);
    g_autofree int64_t *before = g_memdup2(best, (spare + 1) * sizeof *best);
    for (int n = 0; n <= spare; n++)
        best[n] = IMPOSSIBLE;
    for (guint i = 0; i < asset->variants->len; i++) {
        Variant variant = g_array_index(asset->variants, Variant, i);
        if (!(variant.kits >> kit & 1))
            continue;
        for (int extra = variant.bytes - least, n = extra; n <= spare; n++) {
            if (before[n - extra] + variant.cycles < best[n]) {
                best[n] = before[n - extra] + variant.cycles;
                picked[n] = i;
            }
        }
    }
}

static Trace add_family(const Family *family, int64_t *best, int spare)
{
    Trace trace = {.kit = g_new0(uint8_t, spare + 1)};
    g_autofree int64_t *before = g_memdup2(best, (spare + 1) * sizeof *best);
    g_autofree int64_t *with_kit = g_new(int64_t, spare + 1);
    for (int n = 0; n <= spare; n++)
        best[n] = IMPOSSIBLE;

    for (int kit = 0; kit < family->kit_count; kit++) {
        int extra = kit_least_bytes(family, kit) - family_least_bytes(family);
        if (extra > spare)
            continue;
        for (int n = 0; n <= spare; n++)
            with_kit[n] = n < extra ? IMPOSSIBLE : before[n - extra];
        uint8_t *rows = trace.variants[kit] = g_new0(uint8_t, family->assets->len * (spare + 1));
        for (guint i = 0; i < family->assets->len; i++)
            add_asset(family->assets->pdata[i], kit, with_kit, rows + i * (spare + 1), spare);
        for (int n = 0; n <= spare; n++) {
            if (with_kit[n] < best[n]) {
                best[n] = with_kit[n];
                trace.kit[n] = kit;
            }
        }
    }
    return trace;
}

/* Reads the family's choices back, and returns the spare bytes left for those before it. */
static int retrace(Family *family, const Trace *trace, int left, int spare)
{
    int kit = family->chosen_kit = trace->kit[left];
    for (int i = family->assets->len - 1; i >= 0; i--) {
        Asset *asset = family->assets->pdata[i];
        int index = trace->variants[kit][i * (spare + 1) + left];
        asset->chosen = g_array_index(asset->variants, Variant, index);
        left -= asset->chosen.bytes - asset_least_bytes(asset, kit);
    }
    return left - (kit_least_bytes(family, kit) - family_least_bytes(family));
}

/* How often each entry of the table is visited. */
static int count_passes(const Plan *plan)
{
    int passes = 1;
    for (guint i = 0; i < plan->families->len; i++) {
        const Family *family = plan->families->pdata[i];
        for (guint j = 0; j < family->assets->len; j++)
            passes += family->kit_count * ((const Asset *)family->assets->pdata[j])->variants->len;
    }
    return passes;
}

void plan_choose(Plan *plan, int bytes)
{
    int least = plan_least_bytes(plan);
    g_assert(bytes >= least);
    plan->allowed = bytes;
    plan->horizon = CLAMP(plan->horizon, bytes, bytes + HORIZON_EFFORT / count_passes(plan));
    int spare = plan->horizon - least;
    g_autofree int64_t *best = g_new0(int64_t, spare + 1);
    g_autofree Trace *traces = g_new(Trace, plan->families->len);
    for (guint i = 0; i < plan->families->len; i++)
        traces[i] = add_family(plan->families->pdata[i], best, spare);

    /* Of the plans that are equally fast, only the smallest counts. */
    g_array_set_size(plan->curve, 0);
    for (int n = 0; n <= spare; n++) {
        PlanPoint point = {least + n, best[n]};
        if (n > 0 && best[n] == best[n - 1])
            continue;
        g_array_append_val(plan->curve, point);
        if (point.bytes <= bytes)
            plan->choice = point;
    }
    for (int i = plan->families->len - 1, left = plan->choice.bytes - least; i >= 0; i--) {
        left = retrace(plan->families->pdata[i], &traces[i], left, spare);
        g_free(traces[i].kit);
        for (int kit = 0; kit < MOST_KITS; kit++)
            g_free(traces[i].variants[kit]);
    }
}

int plan_chosen_bytes(const Plan *plan)
{
    int bytes = 0;
    for (guint i = 0; i < plan->families->len; i++) {
        const Family *family = plan->families->pdata[i];
        bytes += family->kit_bytes[family->chosen_kit];
        for (guint j = 0; j < family->assets->len; j++)
            bytes += ((const Asset *)family->assets->pdata[j])->chosen.bytes;
    }
    return bytes;
}
