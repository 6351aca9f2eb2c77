/* Every image is a table at each alignment. The planner also has some of them compiled. */
#include "engines/sprites/zx81/engine.h"

#include "asm/source.h"
#include "engines/scroll/zx81/engine.h"
#include "engines/sprites/exhibit.h"
#include "engines/sprites/viewer.h"
#include "engines/sprites/zx81/stencil.h"

enum {
    ALIGNMENTS = 4,
    TABLE_CALL_BYTES = 6,
    SAFETY_BYTES = 16,
    LOG_RECORD_BYTES = 6,
    LOG_SPARE_BYTES = ZX81_NMI_STACK + 10, /* and for calls made while SP is there */
    /* What sprites_box and sprites_unbox take, to weigh against compiled code. */
    TABLE_CELL_T = 115,
    TABLE_ROW_T = 115,
    TABLE_T = 330,
    AS_TABLE = 0,
    AS_CODE = 1,
};

static const Size screen_size = {2 * ZX81_COLUMNS, 2 * ZX81_ROWS};

static const Call calls[] = {
    {"void", "bs_camera", "int16_t y",
     "Draws every sprite that much higher, so that sprites can keep their places on a map."},
    {0},
};

/* An image at one alignment. */
typedef struct {
    Stencil *stencil; /* NULL if the grid never gives that alignment */
    Asset *asset;
} Pose;

typedef struct {
    Cast *cast;
    const Scroll *scroll;
    bool smooth;
    int guard_rows;
    Pose (*poses)[ALIGNMENTS];
    int *bytes; /* of each image */
} State;

static void state_free(void *data)
{
    State *state = data;
    for (guint i = 0; state->poses && i < state->cast->images->len * ALIGNMENTS; i++)
        g_clear_pointer(&state->poses[i / ALIGNMENTS][i % ALIGNMENTS].stencil, stencil_free);
    g_free(state->poses);
    g_free(state->bytes);
    cast_free(state->cast);
    g_free(state);
}

static bool settle_window(State *state, const Node *node, GError **error)
{
    Rect *window = &state->cast->window, whole = {0, 0, screen_size.width, screen_size.height};
    if (state->scroll) {
        Rect cells = state->scroll->window;
        whole = (Rect){2 * cells.x, 2 * cells.y, 2 * cells.width, 2 * cells.height};
    }
    if (!node) {
        *window = whole;
        return true;
    }
    Rect shared = rects_intersect(*window, whole);
    if (shared.width != window->width || shared.height != window->height)
        return fail_at(error, node->place,
                       "sprites must stay in the scrolling window, which in their quarter cells is "
                       "{x: %d, y: %d, width: %d, height: %d}",
                       whole.x, whole.y, whole.width, whole.height);
    return (window->x | window->y | window->width | window->height) % 2 == 0 ||
           fail_at(error, node->place,
                   "on the ZX81 the window must be whole cells: use even numbers");
}

static void *load(Build *build, const Node *settings, GError **error)
{
    Cast *cast = node_check_map(settings, KEYS(CAST_KEYS), NULL, error)
                     ? cast_read(build, settings, screen_size, (Size){1, 1}, error)
                     : NULL;
    if (!cast)
        return NULL;
    api_add_calls(build->api, calls);
    State *state = g_new(State, 1);
    *state = (State){cast, .scroll = zx81_scroll_of(build)};
    state->smooth = state->scroll && state->scroll->motion == MOTION_SMOOTH;
    if (settle_window(state, node_find(settings, "window"), error))
        return state;
    state_free(state);
    return NULL;
}

static void add_viewer(void *data, Build *build)
{
    viewer_emit(((const State *)data)->cast, build->program);
}

