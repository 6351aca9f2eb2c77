/* A folder of files for one test, and ways to run programs in it. */
#pragma once

#include "build.h"

typedef struct {
    char *path;
    GPtrArray *strings; /* what the functions below have returned */
} Scratch;

Scratch *scratch_new(void);
void scratch_free(Scratch *scratch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scratch, scratch_free)

/* The scratch folder owns the strings that these return. */
const char *scratch_path(Scratch *scratch, const char *name);
const char *scratch_write(Scratch *scratch, const char *name, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
const char *scratch_write_bytes(Scratch *scratch, const char *name, const void *bytes, size_t size);
GBytes *scratch_read(Scratch *scratch, const char *name);

typedef struct {
    int status;
    const char *output; /* standard output, then standard error */
} Outcome;

Outcome scratch_run(Scratch *scratch, const char *const *command);
#define RUN(scratch, ...) scratch_run(scratch, (const char *const[]){__VA_ARGS__, NULL})

/* Builds a project that must be sound. */
Build *must_build(const char *path);

/* Asserts that a project is refused as bad input, with a message that matches a glob. */
void assert_refused(const char *path, const char *pattern);

void assert_matches(const char *text, const char *pattern);

/* The number in the report that the keys lead to. It must be there. */
int report_look_up(const Build *build, const char *const *keys);
#define report_number(build, ...) report_look_up(build, KEYS(__VA_ARGS__))
