/* Each routine draws over noise at every place where it fits, and every pixel is read back. */
#include <string.h>

#include "engines/routines/routines.h"

typedef struct {
    const Easel *easel;
    void *rig;
    int address;     /* of the screen */
    uint8_t *screen; /* in the rig's memory */
    uint8_t *before;
    int bytes;
} Proof;

static bool is_painted(const Art *art, Point corner, Size cell)
{
    for (int i = 0; i < cell.width * cell.height; i++)
        if (*art_pen(art, corner.x + i % cell.width, corner.y + i / cell.width) != TRANSPARENT)
            return true;
    return false;
}

/* Checks the cell at `offset` against the art from `corner` on, and then puts it back. */
static bool check_cell(const Proof *proof, const Art *art, Point corner, int offset, GError **error)
{
    const Easel *easel = proof->easel;
    bool covers = !easel->masks && is_painted(art, corner, easel->cell);
    for (int i = 0; i < easel->cell.width * easel->cell.height; i++) {
        Point within = {i % easel->cell.width, i / easel->cell.width};
        int wanted = *art_pen(art, corner.x + within.x, corner.y + within.y);
        if (wanted == TRANSPARENT)
            wanted = covers ? 0 : easel->decode(easel, proof->before + offset, within);
        int got = easel->decode(easel, proof->screen + offset, within);
        if (got != wanted)
            return fail(error, FAULT_OURS, "pixel (%d, %d) has pen %d, not %d", corner.x + within.x,
                        corner.y + within.y, got, wanted);
    }
    for (int plane = 0; plane < easel->planes; plane++, offset += easel->plane_stride)
        proof->screen[offset] = proof->before[offset];
    return true;
}

static bool try_at(const Proof *proof, const LoneRoutine *lone, int offset, bool harassed,
                   int *cycles, GError **error)
{
    const Easel *easel = proof->easel;
    if (!easel->call(proof->rig, easel, lone->label, proof->address + offset, harassed, cycles,
                     error))
        return false;
    Size cells = easel_cells_of(easel, lone->art);
    for (int row = 0; row < cells.height; row++)
        for (int column = 0; column < cells.width; column++)
            if (!check_cell(proof, lone->art,
                            (Point){column * easel->cell.width, row * easel->cell.height},
                            offset + column + row * easel->row_stride, error))
                return false;
    return memcmp(proof->screen, proof->before, proof->bytes) == 0 ||
           fail(error, FAULT_OURS, "it draws outside its picture");
}

static bool prove_routine(const Proof *proof, const LoneRoutine *lone, Build *build, Tally *all,
                          GError **error)
{
    const Easel *easel = proof->easel;
    Size cells = easel_cells_of(easel, lone->art);
    int across = easel->cells.width - cells.width + 1;
    int places = across * (easel->cells.height - cells.height + 1);
    Tally tally = {0};
    int uncounted = 0;
    bool sound = try_at(proof, lone, 0, true, &uncounted, error);
    for (int place = 0; sound && place < places; place += build->options.haste | 1) {
        int cycles = 0;
        sound = try_at(proof, lone, place % across + place / across * easel->row_stride, false,
                       &cycles, error);
        tally_add(&tally, cycles, 1);
    }
    if (!sound) {
        g_prefix_error(error, "%s: ", lone->label);
        return false;
    }
    report_add_cases(build->report, tally.count + 1);
    report_add_asset(build->report, lone->label + strlen("bs_"), "routine",
                     lone->routine->bytes + 1, tally);
    tally_merge(all, tally);
    return true;
}

static void scatter_noise(const Easel *easel, uint8_t *screen)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int plane = 0; plane < easel->planes; plane++)
        for (int row = 0; row < easel->cells.height; row++)
            for (int column = 0; column < easel->cells.width; column++)
                screen[column + row * easel->row_stride + plane * easel->plane_stride] =
                    easel->noise(random);
}

bool routines_prove(void *state, Build *build, GError **error)
{
    const Routines *routines = state;
    const Easel *easel = &routines->easel;
    uint8_t *memory = NULL;
    Proof proof = {easel, easel->rig_new(easel, &memory, error),
                   .address = program_symbol(build->program, easel->label),
                   .bytes = (easel->planes - 1) * easel->plane_stride +
                            easel->cells.height * easel->row_stride};
    if (!proof.rig)
        return false;
    proof.screen = memory + proof.address;
    scatter_noise(easel, proof.screen);
    proof.before = g_memdup2(proof.screen, proof.bytes);
    Tally all = {0};
    bool sound = true;
    for (guint i = 0; sound && i < routines->routines->len; i++)
        sound = prove_routine(&proof, routines_at(routines, i), build, &all, error);
    report_add_figure(build->report, "routine", all);
    easel->rig_free(proof.rig);
    g_free(proof.before);
    return sound;
}
