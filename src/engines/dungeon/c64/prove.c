/* Runs the finished images beside the reference ray caster.
 *
 * With the beam stopped, every move that a level allows is made on both pages, timed and compared,
 * and may write only to the page that is hidden. Then blocks and colours change at random. Last,
 * with the beam running on PAL and on NTSC, every frame must show one whole picture. */
#include <string.h>

#include "base/parallel.h"
#include "engines/dungeon/c64/dungeon.h"
#include "engines/dungeon/c64/strips.h"
#include "engines/dungeon/reference.h"
#include "machines/c64/c64.h"
#include "machines/c64/rig.h"

enum { WAYS = 4, MOVES = WAYS + 2, SHARES = 8, RANDOM_SCENES = 24, BEAM_VIEWS = 24 };
enum { PERMIT_PAGE_0 = 1, PERMIT_PAGE_1 = 2, PERMIT_ALWAYS = PERMIT_PAGE_0 | PERMIT_PAGE_1 };

typedef struct {
    Tally solid, see_through;
    int64_t cases;
    GError *error;
} Findings;

/* One level's proof. Each share of it starts from a copy of the rig. */
typedef struct {
    const Dungeon *dungeon;
    Scene scene;
    const C64Rig *rig;
    uint8_t (*rings)[VIEW_COLUMNS]; /* that each pose's picture covers */
    Findings findings[SHARES];
} Proof;

static int pose_count(const Level *level)
{
    return level->size.width * level->size.height * FACINGS;
}

static Pose pose_at(const Level *level, int index)
{
    int cell = index / FACINGS;
    return (Pose){{cell % level->size.width, cell / level->size.width}, index % FACINGS};
}

static int pose_index(const Level *level, Pose pose)
{
    return level_index(level, pose.cell) * FACINGS + pose.facing;
}

static bool is_open(const Scene *scene, Point cell)
{
    return !(level_block(scene->level, scene->blocks, cell) & BLOCK_SOLID);
}

/* Moves are the four ways to walk, then a turn to the right and one to the left. */
static Pose after(const Level *level, Pose pose, int move)
{
    if (move >= WAYS)
        return (Pose){pose.cell, (pose.facing + (move == WAYS ? 1 : 3)) % FACINGS};
    pose.cell = pose_offset((Pose){pose.cell, (pose.facing + move) % FACINGS}, 1, 0);
    level_locate(level, &pose.cell);
    return pose;
}

static Pose before(const Level *level, Pose pose, int move)
{
    return after(level, pose, move < WAYS ? move ^ 2 : move ^ 1);
}

static void permit_page(C64Rig *rig, int page)
{
    for (int row = VIEW_ROW; row < VIEW_ROW + 2 * RINGS; row++) {
        int cell = row * SCREEN_COLUMNS + VIEW_COLUMN;
        memset(rig->permits + c64_screen(page) + cell, PERMIT_PAGE_0 << page, VIEW_COLUMNS);
        memset(rig->permits + c64_bitmap(page) + 8 * cell, PERMIT_PAGE_0 << page, 8 * VIEW_COLUMNS);
    }
}

static void permit_drawing(const Dungeon *dungeon, C64Rig *rig)
{
    const Region *zero_page = &c64_machine.regions[1];
    memset(rig->permits + zero_page->start, PERMIT_ALWAYS, zero_page->end - zero_page->start);
    memset(rig->permits + MOS6502_STACK + 0xc0, PERMIT_ALWAYS, 0x40);
    rig->permits[1] = PERMIT_ALWAYS;
    int far_rings = dungeon->see_through ? dungeon_far_rings(dungeon) : 0;
    for (int page = 0; page < 2; page++) {
        permit_page(rig, page);
        for (int row = VIEW_ROW + RINGS - far_rings; row < VIEW_ROW + RINGS + far_rings; row++)
            memset(rig->permits + c64_bitmap(page) + row * BITMAP_ROW +
                       8 * (VIEW_COLUMN + VIEW_COLUMNS),
                   PERMIT_PAGE_0 << page, 8);
    }
}

static int shown_page(const C64Rig *rig)
{
    return rig->c64->vic.registers[VIC_MEMORY] >> 3 & 1;
}

/* Makes a call that draws, and then does what the interrupt would do in the border. */
static bool draw(C64Rig *rig, const char *label, Registers *registers, int *cycles, GError **error)
{
    rig->permitted = PERMIT_PAGE_1 >> shown_page(rig);
    return c64_rig_time(rig, label, registers, cycles, error) &&
           c64_rig_call(rig, "flip_pages", &(Registers){0}, error);
}

