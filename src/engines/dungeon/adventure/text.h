/* UTF-8 into lines and pages of character codes, and the character set that those need. */
#pragma once

#include "engines/dungeon/adventure/typeface.h"

enum { PANEL_WIDTH = 38, PANEL_LINES = 5 };

/* Code 0 is a space, and those below TEXT_NEW_LINE are glyphs. */
enum { TEXT_NEW_LINE = 0xfd, TEXT_NEW_PAGE, TEXT_END };

typedef struct {
    Typeface *font; /* the user's, or NULL */
    Typeface *builtin;
    GArray *glyphs; /* by code; letters that look alike share one */
} Typesetter;

/* Takes over `font`. */
Typesetter *typesetter_new(Typeface *font);
void typesetter_free(Typesetter *typesetter);

typedef struct {
    int width;
    int most_lines; /* or 0 for any number of pages */
    bool is_ours;   /* and so may use our glyphs where the user's font has none */
} TextShape;

/* Appends the codes and TEXT_END. Lines break at spaces, after hyphens and at line breaks; an empty
 * line starts a page. Errors are at `place`. */
bool typeset(Typesetter *typesetter, const char *text, TextShape shape, Place place,
             GByteArray *codes, GError **error);
