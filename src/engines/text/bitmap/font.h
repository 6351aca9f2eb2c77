/* Fonts cut from pictures. */
#pragma once

#include "art/art.h"

enum { CHARACTERS = 128, MOST_FONTS = 16 };

typedef struct {
    char *name; /* a legal symbol */
    Size size;  /* of a glyph, widened to whole bytes */
    int first_plane, last_plane;
    int weight;
    GPtrArray *glyphs;            /* of opaque Art, all different; the first is blank */
    uint8_t glyph_of[CHARACTERS]; /* a character that the font lacks is blank */
    GString *characters;          /* those that it has */
} Font;

/* Returns an array of Font, and declares a constant for each. */
GPtrArray *fonts_read(Build *build, const Node *settings, GError **error);
