/* The data that the run-time reads, laid out as slots.asm describes. */
#pragma once

#include "engines/sprites/bitmap/variants.h"

/* Each image's tables of jumps, shapes and pixels. Their size does not depend on the plan. */
void tables_emit_images(const Stage *stage, const Variants *variants, Program *program);

/* The records, with a pause after every `group` slots. */
void tables_emit_slots(const Stage *stage, int group, Program *program);
