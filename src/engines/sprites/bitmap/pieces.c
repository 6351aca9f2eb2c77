#include "engines/sprites/bitmap/pieces.h"

#include "art/planes.h"

enum {
    EFFORT = 800000,
    /* No machine holds code for this many stores, so pieces beyond them are not searched. */
    MOST_DRAWING_STORES = 60000,
    MOST_STORES = 100000,
};

/* What a piece does to the screen. Positions count from the new hot spot. */
typedef struct {
    const Shape *old, *new; /* either may be NULL */
    Point old_at;
    bool draws; /* otherwise it leaves the changes of `new` to another piece */
    bool masks;
} Change;

typedef struct {
    Pieces *pieces;
    GPtrArray *footprints; /* by image and phase: all that its family changes, for the first one */
    GPtrArray *requests;
    GPtrArray *askers; /* the Piece of each request */
    int stores;
} Catalogue;

static int heading_of(const Piece *piece)
{
    return piece->kind >= PIECE_MOVE ? (int)piece->kind - PIECE_MOVE : STILL;
}

Arrival piece_arrival(const Stage *stage, const Piece *piece)
{
    int heading = heading_of(piece);
    Stride stride = stage_stride(stage, piece->phase, heading);
    bool walks = heading != STILL && !piece->shared;
    int image = walks ? cast_image(stage->cast, piece->image)->next : piece->image;
    int columns = stride.cells.x + stage_shape(stage, image, stride.phase)->box.x -
                  stage_shape(stage, piece->image, piece->phase)->box.x;
    return (Arrival){image, stride.phase, bitmap_offset(stage->bitmap, columns, stride.cells.y, 0),
                     stride.cells.y > 0};
}

static void add_store(Request *request, const Stage *stage, Change change, Point at, Store store)
{
    const Cell *old = shape_cell(change.old, at.x - change.old_at.x, at.y - change.old_at.y);
    const Cell *new = shape_cell(change.new, at.x, at.y);
    bool erases = old && old->changes >> store.plane & 1;
    bool paints = new &&new->changes >> store.plane & 1;
    if (!old && !new)
        return;
    store.keep = new &&change.draws ? new->keep : 0xff;
    store.value = new &&change.draws ? new->values[store.plane] : 0;
    store.optional = change.draws ? !erases && !paints : !erases || paints;
    if (change.masks) {
        store.optional = store.keep == 0xff;
    } else if (!stage->restores) {
        store.value |= planes_fill(stage->floor, store.plane, stage->bitmap) & store.keep;
        store.keep = 0;
    }
    if (!store.optional || !store.keep)
        g_array_append_val(request->stores, store);
}

static Rect reach_of(Change change)
{
    Rect a = (change.new ? change.new : change.old)->box, b = change.old ? change.old->box : a;
    b.x += change.old_at.x;
    b.y += change.old_at.y;
    Point corner = {MIN(a.x, b.x), MIN(a.y, b.y)};
    return (Rect){corner.x, corner.y, MAX(a.x + a.width, b.x + b.width) - corner.x,
                  MAX(a.y + a.height, b.y + b.height) - corner.y};
}

static void find_anchors(Request *request, const Stage *stage, const Piece *piece, int offset)
{
    Rect inside = stage_inside(stage, piece->image);
    Point way = heading_steps[heading_of(piece)];
    for (int y = inside.y; y < inside.y + inside.height; y++)
        for (int x = inside.x; x < inside.x + inside.width; x++)
            if ((x - 1) % stage->phases == piece->phase && rect_holds(inside, x + way.x, y + way.y))
                request->anchor_low[(uint8_t)(stage_offset(stage, (Point){x + way.x, y + way.y}) +
                                              offset)] = true;
}

