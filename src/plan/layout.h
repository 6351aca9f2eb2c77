/* Gives each section of a program its address. */
#pragma once

#include "asm/program.h"

/* Kinds of region, beside a machine's own. One that is withheld belongs to the user. */
enum { ORDINARY = 0, WITHHELD = -1 };

/* Memory that a program may use. A list of regions ends with an empty one. */
typedef struct {
    int start, end;
    int kind; /* what a Section's `region` asks for */
} Region;

/* Packs the sections low in their regions, around those that are fixed: the most strictly aligned
 * first, and then the engines' before the rest, so that they stand together. */
bool layout_place(Program *program, const Region *regions, GError **error);

/* Bytes of ordinary memory that no section takes or will take, not counting gaps. */
int layout_free_bytes(const Program *program, const Region *regions);

/* The longest run of ordinary memory that no placed section takes. */
Region layout_largest_gap(const Program *program, const Region *regions);

/* The most that can be lost in gaps around the sections that are aligned or kept within a page. */
int layout_padding(const Program *program);
