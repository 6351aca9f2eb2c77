#include "engines/scroll/zx81/phrases.h"

#include <string.h>

#include "asm/source.h"

enum { PAGE = 256, HALF_KINDS = 4 };

/* The different phrases of a piece, unless there are more than a page can hold. */
static GPtrArray *phrases_in(Rows rows, Piece piece)
{
    g_autoptr(GHashTable) seen =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    for (int y = 0; y < rows.length && found->len <= PAGE; y++) {
        uint8_t *phrase = rows_at(rows, y) + piece.column;
        if (g_hash_table_add(seen, g_bytes_new_static(phrase, piece.width)))
            g_ptr_array_add(found, phrase);
    }
    return found->len <= PAGE ? g_steal_pointer(&found) : NULL;
}

/* Where a phrase first stands in a page, or -1. */
static int find(const GByteArray *page, const uint8_t *phrase, int width)
{
    for (int i = 0; i + width <= (int)page->len; i++)
        if (page->data[i] == *phrase && memcmp(page->data + i, phrase, width) == 0)
            return i;
    return -1;
}

static int overlap(const uint8_t *before, int length, const uint8_t *after, int width)
{
    int shared = MIN(width - 1, length);
    while (shared > 0 && memcmp(before + length - shared, after, shared) != 0)
        shared--;
    return shared;
}

/* Adds to either end of the page whichever missing phrase overlaps it most, until none is left. */
static bool weave(GByteArray *page, GPtrArray *phrases, int width)
{
    while (page->len <= PAGE) {
        int best = -1, most = -1;
        bool at_end = true;
        for (int i = phrases->len - 1; i >= 0; i--)
            if (find(page, phrases->pdata[i], width) >= 0)
                g_ptr_array_remove_index(phrases, i);
        for (guint i = 0; i < phrases->len; i++) {
            int after = overlap(page->data, page->len, phrases->pdata[i], width);
            int before =
                overlap(phrases->pdata[i], width, page->data, MIN((guint)width, page->len + 1));
            if (MAX(after, before) > most)
                best = i, most = MAX(after, before), at_end = after >= before;
        }
        if (best < 0)
            return true;
        const uint8_t *phrase = phrases->pdata[best];
        if (at_end)
            g_byte_array_append(page, phrase + most, width - most);
        else
            g_byte_array_prepend(page, phrase, width - most);
    }
    return false;
}

/* A copy of `old`, which may be NULL, that also has the piece's phrases; or NULL if it overflows.
 */
static GByteArray *page_with(const GByteArray *old, Rows rows, Piece piece)
{
    g_autoptr(GPtrArray) phrases = phrases_in(rows, piece);
    g_autoptr(GByteArray) page = g_byte_array_sized_new(PAGE);
    if (old)
        g_byte_array_append(page, old->data, old->len);
    return phrases && weave(page, phrases, piece.width) ? g_steal_pointer(&page) : NULL;
}

static Phrases *phrases_empty(void)
{
    Phrases *phrases = g_new0(Phrases, 1);
    phrases->pages = g_ptr_array_new_with_free_func((GDestroyNotify)g_byte_array_unref);
    return phrases;
}

/* On the first page that has room for it. */
static bool add_piece(Phrases *phrases, Rows rows, Piece piece)
{
    GPtrArray *pages = phrases->pages;
    for (guint i = 0; i <= pages->len; i++) {
        GByteArray *page = page_with(i < pages->len ? pages->pdata[i] : NULL, rows, piece);
        if (!page)
            continue;
        if (i < pages->len)
            g_ptr_array_remove_index(pages, i);
        g_ptr_array_insert(pages, i, page);
        piece.page = i;
        phrases->pieces[phrases->piece_count++] = piece;
        return true;
    }
    return false;
}

static Phrases *find_offsets(Phrases *phrases, Rows rows)
{
    int count = phrases->piece_count;
    phrases->offsets = (Rows){g_malloc(count * rows.length), count, rows.length};
    for (int i = 0; i < count * rows.length; i++) {
        Piece piece = phrases->pieces[i % count];
        const GByteArray *page = phrases->pages->pdata[piece.page];
        phrases->offsets.bytes[i] =
            find(page, rows_at(rows, i / count) + piece.column, piece.width);
    }
    return phrases;
}

Phrases *phrases_new(Rows rows)
{
    Phrases *phrases = phrases_empty();
    for (Piece piece = {0}; piece.column < rows.width; piece.column += piece.width) {
        /* One column always fits, since there are only 128 characters. */
        for (piece.width = 1; piece.column + piece.width < rows.width; piece.width++) {
            g_autoptr(GByteArray) page =
                page_with(NULL, rows, (Piece){piece.column, piece.width + 1, 0});
            if (!page)
                break;
        }
        add_piece(phrases, rows, piece);
    }
    return find_offsets(phrases, rows);
}

