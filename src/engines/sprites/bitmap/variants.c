#include "engines/sprites/bitmap/variants.h"

#include "engines/sprites/bitmap/piece_code.h"

/* A family's kit is a set of these. The movers bring the few bytes of the loop eraser with them. */
enum { KIT_ERASERS = 1, KIT_POUR = 2, KIT_MOVERS = 4, KITS = 8 };

/* These guide the planner only: every figure in the report is counted by running the code. */
enum {
    CHANGED_SLOT_CYCLES = 1100,
    MOVER_CYCLES = 70,
    LOOP_CYCLES = 1900,
    CELL_CYCLES = 160,
    MASKED_CELL_CYCLES = 240,
    MOST_LEVELS = 24, /* of how many moves are fused */
};

/* How often each job comes up for an image of weight 1. */
enum {
    MOVING_WEIGHT = 8000, /* shared among its directions or, if it has none, given to jumps */
    ODD_MOVE_WEIGHT = 1,  /* in a direction that it is not expected to take */
    STILL_WEIGHT = 1000,
    JUMP_WEIGHT = 200,
    COVER_WEIGHT = 1200,
};

/* What an asset has besides its fused moves. */
typedef struct {
    PieceKind draw;
    enum { OWN_ERASER, FAMILY_ERASER, LOOP_ERASER } eraser;
    bool movers;
} Basis;

static const Basis bases[] = {
    {PIECE_POUR, FAMILY_ERASER, false}, {PIECE_POUR, FAMILY_ERASER, true},
    {PIECE_POUR, LOOP_ERASER, true},    {PIECE_COVER, FAMILY_ERASER, false},
    {PIECE_DRAW, FAMILY_ERASER, false}, {PIECE_DRAW, OWN_ERASER, false},
    {PIECE_REPAINT, LOOP_ERASER, true}, {PIECE_REPAINT, FAMILY_ERASER, true},
    {PIECE_REPAINT, OWN_ERASER, true},
};

enum { BASES = G_N_ELEMENTS(bases), TAG_UNCHOSEN = -2, TAG_LOOP = -1 };

/* One image, or all those of a walk, which lead into each other and so are compiled alike. */
typedef struct {
    int first, count;
    Asset *asset;
    GPtrArray *fused[BASES]; /* its moves, those that save most for their size first */
} Troupe;

struct Variants {
    const Pieces *pieces;
    GPtrArray *troupes;
    Troupe *troupe_of[MOST_IMAGES];
};

static void add_once(GPtrArray *pieces, const Piece *piece)
{
    for (; piece && !g_ptr_array_find(pieces, piece, NULL); piece = piece->next)
        g_ptr_array_add(pieces, (Piece *)piece);
}

GPtrArray *casting_pieces(Casting casting)
{
    GPtrArray *pieces = g_ptr_array_new();
    add_once(pieces, casting.draw);
    add_once(pieces, casting.cover);
    add_once(pieces, casting.erase);
    for (int way = 0; way < DIRECTIONS; way++)
        add_once(pieces, casting.moves[way]);
    return pieces;
}

int casting_own_bytes(Casting casting)
{
    g_autoptr(GPtrArray) pieces = casting_pieces(casting);
    int bytes = 0;
    for (guint i = 0; i < pieces->len; i++)
        bytes += ((Piece *)pieces->pdata[i])->shared ? 0 : ((Piece *)pieces->pdata[i])->bytes;
    return bytes;
}

/* It has no `draw` if the basis is not to be had. */
static Casting cast_basis(const Pieces *pieces, Basis basis, int image, int phase)
{
    const Stage *stage = pieces->stage;
    const Piece *const *own = pieces->own[image][phase];
    const Piece *const *shared = pieces->shared[pieces->family_of[image]][phase];
    bool pours = basis.draw == PIECE_POUR, moves = basis.movers;
    /* Pouring through masks would leave behind what a mover has not erased. */
    if (!own[basis.draw] || (moves && (stage->paged || (pours && stage_is_masked(stage)))))
        return (Casting){0};
    Casting casting = {.draw = own[basis.draw],
                       .cover = stage->cast->exact ? own[pours ? PIECE_POUR : PIECE_COVER] : NULL,
                       .erase =
                           basis.eraser == OWN_ERASER
                               ? own[PIECE_ERASE]
                               : shared[basis.eraser == LOOP_ERASER ? PIECE_WIPE : PIECE_ERASE]};
    for (int way = 0; moves && way < DIRECTIONS; way++)
        casting.moves[way] = shared[PIECE_MOVE + way];
    return casting;
}

static int jump_cycles(const Stage *stage, const Casting *from, const Casting *to)
{
    return CHANGED_SLOT_CYCLES + piece_cycles(stage, from->erase) + piece_cycles(stage, to->draw);
}

static int64_t move_weight(const Image *image, int way)
{
    bool expected = image->directions && way % (DIRECTIONS / image->directions) == 0;
    return expected ? MOVING_WEIGHT / image->directions : ODD_MOVE_WEIGHT;
}