static Registers placing(Pose pose)
{
    return (Registers){pose.facing, pose.cell.x, pose.cell.y};
}

static bool place(C64Rig *rig, Pose pose, GError **error)
{
    Registers registers = placing(pose);
    int cycles;
    return draw(rig, "bs_place", &registers, &cycles, error);
}

static bool fail_in_view(GError **error, const Scene *scene, Pose pose, const char *what)
{
    return fail(error, FAULT_OURS, "in %s at %d,%d facing %s, %s", scene->level->name, pose.cell.x,
                pose.cell.y, facing_names[pose.facing], what);
}

static bool check_picture(const C64Rig *rig, const Scene *scene, Pose pose, const View *view,
                          GError **error)
{
    const Vic *vic = &rig->c64->vic;
    const uint8_t *bitmap = vic->ram + vic->bank + (vic->registers[VIC_MEMORY] & 8) * 0x400;
    const uint8_t *screen = vic->ram + vic->bank + (vic->registers[VIC_MEMORY] >> 4) * 0x400;
    for (int i = 0; i < VIEW_LINES * VIEW_COLUMNS; i++) {
        int line = i / VIEW_COLUMNS, column = i % VIEW_COLUMNS;
        int cell = (VIEW_ROW + line / 8) * SCREEN_COLUMNS + VIEW_COLUMN + column;
        const uint8_t pens[] = {vic->registers[VIC_BACKGROUND], screen[cell] >> 4,
                                screen[cell] & 15, vic->colour_ram[cell]};
        int bits = bitmap[8 * cell + line % 8];
        const uint8_t shown[] = {pens[bits >> 6], pens[bits >> 4 & 3], pens[bits >> 2 & 3],
                                 pens[bits & 3]};
        if (memcmp(shown, &view->pens[line][RAYS_PER_COLUMN * column], sizeof shown) != 0) {
            g_autofree char *what = g_strdup_printf("column %d is wrong on line %d", column, line);
            return fail_in_view(error, scene, pose, what);
        }
    }
    return true;
}

static bool check_pose(const C64Rig *rig, const Scene *scene, Pose pose, GError **error)
{
    const uint8_t expected[] = {pose.cell.x, pose.cell.y, pose.facing};
    return memcmp(c64_rig_at(rig, "player_x"), expected, sizeof expected) == 0 ||
           fail_in_view(error, scene, pose, "the player has ended up elsewhere");
}

static void set_pose(const C64Rig *rig, Pose pose)
{
    memcpy(c64_rig_at(rig, "player_x"), (uint8_t[]){pose.cell.x, pose.cell.y, pose.facing}, 3);
}

/* A page still holds the picture from two moves back. Of those that it can be, this is the one that
 * leaves most to clear. */
static Pose worst_history(const Proof *proof, Pose from, Pose to)
{
    const Level *level = proof->scene.level;
    const uint8_t *wanted = proof->rings[pose_index(level, to)];
    Pose worst = from;
    for (int move = 0, most = -1; move < MOVES; move++) {
        Pose earlier = before(level, from, move);
        if (!is_open(&proof->scene, earlier.cell))
            continue;
        int stale = 0;
        for (int column = 0; column < VIEW_COLUMNS; column++)
            stale += MAX(proof->rings[pose_index(level, earlier)][column] - wanted[column], 0);
        worst = stale > most ? earlier : worst;
        most = MAX(most, stale);
    }
    return worst;
}

static bool prove_move(const Proof *proof, C64Rig *rig, Pose to, int move, const View *view,
                       Findings *findings)
{
    const Scene *scene = &proof->scene;
    GError **error = &findings->error;
    Pose from = before(scene->level, to, move);
    if (!is_open(scene, from.cell))
        return true;
    Pose earlier = worst_history(proof, from, to);
    for (int page = 0; page < 2; page++)
        if (!place(rig, earlier, error))
            return false;
    for (int page = 0, cycles; page < 2; page++) {
        Registers registers = {.a = move < WAYS ? move : move == WAYS ? 1 : 3};
        set_pose(rig, from);
        if (!draw(rig, move < WAYS ? "bs_walk" : "bs_turn", &registers, &cycles, error) ||
            !check_pose(rig, scene, to, error) || !check_picture(rig, scene, to, view, error))
            return false;
        if (move < WAYS && (registers.a != 1 || registers.x != 0))
            return fail_in_view(error, scene, to, "bs_walk does not say that it moved");
        tally_add(view->has_see_through ? &findings->see_through : &findings->solid, cycles, 1);
        findings->cases++;
    }
    return true;
}

