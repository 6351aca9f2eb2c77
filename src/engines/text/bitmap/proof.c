#include "engines/text/bitmap/proof.h"

#include <string.h>

#include "engines/bitmap/screen.h"

enum { LONGEST_TEXT = 48, RANDOM_LINES = 24 };

typedef struct {
    const Build *build;
    const Bitmap *bitmap;
    Z80Rig *rig;
    const Font *font;
    Art *screen;
    int cycles;
    int cases;
} Proof;

static bool call(Proof *proof, const char *name, Z80Arguments arguments, GError **error)
{
    proof->cycles = 0;
    return z80_rig_call(proof->rig, program_symbol(proof->build->program, name), &arguments,
                        &proof->cycles, error);
}

/* The reference: whole glyphs only, from the byte that holds `at`. */
static void expect_text(Proof *proof, Point at, const char *text)
{
    Size size = proof->font->size, screen = proof->screen->size;
    at.x -= at.x % proof->bitmap->pixels_per_byte;
    for (; *text && at.x + size.width <= screen.width && at.y + size.height <= screen.height;
         text++) {
        art_paint(proof->screen, proof->font->glyphs->pdata[proof->font->glyph_of[(int)*text]], at,
                  art_bounds(proof->screen));
        at.x += size.width;
        proof->cases++;
    }
}

static bool print(Proof *proof, Point at, const char *text, GError **error)
{
    int address = z80_rig_scratch(proof->rig);
    g_strlcpy((char *)z80_rig_memory(proof->rig) + address, text, LONGEST_TEXT + 1);
    expect_text(proof, at, text);
    return call(proof, "bs_print", (Z80Arguments){.a = at.x, .hl = at.y, .de = address}, error);
}

static bool check(Proof *proof, GError **error)
{
    return screen_holds(proof->rig, proof->bitmap, screen_pages(proof->build->program),
                        proof->screen, error);
}

static bool count_rows(Proof *proof, Tally *tally, GError **error)
{
    const GString *characters = proof->font->characters;
    int length = MIN(proof->screen->size.width / proof->font->size.width, LONGEST_TEXT);
    /* So many rows show each character equally often. */
    for (guint first = 0; first < characters->len; first++) {
        char text[LONGEST_TEXT + 1] = "";
        for (int i = 0; i < length; i++)
            text[i] = characters->str[(first + i) % characters->len];
        Point at = {0, first % (proof->screen->size.height - proof->font->size.height)};
        if (!print(proof, at, text, error))
            return false;
        tally_add(tally, proof->cycles, length);
        if (first % length == 0 && !check(proof, error))
            return false;
    }
    return true;
}

static bool print_at_random(Proof *proof, int line, GRand *random, GError **error)
{
    Size screen = proof->screen->size, size = proof->font->size;
    Point at = {g_rand_int_range(random, 0, 256), g_rand_int_range(random, 0, 256)};
    if (line % 4)
        at = (Point){at.x % screen.width, screen.height - size.height + 2 - line % 4};
    char text[LONGEST_TEXT + 1] = "";
    for (int i = g_rand_int_range(random, 0, LONGEST_TEXT) - 1; i >= 0; i--)
        text[i] = g_rand_int_range(random, 1, CHARACTERS);
    z80_rig_set_interrupts(proof->rig, line % (INTERRUPTS_ALWAYS + 1));
    if (!print(proof, at, text, error))
        return false;

    int value = g_rand_int_range(random, 0, 65536) >> line % 16, digits = line % 7;
    g_snprintf(text, sizeof text, "%05d", value);
    at = (Point){g_rand_int_range(random, 0, screen.width / 2), line};
    expect_text(proof, at, text + 5 - MIN(digits, 5));
    return call(proof, "bs_number", (Z80Arguments){at.x, digits << 8, value, at.y}, error) &&
           check(proof, error);
}

/* Starts from blank pages, of which only the font's planes may be written. */
static bool prove_font(Proof *proof, int index, Tally *tally, GError **error)
{
    const Bitmap *bitmap = proof->bitmap;
    int pages = screen_pages(proof->build->program);
    g_autoptr(Art) screen = proof->screen = art_new(bitmap->size, 0);
    screen_permit_blocks(proof->rig, bitmap, pages, false);
    for (int page = 0; page < pages; page++) {
        memset(z80_rig_memory(proof->rig) + bitmap->blocks[page], 0, bitmap_bytes(bitmap));
        for (int plane = proof->font->first_plane; plane <= proof->font->last_plane; plane++)
            z80_rig_permit_writes(proof->rig, bitmap->blocks[page] + plane * bitmap->plane_stride,
                                  bitmap->row_stride * screen->size.height, true);
    }
    z80_rig_set_interrupts(proof->rig, INTERRUPTS_ON);
    if (!call(proof, "bs_font", (Z80Arguments){.a = index}, error) ||
        !count_rows(proof, tally, error))
        return false;
    g_autoptr(GRand) random = g_rand_new_with_seed(index);
    for (int line = 0; line < RANDOM_LINES; line++)
        if (!print_at_random(proof, line, random, error))
            return false;
    return true;
}

bool text_prove(const GPtrArray *fonts, Build *build, Tally *tallies, GError **error)
{
    g_autoptr(Z80Rig) rig = screen_rig_new(build, error);
    Proof proof = {.build = build, .bitmap = build->machine->bitmap, .rig = rig};
    for (guint i = 0; i < fonts->len; i++) {
        proof.font = fonts->pdata[i];
        if (!rig || !prove_font(&proof, i, &tallies[i], error))
            return false;
    }
    report_add_cases(build->report, proof.cases);
    return screen_report_interrupts(build, z80_rig_longest_di(rig), error);
}