static Request *make_request(const Stage *stage, const Piece *piece, Change change)
{
    Arrival arrival = piece_arrival(stage, piece);
    Surface surface = stage_surface(stage);
    if (change.masks)
        surface = (Surface){surface.screen, surface.plane_stride, surface.screen, false};
    Request *request = request_new(surface);

    Rect box = stage_shape(stage, arrival.image, arrival.phase)->box, reach = reach_of(change);
    int anchor = bitmap_offset(stage->bitmap, box.x, box.y, 0) -
                 (arrival.starts_at_old ? arrival.corner_moves : 0);
    for (int row = reach.y; row < reach.y + reach.height; row++)
        for (int plane = 0; plane < stage->bitmap->planes; plane++)
            for (int column = reach.x; column < reach.x + reach.width; column++)
                add_store(request, stage, change, (Point){column, row},
                          (Store){.offset = bitmap_offset(stage->bitmap, column, row, 0) - anchor,
                                  .row = row,
                                  .plane = plane});
    find_anchors(request, stage, piece, anchor);
    if (!arrival.starts_at_old && ABS(arrival.corner_moves) > 1)
        request->bc = (uint16_t)arrival.corner_moves;
    return request;
}

static void ask(Catalogue *catalogue, Piece *piece, Change change)
{
    Request *request = make_request(catalogue->pieces->stage, piece, change);
    catalogue->stores += request->stores->len;
    g_ptr_array_add(catalogue->requests, request);
    g_ptr_array_add(catalogue->askers, piece);
}

static const Shape *footprint(const Catalogue *catalogue, int image, int phase)
{
    const Pieces *pieces = catalogue->pieces;
    return catalogue->footprints->pdata[pieces->family_of[image] * pieces->stage->phases + phase];
}

static const Shape *shape_of(const Catalogue *catalogue, bool shared, int image, int phase)
{
    return shared ? footprint(catalogue, image, phase)
                  : stage_shape(catalogue->pieces->stage, image, phase);
}

static void ask_for_moves(Catalogue *catalogue, Piece *pieces)
{
    const Stage *stage = catalogue->pieces->stage;
    for (Piece *piece = pieces + PIECE_MOVE; piece < pieces + PIECE_KINDS; piece++) {
        Arrival arrival = piece_arrival(stage, piece);
        Point cells = stage_stride(stage, piece->phase, heading_of(piece)).cells;
        ask(catalogue, piece,
            (Change){shape_of(catalogue, piece->shared, piece->image, piece->phase),
                     shape_of(catalogue, piece->shared, arrival.image, arrival.phase),
                     (Point){-cells.x, -cells.y}, .draws = !piece->shared});
    }
}

static int image_before(const Cast *cast, int image)
{
    int before = image;
    while (cast_image(cast, before)->next != image)
        before = cast_image(cast, before)->next;
    return before;
}

static void ask_for_repaint(Catalogue *catalogue, Piece *piece)
{
    const Stage *stage = catalogue->pieces->stage;
    g_autoptr(Shape) shape = shape_copy(stage_shape(stage, piece->image, piece->phase));
    for (int heading = 0; heading < DIRECTIONS; heading++) {
        Stride back = stage_stride(stage, piece->phase, heading);
        shape_absorb(shape, stage_shape(stage, image_before(stage->cast, piece->image), back.phase),
                     back.cells, footprint(catalogue, piece->image, piece->phase));
    }
    ask(catalogue, piece, (Change){.new = shape, .draws = true});
}

static void ask_for_drawing(Catalogue *catalogue, int image, int phase)
{
    const Stage *stage = catalogue->pieces->stage;
    const Shape *shape = stage_shape(stage, image, phase);
    Piece *own = catalogue->pieces->own[image][phase];
    Piece *shared = catalogue->pieces->shared[catalogue->pieces->family_of[image]][phase];
    ask(catalogue, &own[PIECE_DRAW], (Change){.new = shape, .draws = true});
    ask(catalogue, &own[PIECE_ERASE], (Change){.old = shape});
    if (stage->cast->exact)
        ask(catalogue, &own[PIECE_COVER], (Change){.new = shape, .draws = true, .masks = true});
    if (!stage->paged)
        ask_for_repaint(catalogue, &own[PIECE_REPAINT]);
    if (g_ptr_array_find(catalogue->askers, &shared[PIECE_ERASE], NULL))
        return;
    ask(catalogue, &shared[PIECE_ERASE], (Change){.old = footprint(catalogue, image, phase)});
    if (!stage->paged)
        ask_for_moves(catalogue, shared);
}