Phrases *phrases_new_cut(Rows rows, const int *ends)
{
    g_autoptr(Phrases) phrases = phrases_empty();
    for (int column = 0; column < rows.width; column = *ends++)
        if (*ends > column && !add_piece(phrases, rows, (Piece){column, *ends - column, 0}))
            return NULL;
    return find_offsets(g_steal_pointer(&phrases), rows);
}

/* A de Bruijn sequence, by always taking the highest kind that makes a new phrase. It ends as it
 * starts, so a copy may either run off the page or wrap within it. */
static GByteArray *universal_page(void)
{
    bool seen[PAGE] = {false};
    GByteArray *page =
        g_byte_array_append(g_byte_array_new(), (uint8_t[UNIVERSAL_WIDTH]){0}, UNIVERSAL_WIDTH - 1);
    for (int count = 0, phrase = 0; count < PAGE; count++) {
        int kind = HALF_KINDS - 1;
        while (seen[(phrase * HALF_KINDS + kind) % PAGE])
            kind--;
        phrase = (phrase * HALF_KINDS + kind) % PAGE;
        seen[phrase] = true;
        g_byte_array_append(page, &(uint8_t){block_of_quarters(kind * 5)}, 1);
    }
    return page;
}

Phrases *phrases_new_universal(Rows halves, const int *ends)
{
    Phrases *phrases = phrases_empty();
    g_ptr_array_add(phrases->pages, universal_page());
    for (int column = 0; column < halves.width; column = *ends++)
        phrases->pieces[phrases->piece_count++] = (Piece){column, *ends - column, 0};
    return find_offsets(phrases, halves);
}

static int bytes_of(const Phrases *phrases)
{
    int bytes = phrases->offsets.width * phrases->offsets.length;
    for (guint i = 0; i < phrases->pages->len; i++)
        bytes += ((const GByteArray *)phrases->pages->pdata[i])->len;
    return bytes;
}

Phrases *phrases_of_halves(Rows halves)
{
    g_autoptr(Phrases) fitted = phrases_new(halves);
    int ends[ZX81_COLUMNS / UNIVERSAL_WIDTH];
    for (int i = 0; i < (int)G_N_ELEMENTS(ends); i++)
        ends[i] = MIN(halves.width, (i + 1) * UNIVERSAL_WIDTH);
    g_autoptr(Phrases) universal = phrases_new_universal(halves, ends);
    return bytes_of(fitted) <= bytes_of(universal) ? g_steal_pointer(&fitted)
                                                   : g_steal_pointer(&universal);
}

void phrases_free(Phrases *phrases)
{
    g_ptr_array_unref(phrases->pages);
    g_free(phrases->offsets.bytes);
    g_free(phrases);
}

void phrases_emit_offsets(const Phrases *phrases, Program *program)
{
    emit(program, "section scroll_rows\n; For each row, where its %d pieces stand in their pages.",
         phrases->piece_count);
    emit(program, "scroll_rows:");
    emit_bytes(program, phrases->offsets.bytes, phrases->offsets.width * phrases->offsets.length);
}

void phrases_emit_pages(const Phrases *phrases, Program *program, const char *name, int quarters)
{
    for (guint i = 0; i < phrases->pages->len; i++) {
        const GByteArray *page = phrases->pages->pdata[i];
        /* Only whole characters are copied with LDI, which can run off the page. */
        int length = quarters == ALL_QUARTERS ? page->len : MIN(page->len, PAGE);
        g_autofree uint8_t *codes = g_memdup2(page->data, length);
        for (int j = 0; quarters != ALL_QUARTERS && j < length; j++)
            codes[j] = block_of_quarters(quarters_of_block(codes[j]) & quarters);
        emit(program, "section %s_%u, align 256\n%s_%u:", name, i, name, i);
        emit_bytes(program, codes, length);
    }
}

void phrases_emit_locate(const Phrases *phrases, Program *program)
{
    int count = phrases->piece_count;
    if (count & (count - 1))
        emit(program, "ld b,h\nld c,l");
    for (int bit = g_bit_storage(count) - 2; bit >= 0; bit--)
        emit(program, "add hl,hl%s", count >> bit & 1 ? "\nadd hl,bc" : "");
    emit(program, "ld bc,scroll_rows\nadd hl,bc");
}

void phrases_emit_row_at(const Phrases *phrases, Program *program)
{
    emit(program, "section row_at\n; Unpacks row HL to DE.\nrow_at:");
    phrases_emit_locate(phrases, program);
    for (int i = 0; i < phrases->piece_count; i++) {
        bool more = i + 1 < phrases->piece_count;
        emit(program, "%sld l,(hl)\nld h,hi(scroll_phrases_%d)\nrept %d\nldi\nendm%s",
             more ? "push hl\n" : "", phrases->pieces[i].page, phrases->pieces[i].width,
             more ? "\npop hl\ninc hl" : "\nret");
    }
}