static bool prove_blocked(const Scene *scene, C64Rig *rig, Pose pose, Findings *findings)
{
    for (int way = 0, cycles; way < WAYS; way++) {
        if (is_open(scene, after(scene->level, pose, way).cell))
            continue;
        Registers registers = {.a = way};
        set_pose(rig, pose);
        if (!draw(rig, "bs_walk", &registers, &cycles, &findings->error) ||
            !check_pose(rig, scene, pose, &findings->error))
            return false;
        if (registers.a || registers.x)
            return fail_in_view(&findings->error, scene, pose,
                                "bs_walk does not say it is blocked");
        findings->cases++;
    }
    return true;
}

static bool prove_pose(const Proof *proof, C64Rig *rig, Pose pose, Findings *findings)
{
    View view;
    reference_view(&proof->scene, pose, &view);
    for (int move = 0; move < MOVES; move++)
        if (!prove_move(proof, rig, pose, move, &view, findings))
            return false;
    return prove_blocked(&proof->scene, rig, pose, findings);
}

/* Fills the cells in sight with any blocks, so that each texture shows where the map never puts it.
 * A cell outside the map must stay as it is. */
static bool scramble(const Proof *proof, C64Rig *rig, Pose pose, GRand *random, Scene *scene,
                     uint8_t *blocks, GError **error)
{
    const Level *level = scene->level;
    const Geometry *geometry = &proof->dungeon->geometry;
    int density = g_rand_int_range(random, 1, 4);
    for (int i = 0; i < geometry->seen_count; i++) {
        Point cell = pose_offset(pose, geometry->seen[i].y, geometry->seen[i].x);
        uint8_t block = g_rand_int_range(random, 0, level->texture_count) |
                        (g_rand_int_range(random, 0, 6) < density ? BLOCK_VISIBLE : 0);
        if (level_locate(level, &cell))
            blocks[level_index(level, cell)] = block;
        if (!c64_rig_call(rig, "bs_set_block", &(Registers){block, cell.x, cell.y}, error))
            return false;
    }
    int texture = g_rand_int_range(random, 0, level->texture_count);
    uint8_t *pens = scene->pens[texture];
    pens[0] = g_rand_int_range(random, 0, 16);
    pens[1] = g_rand_int_range(random, 0, 16);
    return c64_rig_call(rig, "bs_set_colours", &(Registers){pens[1], texture, pens[0]}, error);
}

static void prove_changes(const Proof *proof, C64Rig *rig, int share, Findings *findings)
{
    Scene scene = proof->scene;
    g_autofree uint8_t *blocks = g_memdup2(scene.blocks, sizeof scene.level->blocks);
    scene.blocks = blocks;
    g_autoptr(GRand) random = g_rand_new_with_seed(share);
    for (int i = 0; i < RANDOM_SCENES; i++, findings->cases++) {
        Pose pose = pose_at(scene.level, g_rand_int_range(random, 0, pose_count(scene.level)));
        if (!scramble(proof, rig, pose, random, &scene, blocks, &findings->error))
            return;
        View view;
        reference_view(&scene, pose, &view);
        if (!place(rig, pose, &findings->error) ||
            !check_picture(rig, &scene, pose, &view, &findings->error))
            return;
    }
}

static void measure_rings(int share, void *context)
{
    Proof *proof = context;
    const Level *level = proof->scene.level;
    for (int i = share; i < pose_count(level); i += SHARES) {
        if (!is_open(&proof->scene, pose_at(level, i).cell))
            continue;
        View view;
        reference_view(&proof->scene, pose_at(level, i), &view);
        for (int ray = 0; ray < VIEW_RAYS; ray++) {
            uint8_t *rings = &proof->rings[i][ray / RAYS_PER_COLUMN];
            *rings = MAX(*rings, ceil_div(view.heights[ray], 2 * RING_LINES));
        }
    }
}

static void prove_share(int share, void *context)
{
    Proof *proof = context;
    const Level *level = proof->scene.level;
    Findings *findings = &proof->findings[share];
    g_autoptr(C64Rig) rig = c64_rig_copy(proof->rig);
    rig->c64->cpu.p |= FLAG_INTERRUPT;
    permit_drawing(proof->dungeon, rig);
    bool sound = c64_rig_call(rig, "flip_pages", &(Registers){0}, &findings->error);
    for (int i = share; sound && i < pose_count(level); i += SHARES)
        if (is_open(&proof->scene, pose_at(level, i).cell))
            sound = prove_pose(proof, rig, pose_at(level, i), findings);
    if (sound)
        prove_changes(proof, rig, share, findings);
}