/* For the scrolling viewer: the images in turn, spread over the window. */
static void emit_parade(const Cast *cast, Program *program)
{
    Rect window = cast->window;
    int count = MIN(cast->count, (int)cast->images->len);
    emit(program, "section sprite_parade, system\nsprites_parade:");
    for (int i = 0; i < count; i++)
        emit(program, "ld a,%d\nld l,a\nld de,%d\nld bc,%d\ncall bs_show", i,
             window.x + window.width * (1 + i % 3) / 5,
             window.y + window.height * (i + 1) / (count + 2));
    emit(program, "ret");
}

static bool can_reach(const State *state, const Image *image, Point shift)
{
    Size step = state->cast->step;
    if (step.width > 1 && shift.x != image->hot_spot.x % 2)
        return false;
    return state->smooth ? shift.y == 0 : step.height == 1 || shift.y == image->hot_spot.y % 2;
}

static void make_poses(State *state)
{
    const Cast *cast = state->cast;
    state->poses = g_malloc0_n(cast->images->len, sizeof *state->poses);
    for (guint i = 0; i < cast->images->len * ALIGNMENTS; i++) {
        const Image *image = cast_image(cast, i / ALIGNMENTS);
        Point shift = {i % 2, i / 2 % 2};
        if (can_reach(state, image, shift))
            state->poses[i / ALIGNMENTS][i % ALIGNMENTS].stencil =
                stencil_new(image->art, shift, state->smooth);
    }
}

static int log_bytes(const State *state)
{
    const Cast *cast = state->cast;
    int most = 0;
    for (guint i = 0; i < cast->images->len * ALIGNMENTS; i++) {
        const Stencil *stencil = state->poses[i / ALIGNMENTS][i % ALIGNMENTS].stencil;
        if (!stencil)
            continue;
        int columns = MIN(stencil->size.width, cast->window.width / 2);
        int rows = MIN(stencil->size.height,
                       cast->window.height / (state->smooth ? 1 : 2) + 2 * state->guard_rows);
        most = MAX(most, 2 * columns * rows + LOG_RECORD_BYTES * (state->smooth ? rows : 1));
    }
    return cast->count * most + LOG_SPARE_BYTES;
}

static bool has_text_under(const State *state)
{
    for (int i = 0; state->scroll && i < state->scroll->map_count; i++)
        if (!cells_are_blocks(state->scroll->maps[i].cells))
            return true;
    return !state->scroll;
}

