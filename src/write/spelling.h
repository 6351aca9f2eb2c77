/* The names that our symbols go by in the user's files. All take the project's prefix, so that none
 * collides with the user's own or with those of another build. */
#pragma once

#include "build.h"
#include "write/dialect.h"
#include "write/excerpt.h"

typedef struct Spelling Spelling;

/* Names the calls and constants, and everything in the excerpt unless that is NULL. */
Spelling *spelling_new(const Build *build, const Dialect *dialect, const Excerpt *excerpt);
void spelling_free(Spelling *spelling);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Spelling, spelling_free)

const char *spelling_of(const Spelling *spelling, const char *name);
char *spelling_of_expression(const Spelling *spelling, const char *expression);
/* Changes only the words that cannot be plain English. */
char *spelling_of_comment(const Spelling *spelling, const char *comment);

/* Text in which each word that starts with bs_ or BS_ has the project's prefix instead. */
char *with_prefix(const Build *build, const char *text);
