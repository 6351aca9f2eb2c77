#include "asm/source.h"
#include "engines/scroll/zx81/methods.h"
#include "engines/scroll/zx81/phrases.h"

enum {
    OPCODE_EXX = 0xd9,
    OPCODE_JP_HL = 0xe9,
    OPCODE_RET = 0xc9,
    JUMP_CELLS = 2, /* that end a window row */
    QUARTERS = 4,
    RING_ROWS = 64,
    MOST_CUTS_TRIED = 48,
};

static bool has_right(Rect window)
{
    return window.x + window.width + JUMP_CELLS <= ZX81_COLUMNS;
}

/* A line starts one cell left of the screen, and its last jump may stand one beyond. */
static int line_columns(Rect window)
{
    return 1 + ZX81_COLUMNS + (window.x + window.width == ZX81_COLUMNS);
}

/* When every row has the window in it, the panel stores nothing for those columns. */
static int columns_left_out(Rect window)
{
    if (window.height < ZX81_ROWS)
        return 0;
    return has_right(window) ? window.width + JUMP_CELLS : line_columns(window) - window.x;
}

static int panel_stride(Rect window)
{
    return line_columns(window) + 1 - columns_left_out(window);
}

int smooth_panel_offset(const Scroll *scroll, int column, int row)
{
    Rect window = scroll->window;
    return row * panel_stride(window) + 1 + column -
           (column > window.x ? columns_left_out(window) : 0);
}

static void emit_panel(const Scroll *scroll, Program *program)
{
    Rect window = scroll->window;
    int stride = panel_stride(window);
    emit(program, "section smooth_panel\nsmooth_panel:");
    for (int row = 0; row < ZX81_ROWS; row++) {
        uint8_t bytes[ZX81_COLUMNS + 3] = {0};
        bool split = row >= window.y && row < window.y + window.height;
        for (int column = 0; column < ZX81_COLUMNS; column++)
            if (!rect_holds(window, column, row) && !scroll_is_gutter(scroll, column, row))
                bytes[smooth_panel_offset(scroll, column, 0)] =
                    cells_at(scroll->panel, column, row);
        bytes[stride - 1] = OPCODE_RET;
        bytes[split ? window.x : 0] = split ? OPCODE_JP_HL : OPCODE_EXX;
        emit_bytes(program, bytes, stride);
    }
    emit(program, "jp (ix)");
}

static void emit_list(const Strip *strip, Program *program)
{
    g_autoptr(GArray) firsts = NULL;
    g_autofree int *numbers = rows_number(strip->halves, false, &firsts);
    emit_file(program, "engines/scroll/zx81/smooth_list.asm");
    emit_file(program, "engines/scroll/zx81/count.asm");
    emit(program, "section smooth_rows");
    for (guint i = 0; i < firsts->len; i++) {
        emit(program, "row_%u:", i);
        emit_bytes(program, rows_at(strip->halves, g_array_index(firsts, int, i)),
                   strip->halves.width);
        emit(program, "end_row");
    }
    emit(program, "section smooth_list, align 2\nsmooth_list:");
    emit_row_addresses(program, numbers, strip->halves.length, "+$8000");
}

/* The columns at which the quarters of a row end, and the time of the slowest step. */
typedef struct {
    int ends[QUARTERS];
    int cycles;
} Cut;

static int quarter_start(const Cut *cut, int quarter)
{
    return quarter ? cut->ends[quarter - 1] : 0;
}

/* The piece that holds a column; the last one for the end of the row. */
static int piece_at(const Phrases *phrases, int column)
{
    int index = 0;
    while (index + 1 < phrases->piece_count && phrases->pieces[index + 1].column <= column)
        index++;
    return index;
}

/* Without `phrases`, each quarter is taken to be one piece. */
static int slowest_step(const Cut *cut, const Phrases *phrases)
{
    /* Dispatch, end tests and bookkeeping, beyond the least that any step needs. */
    static const int overheads[QUARTERS] = {31, 0, 0, 32};
    int slowest = 0;
    for (int i = 0; i < QUARTERS; i++) {
        int start = quarter_start(cut, i), cycles = overheads[i] + 16 * (cut->ends[i] - start);
        if (phrases && cut->ends[i] > start) {
            int first = piece_at(phrases, start),
                more = piece_at(phrases, cut->ends[i] - 1) - first;
            cycles += 6 * (start - phrases->pieces[first].column) + (more ? 41 * more - 17 : 0);
        }
        slowest = MAX(slowest, cycles);
    }
    return slowest;
}

static int by_cycles(const void *a, const void *b)
{
    return ((const Cut *)a)->cycles - ((const Cut *)b)->cycles;
}

static GArray *cuts_by_speed(int width, const Phrases *phrases)
{
    GArray *cuts = g_array_new(FALSE, FALSE, sizeof(Cut));
    for (int a = 0; a <= width; a++) {
        for (int b = a; b <= width; b++) {
            for (int c = b; c <= width; c++) {
                Cut cut = {{a, b, c, width}, 0};
                cut.cycles = slowest_step(&cut, phrases);
                g_array_append_val(cuts, cut);
            }
        }
    }
    g_array_sort(cuts, by_cycles);
    return cuts;
}

/* Each quarter as whole pieces of the universal page, the short one first. Returns how many. */
static int cut_for_universal(const Cut *cut, int *ends)
{
    int count = 0;
    for (int i = 0; i < QUARTERS; i++)
        for (int left = ceil_div(cut->ends[i] - quarter_start(cut, i), UNIVERSAL_WIDTH); left--;)
            ends[count++] = cut->ends[i] - left * UNIVERSAL_WIDTH;
    return count;
}

