#include "engines/text/bitmap/engine.h"

#include <string.h>

#include "art/planes.h"
#include "asm/source.h"
#include "engines/bitmap/screen.h"
#include "engines/text/bitmap/proof.h"
#include "write/html/exhibits.h"

enum { KIT_NONE, KIT_LOOP, KITS };
enum { TAG_LOOP, TAG_COMPILED, TAG_THREADED /* with its own copy of the dispatch */ };

enum {
    EFFORT = 300000,
    /* For the planner, on the scale on which a sprite's step in one direction weighs 1000. */
    GLYPH_WEIGHT = 50,
    DIGIT_WEIGHT = 500,
    LOOP_CYCLES_PER_BYTE = 50,
    DISPATCH_CYCLES = 64,
    THREADING_CYCLES = 150,
};

static const Call calls[] = {
    {"void", "bs_print", "uint8_t x, uint8_t y, const char *text",
     "Prints from a pixel of the screen, rounded down to a whole byte."},
    {"void", "bs_number", "uint8_t x, uint8_t y, uint16_t value, uint8_t digits",
     "Prints the last 1 to 5 digits of a number, with leading zeros."},
    {"void", "bs_font", "uint8_t font", "Chooses the font. At the start it is the first."},
    {0},
};

typedef struct {
    GPtrArray *fonts;
    OpCosts costs;
    GPtrArray *routines; /* for the glyphs of all fonts, in order */
    int first_routine[MOST_FONTS];
    Family *families[MOST_FONTS];
} Text;

/* A glyph of a font, with what is needed to emit it. */
typedef struct {
    const Text *text;
    Build *build;
    int font, index;
} Glyph;

static void *load(Build *build, const Node *settings, GError **error)
{
    GPtrArray *fonts = fonts_read(build, settings, error);
    if (!fonts)
        return NULL;
    api_add_calls(build->api, calls);
    screen_declare(build, 1, false);
    Text *text = g_new0(Text, 1);
    text->fonts = fonts;
    return text;
}

static void add_viewer(void *state, Build *build)
{
    const Text *text = state;
    Size screen = build->machine->bitmap->size;
    emit(build->program, "section viewer, system\nbs_main:");
    for (guint i = 0, y = 0; i < text->fonts->len; i++) {
        const Font *font = text->fonts->pdata[i];
        emit(build->program, "ld a,%u\ncall bs_font", i);
        for (guint at = 0; at < font->characters->len && (int)y < screen.height;
             at += screen.width / font->size.width, y += font->size.height)
            emit(build->program, "xor a\nld l,%u\nld de,.text%u+%u\ncall bs_print", y, i, at);
    }
    emit(build->program, "ret");
    for (guint i = 0; i < text->fonts->len; i++) {
        const GString *characters = ((const Font *)text->fonts->pdata[i])->characters;
        emit(build->program, ".text%u:", i);
        emit_bytes(build->program, (const uint8_t *)characters->str, characters->len + 1);
    }
}

static int columns_of(const Font *font, const Build *build)
{
    return font->size.width / build->machine->bitmap->pixels_per_byte;
}

/* The anchor is just right of the glyph's top row. */
static Request *make_request(const Font *font, const Art *glyph, const Build *build)
{
    const Bitmap *bitmap = build->machine->bitmap;
    int screen = bitmap->blocks[0], columns = columns_of(font, build);
    Request *request = request_new((Surface){screen, bitmap->plane_stride, screen, false});
    request->bc = bitmap->row_stride;
    memset(request->anchor_low, true, sizeof request->anchor_low);
    for (int y = 0; y < font->size.height; y++) {
        for (int plane = font->first_plane; plane <= font->last_plane; plane++) {
            for (int column = 0; column < columns; column++) {
                int x = column * bitmap->pixels_per_byte;
                Store store = {bitmap_offset(bitmap, column - columns, y, 0), y, plane,
                               .value = planes_byte(glyph, x, y, plane, bitmap, NULL)};
                g_array_append_val(request->stores, store);
            }
        }
    }
    return request;
}

static const Routine *routine_of(Glyph glyph)
{
    return glyph.text->routines->pdata[glyph.text->first_routine[glyph.font] + glyph.index];
}

