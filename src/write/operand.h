/* Our expressions in an assembler's dialect. */
#pragma once

#include "write/spelling.h"

typedef struct {
    const Dialect *dialect;
    const Excerpt *excerpt;
    const Spelling *spelling;
    GRegex *sum, *bits, *offsets, *idle_brackets;
} Translator;

Translator translator_make(const Dialect *dialect, const Excerpt *excerpt,
                           const Spelling *spelling);
void translator_clear(Translator *translator);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Translator, translator_clear)

/* NULL if assemblers would disagree on the expression, so that it must be written as its value. */
char *translate_operand(const Translator *translator, const char *expression);
