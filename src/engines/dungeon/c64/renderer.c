#include "engines/dungeon/c64/renderer.h"

#include "asm/mos6502.h"
#include "asm/source.h"
#include "engines/dungeon/c64/adventure/game.h"
#include "engines/dungeon/c64/level_data.h"
#include "engines/dungeon/c64/routines.h"
#include "engines/dungeon/c64/strips.h"
#include "machines/c64/c64.h"

enum { MOST_SLOTS = VIEW_COLUMNS * MOST_FACES, NO_BLOCK = 0xff };

void renderer_emit_names(const Dungeon *dungeon, Program *program)
{
    program_define(program, "VIEW_ROW", VIEW_ROW);
    program_define(program, "VIEW_COLUMN", VIEW_COLUMN);
    program_define(program, "REACH", REACH);
    program_define(program, "SEEN", dungeon->geometry.seen_count);
    program_define(program, "GROUPS", dungeon->geometry.group_count);
    program_define(program, "SHAPES", dungeon->geometry.shape_count);
    program_define(program, "TEXTURES", dungeon->textures);
    program_define(program, "LEVELS", dungeon->levels->len);
    program_define(program, "SEE_THROUGH", dungeon->see_through);
    program_define(program, "SEE_THROUGH_BIT", BLOCK_SEE_THROUGH);
    program_define(program, "TRIGGER_BIT", BLOCK_TRIGGER);
    game_define_features(dungeon, program);
    emit_file(program, "engines/dungeon/c64/names.asm");
}

int renderer_first_face(const Geometry *geometry, int group)
{
    int number = 0;
    for (int i = 0; i < group; i++)
        number += geometry->groups[i].face_count + 1;
    return number;
}

static int face_rings(const Geometry *geometry, const Group *group, const Face *face)
{
    int rings = 0;
    for (int column = group->first; column < group->end; column++)
        rings = MAX(rings, face_shape(geometry, face, column)->rings);
    return rings;
}

static void emit_face(const Dungeon *dungeon, const Choices *choices, const Group *group,
                      const Face *face, Program *program)
{
    emit(program, "and #BS_TEXTURE\ntax\nlda texture_colours,x\nsta colour");
    int offset = 0;
    for (int column = group->first; column < group->end; column++) {
        int shape = face->columns[column].shape, strip = face->columns[column].strip;
        bool absolute = choices->stores[shape] == STORE_ABSOLUTE;
        int wanted = absolute ? 0 : strip * dungeon->textures;
        if (wanted != offset)
            emit(program, "txa\naxs #%d ; X %+d", (offset - wanted) & 0xff, wanted - offset);
        offset = wanted;
        g_autofree char *name = shape_name(dungeon, shape);
        if (absolute)
            emit(program, "jsr %s_%s", name, strip ? "right" : "left");
        else
            emit(program, "ldy #%d\njsr %s", column, name);
    }
}

static void emit_group(const Dungeon *dungeon, const Choices *choices, int number, Program *program)
{
    const Geometry *geometry = &dungeon->geometry;
    const Group *group = &geometry->groups[number];
    int first_face = renderer_first_face(geometry, number);
    emit(program,
         "columns_%d_to_%d:\nldx older_faces+%d\nlda face_rings,x\nsta stale_rings\n"
         "lda faces+%d\nsta older_faces+%d",
         group->first, group->end - 1, number, number, number);
    for (int i = 0; i < group->face_count; i++) {
        const Face *face = &group->faces[i];
        emit(program, "lda seen+%d ; %d ahead, %d across\nbpl .face%d", face->seen,
             geometry->seen[face->seen].y, geometry->seen[face->seen].x, i + 1);
        if (dungeon->see_through)
            emit(program, "sta face_blocks+%d", number);
        emit_face(dungeon, choices, group, face, program);
        emit(program, "lda #%d\njmp .drawn\n.face%d:", first_face + i, i + 1);
    }
    if (dungeon->see_through)
        emit(program, "lda #0\nsta face_blocks+%d", number);
    for (int column = group->first; column < group->end; column++)
        emit(program, "ldy #8*%d\njsr clear_column", column);
    emit(program, "lda #%d\n.drawn: sta faces+%d", first_face + group->face_count, number);
}