static int by_weight(const void *left, const void *right, void *cast)
{
    return cast_image(cast, *(const int *)right)->weight -
           cast_image(cast, *(const int *)left)->weight;
}

/* The heaviest images come first, in case there are too many for all to be searched. A walk's
 * images stand together, and are taken or left together. */
static void ask_for_all(Catalogue *catalogue)
{
    const Stage *stage = catalogue->pieces->stage;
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
            ask_for_moves(catalogue, catalogue->pieces->own[order[i]][phase]);
}

static bool are_kin(const Image *a, const Image *b)
{
    return a->art->size.width == b->art->size.width && a->art->size.height == b->art->size.height &&
           a->style == b->style && a->hot_spot.x == b->hot_spot.x && a->hot_spot.y == b->hot_spot.y;
}

static void join_family(Catalogue *catalogue, int image)
{
    const Stage *stage = catalogue->pieces->stage;
    int first = 0;
    while (!are_kin(cast_image(stage->cast, first), cast_image(stage->cast, image)))
        first++;
    catalogue->pieces->family_of[image] = first;
    for (int phase = 0; phase < stage->phases; phase++) {
        const Shape *shape = stage_shape(stage, image, phase);
        g_ptr_array_add(catalogue->footprints, shape_copy(shape));
        shape_absorb((Shape *)footprint(catalogue, image, phase), shape, (Point){0, 0}, NULL);
    }
}

static void name_pieces(const Stage *stage, PieceSet set, int image, bool shared)
{
    static const char *const verbs[] = {"draw", "repaint", "cover", "erase"};
    for (int phase = 0; phase < stage->phases; phase++) {
        for (PieceKind kind = 0; kind < PIECE_KINDS; kind++) {
            const char *verb = kind < PIECE_MOVE ? verbs[kind] : heading_names[kind - PIECE_MOVE];
            char *label = g_strdup_printf("bs_%s_%s%d_%s", cast_image(stage->cast, image)->name,
                                          shared ? "kin_p" : "p", phase, verb);
            set[phase][kind] = (Piece){kind, image, phase, shared, .label = label};
        }
    }
}

Pieces *pieces_search(const Stage *stage, const Build *build)
{
    int count = stage->cast->images->len;
    Pieces *pieces = g_new(Pieces, 1);
    *pieces = (Pieces){stage,
                       op_costs(build->isa, stage->machine->cycles),
                       g_new(int, count),
                       g_new0(PieceSet, count),
                       g_new0(PieceSet, count),
                       NULL};
    g_autoptr(GPtrArray) footprints = g_ptr_array_new_with_free_func((GDestroyNotify)shape_free);
    g_autoptr(GPtrArray) requests = g_ptr_array_new_with_free_func((GDestroyNotify)request_free);
    g_autoptr(GPtrArray) askers = g_ptr_array_new();
    Catalogue catalogue = {pieces, footprints, requests, askers, 0};
    for (int image = 0; image < count; image++) {
        join_family(&catalogue, image);
        name_pieces(stage, pieces->own[image], image, false);
        name_pieces(stage, pieces->shared[image], image, true);
    }
    ask_for_all(&catalogue);

    pieces->bodies =
        search_all(requests, &pieces->costs, build_effort(build, EFFORT), build->options.threads);
    for (guint i = 0; i < askers->len; i++)
        ((Piece *)askers->pdata[i])->body = pieces->bodies->pdata[i];
    return pieces;
}

void pieces_free(Pieces *pieces)
{
    for (guint image = 0; image < pieces->stage->cast->images->len; image++) {
        for (int phase = 0; phase < pieces->stage->phases; phase++) {
            for (PieceKind kind = 0; kind < PIECE_KINDS; kind++) {
                g_free(pieces->own[image][phase][kind].label);
                g_free(pieces->shared[image][phase][kind].label);
            }
        }
    }
    g_ptr_array_unref(pieces->bodies);
    g_free(pieces->family_of);
    g_free(pieces->own);
    g_free(pieces->shared);
    g_free(pieces);
}
