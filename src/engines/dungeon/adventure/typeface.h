/* Glyphs of 8x8 pixels, by their Unicode character. */
#pragma once

#include "read/project.h"

enum { GLYPH_SIZE = 8 };

typedef struct {
    uint8_t rows[GLYPH_SIZE];
} Glyph;

typedef struct {
    GHashTable *glyphs;
    const char *path; /* of its picture, or NULL for our own */
} Typeface;

/* Ours: Latin with the common accents, Cyrillic and punctuation. */
Typeface *typeface_builtin(void);

/* From the setting {image: FILE, characters: TEXT}. */
Typeface *typeface_read(Project *project, const Node *setting, GError **error);

void typeface_free(Typeface *font);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Typeface, typeface_free)

/* Or NULL. */
const Glyph *typeface_glyph_of(const Typeface *font, gunichar character);