static void emit_glyph(Glyph glyph, int tag, Program *program)
{
    const Machine *machine = glyph.build->machine;
    const Font *font = glyph.text->fonts->pdata[glyph.font];
    const Routine *routine = routine_of(glyph);
    int columns = columns_of(font, glyph.build);
    emit(program, "section bs_font_%d_glyph_%d\nbs_font_%d_glyph_%d:", glyph.font, glyph.index,
         glyph.font, glyph.index);
    if (tag == TAG_LOOP) {
        emit(program, "ld de,.pixels\njp bs_font_%d_loop\n.pixels:", glyph.font);
        screen_emit_block(program, machine->bitmap, font->glyphs->pdata[glyph.index],
                          font->first_plane, font->last_plane);
        return;
    }
    routine_emit(routine, program, &glyph.text->costs, machine->longest_safe_di / 2);
    emit(program, "ld de,%d\nadd hl,de ; to the next glyph", (int16_t)(columns - routine->end));
    if (routine->bc != machine->bitmap->row_stride)
        emit(program, "ld bc,ROW_BYTES");
    int in_a_row = machine->bitmap->row_stride / columns;
    if ((routine->cycles + THREADING_CYCLES) * in_a_row > machine->longest_safe_di)
        emit(program, "let_interrupts_in");
    emit(program, tag == TAG_THREADED ? "next_glyph" : "jp bs_next_glyph");
}

static void emit_loop(const Font *font, int index, const Build *build, Program *program)
{
    int columns = columns_of(font, build);
    emit(program, "section bs_font_%d_loop\nbs_font_%d_loop:", index, index);
    emit(program, "ld sp,(bs_stack)\ncall bs_allow\npush hl\nld bc,%d\nadd hl,bc\nex de,hl",
         font->first_plane * build->machine->bitmap->plane_stride - columns);
    if (font->last_plane > font->first_plane)
        emit(program, "push de\ncopy_block %d,%d\npop de\nset PLANE_BIT,d", columns,
             font->size.height);
    emit(program, "copy_block %d,%d", columns, font->size.height);
    emit(program, "pop hl\nld c,%d\nadd hl,bc\nld c,ROW_BYTES\ndi\njp bs_next_glyph", columns);
}

static void emit_font(const Font *font, int index, const Build *build)
{
    Program *program = build->program;
    emit(program, "section bs_font_%d\nbs_font_%d: ; %s\nstart_font bs_font_%d_table,%d,%d", index,
         index, font->name, index, columns_of(font, build), font->size.height);
    emit(program, "section bs_font_%d_table, align 256\nbs_font_%d_table:\ndw bs_finish", index,
         index);
    for (int c = 1; c < CHARACTERS; c++)
        emit(program, "dw bs_font_%d_glyph_%d", index, font->glyph_of[c]);
}

static Variant measure_glyph(Glyph glyph, int tag, Program *scratch)
{
    emit_glyph(glyph, tag, scratch);
    const Section *code = program_last_section(scratch);
    if (tag == TAG_LOOP)
        return (Variant){code->size, (int64_t)code->size * LOOP_CYCLES_PER_BYTE, 1U << KIT_LOOP,
                         tag};
    int cycles = section_cycles(code, glyph.build->machine->cycles);
    return (Variant){code->size, cycles + (tag == TAG_COMPILED ? DISPATCH_CYCLES : 0), ANY_KIT,
                     tag};
}

static void offer_font(Text *text, int index, Build *build, Program *scratch)
{
    const Font *font = text->fonts->pdata[index];
    Family *family = text->families[index] = plan_add_family(build->plan);
    emit_loop(font, index, build, scratch);
    family->kit_count = KITS;
    family->kit_bytes[KIT_LOOP] = program_last_section(scratch)->size;
    for (guint i = 0; i < font->glyphs->len; i++) {
        Asset *asset = family_add_asset(family);
        bool is_digit = memchr(&font->glyph_of['0'], i, 10);
        for (int tag = TAG_LOOP; tag <= TAG_THREADED; tag++) {
            Variant variant = measure_glyph((Glyph){text, build, index, i}, tag, scratch);
            variant.cycles *= font->weight * (is_digit ? DIGIT_WEIGHT : GLYPH_WEIGHT);
            asset_offer(asset, variant);
        }
    }
}