static void merge_tally(Tally *into, Tally more)
{
    *into =
        (Tally){into->total + more.total, into->count + more.count, MAX(into->worst, more.worst)};
}

static bool prove_level(const Dungeon *dungeon, const Build *build, const C64Rig *rig, int number,
                        Findings *all, GError **error)
{
    const Level *level = dungeon_level(dungeon, number);
    g_autofree void *rings = g_malloc0(pose_count(level) * VIEW_COLUMNS);
    Proof proof = {dungeon, scene_of(dungeon->perspective, level), rig, .rings = rings};
    parallel_for(SHARES, build->options.threads, measure_rings, &proof);
    parallel_for(SHARES, build->options.threads, prove_share, &proof);
    bool sound = true;
    for (Findings *share = proof.findings; share < proof.findings + SHARES; share++) {
        merge_tally(&all->solid, share->solid);
        merge_tally(&all->see_through, share->see_through);
        all->cases += share->cases;
        if (share->error && sound)
            sound = fail(error, FAULT_OURS, "%s", share->error->message);
        g_clear_error(&share->error);
    }
    return sound;
}

/* What the beam must show: `rest` around the viewport, and in it one of `views`, in their order. */
typedef struct {
    View views[BEAM_VIEWS];
    int drawn, shown;
    uint8_t rest[VIC_HEIGHT * VIC_WIDTH];
    int64_t frames;
} Screening;

static bool shows(const Screening *screening, const Vic *vic, const View *view)
{
    g_autofree uint8_t *expected = g_memdup2(screening->rest, sizeof screening->rest);
    for (int line = 0; line < VIEW_LINES; line++)
        for (int x = 0; x < 2 * VIEW_RAYS; x++)
            expected[(8 * VIEW_ROW + line) * VIC_WIDTH + 8 * VIEW_COLUMN + x] =
                view->pens[line][x / 2];
    return memcmp(expected, vic->pens, sizeof vic->pens) == 0;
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
        reference_view(scene, pose, &screening->views[screening->drawn = i]);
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

static bool prove_beam(const Dungeon *dungeon, const C64Rig *original, int number, GError **error)
{
    g_autoptr(C64Rig) rig = c64_rig_copy(original);
    Scene scene = scene_of(dungeon->perspective, dungeon_level(dungeon, number));
    g_autofree Screening *screening = g_new0(Screening, 1);
    if (!c64_rig_idle(rig, 3, NULL, error))
        return false;
    memcpy(screening->rest, rig->c64->vic.pens, sizeof screening->rest);
    screening->frames = rig->c64->vic.frames;
    reference_view(&scene, scene.level->start, &screening->views[0]);
    if (!shows(screening, &rig->c64->vic, &screening->views[0]))
        return fail_in_view(error, &scene, scene.level->start, "the first picture is wrong");
    return screen(screening, rig, &scene, error);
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
    return memcmp(a->ram + START_UP_END, b->ram + START_UP_END, dungeon->layout.end) == 0;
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
        if ((visit < count &&
             !prove_level(dungeon, pair->build, pair->rigs[0], number, all, error)) ||
            !prove_beam(dungeon, pair->rigs[0], number, error) ||
            !prove_beam(dungeon, pair->rigs[1], number, error))
            return false;
        all->cases += 2 * BEAM_VIEWS;
    }
    return true;
}

static void report_choices(const Dungeon *dungeon, Report *report)
{
    static const char *const stores[] = {"pointer", "indexed", "absolute"};
    static const char *const chores[] = {"gather", "clear", "merge"};
    for (int shape = 0; shape < dungeon->geometry.shape_count; shape++) {
        g_autofree char *name = shape_name(dungeon, shape);
        Variant chosen = dungeon->shape_assets[shape]->chosen;
        report_add_asset(report, name, stores[chosen.tag], chosen.bytes, (Tally){0});
    }
    for (Chore chore = CHORE_GATHER; chore < CHORES; chore++) {
        Variant chosen = dungeon->chore_assets[chore]->chosen;
        if (chosen.bytes > 0)
            report_add_asset(report, chores[chore], chosen.tag ? "loop" : "unrolled", chosen.bytes,
                             (Tally){0});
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

bool dungeon_prove(void *dungeon, Build *build, GError **error)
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
    report_choices(dungeon, build->report);
    return sound;
}
