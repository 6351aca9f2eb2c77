#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Unpacks zlib or gzip data of exactly `size` bytes. Data that expands further fails at once. */
bool inflate_exactly(const void *packed, size_t packed_size, void *bytes, size_t size);
