#include "engines/sprites/bitmap/proof.h"

#include "base/parallel.h"
#include "engines/bitmap/screen.h"
#include "engines/sprites/bitmap/scenery_trial.h"
#include "engines/sprites/bitmap/trials.h"

/* The work is cut up in the same way for any number of threads, so the figures never differ. */
enum {
    SHARES = 4,
    SWEEP_CYCLES = 400000000,
    CROWD_CYCLES = 80000000,
    CHAOS_CYCLES = 12000000,
    LEAST_CHAOS = 2000000
};

typedef struct {
    const Build *build;
    const Stage *stage;
    const Scenery *scenery;
    Tally (*tallies)[IMAGE_FIGURES]; /* by image */
    Tally crowd, hits;
    Tally scenery_tallies[SCENERY_FIGURES];
    Rehearsal *rehearsals[SHARES];
} Proof;

static void run_share(int share, void *context)
{
    Proof *proof = context;
    const Cast *cast = proof->stage->cast;
    Rehearsal *rehearsal = proof->rehearsals[share] = rehearsal_new(proof->build, proof->stage);
    trial_start(rehearsal, proof->scenery);
    for (guint image = share; image < cast->images->len && !rehearsal->error; image += SHARES) {
        trial_figures(rehearsal, image, proof->tallies[image]);
        trial_sweep(rehearsal, image, build_effort(proof->build, SWEEP_CYCLES) / cast->images->len);
        g_prefix_error(&rehearsal->error, "%s: ", cast_image(cast, image)->name);
    }
    if (share == SHARES - 1)
        trial_crowd(rehearsal, build_effort(proof->build, CROWD_CYCLES), &proof->crowd);
    trial_chaos(rehearsal, share, MAX(LEAST_CHAOS, build_effort(proof->build, CHAOS_CYCLES)));
    if (share == SHARES - 1 && cast->collisions)
        trial_hits(rehearsal, &proof->hits);
    if (share == SHARES - 2)
        trial_scenery(rehearsal, proof->scenery, proof->scenery_tallies);
}

static int own_bytes(const Stage *stage, const Variants *variants, int image)
{
    int bytes = 0;
    for (int phase = 0; phase < stage->phases; phase++)
        bytes += casting_own_bytes(variants_casting(variants, image, phase));
    return bytes;
}

static void report_figures(const Proof *proof, const Variants *variants, Report *report)
{
    static const char *const names[] = {"sprite_move", "sprite_still", "sprite_jump",
                                        "sprite_clipped"};
    const Cast *cast = proof->stage->cast;
    for (ImageFigure figure = 0; figure < IMAGE_FIGURES; figure++) {
        Tally all = {0};
        for (guint image = 0; image < cast->images->len; image++)
            tally_merge(&all, proof->tallies[image][figure]);
        report_add_figure(report, names[figure], all);
        if (figure == FIGURE_MOVE)
            report_add_figure(report, "sprite_crowd", proof->crowd);
    }
    report_add_figure(report, "sprite_hit", proof->hits);
    static const char *const scenery_names[] = {"background", "set_tile", "tile_at"};
    for (SceneryFigure figure = 0; figure < SCENERY_FIGURES; figure++)
        report_add_figure(report, scenery_names[figure], proof->scenery_tallies[figure]);
    for (guint image = 0; image < cast->images->len; image++) {
        g_autofree char *variant = variants_describe(variants, image);
        report_add_asset(report, cast_image(cast, image)->name, variant,
                         own_bytes(proof->stage, variants, image),
                         proof->tallies[image][FIGURE_MOVE]);
    }
}

static bool gather(const Proof *proof, Build *build, GError **error)
{
    int longest_di = 0;
    for (int share = 0; share < SHARES; share++) {
        const Rehearsal *rehearsal = proof->rehearsals[share];
        if (rehearsal->error)
            return fail(error, FAULT_OURS, "%s", rehearsal->error->message);
        longest_di = MAX(longest_di, z80_rig_longest_di(rehearsal->rig));
        report_add_cases(build->report, rehearsal->cases);
    }
    return screen_report_interrupts(build, longest_di, error);
}

bool sprites_prove(const Stage *stage, const Variants *variants, const Scenery *scenery,
                   Build *build, GError **error)
{
    g_autofree void *tallies = g_new0(Tally, stage->cast->images->len * IMAGE_FIGURES);
    Proof proof = {build, stage, scenery, .tallies = tallies};
    parallel_for(SHARES, build->options.threads, run_share, &proof);
    bool proved = gather(&proof, build, error);
    report_figures(&proof, variants, build->report);
    for (int share = 0; share < SHARES; share++)
        rehearsal_free(proof.rehearsals[share]);
    return proved;
}
