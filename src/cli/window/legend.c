#include "cli/window/legend.h"

enum { REFRESH_FRAMES = 25 };

void legend_clear(Legend *legend)
{
    g_clear_pointer(&legend->earlier.costs, g_array_unref);
    *legend = (Legend){0};
}

static int ink_of(const Legend *legend, int function)
{
    for (int i = 0; i < legend->row_count; i++)
        if (legend->rows[i].function == function)
            return legend->rows[i].ink;
    return -1;
}

static void list(Legend *legend, const GArray *ranking, int64_t updates)
{
    Legend before = *legend;
    unsigned taken = 0;
    legend->row_count = MIN(ranking->len, LEGEND_ROWS);
    for (int i = 0; i < legend->row_count; i++) {
        Cost cost = g_array_index(ranking, Cost, i);
        int ink = ink_of(&before, cost.function);
        legend->rows[i] = (struct LegendRow){cost.function, cost.own / updates, ink};
        taken |= ink < 0 ? 0 : 1U << ink;
    }
    for (int i = 0; i < legend->row_count; i++) {
        if (legend->rows[i].ink < 0)
            legend->rows[i].ink = g_bit_nth_lsf(~taken, -1);
        taken |= 1U << legend->rows[i].ink;
    }
}

void legend_update(Legend *legend, const Profile *profile)
{
    Profile *earlier = &legend->earlier;
    int64_t updates = profile->updates.count - earlier->updates.count;
    if (updates == 0 || (earlier->costs && profile->frames < earlier->frames + REFRESH_FRAMES))
        return;
    g_autoptr(GArray) recent = g_array_copy(profile->costs);
    for (guint i = 0; earlier->costs && i < recent->len; i++)
        g_array_index(recent, Cost, i).own -= g_array_index(earlier->costs, Cost, i).own;
    g_autoptr(GArray) ranking = profile_ranking(&(Profile){.costs = recent});
    list(legend, ranking, updates);
    legend->mean = (profile->updates.total - earlier->updates.total) / updates;

    g_clear_pointer(&earlier->costs, g_array_unref);
    *earlier = *profile;
    earlier->costs = g_array_copy(profile->costs);
}

Colour legend_colour(const Legend *legend, int function)
{
    static const Colour inks[LEGEND_ROWS] = {0xff5a4d, 0x4dc3ff, 0xffd23f, 0x5fe06a,
                                             0xd984ff, 0xff9a2e, 0x2ee6c8, 0xff8fb8,
                                             0x7f8cff, 0xb8d94a, 0xc2905e, 0xffffff};
    enum { WAITING = 0x101010, DISPLAY = 0x28304a, UNLISTED = 0x909090 };
    int ink = ink_of(legend, function);
    return OPAQUE | (function == FUNCTION_WAIT      ? WAITING
                     : function == FUNCTION_DISPLAY ? DISPLAY
                     : ink < 0                      ? UNLISTED
                                                    : inks[ink]);
}
