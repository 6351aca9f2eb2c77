/* The sprite calls, made on the built-in machine and on the reference side by side. After the
 * first failure the calls do nothing, and `error` says what went wrong. */
#pragma once

#include "engines/sprites/bitmap/stage.h"
#include "engines/sprites/reference.h"
#include "prove/z80_rig.h"

typedef struct {
    const Stage *stage;
    const Program *program;
    Z80Rig *rig;
    Reference reference;
    Art *background;
    int cycles; /* of all calls, since the caller last cleared this */
    int64_t cases;
    GError *error;

    Art *canvas;
    uint8_t *expected;      /* video memory */
    Rect drawn[MOST_SLOTS]; /* each slot's frame at the last update, in whole bytes */
    int updates;
    int head, update; /* the addresses of the calls made most */
} Rehearsal;

Rehearsal *rehearsal_new(const Build *build, const Stage *stage);
void rehearsal_free(Rehearsal *rehearsal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rehearsal, rehearsal_free)

Z80Arguments rehearse_call(Rehearsal *rehearsal, const char *name, Z80Arguments arguments);

void rehearse_show(Rehearsal *rehearsal, int slot, int image, Point position);
void rehearse_hide(Rehearsal *rehearsal, int slot);
void rehearse_image(Rehearsal *rehearsal, int slot, int image);
void rehearse_move(Rehearsal *rehearsal, int slot, Point position);
void rehearse_head(Rehearsal *rehearsal, int slot, int heading);
/* Compares all of video memory with the reference. */
void rehearse_update(Rehearsal *rehearsal);
/* Compares bs_x, bs_y and bs_hit with the reference. */
void rehearse_queries(Rehearsal *rehearsal, int slot, int first);
/* Hides every sprite, and updates. */
void rehearse_clear(Rehearsal *rehearsal);
/* Lets calls write to all of each page and the clean copy. Otherwise only the window is open. */
void rehearsal_permit_scenery(Rehearsal *rehearsal, bool permitted);
/* Says that `background` has changed within `part`. */
void rehearsal_repaint(Rehearsal *rehearsal, Rect part);