static bool offer(void *state, Build *build, G_GNUC_UNUSED GError **error)
{
    Text *text = state;
    g_autoptr(GPtrArray) requests = g_ptr_array_new_with_free_func((GDestroyNotify)request_free);
    program_define(build->program, "SCREEN_ROWS", build->machine->bitmap->size.height);
    screen_need_interrupts(build->program);
    emit_file(build->program, "engines/text/digits.asm");
    emit_file(build->program, "engines/text/bitmap/text.asm");
    emit(build->program, "bs_fonts:\nrept %u\ndw bs_font_\\1\nendm", text->fonts->len);
    for (guint i = 0; i < text->fonts->len; i++) {
        const Font *font = text->fonts->pdata[i];
        emit_font(font, i, build);
        text->first_routine[i] = requests->len;
        for (guint j = 0; j < font->glyphs->len; j++)
            g_ptr_array_add(requests, make_request(font, font->glyphs->pdata[j], build));
    }
    text->costs = op_costs(build->isa, build->machine->cycles);
    text->routines = search_all(requests, &text->costs, build_effort(build, EFFORT),
                                build->options.threads, build->options.cache);
    g_autoptr(Program) scratch = program_fork(build->program);
    for (guint i = 0; i < text->fonts->len; i++)
        offer_font(text, i, build, scratch);
    return true;
}

static Variant chosen(const Text *text, int font, int glyph)
{
    return ((const Asset *)text->families[font]->assets->pdata[glyph])->chosen;
}

static void emit_chosen(void *state, Build *build)
{
    const Text *text = state;
    for (guint i = 0; i < text->fonts->len; i++) {
        if (text->families[i]->chosen_kit == KIT_LOOP)
            emit_loop(text->fonts->pdata[i], i, build, build->program);
        for (guint j = 0; j < text->families[i]->assets->len; j++)
            emit_glyph((Glyph){text, build, i, j}, chosen(text, i, j).tag, build->program);
    }
}

static bool prove(void *state, Build *build, GError **error)
{
    const Text *text = state;
    Tally tallies[MOST_FONTS] = {0}, all = {0};
    if (!text_prove(text->fonts, build, tallies, error))
        return false;
    for (guint i = 0; i < text->fonts->len; i++) {
        const Font *font = text->fonts->pdata[i];
        int bytes = 0, compiled = 0;
        for (guint j = 0; j < font->glyphs->len; j++) {
            bytes += chosen(text, i, j).bytes;
            compiled += chosen(text, i, j).tag != TAG_LOOP;
        }
        g_autofree char *variant =
            g_strdup_printf("%d of %u glyphs compiled", compiled, font->glyphs->len);
        report_add_asset(build->report, font->name, variant, bytes, tallies[i]);
        tally_merge(&all, tallies[i]);
    }
    report_add_figure(build->report, "text_glyph", all);
    return true;
}

static void text_free(void *state)
{
    Text *text = state;
    g_ptr_array_unref(text->fonts);
    g_clear_pointer(&text->routines, g_ptr_array_unref);
    g_free(text);
}

static void exhibit(void *state, Build *build, Exhibits *exhibits)
{
    enum { PER_ROW = 16 };
    const GPtrArray *fonts = ((Text *)state)->fonts;
    for (guint i = 0; i < fonts->len; i++) {
        const Font *font = fonts->pdata[i];
        int count = font->characters->len;
        Size size = font->size;
        Art *art = art_new(
            (Size){MIN(count, PER_ROW) * size.width, ceil_div(count, PER_ROW) * size.height},
            TRANSPARENT);
        for (int j = 0; j < count; j++)
            art_paint(art, font->glyphs->pdata[font->glyph_of[(uint8_t)font->characters->str[j]]],
                      (Point){j % PER_ROW * size.width, j / PER_ROW * size.height},
                      art_bounds(art));
        const Node *node = node_child(node_find(build->project->root, "fonts"), i);
        exhibits_add_file(exhibits, build, node, (Exhibit){.name = node->key, .shown = art});
    }
}

static const Meaning meanings[] = {
    {"text_glyph", "One glyph's share of printing a row"},
    {0},
};

const Engine bitmap_text_engine = {
    .key = "fonts",
    .load = load,
    .add_viewer = add_viewer,
    .offer = offer,
    .emit_chosen = emit_chosen,
    .prove = prove,
    .free = text_free,
    .exhibit = exhibit,
    .coverage = "Every character of each font was printed, and then random texts and numbers at "
                "random places. The screen was compared, and stray writes were trapped.",
    .meanings = meanings,
};
