/* Makes unrolled 6502 code pack well. Its addresses never repeat, but the steps between them do. */
#pragma once

#include "asm/encode.h"

/* Replaces addresses by steps in the parts of `binary` where `program` has such code. Returns the
 * source of the tables from which boot_unpack.asm undoes that. */
GString *filter_apply(const Program *program, Binary *binary);
