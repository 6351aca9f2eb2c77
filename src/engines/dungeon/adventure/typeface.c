#include "engines/dungeon/adventure/typeface.h"

#include "base/embedded.h"
#include "read/marks.h"

static Typeface *typeface_new(const char *path)
{
    Typeface *font = g_new(Typeface, 1);
    *font = (Typeface){g_hash_table_new_full(NULL, NULL, NULL, g_free), path};
    return font;
}

void typeface_free(Typeface *font)
{
    g_hash_table_unref(font->glyphs);
    g_free(font);
}

static Glyph *add_glyph(Typeface *font, gunichar character)
{
    Glyph *glyph = g_new0(Glyph, 1);
    g_hash_table_insert(font->glyphs, GUINT_TO_POINTER(character), glyph);
    return glyph;
}

const Glyph *typeface_glyph_of(const Typeface *font, gunichar character)
{
    return g_hash_table_lookup(font->glyphs, GUINT_TO_POINTER(character));
}

/* The file has a line of characters, each above its drawing, and so on. */
Typeface *typeface_builtin(void)
{
    Typeface *font = typeface_new(NULL);
    g_auto(GStrv) lines =
        g_strsplit(embedded_file("engines/dungeon/adventure/font.txt.in")->text, "\n", 0);
    for (char **block = lines; **block; block += 1 + GLYPH_SIZE) {
        for (int left = 0; left < g_utf8_strlen(*block, -1); left += GLYPH_SIZE + 1) {
            Glyph *glyph = add_glyph(font, g_utf8_get_char(g_utf8_offset_to_pointer(*block, left)));
            for (int y = 0; y < GLYPH_SIZE; y++)
                for (int x = 0; x < GLYPH_SIZE; x++)
                    glyph->rows[y] |= (block[1 + y][left + x] == '#') << (7 - x);
        }
    }
    return font;
}

static Colour plain(Colour colour)
{
    return colour >> 24 < 0x80 ? 0 : colour | OPAQUE;
}

/* The paper is transparency if there is any, and otherwise the commonest colour. */
static Colour paper_of(const Picture *picture)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    Colour paper = 0;
    for (int i = 0, most = 0; i < picture->width * picture->height; i++) {
        void *key = GUINT_TO_POINTER(plain(picture->pixels[i]));
        int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, key)) + 1;
        if (!key)
            return 0;
        g_hash_table_insert(counts, key, GINT_TO_POINTER(count));
        paper = count > most ? GPOINTER_TO_UINT(key) : paper;
        most = MAX(most, count);
    }
    return paper;
}

/* A glyph has one bit a pixel, so shades and outlines would be lost. */
static bool check_one_ink(const Picture *picture, Colour paper, GError **error)
{
    g_auto(Marks) marks = {0};
    Colour ink = paper;
    for (int i = 0; !picture->convertible && i < picture->width * picture->height; i++) {
        Colour colour = plain(picture->pixels[i]);
        ink = ink == paper ? colour : ink;
        if (colour != paper && colour != ink)
            marks_add(&marks, picture, i % picture->width, i / picture->width);
    }
    return marks.count == 0 ||
           fail_at_marks(error, &marks,
                         "a font has one colour beside its paper, and this is not the #%06x "
                         "before it; use that, or set 'colours: nearest' to make it all ink",
                         ink & RGB_BITS);
}

static bool cut_glyphs(Typeface *font, const Picture *picture, const Node *node,
                       const char *letters, GError **error)
{
    int columns = picture->width / GLYPH_SIZE, cells = columns * (picture->height / GLYPH_SIZE);
    Colour paper = paper_of(picture);
    if (!check_one_ink(picture, paper, error))
        return false;
    int cell = 0;
    for (const char *c = letters; *c; c = g_utf8_next_char(c)) {
        if (*c == '\n' || *c == '\r')
            continue;
        if (cell == cells)
            return fail_at(error, node->place,
                           "there are more 'characters' than the %d cells of %s", cells,
                           picture->path);
        Point corner = {cell % columns * GLYPH_SIZE, cell / columns * GLYPH_SIZE};
        Glyph *glyph = add_glyph(font, g_utf8_get_char(c));
        for (int y = 0; y < GLYPH_SIZE; y++)
            for (int x = 0; x < GLYPH_SIZE; x++)
                glyph->rows[y] |= (plain(picture_at(picture, corner.x + x, corner.y + y)) != paper)
                                  << (7 - x);
        cell++;
    }
    return true;
}

Typeface *typeface_read(Project *project, const Node *setting, GError **error)
{
    const Node *image = node_find(setting, "image"), *node = node_find(setting, "characters");
    const char *letters = NULL;
    g_autoptr(Picture) picture = NULL;
    if (!node_check_map(setting, KEYS("image", "characters"), KEYS("image", "characters"), error) ||
        !node_text(node, &letters, error) || !(picture = project_picture(project, image, error)))
        return NULL;
    if (picture->width % GLYPH_SIZE || picture->height % GLYPH_SIZE) {
        fail_at(error, image->place, "%s is %dx%d, but a font must be whole cells of 8x8 pixels",
                picture->path, picture->width, picture->height);
        return NULL;
    }
    g_autoptr(Typeface) font = typeface_new(project_add_input(project, picture->path));
    g_autofree char *composed = g_utf8_normalize(letters, -1, G_NORMALIZE_NFC);
    return cut_glyphs(font, picture, node, composed, error) ? g_steal_pointer(&font) : NULL;
}
