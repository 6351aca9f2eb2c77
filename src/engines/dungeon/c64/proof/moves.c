#include <string.h>

#include "base/parallel.h"
#include "engines/dungeon/c64/proof/proof.h"

enum { WAYS = MOVE_TURN_RIGHT, STEPS_AND_TURNS = MOVE_USE, SHARES = 8, RANDOM_SCENES = 24 };
enum { PERMIT_PAGE_0 = 1, PERMIT_PAGE_1 = 2, PERMIT_ALWAYS = PERMIT_PAGE_0 | PERMIT_PAGE_1 };

/* One level's proof. Each share of it starts from a copy of the rig. */
typedef struct {
    const Dungeon *dungeon;
    Scene scene;
    const C64Rig *rig;
    bool is_opened; /* by its triggers; only the poses near what they open are proved again */
    uint8_t (*rings)[VIEW_COLUMNS]; /* that each pose's picture covers */
    Findings findings[SHARES];
} Proof;

static int pose_index(const Level *level, Pose pose)
{
    return level_index(level, pose.cell) * FACINGS + pose.facing;
}

static bool is_open(const Scene *scene, Point cell)
{
    return !(level_block(scene->level, scene->blocks, cell) & BLOCK_SOLID);
}

static Pose before(const Level *level, Pose pose, int move)
{
    return pose_after(level, pose, move < WAYS ? move ^ 2 : move ^ 1);
}

static void permit_page(C64Rig *rig, int page)
{
    for (int row = VIEW_ROW; row < VIEW_ROW + 2 * RINGS; row++) {
        int cell = row * SCREEN_COLUMNS + VIEW_COLUMN;
        memset(rig->permits + c64_screen(page) + cell, PERMIT_PAGE_0 << page, VIEW_COLUMNS);
        memset(rig->permits + c64_bitmap(page) + 8 * cell, PERMIT_PAGE_0 << page, 8 * VIEW_COLUMNS);
    }
}

static void permit(C64Rig *rig, const char *first, const char *end, int size)
{
    if (!program_has(rig->program, first))
        return;
    int start = program_symbol(rig->program, first);
    memset(rig->permits + start, PERMIT_ALWAYS,
           end ? program_symbol(rig->program, end) - start : size);
}

static void permit_game(C64Rig *rig)
{
    memset(rig->permits + c64_screen(0) + PANEL_ROW * SCREEN_COLUMNS, PERMIT_ALWAYS,
           SCREEN_COLUMNS);
    for (int page = 0; page < 2 && program_has(rig->program, "draw_things"); page++)
        memset(rig->permits + things_sprite_data(page), PERMIT_PAGE_0 << page,
               MOST_THINGS_SHOWN * SPRITE_BYTES);
    permit(rig, "next_sprites_on", "find_thing", 0);
    permit(rig, "event", "bs_ended", 0);
    permit(rig, "shows_map", NULL, 1);
    permit(rig, "seen_cells", NULL, program_symbol(rig->program, "SEEN_BYTES") + 1);
    permit(rig, "sound_wished_effect", NULL, 1);
}

