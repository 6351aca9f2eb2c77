/* Boots the finished images, and takes them through every level beside the reference ray caster. */
#include "engines/dungeon/c64/proof/proof.h"

#include <string.h>

#include "base/parallel.h"
#include "engines/dungeon/c64/strips.h"

bool fail_in_view(GError **error, const Scene *scene, Pose pose, const char *what)
{
    return fail(error, FAULT_OURS, "in %s at %d,%d facing %s, %s", scene->level->name, pose.cell.x,
                pose.cell.y, facing_names[pose.facing], what);
}

Scene proof_scene(const Dungeon *dungeon, int level, bool all_things, Standing *things)
{
    Scene scene = scene_of(dungeon->perspective, dungeon_level(dungeon, level));
    if (!dungeon->game)
        return scene;
    const Script *script = &dungeon->game->adventure->scripts[level];
    scene.things = things;
    for (guint i = 0; i < script->things->len; i++) {
        const Trigger *trigger = script_trigger(script, script_thing(script, i)->trigger);
        if (all_things || trigger->fields[FIELD_FLAGS] & AVAILABLE)
            things[scene.thing_count++] =
                (Standing){trigger->object->cell, things_art(dungeon->game, trigger->object->tile)};
    }
    return scene;
}

static bool has_same_strips(const Dungeon *dungeon, const C64 *a, const C64 *b)
{
    for (guint i = 0; i < dungeon->strips.runs->len; i++) {
        const Run *run = &g_array_index(dungeon->strips.runs, Run, i);
        int rows = run->end_row - run->first_row;
        int size = rows * dungeon->geometry.shapes[run->shape].strip_count * dungeon->textures;
        if (memcmp(a->ram + run->address, b->ram + run->address, size) != 0)
            return false;
    }
    const LevelLayout *level = &dungeon->layout;
    return memcmp(a->ram + level->address, b->ram + level->address, level->end) == 0;
}

/* The disk runs on a PAL machine, and the cartridge on an NTSC one. */
typedef struct {
    const Build *build;
    C64Rig *rigs[2];
    GError *errors[2];
    int level;
} Pair;

static void enter_level(int index, void *context)
{
    Pair *pair = context;
    GError **error = &pair->errors[index];
    if (pair->rigs[index]) {
        c64_rig_call(pair->rigs[index], "bs_level", &(Registers){.a = pair->level}, error);
        return;
    }
    pair->rigs[index] =
        c64_rig_new(pair->build, index ? ".crt" : ".d64", index ? &ntsc : &pal, error);
    if (pair->rigs[index])
        c64_rig_call(pair->rigs[index], "bs_init", &(Registers){0}, error);
}

/* The first level comes twice if there are others: from the program, and from its file. */
static bool prove_levels(const Dungeon *dungeon, Pair *pair, Findings *all, GError **error)
{
    int count = dungeon->levels->len;
    for (int visit = 0; visit < count + (count > 1); visit++) {
        int number = pair->level = visit % count;
        parallel_for(2, pair->build->options.threads, enter_level, pair);
        for (int i = 0; i < 2; i++)
            if (pair->errors[i])
                return fail(error, FAULT_OURS, "%s", pair->errors[i]->message);
        if (!has_same_strips(dungeon, pair->rigs[0]->c64, pair->rigs[1]->c64))
            return fail(error, FAULT_OURS, "%s differs between the disk and the cartridge",
                        dungeon_level(dungeon, number)->name);
        if ((visit < count && !prove_moves(dungeon, pair->build->options.threads, pair->rigs[0],
                                           number, all, error)) ||
            (visit < count && !time_routines(dungeon, pair->rigs[0], number, all, error)) ||
            !prove_beam(dungeon, pair->rigs[0], number, all, error) ||
            !prove_beam(dungeon, pair->rigs[1], number, all, error))
            return false;
    }
    return true;
}

static void report_choices(const Dungeon *dungeon, const Findings *all, Report *report)
{
    static const char *const stores[] = {"pointer", "indexed", "absolute"};
    static const char *const chores[] = {"gather", "clear", "merge"};
    for (int shape = 0; shape < dungeon->geometry.shape_count; shape++) {
        g_autofree char *name = shape_name(dungeon, shape);
        Variant chosen = dungeon->shape_assets[shape]->chosen;
        report_add_asset(report, name, stores[chosen.tag], chosen.bytes, all->shapes[shape]);
    }
    for (Chore chore = CHORE_GATHER; chore < CHORES; chore++) {
        Variant chosen = dungeon->chore_assets[chore]->chosen;
        if (chosen.bytes > 0)
            report_add_asset(report, chores[chore], chosen.tag ? "loop" : "unrolled", chosen.bytes,
                             all->chores[chore]);
    }
}

static bool report_frames(const Pair *pair, Report *report, GError **error)
{
    static const char *const fields[] = {"free_cycles_pal", "free_cycles_ntsc"};
    for (int i = 0, cycles; i < 2; i++) {
        if (!c64_rig_idle(pair->rigs[i], 3, &cycles, error))
            return false;
        report_set(report, fields[i], cycles);
    }
    return true;
}

bool dungeon_prove(const Dungeon *dungeon, Build *build, GError **error)
{
    Pair pair = {.build = build};
    Findings all = {0};
    bool sound =
        prove_levels(dungeon, &pair, &all, error) && report_frames(&pair, build->report, error);
    for (int i = 0; i < 2; i++) {
        g_clear_pointer(&pair.rigs[i], c64_rig_free);
        g_clear_error(&pair.errors[i]);
    }
    Region gap = layout_largest_gap(build->program, build->machine->regions);
    report_set(build->report, "free_bytes", gap.end - gap.start - build->game_bytes);
    report_add_cases(build->report, all.cases);
    report_add_figure(build->report, "view_solid", all.solid);
    report_add_figure(build->report, "view_see_through", all.see_through);
    report_choices(dungeon, &all, build->report);
    return sound;
}
