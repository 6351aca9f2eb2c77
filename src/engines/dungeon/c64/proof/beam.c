#include <string.h>

#include "engines/dungeon/c64/proof/proof.h"

enum { BEAM_VIEWS = 24 };

/* What the beam must show: `rest` around the viewport, and in it one of `views`, in their order. */
typedef struct {
    View views[BEAM_VIEWS];
    int drawn, shown;
    uint8_t rest[8 * PANEL_ROW][VIC_WIDTH];
    int64_t frames;
} Screening;

bool frame_shows(const Vic *vic, const View *view)
{
    const uint8_t *corner = vic->pens + 8 * (VIEW_ROW * VIC_WIDTH + VIEW_COLUMN);
    for (int line = 0; line < VIEW_LINES; line++)
        for (int x = 0; x < 2 * VIEW_RAYS; x++)
            if (corner[line * VIC_WIDTH + x] != view->pens[line][x / 2])
                return false;
    return true;
}

static void copy_rest(const Vic *vic, uint8_t (*rest)[VIC_WIDTH])
{
    memcpy(rest, vic->pens, 8 * PANEL_ROW * VIC_WIDTH);
    for (int line = 0; line < VIEW_LINES; line++)
        memset(&rest[8 * VIEW_ROW + line][8 * VIEW_COLUMN], 0, 2 * VIEW_RAYS);
}

static bool shows(const Screening *screening, const Vic *vic, const View *view)
{
    g_autofree void *rest = g_malloc(sizeof screening->rest);
    copy_rest(vic, rest);
    return frame_shows(vic, view) && memcmp(rest, screening->rest, sizeof screening->rest) == 0;
}

static void expect(const Scene *scene, Pose pose, View *view)
{
    reference_view(scene, pose, view);
    reference_things(scene, pose, view);
}

static bool step_and_watch(Screening *screening, C64 *c64, GError **error)
{
    if (!c64_step(c64, error))
        return false;
    if (c64->vic.frames == screening->frames)
        return true;
    screening->frames = c64->vic.frames;
    while (screening->shown <= screening->drawn &&
           !shows(screening, &c64->vic, &screening->views[screening->shown]))
        screening->shown++;
    return screening->shown <= screening->drawn ||
           fail(error, FAULT_OURS, "on %s, a frame shows neither the old picture nor the new",
                c64->vic.standard->name);
}

/* Calls follow each other at once, or after a pause that puts them anywhere in the frame. */
static bool screen(Screening *screening, C64Rig *rig, const Scene *scene, GError **error)
{
    C64 *c64 = rig->c64;
    g_autoptr(GRand) random = g_rand_new_with_seed(c64->vic.standard->lines);
    int frame = c64->vic.standard->lines * c64->vic.standard->line_cycles;
    for (int i = 1; i < BEAM_VIEWS; i++) {
        Pose pose = pose_at(scene->level, g_rand_int_range(random, 0, pose_count(scene->level)));
        expect(scene, pose, &screening->views[screening->drawn = i]);
        c64_rig_enter(rig, "bs_place", placing(pose));
        int64_t start = c64->cpu.time;
        int pause =
            i == BEAM_VIEWS - 1 ? 8 * frame : i % 2 * g_rand_int_range(random, 0, 3 * frame);
        while (!c64_rig_has_returned(rig) || c64->cpu.time < start + pause) {
            if (!step_and_watch(screening, c64, error))
                return false;
            if (c64->cpu.time > start + 20 * frame)
                return fail(error, FAULT_OURS, "bs_place never ends");
        }
    }
    return shows(screening, &c64->vic, &screening->views[BEAM_VIEWS - 1]) ||
           fail(error, FAULT_OURS, "on %s, the last picture never shows", c64->vic.standard->name);
}

bool prove_beam(const Dungeon *dungeon, const C64Rig *rig, int level, Findings *all, GError **error)
{
    g_autoptr(C64Rig) copy = c64_rig_copy(rig);
    Vic *vic = &copy->c64->vic;
    Standing things[MOST_THINGS];
    Scene scene = proof_scene(dungeon, level, false, things);
    g_autofree Screening *screening = g_new0(Screening, 1);
    vic->is_blind = false;
    if (!c64_rig_idle(copy, 3, NULL, error))
        return false;
    copy_rest(vic, screening->rest);
    screening->frames = vic->frames;
    expect(&scene, scene.level->start, &screening->views[0]);
    if (!frame_shows(vic, &screening->views[0]))
        return fail_in_view(error, &scene, scene.level->start, "the first picture is wrong");
    all->cases += BEAM_VIEWS;
    return screen(screening, copy, &scene, error);
}