static void emit_face_tables(const Geometry *geometry, Program *program)
{
    uint8_t nearest[VIEW_COLUMNS], rings[MOST_SLOTS];
    int count = 0;
    for (int number = 0; number < geometry->group_count; number++) {
        const Group *group = &geometry->groups[number];
        nearest[number] = count;
        for (int i = 0; i <= group->face_count; i++)
            rings[count++] =
                i < group->face_count ? face_rings(geometry, group, &group->faces[i]) : 0;
    }
    emit(program, "section face_tables");
    emit_labelled_bytes(program, "nearest_faces:", nearest, geometry->group_count);
    emit_labelled_bytes(program, "face_rings:", rings, count);
}

/* A slot is one column of a face that can be behind another. */
static void emit_slot_tables(const Dungeon *dungeon, Program *program)
{
    const Geometry *geometry = &dungeon->geometry;
    uint8_t starts[VIEW_COLUMNS + 1], seen[MOST_SLOTS], first_slots[MOST_SLOTS];
    uint8_t shapes[MOST_SLOTS], strips[MOST_SLOTS];
    int faces = 0, slots = 0;
    for (int number = 0; number < geometry->group_count; number++) {
        const Group *group = &geometry->groups[number];
        starts[number] = 8 * group->first;
        starts[number + 1] = 8 * group->end;
        for (int i = 0; i <= group->face_count; i++) {
            first_slots[faces] = slots;
            seen[faces++] = i < group->face_count ? group->faces[i].seen : NO_BLOCK;
            for (int column = group->first; i > 0 && i < group->face_count && column < group->end;
                 column++) {
                shapes[slots] = group->faces[i].columns[column].shape;
                strips[slots++] = group->faces[i].columns[column].strip * dungeon->textures;
            }
        }
    }
    emit(program, "section see_through_tables");
    emit_labelled_bytes(program, "group_starts:", starts, geometry->group_count + 1);
    emit_labelled_bytes(program, "face_seen:", seen, faces);
    emit_labelled_bytes(program, "face_slots: ; a slot is one column of a face", first_slots,
                        faces);
    emit_labelled_bytes(program, "slot_shapes:", shapes, slots);
    emit_labelled_bytes(program, "slot_strips:", strips, slots);
}

typedef enum { PIXELS_LOW, PIXELS_HIGH, MERGE_LOW, MERGE_HIGH, SHAPE_RINGS } ShapeTable;

static void emit_shape_table(const Dungeon *dungeon, const Choices *choices, ShapeTable table,
                             Program *program)
{
    static const char *const labels[] = {"pixels_low", "pixels_high", "merge_low", "merge_high",
                                         "shape_rings"};
    int count = dungeon->geometry.shape_count;
    const char *part = table == PIXELS_LOW || table == MERGE_LOW ? "lo" : "hi";
    emit(program, "%s:", labels[table]);
    for (int i = 0; i < 2 * count; i++) {
        int number = i % count, page = i / count;
        const Shape *shape = &dungeon->geometry.shapes[number];
        g_autofree char *pixels =
            routines_pixels_label(dungeon, number, choices->stores[number], page);
        if (table == SHAPE_RINGS || !shape->can_be_behind)
            emit(program, "db %d", shape->can_be_behind ? shape->rings : 0);
        else if (table <= PIXELS_HIGH)
            emit(program, "db %s(%s)", part, pixels);
        else
            emit(program, "db %s(merge_page%d_%d-1)", part, page, shape->heights[0]);
    }
}

static void emit_see_through(const Dungeon *dungeon, const Choices *choices, Program *program)
{
    emit_file(program, "engines/dungeon/c64/see_through.asm");
    emit_slot_tables(dungeon, program);
    for (ShapeTable table = PIXELS_LOW; table <= SHAPE_RINGS; table++)
        if (table <= PIXELS_HIGH || choices->loops[CHORE_MERGE] == (table == SHAPE_RINGS))
            emit_shape_table(dungeon, choices, table, program);
}

