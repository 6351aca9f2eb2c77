/* The NEC PC-6001mkII in its 160x200, 16-colour mode. docs/pc6001mk2.md has the facts. */
#pragma once

#include "machines/hardware.h"

enum {
    P6_CLOCK = 3993600,
    P6_FRAME_TIME = 66647,
    P6_FRAME_LINES = 262,
    P6_DMA_TIME = 41057, /* of a frame, for which the video chip stops the CPU */

    P6_WIDTH = 160,
    P6_HEIGHT = 200,
    P6_ROW_BYTES = 40,
    P6_PLANE_STRIDE = 0x2000,
    P6_QUARTER = 0x4000, /* the unit of banking, and the size of a screen or a cartridge */
    P6_CARTRIDGE = 0x4000,
};

extern const Machine pc6001mk2_machine;
extern const Hardware pc6001mk2_hardware;

/* The sources disagree on where the sync pulse lies. A machine starts with the first. */
typedef enum { SYNC_IN_BLANK, SYNC_AT_FIRST_ROW } SyncModel;

void pc6001mk2_set_sync_model(Emulator *emulator, SyncModel model);
