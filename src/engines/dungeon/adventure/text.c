#include "engines/dungeon/adventure/text.h"

#include <string.h>

enum { NO_BREAK_SPACE = 0xa0 };

Typesetter *typesetter_new(Typeface *font)
{
    Typesetter *typesetter = g_new(Typesetter, 1);
    *typesetter = (Typesetter){font, typeface_builtin(), g_array_new(FALSE, TRUE, sizeof(Glyph))};
    g_array_set_size(typesetter->glyphs, 1);
    return typesetter;
}

void typesetter_free(Typesetter *typesetter)
{
    g_clear_pointer(&typesetter->font, typeface_free);
    typeface_free(typesetter->builtin);
    g_array_unref(typesetter->glyphs);
    g_free(typesetter);
}

typedef struct {
    Typesetter *typesetter;
    TextShape shape;
    Place place;
    GByteArray *codes;
    int lines;      /* so far */
    int page_lines; /* on this page; PANEL_LINES makes the next line start another */
    GError **error;
} Job;

static void put(const Job *job, int code)
{
    g_byte_array_append(job->codes, &(uint8_t){code}, 1);
}

static bool put_character(const Job *job, gunichar character)
{
    Typesetter *typesetter = job->typesetter;
    const Typeface *font = typesetter->font ? typesetter->font : typesetter->builtin;
    static const Glyph blank;
    const Glyph *glyph = g_unichar_isspace(character) ? &blank : typeface_glyph_of(font, character);
    if (!glyph && job->shape.is_ours)
        glyph = typeface_glyph_of(typesetter->builtin, character);
    char spelt[8] = "";
    g_unichar_to_utf8(character, spelt);
    if (!glyph)
        return fail_at(job->error, job->place, "%s has no glyph for '%s' (U+%04X); %s",
                       font->path ? font->path : "the built-in font", spelt, character,
                       font->path ? "draw it, and add it to 'characters'"
                                  : "use another, or give a 'font' of your own");
    guint code = 0;
    while (code < typesetter->glyphs->len &&
           memcmp(&g_array_index(typesetter->glyphs, Glyph, code), glyph, sizeof *glyph) != 0)
        code++;
    if (code == TEXT_NEW_LINE)
        return fail_at(job->error, job->place,
                       "with '%s' the game's texts use more than %d different glyphs; use fewer",
                       spelt, TEXT_NEW_LINE);
    if (code == typesetter->glyphs->len)
        g_array_append_vals(typesetter->glyphs, glyph, 1);
    put(job, code);
    return true;
}

static bool is_break(gunichar character)
{
    return g_unichar_isspace(character) && character != NO_BREAK_SPACE;
}

/* How many of the characters go on one line. A word that is longer than a line is cut. */
static int line_length(const gunichar *characters, int count, int width)
{
    if (count <= width)
        return count;
    for (int length = width; length > 0; length--)
        if (is_break(characters[length]) || (length > 1 && characters[length - 1] == '-'))
            return length;
    return width;
}

static bool put_line(Job *job, const gunichar *characters, int count)
{
    if (job->lines++ > 0)
        put(job, job->page_lines == PANEL_LINES ? TEXT_NEW_PAGE : TEXT_NEW_LINE);
    job->page_lines = job->page_lines % PANEL_LINES + 1;
    for (int i = 0; i < count; i++)
        if (!put_character(job, characters[i]))
            return false;
    return true;
}

static bool put_paragraph(Job *job, const char *text)
{
    glong count;
    g_autofree gunichar *characters = g_utf8_to_ucs4_fast(text, -1, &count);
    while (count > 0 && is_break(characters[count - 1]))
        count--;
    if (count == 0 && job->lines > 0)
        job->page_lines = PANEL_LINES;
    for (int start = 0; start < count;) {
        int length = line_length(characters + start, count - start, job->shape.width);
        if (!put_line(job, characters + start, length))
            return false;
        for (start += length; start < count && is_break(characters[start]);)
            start++;
    }
    return true;
}

bool typeset(Typesetter *typesetter, const char *text, TextShape shape, Place place,
             GByteArray *codes, GError **error)
{
    /* Editors leave marks that show nothing, such as U+FEFF and soft hyphens. */
    g_autoptr(GRegex) unseen = g_regex_new("\\p{Cf}", 0, 0, NULL);
    g_autofree char *composed = g_utf8_normalize(text, -1, G_NORMALIZE_NFC);
    g_autofree char *shown = g_regex_replace_literal(unseen, composed, -1, 0, "", 0, NULL);
    g_auto(GStrv) paragraphs = g_regex_split_simple("\\R", g_strchomp(shown), 0, 0);
    Job job = {typesetter, shape, place, codes, .error = error};
    guint start = codes->len;
    for (char **paragraph = paragraphs; *paragraph; paragraph++)
        if (!put_paragraph(&job, *paragraph))
            return false;
    put(&job, TEXT_END);
    bool has_pages = memchr(codes->data + start, TEXT_NEW_PAGE, codes->len - start);
    return !shape.most_lines || (job.lines <= shape.most_lines && !has_pages) ||
           fail_at(error, place, "'%s' must fit in %d line%s of %d letters; shorten it", text,
                   shape.most_lines, shape.most_lines > 1 ? "s" : "", shape.width);
}
