#include "engines/sprites/bitmap/pieces.h"

#include <string.h>

#include "engines/sprites/bitmap/change.h"

enum {
    EFFORT = 2000000,
    /* No machine holds code for this many stores, so pieces beyond them are not searched. */
    MOST_DRAWING_STORES = 60000,
    MOST_STORES = 100000,
    TALLEST_POUR = 48, /* a column is poured with interrupts off */
};

typedef struct {
    Pieces *pieces;
    const Stage *stage;
    GPtrArray *footprints; /* by image and phase: for the first of a family, all that it changes */
    GPtrArray *requests;
    GPtrArray *askers; /* the Piece of each request */
    int stores;
} Catalogue;

static Piece *add_piece(Catalogue *catalogue, Piece model)
{
    static const char *const verbs[] = {"draw",  "repaint", "cover", "pour",
                                        "erase", "wipe",    "band"};
    Pieces *pieces = catalogue->pieces;
    const char *name = cast_image(catalogue->stage->cast, model.image)->name;
    const char *verb =
        model.kind < PIECE_MOVE ? verbs[model.kind] : heading_names[piece_heading(&model)];
    Piece *piece = g_memdup2(&model, sizeof model);
    piece->label = model.kind == PIECE_BAND
                       ? g_strdup_printf("bs_%s_kin_band%u", name, pieces->all->len)
                       : g_strdup_printf("bs_%s_%s%d_%s", name, model.shared ? "kin_p" : "p",
                                         model.phase, verb);
    g_ptr_array_add(pieces->all, piece);
    (model.shared ? pieces->shared : pieces->own)[model.image][model.phase][model.kind] = piece;
    return piece;
}

static void ask(Catalogue *catalogue, Piece *piece, Request *request)
{
    catalogue->stores += request->stores->len;
    g_ptr_array_add(catalogue->requests, request);
    g_ptr_array_add(catalogue->askers, piece);
}

static void find_anchors(Request *request, const Stage *stage, const Piece *piece, Point anchor)
{
    Rect inside = stage_inside(stage, piece->image);
    Point way = heading_steps[piece_heading(piece)];
    int offset = bitmap_offset(stage->bitmap, anchor.x, anchor.y, 0);
    for (int y = inside.y + way.y; y < inside.y + inside.height + way.y; y++)
        for (int x = inside.x + way.x; x < inside.x + inside.width + way.x; x++)
            if ((x - way.x - 1) % stage->phases == piece->phase && rect_holds(inside, x, y))
                request->anchor_low[(uint8_t)(stage_offset(stage, (Point){x, y}) + offset)] = true;
}

/* Asks for a piece's body, which starts at the sprite's corner. */
static void ask_for_change(Catalogue *catalogue, Piece *piece, Change change)
{
    const Stage *stage = catalogue->stage;
    int heading = piece_heading(piece);
    Arrival arrival = stage_arrival(stage, piece->image, piece->phase, heading);
    bool at_old = heading_steps[heading].y > 0;
    Rect box = stage_shape(stage, piece->image, at_old ? piece->phase : arrival.phase)->box;
    change.before_at = (Point){-arrival.cells.x, -arrival.cells.y};
    change.anchor =
        at_old ? (Point){box.x - arrival.cells.x, box.y - arrival.cells.y} : (Point){box.x, box.y};
    Request *request = change_to_request(change, stage);
    find_anchors(request, stage, piece, change.anchor);
    if (!at_old && ABS(arrival.corner_moves) > 1)
        request->bc = (uint16_t)arrival.corner_moves;
    ask(catalogue, piece, request);
}

/* Finds or makes the family's piece of a kind that erases `part`, starting with HL at `anchor`. */
static const Piece *share_eraser(Catalogue *catalogue, Piece model, const Shape *part, Point anchor)
{
    g_autoptr(Request) request =
        change_to_request((Change){.before = part, .anchor = anchor}, catalogue->stage);
    memset(request->anchor_low, true, sizeof request->anchor_low);
    for (guint i = 0; i < catalogue->askers->len; i++) {
        const Piece *known = catalogue->askers->pdata[i];
        if (known->shared && known->kind == model.kind && known->image == model.image &&
            requests_match(catalogue->requests->pdata[i], request))
            return known;
    }
    Piece *piece = add_piece(catalogue, model);
    ask(catalogue, piece, g_steal_pointer(&request));
    return piece;
}

static Shape *footprint(const Catalogue *catalogue, int image, int phase)
{
    int family = catalogue->pieces->family_of[image];
    return catalogue->footprints->pdata[family * catalogue->stage->phases + phase];
}

