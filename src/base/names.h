/* Names that users type. */
#pragma once

#include <glib.h>

/* The one of `known` (NULL-terminated) that a word is, or is a slip of the pen for; or NULL. */
const char *name_closest(const char *word, const char *const *known);

/* Advice on a word that is not among `known` (NULL-terminated): "did you mean 'x'?" where one is
 * close, and otherwise the whole list. */
char *name_advice(const char *word, const char *const *known);

/* A name in any script as lower-case letters, digits and underscores. If it is already in the
 * set `taken`, a number is added. The set owns the result. */
const char *name_to_symbol(const char *name, GHashTable *taken);

GHashTable *name_set_new(void);
