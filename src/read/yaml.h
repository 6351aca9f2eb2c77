#pragma once

#include "read/node.h"

/* Reads a file of one YAML document. The tree's places point at `path`, which must outlive it. */
Node *yaml_read(const char *path, GError **error);