static void permit_drawing(const Dungeon *dungeon, C64Rig *rig)
{
    const Region *zero_page = &c64_machine.regions[1];
    memset(rig->permits + zero_page->start, PERMIT_ALWAYS, zero_page->end - zero_page->start);
    memset(rig->permits + MOS6502_STACK + 0xc0, PERMIT_ALWAYS, 0x40);
    rig->permits[1] = PERMIT_ALWAYS;
    if (dungeon->game)
        permit_game(rig);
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

/* Makes a call that draws, and then does what the interrupt would do in the border. The time is the
 * call's, and what the interrupt takes beyond a frame without a flip. */
static bool draw(C64Rig *rig, const char *label, Registers *registers, int *cycles, GError **error)
{
    int flipping = 0, idle = 0;
    rig->permitted = PERMIT_PAGE_1 >> shown_page(rig);
    rig->permits_chips = false;
    if (!c64_rig_time(rig, label, registers, cycles, error))
        return false;
    rig->permits_chips = true;
    bool flipped = c64_rig_time(rig, "flip_pages", &(Registers){0}, &flipping, error) &&
                   c64_rig_time(rig, "flip_pages", &(Registers){0}, &idle, error);
    *cycles += flipping - idle;
    return flipped;
}

static bool place(C64Rig *rig, Pose pose, GError **error)
{
    Registers registers = placing(pose);
    int cycles;
    return draw(rig, "bs_place", &registers, &cycles, error);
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

/* Sprites need the VIC itself, which is too slow for every picture. */
static bool check_things(const C64Rig *rig, const Scene *scene, Pose pose, GError **error)
{
    View view;
    reference_view(scene, pose, &view);
    if (!reference_things(scene, pose, &view) && !rig->c64->vic.registers[VIC_SPRITES_ON])
        return true;
    g_autofree Vic *vic = g_memdup2(&rig->c64->vic, sizeof *vic);
    int frame = vic->standard->lines * vic->standard->line_cycles;
    vic_run(vic, vic->line_start + 2 * frame - vic->line * vic->standard->line_cycles);
    vic->is_blind = false;
    vic_run(vic, vic->line_start + frame);
    return frame_shows(vic, &view) || fail_in_view(error, scene, pose, "a thing is wrong");
}

/* look_through borrows a column of the frame, and must give it back. */
static bool check_frame(const Proof *proof, const C64Rig *rig, Pose pose, GError **error)
{
    const Frame *frame = proof->dungeon->game ? proof->dungeon->game->frame : NULL;
    for (int row = 0; frame && row < PICTURE_ROWS; row++) {
        int cell = row * SCREEN_COLUMNS + VIEW_COLUMN + VIEW_COLUMNS;
        const uint8_t *shown = rig->c64->ram + c64_bitmap(shown_page(rig)) + 8 * cell;
        if (!frame_is_black(frame, cell) && memcmp(shown, frame->bitmap + 8 * cell, 8) != 0)
            return fail_in_view(error, &proof->scene, pose, "the frame is spoilt");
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
    for (int move = 0, most = -1; move < STEPS_AND_TURNS; move++) {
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
            !check_pose(rig, scene, to, error) || !check_picture(rig, scene, to, view, error) ||
            !check_frame(proof, rig, to, error) ||
            (move == WAYS && scene->thing_count > 0 && !check_things(rig, scene, to, error)))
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
        if (is_open(scene, pose_after(scene->level, pose, way).cell))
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
    for (int move = 0; move < STEPS_AND_TURNS; move++)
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
            !check_picture(rig, &scene, pose, &view, &findings->error) ||
            !check_things(rig, &scene, pose, &findings->error))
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

static bool is_worth_proving(const Proof *proof, Point cell)
{
    const Scene *scene = &proof->scene;
    int reach = scene->perspective->depth, side = 2 * reach + 1;
    bool differs = !proof->is_opened;
    for (int i = 0; !differs && i < side * side; i++) {
        Point near = {cell.x + i % side - reach, cell.y + i / side - reach};
        differs = level_block(scene->level, scene->blocks, near) !=
                  level_block(scene->level, scene->level->blocks, near);
    }
    return differs && is_open(scene, cell);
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
        if (is_worth_proving(proof, pose_at(level, i).cell))
            sound = prove_pose(proof, rig, pose_at(level, i), findings);
    if (sound && !proof->is_opened)
        prove_changes(proof, rig, share, findings);
}

static void merge_tally(Tally *into, Tally more)
{
    *into =
        (Tally){into->total + more.total, into->count + more.count, MAX(into->worst, more.worst)};
}

static bool prove_scene(Proof proof, int threads, Findings *all, GError **error)
{
    g_autofree void *rings = g_malloc0(pose_count(proof.scene.level) * VIEW_COLUMNS);
    proof.rings = rings;
    parallel_for(SHARES, threads, measure_rings, &proof);
    parallel_for(SHARES, threads, prove_share, &proof);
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

/* Every thing is there but stands in nobody's way, and no trigger fires on entering. */
static void still_triggers(const Script *script, const C64Rig *rig)
{
    for (guint i = 0; i < script->triggers->len; i++)
        c64_rig_at(rig, "trigger_flags")[i] =
            (c64_rig_at(rig, "trigger_flags")[i] | AVAILABLE) & ~ON_ENTER;
    for (guint i = 0; i < script->things->len; i++)
        c64_rig_at(rig, "thing_pictures")[i] &= ~THING_SOLID;
}

/* Hides and opens all the blocks that triggers can. Returns whether there are any. */
static bool open_blocks(const Script *script, const Level *level, uint8_t *blocks,
                        const C64Rig *rig)
{
    for (guint i = 0; i < script->triggers->len; i++) {
        const uint8_t *fields = script_trigger(script, i)->fields;
        Point cell = {fields[FIELD_FIRST], fields[FIELD_SECOND]};
        if (action_of(fields) <= ACTION_SOLID && !fields[FIELD_THIRD])
            c64_rig_at(rig, "blocks")[level_index(level, cell) + cell.y] =
                blocks[level_index(level, cell)] &= ~action_masks[action_of(fields)];
    }
    return memcmp(blocks, level->blocks, sizeof level->blocks) != 0;
}

bool prove_moves(const Dungeon *dungeon, int threads, const C64Rig *rig, int level, Findings *all,
                 GError **error)
{
    Standing things[MOST_THINGS];
    g_autoptr(C64Rig) stilled = c64_rig_copy(rig);
    Proof proof = {dungeon, proof_scene(dungeon, level, true, things), .rig = stilled};
    if (!dungeon->game)
        return prove_scene(proof, threads, all, error);
    const Script *script = &dungeon->game->adventure->scripts[level];
    still_triggers(script, stilled);
    if (!prove_scene(proof, threads, all, error))
        return false;
    g_autofree uint8_t *blocks = g_memdup2(proof.scene.blocks, sizeof proof.scene.level->blocks);
    proof.scene.blocks = blocks;
    proof.is_opened = open_blocks(script, proof.scene.level, blocks, stilled);
    return !proof.is_opened || prove_scene(proof, threads, all, error);
}
