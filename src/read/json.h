#pragma once

#include "read/node.h"

enum { LARGEST_DOCUMENT = 16 << 20, DEEPEST_DOCUMENT = 128, MOST_DOCUMENT_NODES = 1 << 20 };

/* JSON as a tree. A value has the place of the object that holds it, and a list of whole numbers
 * becomes one text with commas. `path` must outlive the tree. */
Node *json_decode(const char *path, GBytes *file, GError **error);
