/* What the engines that draw on a Z80 machine's bitmap have in common. */
#pragma once

#include "art/art.h"
#include "prove/z80_rig.h"
#include "search/search.h"

/* Claims the screen's blocks, and defines the constants and macros of screen.asm. The first engine
 * to call this decides; later calls do nothing. */
void screen_declare(Build *build, int pages, bool clean_copy);

/* How many of the bitmap's blocks are pages, and how many are in use. */
int screen_pages(const Program *program);
int screen_blocks(const Program *program);

/* These emit the files of their names, unless they are there already. */
void screen_need_interrupts(Program *program);
void screen_need_pictures(Program *program);

/* Defines a macro for HL = B * factor, where B is at most `most`. It spoils AF. */
void screen_define_multiply(Program *program, const char *name, int factor, int most);

/* Emit a section of packed bytes: any, or screen-sized art for bs_show_picture. */
void screen_emit_packed(Program *program, const char *label, const uint8_t *bytes, int count);
void screen_emit_picture(Build *build, const char *label, const Art *art);

/* Emits the data for the macro copy_block: the rows of each plane from `first` to `last`. */
void screen_emit_block(Program *program, const Bitmap *bitmap, const Art *art, int first, int last);

/* A section's name that ends like this lets the proofs write to it. */
#define STATE_SUFFIX "_state"

/* Boots the image, and permits writes to the sections that hold state. */
Z80Rig *screen_rig_new(const Build *build, GError **error);
void screen_permit_blocks(Z80Rig *rig, const Bitmap *bitmap, int blocks, bool permitted);

/* Checks that each of the first `blocks` blocks holds `art`. */
bool screen_holds(Z80Rig *rig, const Bitmap *bitmap, int blocks, const Art *art, GError **error);

/* Says which pixels a wrong byte of video memory holds. Returns false. */
bool fail_at_byte(GError **error, const Bitmap *bitmap, int offset, int got, int wanted);

/* Reports the longest time with interrupts off, and fails if it could lose a tick or a key. */
bool screen_report_interrupts(Build *build, int longest_di, GError **error);
