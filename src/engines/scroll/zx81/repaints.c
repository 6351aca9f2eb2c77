/* Under the moving pointer the panel slides with the map, and must be put back. Rows that are off
 * the screen are kept at each column's commonest character, or else hold just what they held when
 * the pointer wrapped away from them. So a wrap too repaints only the cells that stand out. */
#include "asm/source.h"
#include "engines/scroll/zx81/methods.h"

enum { DOWN, UP, WRAP, MOVES };

enum {
    EFFORT = 40000,
    LONGEST_BRIDGE = 2, /* cells between two fields that are quicker copied than passed */
    /* In place of a code. */
    IN_WINDOW = -1,
    IN_FIELD = -2,
    NOT_KNOWN = -3,
};

struct Repaints {
    const Scroll *scroll;
    int guard_rows;
    int start; /* of each file in its page */
    uint8_t at_rest[ZX81_COLUMNS];
    bool uniform[ZX81_COLUMNS]; /* the column is one character from top to bottom */
    OpCosts costs;
    GPtrArray *routines;
};

static int panel_cell(const Scroll *scroll, int column, int row)
{
    if (rect_holds(scroll->window, column, row))
        return IN_WINDOW;
    return scroll_in_field(scroll, column, row) ? IN_FIELD : cells_at(scroll->panel, column, row);
}

static bool meets_window(const Scroll *scroll, int column)
{
    return rect_holds(scroll->window, column, scroll->window.y);
}

static void survey_column(Repaints *repaints, int column)
{
    int counts[256] = {0}, commonest = 0;
    for (int row = 0; row < ZX81_ROWS; row++) {
        int code = panel_cell(repaints->scroll, column, row);
        if (code >= 0 && ++counts[code] > counts[commonest])
            commonest = code;
    }
    repaints->at_rest[column] = commonest;
    repaints->uniform[column] = counts[commonest] == ZX81_ROWS;
}

/* What a cell holds once the pointer has moved, before any repainting. Row -1 and row 24 are those
 * that have just left. */
static int found_at(const Repaints *repaints, int move, int column, int row)
{
    const Scroll *scroll = repaints->scroll;
    int source = move == DOWN ? row + 1 : row - 1;
    if (repaints->uniform[column])
        return repaints->at_rest[column];
    if (move != WRAP)
        return source >= 0 && source < ZX81_ROWS ? panel_cell(scroll, column, source) : NOT_KNOWN;
    /* The screens before and after a wrap share one row. */
    bool shared = row == 0 || row == ZX81_ROWS - 1;
    return shared || meets_window(scroll, column) ? NOT_KNOWN : repaints->at_rest[column];
}

static int wanted_at(const Repaints *repaints, int column, int row)
{
    if (row >= 0 && row < ZX81_ROWS)
        return panel_cell(repaints->scroll, column, row);
    return meets_window(repaints->scroll, column) ? IN_WINDOW : repaints->at_rest[column];
}

static Request *make_request(const Repaints *repaints, int move)
{
    Request *request = request_new((Surface){.screen = ZX81_RAM, .under = ZX81_RAM});
    request->keeps_sp = true;
    if (move != WRAP)
        request->bc = (uint16_t)(move == DOWN ? ZX81_STRIDE : -ZX81_STRIDE);
    for (int top = 0; top < ZX81_ROWS; top++)
        request->anchor_low[(repaints->start + top * ZX81_STRIDE) % 256] =
            move != WRAP || top % (ZX81_ROWS - 1) == 0;
    for (int row = -(move == DOWN); row < ZX81_ROWS + (move == UP); row++) {
        for (int column = 0; column < ZX81_COLUMNS; column++) {
            int code = wanted_at(repaints, column, row);
            Store store = {.offset = 1 + row * ZX81_STRIDE + column, .row = row + 1, .value = code};
            if (code >= 0 && code != found_at(repaints, move, column, row))
                g_array_append_val(request->stores, store);
        }
    }
    return request;
}

Repaints *repaints_new(const Scroll *scroll, int guard_rows, const Build *build)
{
    Repaints *repaints = g_new(Repaints, 1);
    *repaints = (Repaints){scroll, guard_rows,
                           ceil_div(guard_rows * ZX81_STRIDE, ZX81_COLUMNS) * ZX81_COLUMNS,
                           .costs = op_costs(build->isa, build->machine->cycles)};
    for (int column = 0; column < ZX81_COLUMNS; column++)
        survey_column(repaints, column);
    g_autoptr(GPtrArray) requests = g_ptr_array_new_with_free_func((GDestroyNotify)request_free);
    for (int move = 0; move < MOVES; move++)
        g_ptr_array_add(requests, make_request(repaints, move));
    repaints->routines = search_all(requests, &repaints->costs, EFFORT, build->options.threads,
                                    build->options.cache);
    return repaints;
}

void repaints_free(Repaints *repaints)
{
    g_ptr_array_unref(repaints->routines);
    g_free(repaints);
}

static void define_fields(const Scroll *scroll, Program *program)
{
    emit(program, "macro repaint_fields\n"
                  "ld hl,(D_FILE) ; copy the fields from the file on show");
    int reached = 0;
    for (int offset = 1; offset < ZX81_FILE_BYTES; offset++) {
        int column = (offset - 1) % ZX81_STRIDE, row = (offset - 1) / ZX81_STRIDE;
        if (column == ZX81_COLUMNS || !scroll_in_field(scroll, column, row))
            continue;
        if (offset - reached > LONGEST_BRIDGE || scroll->window.width <= LONGEST_BRIDGE) {
            emit(program, "ld bc,%d\nadd hl,bc\nex de,hl\nadd hl,bc\nex de,hl", offset - reached);
            reached = offset;
        }
        for (; reached <= offset; reached++)
            emit(program, "ldi");
    }
    emit(program, "endm");
}

void repaints_emit_files(const Repaints *repaints, Program *program)
{
    uint8_t codes[2 * ZX81_ROWS][ZX81_COLUMNS];
    for (int row = 0; row < 2 * ZX81_ROWS; row++)
        for (int column = 0; column < ZX81_COLUMNS; column++)
            codes[row][column] = row < ZX81_ROWS ? cells_at(repaints->scroll->panel, column, row)
                                                 : repaints->at_rest[column];
    for (int i = 0; i < 2; i++) {
        emit(program, "section scroll_file_%d, align 256\nds %d\nscroll_file_%d:", i,
             repaints->start, i);
        zx81_emit_rows(program, codes[0], 2 * ZX81_ROWS);
        /* The last row is never shown either. */
        emit(program, "ds %d", MAX(0, repaints->guard_rows - 1) * ZX81_STRIDE);
    }
}

void repaints_emit(const Repaints *repaints, Program *program)
{
    static const char *const openings[] = {"macro repaint_down", "macro repaint_up",
                                           "section repaint_wrap\nrepaint_wrap:"};
    for (int move = 0; move < MOVES; move++) {
        emit(program, "%s", openings[move]);
        routine_emit(repaints->routines->pdata[move], program, &repaints->costs, G_MAXINT);
        emit(program, move == WRAP ? "ret" : "endm");
    }
    emit(program, "FIRST_SLIDE equ %d", repaints->start);
    define_fields(repaints->scroll, program);
}
