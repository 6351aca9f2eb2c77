/* A placed and resolved program into bytes. */
#pragma once

#include "asm/program.h"

/* Memory as it is when the program starts. */
typedef struct {
    uint8_t bytes[ADDRESS_SPACE];
    int start, end; /* the span that holds anything; gaps in it are zeros */
} Binary;

void binary_put(Binary *binary, int address, const uint8_t *bytes, int count);

/* Adds every section that is not blank to `binary`. */
bool program_encode(const Program *program, Binary *binary, GError **error);
