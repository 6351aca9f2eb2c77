/* Runs an image in VICE, with the real KERNAL and an emulated 1541. */
#pragma once

#include "support/pictures.h"

/* If scripts/setup could not install it, this skips the test and says so. */
bool vice_is_there(void);

/* Each step is one of VICE's options as NAME=VALUE, or an action:
 *
 *   run FRAMES               until ADDRESS BYTE...      press CONTROL...  (up, fire, KeyW)
 *   time LABEL               dump FILE                  shot FILE
 *
 * Files land in the scratch folder. Returns what `time` printed: lines of a label and a frame. */
const char *vice_run(Scratch *scratch, const Output *image, const char *const *steps);

int vice_frame(const char *times, const char *label);

/* Asserts that a screenshot with its border shows these pens, in any of the usual palettes. */
void assert_shows_pens(const Picture *shot, Point corner, const uint8_t *pens);

#define VICE_PAL_CORNER ((Point){32, 35})