/* A mover leaves its band to a piece that other movers share: whole columns if it uncovers any, and
 * otherwise all that it uncovers. */
static void ask_for_mover(Catalogue *catalogue, Piece model)
{
    const Stage *stage = catalogue->stage;
    Piece *mover = add_piece(catalogue, model);
    Arrival arrival = stage_arrival(stage, model.image, model.phase, piece_heading(mover));
    const Shape *before = footprint(catalogue, model.image, model.phase);
    const Shape *after = footprint(catalogue, model.image, arrival.phase);
    g_autoptr(Shape) uncovered = shape_less(before, after, arrival.cells);
    Rect old = shape_extent(before), new = shape_extent(after);
    int left = new.x + arrival.cells.x, right = left + new.width;
    Rect columns = left > old.x ? (Rect){old.x, old.y, left - old.x, old.height}
                                : (Rect){right, old.y, old.x + old.width - right, old.height};
    columns = rects_intersect(columns, old);
    Rect part = columns.width ? columns : shape_extent(uncovered);
    if (part.width == 0)
        return;

    g_autoptr(Shape) band = shape_crop(uncovered, part);
    g_autoptr(Shape) rest = shape_less(uncovered, band, (Point){0, 0});
    /* PUSH works back from the right. */
    Point anchor = {part.x + (part.width > 1 && !stage->restores ? part.width : 0), part.y};
    model.kind = PIECE_BAND;
    mover->next = share_eraser(catalogue, model, band, anchor);
    mover->next_anchor = bitmap_offset(stage->bitmap, anchor.x - arrival.cells.x - after->box.x,
                                       anchor.y - arrival.cells.y - after->box.y, 0);
    if (shape_extent(rest).width)
        ask_for_change(catalogue, mover, (Change){.before = rest});
}

static void ask_for_family(Catalogue *catalogue, int image, int phase)
{
    const Shape *shape = footprint(catalogue, image, phase);
    Piece model = {.kind = PIECE_ERASE, .image = image, .phase = phase, .shared = true};
    catalogue->pieces->shared[image][phase][PIECE_ERASE] =
        share_eraser(catalogue, model, shape, (Point){shape->box.x, shape->box.y});
    model.kind = PIECE_WIPE;
    add_piece(catalogue, model);
    model.kind = PIECE_POUR;
    if (phase == 0 && shape->box.height / shape->row_step <= TALLEST_POUR)
        add_piece(catalogue, model);
    for (model.kind = PIECE_MOVE; !catalogue->stage->paged && model.kind < PIECE_KINDS;
         model.kind++)
        ask_for_mover(catalogue, model);
}

static void ask_for_own(Catalogue *catalogue, PieceKind kind, int image, int phase, Change change)
{
    ask_for_change(catalogue,
                   add_piece(catalogue, (Piece){.kind = kind, .image = image, .phase = phase}),
                   change);
}

static int image_before(const Cast *cast, int image)
{
    int before = image;
    while (cast_image(cast, before)->next != image)
        before = cast_image(cast, before)->next;
    return before;
}

static void ask_for_repaint(Catalogue *catalogue, int image, int phase)
{
    const Stage *stage = catalogue->stage;
    g_autoptr(Shape) shape = shape_copy(stage_shape(stage, image, phase));
    for (int heading = 0; heading < DIRECTIONS; heading++) {
        Arrival back = stage_arrival(stage, image, phase, heading);
        shape_absorb(shape, stage_shape(stage, image_before(stage->cast, image), back.phase),
                     back.cells, footprint(catalogue, image, phase));
    }
    ask_for_own(catalogue, PIECE_REPAINT, image, phase, (Change){.after = shape});
}

static void ask_for_drawing(Catalogue *catalogue, int image, int phase)
{
    const Stage *stage = catalogue->stage;
    const Shape *shape = stage_shape(stage, image, phase);
    ask_for_own(catalogue, PIECE_DRAW, image, phase, (Change){.after = shape});
    ask_for_own(catalogue, PIECE_ERASE, image, phase, (Change){.before = shape});
    if (stage->cast->exact)
        ask_for_own(catalogue, PIECE_COVER, image, phase, (Change){.after = shape, .masks = true});
    if (!stage->paged)
        ask_for_repaint(catalogue, image, phase);
}

static void ask_for_moves(Catalogue *catalogue, int image, int phase)
{
    const Stage *stage = catalogue->stage;
    for (int heading = 0; heading < DIRECTIONS; heading++) {
        Arrival arrival = stage_arrival(stage, image, phase, heading);
        ask_for_own(catalogue, PIECE_MOVE + heading, image, phase,
                    (Change){.before = stage_shape(stage, image, phase),
                             .after = stage_shape(stage, arrival.image, arrival.phase)});
    }
}

