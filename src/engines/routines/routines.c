#include "engines/routines/routines.h"

#include <string.h>

#include "art/match.h"
#include "asm/source.h"
#include "base/names.h"
#include "read/sheet.h"

/* A byte takes over two of code, so no machine could hold more than MOST_BYTES. */
enum { MOST_ROUTINES = 256, MOST_BYTES = 24576, LARGEST_FRAME = 2048, EFFORT = 40000 };

typedef struct {
    Build *build;
    Routines *routines;
    GHashTable *symbols;
    int bytes; /* that the pictures cover so far */
} Reader;

static void routine_clear(void *data)
{
    LoneRoutine *lone = data;
    g_free(lone->label);
    g_free(lone->summary);
    art_free(lone->art);
    g_clear_pointer(&lone->routine, routine_free);
}

void routines_free(void *state)
{
    g_array_unref(((Routines *)state)->routines);
    g_free(state);
}

static Art *widen(const Art *art, int shift, Size cell)
{
    Art *wide = art_new((Size){ceil_div(art->size.width + shift, cell.width) * cell.width,
                               ceil_div(art->size.height, cell.height) * cell.height},
                        TRANSPARENT);
    art_paint(wide, art, (Point){shift, 0}, art_bounds(wide));
    return wide;
}

static bool add_routine(Reader *reader, const Node *node, const char *name, Art *art,
                        GError **error)
{
    const Easel *easel = &reader->routines->easel;
    Size cells = easel_cells_of(easel, art);
    LoneRoutine lone = {
        .label = g_strconcat("bs_draw_", name_to_symbol(name, reader->symbols), NULL),
        .summary = g_strdup_printf("Draws %d bytes by %d rows, from the top left at `address`.",
                                   cells.width, cells.height),
        .art = art};
    g_array_append_val(reader->routines->routines, lone);
    api_add_calls(reader->build->api,
                  (Call[]){{"void", lone.label, "uint8_t *address", lone.summary}, {0}});
    reader->bytes += cells.width * cells.height * easel->planes;
    if (cells.width > easel->cells.width || cells.height > easel->cells.height)
        return fail_at(error, node->place,
                       "a routine does not clip, so its picture must fit the screen's %dx%d "
                       "pixels; crop it, or cut it up with 'frame'",
                       easel->cells.width * easel->cell.width,
                       easel->cells.height * easel->cell.height);
    return (reader->routines->routines->len <= MOST_ROUTINES && reader->bytes <= MOST_BYTES) ||
           fail_at(error, node->place, "'routines' takes up to %d frames, covering %d bytes in all",
                   MOST_ROUTINES, MOST_BYTES);
}

/* `hero: hero.png`, or `hero: {image: hero.png, frame: 8x16, shift: 2}`. */
static bool read_sheet(Reader *reader, const Node *node, GError **error)
{
    const Easel *easel = &reader->routines->easel;
    if (!node->text && !node_check_map(node, KEYS(SHEET_KEYS, "shift"), NULL, error))
        return false;
    g_autoptr(Sheet) sheet =
        sheet_read(reader->build->project, node, (Size){0, 0}, LARGEST_FRAME, error);
    int shift = 0;
    if (!sheet || !node_int(node_find(node, "shift"), 0, easel->cell.width - 1, &shift, error))
        return false;
    int count = MIN(sheet->frame_count, MOST_ROUTINES + 1); /* add_routine refuses one too many */
    g_autoptr(GPtrArray) frames = sheet_frames(sheet, NULL, count, error);
    g_autoptr(GPtrArray) arts =
        frames ? art_convert(pictures_of(frames), palette_of(reader->build->machine), error) : NULL;
    for (int i = 0; arts && i < count; i++) {
        g_autofree char *name =
            count > 1 ? g_strdup_printf("%s_%d", node->key, i) : g_strdup(node->key);
        if (!add_routine(reader, node, name, widen(arts->pdata[i], shift, easel->cell), error))
            return false;
    }
    return arts;
}