static void emit_kernel(const State *state, const Build *build, Program *program)
{
    const Cast *cast = state->cast;
    const struct {
        const char *name;
        int value;
    } constants[] = {
        {"SLOTS", cast->count},
        {"IMAGES", cast->images->len},
        {"STEP_X", cast->step.width},
        {"STEP_Y", cast->step.height},
        {"WALKS", cast_has_walks(cast)},
        {"COLLISIONS", cast->collisions},
        {"SPRITE_LEFT", cast->window.x},
        {"SPRITE_TOP", cast->window.y},
        {"SPRITE_WIDTH", cast->window.width},
        {"SPRITE_HEIGHT", cast->window.height},
        {"GUARD_ROWS", state->guard_rows},
        {"LOG_BYTES", log_bytes(state)},
        {"TEXT_UNDER", has_text_under(state)},
        {"HALF_ROWS", state->smooth},
        {"CAN_BE_COVERED", state->scroll && node_find(build->project->root, "screens")},
        {"LIST_ROW", state->scroll ? cast->window.y - 2 * state->scroll->window.y : 0},
        {"LIST_COLUMN", state->scroll ? cast->window.x / 2 - state->scroll->window.x : 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(constants); i++)
        program_define(program, constants[i].name, constants[i].value);
    emit_file(program, "engines/sprites/zx81/calls.asm");
    emit_file(program, "engines/sprites/zx81/shared.asm");
    emit_file(program, "engines/sprites/zx81/update.asm");
}

static int last_size(const Program *program)
{
    return program_last_section(program)->size;
}

static void emit_images(const State *state, Program *program)
{
    const Cast *cast = state->cast;
    Rect window = cast->window;
    emit(program, "section sprite_images, align 16\nsprite_images:");
    for (guint i = 0; i < cast->images->len; i++) {
        const Image *image = cast_image(cast, i);
        Size size = image->art->size;
        emit(program, "db %d,%d,%d,%d ; %s", window.x + image->hot_spot.x,
             MAX(0, window.width - size.width + 1), window.y + image->hot_spot.y,
             MAX(0, window.height + 4 * state->guard_rows - size.height + 1), image->name);
        for (int j = 0; j < ALIGNMENTS; j++)
            emit(program,
                 state->poses[i][j].stencil ? "dw draw_%s_%d" : "dw 0 ; %s has no alignment %d",
                 image->name, j);
        emit(program, "db %d,%d,%d,0", size.width, size.height, image->next);
    }
    for (guint i = 0; i < cast->images->len * ALIGNMENTS; i++) {
        const char *name = cast_image(cast, i / ALIGNMENTS)->name;
        const Stencil *stencil = state->poses[i / ALIGNMENTS][i % ALIGNMENTS].stencil;
        if (!stencil)
            continue;
        emit(program, "section table_%s_%d\ntable_%s_%d:", name, i % ALIGNMENTS, name,
             i % ALIGNMENTS);
        stencil_emit_table(stencil, program);
        state->bytes[i / ALIGNMENTS] += last_size(program);
    }
}

static GHashTable *erasers_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

/* As if it shared its eraser with no other, and took every branch the slow way. */
static Variant measure_code(const Stencil *stencil, const Build *build, bool text_under)
{
    g_autoptr(Program) program = program_new(build->isa);
    g_autoptr(GHashTable) erasers = erasers_new();
    program_define(program, "TEXT_UNDER", text_under);
    emit_file(program, "engines/sprites/zx81/shared.asm");
    emit(program, "section trial\ntrial: dw 0");
    stencil_emit_code(stencil, erasers, program);
    const Section *section = program_section_at(program, 0);
    Variant variant = {section->size, 0, ANY_KIT, AS_CODE};
    for (guint i = 0; i < section->items->len; i++)
        if (section_item(section, i)->kind == ITEM_INSTRUCTION)
            variant.cycles +=
                build->machine->cycles(section_item(section, i)->instruction.opcode, false);
    return variant;
}

static bool offer(void *data, Build *build, GError **error G_GNUC_UNUSED)
{
    State *state = data;
    const Cast *cast = state->cast;
    if (state->scroll && cast->window.height == screen_size.height)
        state->guard_rows = zx81_guard_rows(state->scroll);
    make_poses(state);
    state->bytes = g_new0(int, cast->images->len);
    emit_kernel(state, build, build->program);
    emit_images(state, build->program);
    if (state->scroll && !build->game)
        emit_parade(cast, build->program);

    Family *family = plan_add_family(build->plan);
    for (guint i = 0; i < cast->images->len * ALIGNMENTS; i++) {
        Pose *pose = &state->poses[i / ALIGNMENTS][i % ALIGNMENTS];
        if (!pose->stencil)
            continue;
        int weight = cast_image(cast, i / ALIGNMENTS)->weight;
        Size size = pose->stencil->size;
        int cycles = TABLE_T + size.height * (TABLE_ROW_T + size.width * TABLE_CELL_T);
        pose->asset = family_add_asset(family);
        asset_offer(pose->asset,
                    (Variant){2 + TABLE_CALL_BYTES, (int64_t)cycles * weight, ANY_KIT, AS_TABLE});
        Variant code =
            measure_code(pose->stencil, build, program_symbol(build->program, "TEXT_UNDER"));
        code.cycles *= weight;
        asset_offer(pose->asset, code);
    }
    return true;
}

static void emit_pose(State *state, int index, GHashTable *erasers, Program *program)
{
    const Pose *pose = &state->poses[index / ALIGNMENTS][index % ALIGNMENTS];
    g_autofree char *name = g_strdup_printf(
        "%s_%d", cast_image(state->cast, index / ALIGNMENTS)->name, index % ALIGNMENTS);
    emit(program, "section draw_%s\ndw table_%s\ndraw_%s:", name, name, name);
    if (pose->asset->chosen.tag == AS_CODE)
        stencil_emit_code(pose->stencil, erasers, program);
    else
        emit(program, "ld de,table_%s\njp sprites_table", name);
    state->bytes[index / ALIGNMENTS] += last_size(program);
}

/* Lays out a copy of the program, to see whether that many more bytes leave the game its room. */
static bool has_room_for(const Build *build, int bytes)
{
    Program trial = *build->program;
    g_autoptr(GPtrArray) sections = trial.sections = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < build->program->sections->len; i++)
        g_ptr_array_add(sections,
                        g_memdup2(program_section_at(build->program, i), sizeof(Section)));
    if (bytes > build_spare_bytes(build) || !layout_place(&trial, build->machine->regions, NULL))
        return false;
    Region gap = layout_largest_gap(&trial, build->machine->regions);
    return gap.end - gap.start >= bytes + build->game_bytes + build->project->reserve;
}