/* Pieces that end where the quarters do are the quickest: one to a quarter, if that fits. */
static Phrases *phrases_for_speed(Rows halves)
{
    g_autoptr(GArray) cuts = cuts_by_speed(halves.width, NULL);
    for (guint i = 0; i < MIN(cuts->len, MOST_CUTS_TRIED); i++) {
        Phrases *phrases = phrases_new_cut(halves, g_array_index(cuts, Cut, i).ends);
        if (phrases)
            return phrases;
    }
    int ends[ZX81_COLUMNS];
    for (guint i = 0;; i++)
        if (cut_for_universal(&g_array_index(cuts, Cut, i), ends) ==
            ceil_div(halves.width, UNIVERSAL_WIDTH))
            return phrases_new_universal(halves, ends);
}

/* Whether H still has the right page after the piece before this one is copied. */
static bool keeps_page(const Phrases *phrases, int index)
{
    Piece before = phrases->pieces[index - 1];
    for (int y = 0; y < phrases->offsets.length; y++)
        if (rows_at(phrases->offsets, y)[index - 1] + before.width > UINT8_MAX)
            return false;
    return before.page == phrases->pieces[index].page;
}

static void emit_copy(Program *program, Piece piece, int start, int end)
{
    int skipped = MAX(0, start - piece.column);
    for (int i = 0; i < skipped; i++)
        emit(program, "inc hl");
    for (int i = skipped; i < MIN(piece.width, end - piece.column); i++)
        emit(program, piece.column + i + 1 < end ? "ldi" : "ld a,(hl)\nld (de),a");
}

/* Defines the macro for a quarter. Returns the piece whose offset it wants HL to point at. */
static int define_quarter(Program *program, const Phrases *phrases, const Cut *cut, int quarter)
{
    int start = quarter_start(cut, quarter), end = cut->ends[quarter];
    int first = piece_at(phrases, start), last = piece_at(phrases, end - 1);
    emit(program, "macro quarter_%d", quarter);
    for (int i = first; start < end && i <= last; i++) {
        if (i == last && i > first)
            emit(program, "ld l,a");
        else if (i == last)
            emit(program, "ld l,(hl)");
        else if (i == last - 1)
            emit(program, "%sld a,(hl)\ndec hl\nld l,(hl)", i > first ? "inc hl\n" : "");
        else
            emit(program, "push hl\nld l,(hl)");
        if (i == first || i < last || !keeps_page(phrases, i))
            emit(program, "ld h,hi(scroll_phrases_%d)", phrases->pieces[i].page);
        emit_copy(program, phrases->pieces[i], start, end);
        if (i < last - 1)
            emit(program, "pop hl\ninc hl");
    }
    emit(program, "endm");
    return start < end && last == first + 1 ? last : first;
}

static void emit_slots(const Scroll *scroll, const Cut *cut, Program *program)
{
    emit(program, "section smooth_slots, align 256\n"
                  "; For each step round the ring, where its quarter goes: low bytes, then high.\n"
                  "smooth_slots:");
    for (const char *const *part = KEYS("lo", "hi"); *part; part++) {
        for (int i = 0; i < RING_ROWS; i++) {
            int row = (i + 2 * scroll->window.height + 1) % RING_ROWS *
                      (scroll->window.width + JUMP_CELLS);
            emit(program,
                 "db %s(smooth_ring+%d),%s(smooth_ring+%d),%s(smooth_ring+%d),%s(smooth_ring+%d)",
                 *part, row, *part, row + cut->ends[0], *part, row + cut->ends[1], *part,
                 row + cut->ends[2]);
        }
    }
}

static void emit_ring(const Strip *strip, Packing packing, Program *program)
{
    g_autoptr(Phrases) phrases = packing == PACKING_HALVES ? phrases_of_halves(strip->halves)
                                                           : phrases_for_speed(strip->halves);
    g_autoptr(GArray) cuts = cuts_by_speed(strip->halves.width, phrases);
    const Cut *cut = &g_array_index(cuts, Cut, 0);
    int bias = define_quarter(program, phrases, cut, QUARTERS - 1);
    for (int i = 0; i < QUARTERS - 1; i++)
        emit(program, "QUARTER_%d equ %d", i, define_quarter(program, phrases, cut, i) - bias);
    emit(program, "ROWS_BIAS equ %d\nROW_BYTES equ %d\nmacro locate_row", bias,
         phrases->piece_count);
    phrases_emit_locate(phrases, program);
    emit(program, "endm");

    emit_file(program, "engines/scroll/zx81/smooth_ring.asm");
    emit_slots(strip->scroll, cut, program);
    phrases_emit_row_at(phrases, program);
    phrases_emit_pages(phrases, program, "scroll_phrases", ALL_QUARTERS);
    phrases_emit_offsets(phrases, program);
}

void smooth_emit(const Strip *strip, Design design, Program *program)
{
    Rect window = strip->scroll->window;
    emit(program, "LINE_COLUMNS equ %d\nHAS_RIGHT equ %d\nPANEL_STRIDE equ %d\nRIGHT_GAP equ %d",
         line_columns(window), has_right(window), panel_stride(window),
         window.width + JUMP_CELLS - columns_left_out(window));
    emit_file(program, "engines/scroll/zx81/smooth_driver.asm");
    emit_panel(strip->scroll, program);
    if (design.method == METHOD_LIST)
        emit_list(strip, program);
    else
        emit_ring(strip, design.packing, program);
}
