#include "engines/sprites/bitmap/engine.h"

#include "art/match.h"
#include "asm/source.h"
#include "engines/bitmap/screen.h"
#include "engines/sprites/bitmap/piece_code.h"
#include "engines/sprites/bitmap/proof.h"
#include "engines/sprites/bitmap/runtime.h"
#include "engines/sprites/bitmap/scenery_code.h"
#include "engines/sprites/exhibit.h"
#include "engines/sprites/viewer.h"

static const Call page_calls[] = {
    {"void", "bs_flip", "void",
     "Shows the page that bs_update last drew. bs_wait_frame does this."},
    {0},
};

typedef struct {
    Cast *cast;
    Scenery *scenery;
    Stage stage;
    Pieces *pieces;
    Variants *variants;
} Sprites;

static void sprites_free(void *state)
{
    Sprites *sprites = state;
    g_clear_pointer(&sprites->variants, variants_free);
    g_clear_pointer(&sprites->pieces, pieces_free);
    g_clear_pointer(&sprites->scenery, scenery_free);
    stage_clear(&sprites->stage);
    g_clear_pointer(&sprites->cast, cast_free);
    g_free(sprites);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sprites, sprites_free)

static bool check_window(const Stage *stage, const Node *node, GError **error)
{
    Rect window = stage->cast->window;
    int across = stage->bitmap->pixels_per_byte;
    return (window.x % across == 0 && window.width % across == 0) ||
           fail_at(error, node->place,
                   "the window is cut at whole bytes, so its x and width must be multiples of %d",
                   across);
}

/* A clean copy of the screen takes much memory, so it is left out where one colour will do. */
static bool read_scenery(Sprites *sprites, Build *build, const Node *settings, GError **error)
{
    Stage *stage = &sprites->stage;
    const Node *floor = node_find(settings, "floor");
    if (!art_read_pen(floor, build->machine, &stage->floor, error) ||
        !(sprites->scenery = scenery_read(build, node_find(settings, "background"),
                                          stage->cast->window, stage->floor, error)))
        return false;
    stage->restores =
        !floor && !scenery_is_plain(sprites->scenery, stage->cast->window, &stage->floor);
    return true;
}

static void *load(Build *build, const Node *settings, GError **error)
{
    const Bitmap *bitmap = build->machine->bitmap;
    g_autoptr(Sprites) sprites = g_new0(Sprites, 1);
    Stage *stage = &sprites->stage;
    if (!node_check_map(settings, KEYS(CAST_KEYS, "background", "floor", "flip"), NULL, error) ||
        !(sprites->cast = cast_read(build, settings, bitmap->size, bitmap->default_step, error)))
        return NULL;
    *stage = (Stage){.cast = sprites->cast, .machine = build->machine, .bitmap = bitmap};
    if (!check_window(stage, node_find(settings, "window"), error) ||
        !node_bool(node_find(settings, "flip"), &stage->paged, error) ||
        !read_scenery(sprites, build, settings, error))
        return NULL;
    if (stage->paged)
        api_add_calls(build->api, page_calls);
    stage_prepare(stage);
    screen_declare(build, 1 + stage->paged, stage->restores);
    runtime_declare(stage, build->program);
    return g_steal_pointer(&sprites);
}

static void add_viewer(void *state, Build *build)
{
    viewer_emit(((Sprites *)state)->cast, build->program);
}

static bool offer(void *state, Build *build, GError **error)
{
    Sprites *sprites = state;
    screen_need_interrupts(build->program);
    scenery_emit(sprites->scenery, sprites->cast->window, build);
    g_autoptr(Program) scratch = program_fork(build->program);
    sprites->pieces = pieces_search(&sprites->stage, build);
    pieces_measure(sprites->pieces, scratch);
    sprites->variants = variants_offer(sprites->pieces, build->plan);

    /* The run-time's tables depend on the plan, so it is an asset with one variant. */
    runtime_emit(&sprites->stage, sprites->variants, scratch);
    asset_offer(family_add_asset(plan_add_family(build->plan)),
                (Variant){.bytes = program_size(scratch, OWNER_ENGINE), .kits = ANY_KIT});
    build->padding += layout_padding(scratch);
    return !scratch->error || fail(error, FAULT_OURS, "%s", scratch->error->message);
}

static void emit_chosen(void *state, Build *build)
{
    Sprites *sprites = state;
    runtime_emit(&sprites->stage, sprites->variants, build->program);
    g_autoptr(GHashTable) emitted = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) castings = variants_castings(sprites->variants);
    for (guint i = 0; i < castings->len; i++) {
        g_autoptr(GPtrArray) pieces = casting_pieces(g_array_index(castings, Casting, i));
        for (guint j = 0; j < pieces->len; j++)
            if (g_hash_table_add(emitted, pieces->pdata[j]))
                piece_emit(sprites->pieces, pieces->pdata[j], build->program);
    }
}

static bool prove(void *state, Build *build, GError **error)
{
    Sprites *sprites = state;
    return sprites_prove(&sprites->stage, sprites->variants, sprites->scenery, build, error);
}

static void exhibit(void *state, Build *build, Exhibits *exhibits)
{
    const Sprites *sprites = state;
    cast_exhibit(sprites->cast, build, 1, exhibits);
    const Node *files = node_find(node_find(build->project->root, "sprites"), "background");
    for (guint i = 0; i < sprites->scenery->backgrounds->len; i++)
        exhibits_add_file(exhibits, build, nth_file(files, i),
                          (Exhibit){.shown = scenery_paint(sprites->scenery, i)});
}

static const Meaning meanings[] = {
    {"assets.sprites", "Times are of one step of a sprite with that image."},
    {"sprite_move", "One sprite's step, among others that it does not touch"},
    {"sprite_crowd", "The same, in a crowd that walks through itself"},
    {"sprite_still", "One sprite that stands still"},
    {"sprite_jump", "One sprite after bs_move"},
    {"sprite_clipped", "One sprite's step along the window's edge"},
    {"sprite_hit", "One bs_hit over all the slots, when every one is in use"},
    {"background", "Showing a background"},
    {"set_tile", "Changing a cell of a map"},
    {"tile_at", "Asking for the tile at a pixel"},
    {0},
};

const Engine bitmap_sprites_engine = {
    .key = "sprites",
    .load = load,
    .add_viewer = add_viewer,
    .offer = offer,
    .emit_chosen = emit_chosen,
    .prove = prove,
    .free = sprites_free,
    .exhibit = exhibit,
    .coverage =
        "Each image walked across the window in each direction, from outside to outside; then came "
        "crowds, and every call at random with interrupts off, on, and at every instruction. All "
        "of video memory was compared after each update, and stray writes were trapped.",
    .meanings = meanings,
};