/* The weighted time of all but an image's moves. */
static int64_t other_cycles(const Image *image, int64_t still, int64_t jump, int64_t covering)
{
    return STILL_WEIGHT * still + (JUMP_WEIGHT + (image->directions ? 0 : MOVING_WEIGHT)) * jump +
           COVER_WEIGHT * covering;
}

static int64_t weigh_casting(const Stage *stage, int image, const Casting *casting)
{
    return other_cycles(cast_image(stage->cast, image), piece_cycles(stage, casting->draw),
                        jump_cycles(stage, casting, casting),
                        casting->cover ? piece_cycles(stage, casting->erase) +
                                             piece_cycles(stage, casting->cover)
                                       : 0);
}

static int unfused_cycles(const Pieces *pieces, Basis basis, int image, int phase, int way)
{
    const Stage *stage = pieces->stage;
    Arrival arrival = stage_arrival(stage, image, phase, way);
    Casting from = cast_basis(pieces, basis, image, phase);
    Casting to = cast_basis(pieces, basis, arrival.image, arrival.phase);
    if (!from.moves[way])
        return jump_cycles(stage, &from, &to);
    return piece_cycles(stage, from.moves[way]) + MOVER_CYCLES + piece_cycles(stage, to.draw);
}

typedef struct {
    const Pieces *pieces;
    Basis basis;
} Ranking;

static int64_t saving(const Ranking *ranking, const Piece *move)
{
    const Pieces *pieces = ranking->pieces;
    int way = piece_heading(move);
    return move_weight(cast_image(pieces->stage->cast, move->image), way) *
           (unfused_cycles(pieces, ranking->basis, move->image, move->phase, way) - move->cycles);
}

static int by_saving(const void *left, const void *right, void *ranking)
{
    const Piece *a = *(const Piece *const *)left, *b = *(const Piece *const *)right;
    int64_t order = saving(ranking, b) * a->bytes - saving(ranking, a) * b->bytes;
    return (order > 0) - (order < 0);
}

/* The variant with no fused move. Lists the moves that could be fused. */
static Variant weigh_basis(const Pieces *pieces, const Troupe *troupe, Basis basis,
                           GPtrArray *moves)
{
    Variant variant = {0};
    for (int image = troupe->first; image < troupe->first + troupe->count; image++) {
        for (int phase = 0; phase < pieces->stage->phases; phase++) {
            Casting casting = cast_basis(pieces, basis, image, phase);
            variant.bytes += casting_own_bytes(casting);
            variant.cycles += weigh_casting(pieces->stage, image, &casting);
            for (int way = 0; way < DIRECTIONS; way++) {
                const Piece *move = pieces->own[image][phase][PIECE_MOVE + way];
                variant.cycles += move_weight(cast_image(pieces->stage->cast, image), way) *
                                  unfused_cycles(pieces, basis, image, phase, way);
                if (move)
                    g_ptr_array_add(moves, (Piece *)move);
            }
        }
    }
    unsigned needs = (basis.eraser == FAMILY_ERASER ? KIT_ERASERS : 0) |
                     (basis.draw == PIECE_POUR ? KIT_POUR : 0) | (basis.movers ? KIT_MOVERS : 0);
    for (unsigned kit = 0; kit < KITS; kit++)
        variant.kits |= ((kit & needs) == needs) << kit;
    return variant;
}

static void offer_weighted(const Pieces *pieces, Troupe *troupe, Variant variant)
{
    variant.cycles *= cast_image(pieces->stage->cast, troupe->first)->weight;
    asset_offer(troupe->asset, variant);
}

static void offer_basis(const Pieces *pieces, Troupe *troupe, int index)
{
    Ranking ranking = {pieces, bases[index]};
    GPtrArray *moves = troupe->fused[index] = g_ptr_array_new();
    if (!cast_basis(pieces, ranking.basis, troupe->first, 0).draw)
        return;
    Variant variant = weigh_basis(pieces, troupe, ranking.basis, moves);
    g_ptr_array_sort_with_data(moves, by_saving, &ranking);
    int count = moves->len, level = MAX(1, ceil_div(count, MOST_LEVELS));
    for (int fused = 0; fused <= count; fused++) {
        variant.tag = fused * BASES + index;
        if (fused % level == 0 || fused == count)
            offer_weighted(pieces, troupe, variant);
        if (fused == count)
            break;
        const Piece *move = moves->pdata[fused];
        variant.bytes += move->bytes;
        variant.cycles -= saving(&ranking, move);
    }
}

static void offer_troupe(const Pieces *pieces, Troupe *troupe)
{
    const Stage *stage = pieces->stage;
    const Image *image = cast_image(stage->cast, troupe->first);
    Variant loop = {.kits = ANY_KIT, .tag = TAG_LOOP};
    for (int phase = 0; phase < stage->phases; phase++) {
        const Shape *shape = stage_shape(stage, troupe->first, phase);
        int cells = shape->box.width * shape->box.height / shape->row_step;
        int64_t cycles =
            LOOP_CYCLES + cells * (stage_is_masked(stage) ? MASKED_CELL_CYCLES : CELL_CYCLES);
        loop.cycles +=
            troupe->count * other_cycles(image, cycles, cycles, stage->cast->exact * cycles);
        for (int way = 0; way < DIRECTIONS; way++)
            loop.cycles += troupe->count * move_weight(image, way) * cycles;
    }
    offer_weighted(pieces, troupe, loop);
    for (int index = 0; index < BASES && stage_inside(stage, troupe->first).width; index++)
        offer_basis(pieces, troupe, index);
}