static bool uses_pointers(const Dungeon *dungeon, const Choices *choices)
{
    bool any = false;
    for (int shape = 0; shape < dungeon->geometry.shape_count; shape++)
        any |= choices->stores[shape] == STORE_POINTER;
    return any;
}

/* Everything but the routines that the planner chooses among. */
static void emit_frame(const Dungeon *dungeon, const Choices *choices, Program *program)
{
    program_define(program, "HAS_ROW_POINTERS", uses_pointers(dungeon, choices));
    program_define(program, "MERGE_LOOP", choices->loops[CHORE_MERGE]);
    if (uses_pointers(dungeon, choices))
        routines_emit_row_pointers(program);
    if (choices->loops[CHORE_CLEAR] || choices->loops[CHORE_MERGE])
        emit_file(program, "engines/dungeon/c64/cell_rows.asm");
    emit_file(program, "engines/dungeon/c64/view.asm");
    emit(program, "section draw_faces\n"
                  "; In each group of columns, draws the nearest face whose block is visible.\n"
                  "draw_faces:");
    for (int group = 0; group < dungeon->geometry.group_count; group++)
        emit_group(dungeon, choices, group, program);
    emit(program, "rts");
    emit_face_tables(&dungeon->geometry, program);
    if (dungeon->see_through)
        emit_see_through(dungeon, choices, program);
}

/* A program in which to try code out. */
static Program *trial_new(const Dungeon *dungeon, const Build *build)
{
    Program *program = program_new(build->isa);
    api_define_constants(build->api, program);
    c64_emit_names(program);
    emit(program, "section pointers, blank, region ZERO_PAGE\nrow_pointers:");
    renderer_emit_names(dungeon, program);
    return program;
}

static int ordinary_bytes(const Program *program)
{
    int bytes = 0;
    for (guint i = 0; i < program->sections->len; i++)
        bytes += program_section_at(program, i)->region ? 0 : program_section_at(program, i)->size;
    return bytes;
}

/* Routines have no loops, so the last copy of one takes the sum of its instructions. */
static int last_section_cycles(const Program *program)
{
    return section_cycles(program_last_section(program), mos6502_cycles);
}

/* The planner adds up weighted cycles. What the slowest solid view runs weighs this much more than
 * the rest, since that view decides whether every move takes one frame. */
enum { SLOWEST_VIEW = 16 };

/* In that view a column shows the face that costs most to draw over its tallest. */
static const Face *slowest_face(const Geometry *geometry, const Group *group, int column)
{
    const Face *slowest = NULL;
    int most = G_MININT;
    for (const Face *face = group->faces; face < group->faces + group->face_count; face++) {
        const Shape *shape = face_shape(geometry, face, column);
        int cycles = 8 * shape->rows + 10 * shape->rings;
        if (cycles > most) {
            most = cycles;
            slowest = face;
        }
    }
    return slowest;
}

typedef struct {
    int shapes[MOST_SHAPES];
    int cleared_rings;
} Weights;

static Weights weigh(const Geometry *geometry)
{
    Weights weights = {0};
    for (const Group *group = geometry->groups; group < geometry->groups + geometry->group_count;
         group++) {
        for (int column = group->first; column < group->end; column++) {
            const Face *slowest = slowest_face(geometry, group, column);
            for (const Face *face = group->faces; face < group->faces + group->face_count; face++)
                weights.shapes[face->columns[column].shape] += face == slowest ? SLOWEST_VIEW : 1;
            weights.cleared_rings += face_shape(geometry, group->faces, column)->rings -
                                     face_shape(geometry, slowest, column)->rings;
        }
    }
    return weights;
}

enum { KIT_POINTERS = 1, KIT_LOOPS = 2, KITS = 4 };

static unsigned kits_with(int needed)
{
    unsigned kits = 0;
    for (int kit = 0; kit < KITS; kit++)
        kits |= ((kit & needed) == needed) << kit;
    return kits;
}