Routines *routines_load(Build *build, const Node *settings, Easel easel, GError **error)
{
    if (!node_check_map(settings, NULL, NULL, error))
        return NULL;
    Routines *routines = g_new(Routines, 1);
    *routines = (Routines){easel, g_array_new(FALSE, FALSE, sizeof(LoneRoutine))};
    g_array_set_clear_func(routines->routines, routine_clear);
    g_autoptr(GHashTable) symbols = name_set_new();
    Reader reader = {build, routines, symbols, 0};
    bool read =
        node_count(settings) > 0 ||
        fail_at(error, settings->place, "'routines' names pictures, as in 'hero: hero.png'");
    for (int i = 0; read && i < node_count(settings); i++)
        read = read_sheet(&reader, node_child(settings, i), error);
    if (!read)
        g_clear_pointer(&routines, routines_free);
    api_add_constant(build->api, easel.row_stride, "BS_VIDEO_STRIDE");
    return routines;
}

/* Sets the pictures out in rows, for as long as there is room. */
void routines_add_viewer(void *state, Build *build)
{
    const Routines *routines = state;
    const Easel *easel = &routines->easel;
    Point at = {0, 0};
    int below = 0;
    emit(build->program, "section viewer, system\nbs_main:");
    for (guint i = 0; i < routines->routines->len; i++) {
        Size cells = easel_cells_of(easel, routines_at(routines, i)->art);
        if (at.x + cells.width > easel->cells.width)
            at = (Point){0, below};
        if (at.y + cells.height > easel->cells.height)
            break;
        emit(build->program, "ld hl,%s+%d\ncall %s", easel->label, at.x + at.y * easel->row_stride,
             routines_at(routines, i)->label);
        at.x += cells.width + 1;
        below = MAX(below, at.y + cells.height + 1);
    }
    emit(build->program, "ret");
}

static Request *make_request(const Easel *easel, const Art *art)
{
    Request *request =
        request_new((Surface){easel->top_bits, easel->plane_stride, easel->top_bits, false});
    request->keeps_sp = true;
    memset(request->anchor_low, true, sizeof request->anchor_low);
    Size cells = easel_cells_of(easel, art);
    for (int row = 0; row < cells.height; row++) {
        for (int plane = 0; plane < easel->planes; plane++) {
            for (int column = 0; column < cells.width; column++) {
                Store store = {.offset = column + row * easel->row_stride, row, plane};
                easel->encode(easel, art,
                              (Point){column * easel->cell.width, row * easel->cell.height},
                              &store);
                if (store.keep != 0xff)
                    g_array_append_val(request->stores, store);
            }
        }
    }
    return request;
}

bool routines_offer(void *state, Build *build, G_GNUC_UNUSED GError **error)
{
    const Routines *routines = state;
    g_autoptr(GPtrArray) requests = g_ptr_array_new_with_free_func((GDestroyNotify)request_free);
    for (guint i = 0; i < routines->routines->len; i++)
        g_ptr_array_add(requests, make_request(&routines->easel, routines_at(routines, i)->art));
    OpCosts costs = op_costs(build->isa, build->machine->cycles);
    g_autoptr(GPtrArray) found = search_all(requests, &costs, build_effort(build, EFFORT),
                                            build->options.threads, build->options.cache);
    for (guint i = 0; i < routines->routines->len; i++) {
        LoneRoutine *lone = routines_at(routines, i);
        Size cells = easel_cells_of(&routines->easel, lone->art);
        lone->routine = g_ptr_array_steal_index(found, 0);
        emit(build->program,
             "section %s\n; Draws %d bytes by %d rows, from the top left at HL. Spoils AF, BC, DE "
             "and HL.\n%s:",
             lone->label, cells.width, cells.height, lone->label);
        routine_emit(lone->routine, build->program, &costs, G_MAXINT);
        emit(build->program, "ret");
    }
    return true;
}
