/* The memory that a project lets us use: `origin`, `memory`, `screen` and `zero-page`. */
#pragma once

#include "machines/machine.h"

enum { MOST_RANGES = 16 };

typedef struct {
    const Machine *stock;
    Machine machine; /* a copy that has the bitmap and the regions below */
    Bitmap bitmap;
    Region regions[2 * MOST_RANGES + 16];
    bool withheld[ADDRESS_SPACE]; /* memory that we would use, had the project not kept it */
    const Node *setting;          /* `memory` or `origin`, or NULL */
} Territory;

bool territory_read(Territory *territory, const Machine *stock, const Node *root, GError **error);

/* Gives the system code, once it is emitted, the chosen screen and zero page. */
bool territory_settle_system(const Territory *territory, Build *build, GError **error);

/* Without a program, the viewer and the game layer serve only the bootable image. This lets them
 * stand in the withheld memory, so that all the rest is left for the engines. */
void territory_move_out_extras(const Territory *territory, Build *build);

/* Fails if a section whose address is fixed has come to stand in withheld memory. */
bool territory_check(const Territory *territory, const Build *build, GError **error);

/* Before layout: fails if the chosen zero page is too small, and says how much is needed. */
bool territory_check_zero_page(const Territory *territory, const Build *build, GError **error);