static void offer_shape(const Dungeon *dungeon, const Build *build, int shape, int weight,
                        Asset *asset)
{
    for (StoreMode mode = STORE_POINTER; mode < STORE_MODES; mode++) {
        if (mode == STORE_ABSOLUTE && dungeon->geometry.shapes[shape].is_front)
            continue; /* a front has too many columns for a copy of each */
        g_autoptr(Program) trial = trial_new(dungeon, build);
        routines_emit_shape(dungeon, shape, mode, trial);
        asset_offer(asset, (Variant){ordinary_bytes(trial), weight * last_section_cycles(trial),
                                     kits_with(mode == STORE_POINTER ? KIT_POINTERS : 0), mode});
    }
}

static void offer_chore(const Dungeon *dungeon, const Build *build, Chore chore,
                        const Weights *weights, Asset *asset)
{
    /* What a loop adds for each block, each ring and each line, and how many of those it gets. */
    const int extra_cycles[CHORES] = {40 * dungeon->geometry.seen_count * SLOWEST_VIEW,
                                      150 * weights->cleared_rings * SLOWEST_VIEW,
                                      12 * VIEW_COLUMNS * RING_LINES * dungeon_far_rings(dungeon)};
    for (int loop = 0; loop < (chore == CHORE_MERGE && !dungeon->see_through ? 1 : 2); loop++) {
        g_autoptr(Program) trial = trial_new(dungeon, build);
        routines_emit_chore(dungeon, chore, loop, trial);
        asset_offer(asset,
                    (Variant){ordinary_bytes(trial), loop * extra_cycles[chore],
                              kits_with(loop && chore != CHORE_GATHER ? KIT_LOOPS : 0), loop});
    }
}

/* Row pointers cost time in every view, whichever shapes use them. */
static void offer_pointer_setting(const Dungeon *dungeon, const Build *build, Asset *asset)
{
    g_autoptr(Program) trial = trial_new(dungeon, build);
    routines_emit_row_pointers(trial);
    asset_offer(asset, (Variant){.kits = ~kits_with(KIT_POINTERS)});
    asset_offer(asset, (Variant){.cycles = SLOWEST_VIEW * last_section_cycles(trial),
                                 .kits = kits_with(KIT_POINTERS)});
}

void renderer_offer(Dungeon *dungeon, Build *build)
{
    Family *family = plan_add_family(build->plan);
    family->kit_count = KITS;
    for (int kit = 0; kit < KITS; kit++) {
        Choices largest = {.loops[CHORE_CLEAR] = kit & KIT_LOOPS};
        for (int shape = 0; shape < MOST_SHAPES; shape++)
            largest.stores[shape] = kit & KIT_POINTERS ? STORE_POINTER : STORE_INDEXED;
        g_autoptr(Program) trial = trial_new(dungeon, build);
        int before = program_size(trial, OWNER_ENGINE);
        emit_frame(dungeon, &largest, trial);
        family->kit_bytes[kit] = program_size(trial, OWNER_ENGINE) - before;
    }
    offer_pointer_setting(dungeon, build, family_add_asset(family));
    Weights weights = weigh(&dungeon->geometry);
    for (int shape = 0; shape < dungeon->geometry.shape_count; shape++) {
        Asset *asset = family_add_asset(family);
        offer_shape(dungeon, build, shape, weights.shapes[shape], asset);
        dungeon->shape_assets[shape] = asset;
    }
    for (Chore chore = CHORE_GATHER; chore < CHORES; chore++) {
        Asset *asset = family_add_asset(family);
        offer_chore(dungeon, build, chore, &weights, asset);
        dungeon->chore_assets[chore] = asset;
    }
}

void renderer_emit_chosen(Dungeon *dungeon, Build *build)
{
    Choices *choices = &dungeon->choices;
    for (int shape = 0; shape < dungeon->geometry.shape_count; shape++)
        choices->stores[shape] = dungeon->shape_assets[shape]->chosen.tag;
    for (Chore chore = CHORE_GATHER; chore < CHORES; chore++)
        choices->loops[chore] = dungeon->chore_assets[chore]->chosen.tag;
    emit_frame(dungeon, choices, build->program);
    for (int shape = 0; shape < dungeon->geometry.shape_count; shape++)
        routines_emit_shape(dungeon, shape, choices->stores[shape], build->program);
    for (Chore chore = CHORE_GATHER; chore < CHORES; chore++)
        routines_emit_chore(dungeon, chore, choices->loops[chore], build->program);
}
