/* What the proof puts the sprites through. Each trial starts and ends with every sprite hidden. */
#pragma once

#include "engines/sprites/bitmap/rehearsal.h"

/* The figures that are taken for each image. */
typedef enum { FIGURE_MOVE, FIGURE_STILL, FIGURE_JUMP, FIGURE_CLIPPED, IMAGE_FIGURES } ImageFigure;

/* Up to 16 sprites of one image that do not touch: they step in each direction from each phase,
 * stand, jump, and slide along an edge. A tally stays empty if the window has no room for it. */
void trial_figures(Rehearsal *rehearsal, int image, Tally tallies[IMAGE_FIGURES]);

/* Walks an image across the window in each direction, from outside to outside, along as many lines
 * as about `cycles` allow. With enough, that is from every position. */
void trial_sweep(Rehearsal *rehearsal, int image, int64_t cycles);

/* Up to 16 sprites walk at random through each other in a field of 112 x 192 pixels. */
void trial_crowd(Rehearsal *rehearsal, int64_t cycles, Tally *tally);

/* Fills every slot at random within the window, and asks what each sprite hits. */
void trial_hits(Rehearsal *rehearsal, Tally *tally);

/* Every call at random, in and far outside the window, with interrupts off, on and at every
 * instruction in turn. */
void trial_chaos(Rehearsal *rehearsal, guint32 seed, int64_t cycles);