/* The plan gave each pose an eraser of its own, and allowed for gaps in the layout. What is really
 * left then compiles more of them. */
static void emit_chosen(void *data, Build *build)
{
    State *state = data;
    g_autoptr(GHashTable) erasers = erasers_new();
    g_autoptr(GArray) tables = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < state->cast->images->len * ALIGNMENTS; i++) {
        const Asset *asset = state->poses[i / ALIGNMENTS][i % ALIGNMENTS].asset;
        if (asset && asset->chosen.tag == AS_CODE)
            emit_pose(state, i, erasers, build->program);
        else if (asset)
            g_array_append_val(tables, i);
    }
    for (guint i = 0; i < tables->len; i++) {
        guint index = g_array_index(tables, guint, i);
        Asset *asset = state->poses[index / ALIGNMENTS][index % ALIGNMENTS].asset;
        Variant code = g_array_index(asset->variants, Variant, asset->variants->len - 1);
        if (code.cycles < asset->chosen.cycles &&
            has_room_for(build,
                         code.bytes + (tables->len - i) * asset->chosen.bytes + SAFETY_BYTES))
            asset->chosen = code;
        emit_pose(state, index, erasers, build->program);
    }
}

static bool prove(void *data, Build *build, GError **error)
{
    const State *state = data;
    const Cast *cast = state->cast;
    g_autofree Tally *moves = g_new0(Tally, cast->images->len);
    if (!zx81_prove_sprites(build, cast, moves, error))
        return false;
    for (guint i = 0; i < cast->images->len; i++) {
        int poses = 0, compiled = 0;
        for (const Pose *pose = state->poses[i]; pose < state->poses[i] + ALIGNMENTS; pose++) {
            poses += pose->stencil != NULL;
            compiled += pose->stencil && pose->asset->chosen.tag == AS_CODE;
        }
        report_add_asset(build->report, cast_image(cast, i)->name,
                         compiled == poses ? "compiled"
                         : compiled        ? "partly compiled"
                                           : "table",
                         state->bytes[i], moves[i]);
    }
    return true;
}

static void exhibit(void *state, Build *build, Exhibits *exhibits)
{
    cast_exhibit(((State *)state)->cast, build, ZX81_CELL / 2, exhibits);
}

static const Meaning meanings[] = {
    {"assets.sprites", "Times are of one step of a sprite with that image."},
    {"sprite_move", "One sprite's step, among others that it does not touch"},
    {0},
};

const Engine zx81_sprite_engine = {
    .key = "sprites",
    .load = load,
    .add_viewer = add_viewer,
    .offer = offer,
    .emit_chosen = emit_chosen,
    .prove = prove,
    .free = state_free,
    .exhibit = exhibit,
    .coverage = "Each image stepped in each direction and crossed the window's edges; then came "
                "every call at random in a crowd, over the moving map if there is one. The screen "
                "was compared after each update.",
    .meanings = meanings,
};
