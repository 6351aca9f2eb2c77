/* How half-cell motion stores its rows. Each packing provides row_at, as maps.asm describes. */
#include "asm/source.h"
#include "engines/scroll/zx81/methods.h"
#include "engines/scroll/zx81/phrases.h"

enum {
    LONGEST_WALK = 3, /* cells that INC HL passes sooner than a new address would */
    FIRST_CHANGE = 0x20,
    CHANGE_QUARTERS_SHIFT = 6,
};

/* The commonest character of each column, in the even rows and then in the odd ones. */
static void find_usual(Rows rows, uint8_t *usual)
{
    for (int i = 0; i < 2 * rows.width; i++) {
        int counts[256] = {0};
        usual[i] = 0;
        for (int y = i / rows.width; y < rows.length; y += 2) {
            uint8_t code = rows_at(rows, y)[i % rows.width];
            if (++counts[code] > counts[usual[i]])
                usual[i] = code;
        }
    }
}

typedef struct {
    const uint8_t *own, *usual;
    int width, window_x;
} CompiledRow;

static void emit_stores(Program *program, const CompiledRow *row, const uint8_t *codes, int from,
                        int to)
{
    for (int x = from;; x += from < to ? 1 : -1) {
        if (row->own[x] != row->usual[x])
            emit(program, "ld (hl),$%02x", codes[x]);
        if (x == to)
            return;
        emit(program, "%s hl", from < to ? "inc" : "dec");
    }
}

/* Where the row is unusual, stores `here` in the screen row at DE, and `there` BC bytes on. */
static void emit_routine(Program *program, const CompiledRow *row, const uint8_t *here,
                         const uint8_t *there)
{
    for (int first = 0; first < row->width; first++) {
        if (row->own[first] == row->usual[first])
            continue;
        int last = first;
        for (int x = first; x < row->width && x - last <= LONGEST_WALK; x++)
            last = row->own[x] != row->usual[x] ? x : last;
        emit(program, "ld hl,%d\nadd hl,de", 1 + row->window_x + first);
        emit_stores(program, row, here, first, last);
        emit(program, "add hl,bc");
        emit_stores(program, row, there, last, first);
        first = last;
    }
    emit(program, "ret");
}

static void emit_compiled(const Strip *strip, Method method, Program *program)
{
    Rows rows = strip->cells;
    uint8_t usual[2 * ZX81_COLUMNS];
    find_usual(rows, usual);
    g_autoptr(GArray) firsts = NULL;
    g_autofree int *numbers = rows_number(rows, true, &firsts);
    emit_file(program, "engines/scroll/zx81/compiled.asm");
    emit(program, "scroll_usual:");
    emit_bytes(program, usual, 2 * rows.width);
    emit(program, "section scroll_rows\nscroll_rows:");
    emit_row_addresses(program, numbers, rows.length, "");

    for (guint i = 0; i < firsts->len; i++) {
        int y = g_array_index(firsts, int, i);
        CompiledRow row = {rows_at(rows, y), usual + y % 2 * rows.width, rows.width,
                           strip->scroll->window.x};
        emit(program, "section row_%u", i);
        if (method == METHOD_POINTER) {
            emit(program, "erase_%u:", i);
            emit_routine(program, &row, row.usual, row.usual);
            emit(program, "dw erase_%u", i);
        }
        emit(program, "row_%u:", i);
        emit_routine(program, &row, method == METHOD_POINTER ? row.own : row.usual, row.own);
    }
}

static void emit_phrases(const Strip *strip, Program *program)
{
    g_autoptr(Phrases) phrases = phrases_new(strip->cells);
    phrases_emit_row_at(phrases, program);
    phrases_emit_pages(phrases, program, "scroll_phrases", ALL_QUARTERS);
    phrases_emit_offsets(phrases, program);
}

static void emit_halves(const Strip *strip, Program *program)
{
    g_autoptr(Phrases) phrases = phrases_of_halves(strip->halves);
    emit(program,
         "section row_at\n"
         "; Unpacks row HL to DE. The upper halves come through BC and the lower through HL.\n"
         "row_at:\npush de");
    phrases_emit_locate(phrases, program);
    emit(program, "ld d,h\nld e,l\nld bc,%d\nadd hl,bc\nexx\npop de", phrases->piece_count);
    for (int i = 0; i < phrases->piece_count; i++) {
        Piece piece = phrases->pieces[i];
        bool more = i + 1 < phrases->piece_count;
        emit(program, "exx\nld a,(de)\n%sexx\nld c,a", more ? "inc de\n" : "");
        emit(program, "exx\nld a,(hl)\n%sexx\nld l,a", more ? "inc hl\n" : "");
        if (i == 0 || piece.page != phrases->pieces[i - 1].page)
            emit(program, "ld b,hi(scroll_upper_%d)\nld h,hi(scroll_lower_%d)", piece.page,
                 piece.page);
        for (int x = 0; x < piece.width; x++)
            emit(program, "%s%sld a,(bc)\nxor (hl)\nld (de),a", i || x ? "inc de\n" : "",
                 x ? "inc c\ninc l\n" : "");
    }
    emit(program, "ret");
    phrases_emit_pages(phrases, program, "scroll_upper", QUARTER_TOP_LEFT | QUARTER_TOP_RIGHT);
    phrases_emit_pages(phrases, program, "scroll_lower",
                       QUARTER_BOTTOM_LEFT | QUARTER_BOTTOM_RIGHT);
    phrases_emit_offsets(phrases, program);
}

/* A list is never empty: one that flips nothing still marks its place. */
static void list_changes(Rows halves, int y, GByteArray *lists)
{
    guint start = lists->len;
    for (int x = 0; y + 1 < halves.length && x < halves.width; x++) {
        int flips = quarters_of_block(rows_at(halves, y)[x] ^ rows_at(halves, y + 1)[x]) & 3;
        if (flips)
            g_byte_array_append(lists, &(uint8_t){flips << CHANGE_QUARTERS_SHIFT | x}, 1);
    }
    if (lists->len == start)
        g_byte_array_append(lists, &(uint8_t){0}, 1);
    lists->data[start] |= FIRST_CHANGE;
}

static void emit_changes(const Strip *strip, Program *program, int *shifts)
{
    Rows halves = strip->halves;
    g_autoptr(GByteArray) lists = g_byte_array_new();
    g_autofree int *starts = g_new(int, halves.length);
    for (int y = 0; y < halves.length; y++) {
        starts[y] = lists->len;
        list_changes(halves, y, lists);
    }
    for (int i = 0; i < strip->scroll->map_count; i++)
        shifts[i] = starts[strip_last(strip, i)] - starts[strip->first[i]];

    emit_file(program, "engines/scroll/zx81/changes.asm");
    emit(program, "section changes_row, align 256\nchanges_row:");
    emit_bytes(program, strip->cells.bytes, halves.width);
    emit(program, "section scroll_rows\nscroll_rows:");
    emit_bytes(program, lists->data, starts[1]);
    emit(program, ".second:");
    emit_bytes(program, lists->data + starts[1], lists->len - starts[1]);
}

void half_cell_emit_packing(const Strip *strip, Design design, Program *program, int *shifts)
{
    if (design.packing == PACKING_COMPILED)
        emit_compiled(strip, design.method, program);
    else if (design.packing == PACKING_PHRASES)
        emit_phrases(strip, program);
    else if (design.packing == PACKING_HALVES)
        emit_halves(strip, program);
    else
        emit_changes(strip, program, shifts);
}
