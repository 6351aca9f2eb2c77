#pragma once

#include "write/outputs.h"

/* A Make rule by which the outputs so far, in `folder`, depend on the paths in `inputs`. */
GString *dependencies_write(const Outputs *outputs, const char *folder, const GPtrArray *inputs);
