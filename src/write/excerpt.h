/* The part of a program that stands by itself: the engines' sections, and whatever they
 * refer to. */
#pragma once

#include "asm/program.h"

typedef struct {
    const Program *program;
    GPtrArray *sections; /* by address */
    GHashTable *homes;   /* the name of each label and equate of the program, to its Section */
    GHashTable *labels;  /* the names that stand for addresses in sections that hold bytes */
    GHashTable *used;    /* the names in its expressions */
    GPtrArray *outside;  /* the names that it uses but does not define, sorted */
} Excerpt;

Excerpt *excerpt_new(const Program *program);
void excerpt_free(Excerpt *excerpt);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Excerpt, excerpt_free)

/* Whether a section that is in the excerpt defines the name. */
bool excerpt_defines(const Excerpt *excerpt, const char *name);

/* The value of an expression, once the program is resolved. */
int excerpt_value(const Excerpt *excerpt, const char *expression);

/* The names in an item's expressions. */
GPtrArray *item_symbols(const Item *item);