static Family *add_family(const Pieces *pieces, int first, Plan *plan)
{
    Family *family = plan_add_family(plan);
    family->kit_count = KITS;
    for (guint i = 0; i < pieces->all->len; i++) {
        const Piece *piece = pieces->all->pdata[i];
        int part = piece->kind == PIECE_ERASE  ? KIT_ERASERS
                   : piece->kind == PIECE_POUR ? KIT_POUR
                                               : KIT_MOVERS;
        for (int kit = 0; kit < KITS && piece->shared && piece->image == first; kit++)
            family->kit_bytes[kit] += kit & part ? piece->bytes : 0;
    }
    return family;
}

static void troupe_free(void *data)
{
    Troupe *troupe = data;
    for (int index = 0; index < BASES; index++)
        g_clear_pointer(&troupe->fused[index], g_ptr_array_unref);
    g_free(troupe);
}

Variants *variants_offer(const Pieces *pieces, Plan *plan)
{
    const Cast *cast = pieces->stage->cast;
    Variants *variants = g_new0(Variants, 1);
    variants->pieces = pieces;
    variants->troupes = g_ptr_array_new_with_free_func(troupe_free);
    Family *families[MOST_IMAGES] = {NULL};
    for (int image = 0; image < (int)cast->images->len;) {
        int kin = pieces->family_of[image];
        if (!families[kin])
            families[kin] = add_family(pieces, kin, plan);
        Troupe *troupe = g_new(Troupe, 1);
        *troupe = (Troupe){.first = image, .asset = family_add_asset(families[kin])};
        troupe->asset->chosen.tag = TAG_UNCHOSEN;
        do
            variants->troupe_of[troupe->first + troupe->count++] = troupe;
        while (cast_image(cast, image++)->next != troupe->first);
        g_ptr_array_add(variants->troupes, troupe);
        offer_troupe(pieces, troupe);
    }
    return variants;
}

void variants_free(Variants *variants)
{
    g_ptr_array_unref(variants->troupes);
    g_free(variants);
}

Casting variants_casting(const Variants *variants, int image, int phase)
{
    const Troupe *troupe = variants->troupe_of[image];
    int tag = troupe->asset->chosen.tag;
    if (tag <= TAG_LOOP)
        return (Casting){0};
    Casting casting = cast_basis(variants->pieces, bases[tag % BASES], image, phase);
    for (int i = 0; i < tag / BASES; i++) {
        const Piece *move = troupe->fused[tag % BASES]->pdata[i];
        if (move->image == image && move->phase == phase)
            casting.moves[piece_heading(move)] = move;
    }
    return casting;
}

static void add_possible_castings(const Pieces *pieces, int image, int phase, GArray *castings)
{
    for (int index = 0; index < BASES; index++) {
        Casting casting = cast_basis(pieces, bases[index], image, phase);
        g_array_append_val(castings, casting);
        for (int way = 0; way < DIRECTIONS; way++)
            casting.moves[way] = pieces->own[image][phase][PIECE_MOVE + way];
        g_array_append_val(castings, casting);
    }
}

GArray *variants_castings(const Variants *variants)
{
    const Stage *stage = variants->pieces->stage;
    GArray *castings = g_array_new(FALSE, FALSE, sizeof(Casting));
    for (guint image = 0; image < stage->cast->images->len; image++) {
        for (int phase = 0; phase < stage->phases; phase++) {
            Casting casting = variants_casting(variants, image, phase);
            g_array_append_val(castings, casting);
            if (variants->troupe_of[image]->asset->chosen.tag == TAG_UNCHOSEN)
                add_possible_castings(variants->pieces, image, phase, castings);
        }
    }
    return castings;
}

char *variants_describe(const Variants *variants, int image)
{
    int phases = variants->pieces->stage->phases, fused = 0, shared = 0;
    for (int phase = 0; phase < phases; phase++) {
        Casting casting = variants_casting(variants, image, phase);
        if (!casting.draw)
            return g_strdup("loop");
        for (int way = 0; way < DIRECTIONS; way++) {
            fused += casting.moves[way] && !casting.moves[way]->shared;
            shared += casting.moves[way] && casting.moves[way]->shared;
        }
    }
    const char *rest = shared ? "shared movers" : "erase and draw";
    const char *how =
        variants_casting(variants, image, 0).draw->kind == PIECE_POUR ? ", drawn from a table" : "";
    if (fused == phases * DIRECTIONS)
        return g_strconcat("fused", how, NULL);
    if (fused == 0)
        return g_strconcat(rest, how, NULL);
    return g_strdup_printf("%d of %d moves fused, %s%s", fused, phases * DIRECTIONS, rest, how);
}
