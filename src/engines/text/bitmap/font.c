#include "engines/text/bitmap/font.h"

#include <string.h>

#include "art/planes.h"
#include "base/names.h"
#include "read/sheet.h"

enum { LARGEST_GLYPH = 32, HEAVIEST = 1000 };

typedef struct {
    Build *build;
    const Node *node;
    Font *font;
    const Sheet *sheet;
    int paper;
} Reader;

static void font_free(void *data)
{
    Font *font = data;
    g_ptr_array_unref(font->glyphs);
    g_string_free(font->characters, TRUE);
    g_free(font->name);
    g_free(font);
}

static bool read_characters(const Reader *reader, GError **error)
{
    const Node *node = node_find(reader->node, "characters");
    GString *characters = reader->font->characters;
    const char *text = NULL;
    if (!node_text(node, &text, error))
        return false;
    for (char c = ' '; !text && c <= '~' && c - ' ' < reader->sheet->frame_count; c++)
        g_string_append_c(characters, c);
    for (; text && *text; text++) {
        if (!g_ascii_isprint(*text))
            return fail_at(error, node->place,
                           "character %zu of 'characters' is not printable ASCII; give its glyph a "
                           "spare sign such as # or @",
                           characters->len + 1);
        if (*text != ' ' && strchr(characters->str, *text))
            return fail_at(error, node->place, "'characters' has '%c' twice; remove one", *text);
        g_string_append_c(characters, *text);
    }
    return (int)characters->len <= reader->sheet->frame_count ||
           fail_at(error, node->place, "'characters' lists %zu, but %s holds only %d glyphs",
                   characters->len, reader->sheet->path, reader->sheet->frame_count);
}

static GPtrArray *read_inks(const Reader *reader, GError **error)
{
    const Machine *machine = reader->build->machine;
    Font *font = reader->font;
    int one_plane = false;
    if (!node_choice(node_find(reader->node, "style"), KEYS("full", "one-plane"), &one_plane,
                     error))
        return NULL;
    g_autoptr(GPtrArray) frames = sheet_frames(reader->sheet, NULL, font->characters->len, error);
    if (!frames)
        return NULL;
    GPtrArray *inks = one_plane ? planes_convert_single(pictures_of(frames), reader->paper, machine,
                                                        &font->first_plane, error)
                                : art_convert(pictures_of(frames), palette_of(machine), error);
    font->last_plane = one_plane ? font->first_plane : machine->bitmap->planes - 1;
    return inks;
}

/* Takes over the art. */
static int add_glyph(Font *font, Art *art)
{
    for (guint i = 0; i < font->glyphs->len; i++) {
        if (memcmp(((Art *)font->glyphs->pdata[i])->pens, art->pens,
                   font->size.width * font->size.height) == 0) {
            art_free(art);
            return i;
        }
    }
    g_ptr_array_add(font->glyphs, art);
    return font->glyphs->len - 1;
}

static bool cut_glyphs(const Reader *reader, GError **error)
{
    Font *font = reader->font;
    int across = reader->build->machine->bitmap->pixels_per_byte;
    g_autoptr(GPtrArray) inks = read_inks(reader, error);
    if (!inks)
        return false;
    Size frame = reader->sheet->frame;
    font->size = (Size){ceil_div(frame.width, across) * across, frame.height};
    add_glyph(font, art_new(font->size, reader->paper));
    for (guint i = 0; i < font->characters->len; i++) {
        char c = font->characters->str[i];
        Art *glyph = art_cut(inks->pdata[i], (Rect){0, 0, font->size.width, font->size.height},
                             reader->paper);
        font->glyph_of[(int)c] = add_glyph(font, glyph);
        /* A font with one case of a letter shows it for both. */
        char twin = g_ascii_isupper(c) ? g_ascii_tolower(c) : g_ascii_toupper(c);
        if (!strchr(font->characters->str, twin))
            font->glyph_of[(int)twin] = font->glyph_of[(int)c];
    }
    return true;
}

static bool read_font(Reader reader, GError **error)
{
    const Node *node = reader.node;
    if (!node_check_map(node, KEYS(SHEET_KEYS, "characters", "style", "paper", "weight"), NULL,
                        error))
        return false;
    g_autoptr(Sheet) sheet =
        sheet_read(reader.build->project, node, (Size){8, 8}, LARGEST_GLYPH, error);
    reader.sheet = sheet;
    return sheet &&
           art_read_pen(node_find(node, "paper"), reader.build->machine, &reader.paper, error) &&
           node_int(node_find(node, "weight"), 1, HEAVIEST, &reader.font->weight, error) &&
           read_characters(&reader, error) && cut_glyphs(&reader, error);
}

GPtrArray *fonts_read(Build *build, const Node *settings, GError **error)
{
    if (!node_check_map(settings, NULL, NULL, error))
        return NULL;
    if (node_count(settings) == 0 || node_count(settings) > MOST_FONTS) {
        fail_at(error, settings->place,
                "'fonts' takes 1 to %d fonts, such as 'main: {image: font.png}'", MOST_FONTS);
        return NULL;
    }
    g_autoptr(GPtrArray) fonts = g_ptr_array_new_with_free_func(font_free);
    g_autoptr(GHashTable) symbols = name_set_new();
    for (int i = 0; i < node_count(settings); i++) {
        Font *font = g_new(Font, 1);
        *font = (Font){.name = g_strdup(name_to_symbol(node_child(settings, i)->key, symbols)),
                       .weight = 1,
                       .glyphs = g_ptr_array_new_with_free_func((GDestroyNotify)art_free),
                       .characters = g_string_new(NULL)};
        g_ptr_array_add(fonts, font);
        api_add_constant(build->api, i, "BS_FONT_%s", font->name);
        if (!read_font((Reader){.build = build, .node = node_child(settings, i), .font = font},
                       error))
            return NULL;
    }
    return g_steal_pointer(&fonts);
}