static void add_shared_code(Catalogue *catalogue, int image)
{
    Pieces *pieces = catalogue->pieces;
    int family = pieces->family_of[image];
    for (int phase = 0; family == image && phase < catalogue->stage->phases; phase++)
        shape_fill_extent(footprint(catalogue, image, phase));
    for (int phase = 0; phase < catalogue->stage->phases; phase++) {
        if (family == image)
            ask_for_family(catalogue, image, phase);
        const Piece *pour = pieces->shared[family][0][PIECE_POUR];
        if (pour)
            add_piece(catalogue,
                      (Piece){.kind = PIECE_POUR, .image = image, .phase = phase, .next = pour});
    }
}

static int by_weight(const void *left, const void *right, void *cast)
{
    return cast_image(cast, *(const int *)right)->weight -
           cast_image(cast, *(const int *)left)->weight;
}

/* The heaviest images come first, in case there are too many for all to be searched. A walk's
 * images stand together, and are taken or left together. */
static void ask_for_images(Catalogue *catalogue)
{
    const Stage *stage = catalogue->stage;
    int count = stage->cast->images->len, drawn = 0, order[MOST_IMAGES];
    for (int image = 0; image < count; image++)
        order[image] = image;
    g_qsort_with_data(order, count, sizeof *order, by_weight, (void *)stage->cast);

    for (; drawn < count; drawn++) {
        if (catalogue->stores > MOST_DRAWING_STORES &&
            image_before(stage->cast, order[drawn]) >= order[drawn])
            break;
        for (int phase = 0; phase < stage->phases; phase++)
            ask_for_drawing(catalogue, order[drawn], phase);
    }
    for (int i = 0; i < drawn && !stage->paged; i++)
        for (int phase = 0; phase < stage->phases && catalogue->stores < MOST_STORES; phase++)
            ask_for_moves(catalogue, order[i], phase);
}

static bool are_kin(const Image *a, const Image *b)
{
    return a->art->size.width == b->art->size.width && a->art->size.height == b->art->size.height &&
           a->style == b->style && a->hot_spot.x == b->hot_spot.x && a->hot_spot.y == b->hot_spot.y;
}

static void join_family(Catalogue *catalogue, int image)
{
    const Stage *stage = catalogue->stage;
    int first = 0;
    while (!are_kin(cast_image(stage->cast, first), cast_image(stage->cast, image)))
        first++;
    catalogue->pieces->family_of[image] = first;
    for (int phase = 0; phase < stage->phases; phase++) {
        const Shape *shape = stage_shape(stage, image, phase);
        g_ptr_array_add(catalogue->footprints, shape_copy(shape));
        shape_absorb(footprint(catalogue, image, phase), shape, (Point){0, 0}, NULL);
    }
}

static void piece_free(void *piece)
{
    g_free(((Piece *)piece)->label);
    g_free(piece);
}

Pieces *pieces_search(const Stage *stage, const Build *build)
{
    int count = stage->cast->images->len;
    Pieces *pieces = g_new(Pieces, 1);
    *pieces = (Pieces){.stage = stage,
                       .costs = op_costs(build->isa, stage->machine->cycles),
                       .all = g_ptr_array_new_with_free_func(piece_free),
                       .family_of = g_new(int, count),
                       .own = g_new0(PieceSet, count),
                       .shared = g_new0(PieceSet, count)};
    g_autoptr(GPtrArray) footprints = g_ptr_array_new_with_free_func((GDestroyNotify)shape_free);
    g_autoptr(GPtrArray) requests = g_ptr_array_new_with_free_func((GDestroyNotify)request_free);
    g_autoptr(GPtrArray) askers = g_ptr_array_new();
    Catalogue catalogue = {pieces, stage, footprints, requests, askers, 0};
    for (int image = 0; image < count; image++)
        join_family(&catalogue, image);
    for (int image = 0; image < count; image++)
        add_shared_code(&catalogue, image);
    ask_for_images(&catalogue);

    pieces->bodies = search_all(requests, &pieces->costs, build_effort(build, EFFORT),
                                build->options.threads, build->options.cache);
    for (guint i = 0; i < askers->len; i++)
        ((Piece *)askers->pdata[i])->body = pieces->bodies->pdata[i];
    return pieces;
}

void pieces_free(Pieces *pieces)
{
    g_ptr_array_unref(pieces->all);
    g_ptr_array_unref(pieces->bodies);
    g_free(pieces->family_of);
    g_free(pieces->own);
    g_free(pieces->shared);
    g_free(pieces);
}
