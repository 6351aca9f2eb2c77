/* The *.asm and *.in files under src/ and the starters, which the build copies into the program. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *path; /* relative to src/ */
    const char *text; /* followed by a zero byte */
    size_t size;
} EmbeddedFile;

extern const EmbeddedFile embedded_files[];

const EmbeddedFile *embedded_file(const char *path);
