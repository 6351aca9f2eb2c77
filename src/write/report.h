/* What a build measured: report.json, and the table that the command prints. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdint.h>

/* Engines and machines may add fields of their own to this object. */
typedef json_t Report;

/* For report.html. A nested field is `outer.inner`, and an engine's assets are `assets.KEY`. A list
 * of these ends with an empty one. */
typedef struct {
    const char *field, *text;
} Meaning;

/* Counted times, on their way to a figure. */
typedef struct {
    int64_t total;
    int64_t count;
    int worst;
} Tally;

/* Counts `units` pieces of work that took `cycles` together. */
void tally_add(Tally *tally, int cycles, int units);
void tally_merge(Tally *tally, Tally other);
/* Rounded. The tally must have counted something. */
int tally_mean(Tally tally);

Report *report_new(void);
void report_free(Report *report);

void report_begin(Report *report, const char *machine, const char *image, const char *unit,
                  int bytes);
void report_set(Report *report, const char *field, int value);
/* Something that the user should know of a build that succeeds. */
void report_warn(Report *report, const char *format, ...) G_GNUC_PRINTF(2, 3);
void report_add_cases(Report *report, int64_t cases);
/* Keeps the longest stretch with interrupts off that any engine has seen. */
void report_interrupts_off(Report *report, int cycles);
/* A tally that counted nothing is left out. */
void report_add_figure(Report *report, const char *name, Tally tally);
void report_add_asset(Report *report, const char *name, const char *variant, int bytes,
                      Tally tally);
/* Puts the cases and assets that no engine has yet been credited with down to this one. */
void report_credit(Report *report, const char *engine);

GString *report_to_json(const Report *report);
GString *report_to_table(const Report *report);
