/* Failures. A function that can fail returns false or NULL and sets a GError whose code is the
 * command's exit status. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define BLITSMITH_ERROR blitsmith_error_quark()
GQuark blitsmith_error_quark(void);

typedef enum { FAULT_INPUT = 1, FAULT_USAGE = 2, FAULT_OURS = 3 } Fault;

/* Where a value came from. Lines and columns count from 1; 0 means not known. */
typedef struct {
    const char *file;
    int line, column;
} Place;

/* These return false, so that a caller can `return fail(...)`. */
bool fail(GError **error, Fault fault, const char *format, ...) G_GNUC_PRINTF(3, 4);
bool fail_at(GError **error, Place place, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Where an error of ours keeps something to show beside its message. NULL for any other error. */
GBytes **error_exhibit(const GError *error);
