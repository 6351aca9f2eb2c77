/* A temporary folder in which outside tools run, never through a shell. */
#pragma once

#include "read/project.h"

typedef struct {
    char *folder;
} Workshop;

Workshop *workshop_new(GError **error);
/* Removes the folder and the files in it. */
void workshop_free(Workshop *workshop);

char *workshop_path(const Workshop *workshop, const char *name);
/* Takes over the text. */
bool workshop_write(const Workshop *workshop, const char *name, GString *text, GError **error);
GString *workshop_read(const Workshop *workshop, const char *name, GError **error);

/* Runs a tool in the folder. If it is missing, the error names Debian's `package`; if it fails, the
 * error is at `place` and quotes what it printed. Otherwise that goes to `said`, unless NULL. */
bool workshop_run(const Workshop *workshop, const char *const *command, const char *package,
                  Place place, GString *said, GError **error);

/* The files outside the folder that a Make rule depends on. */
GPtrArray *workshop_rule_paths(const Workshop *workshop, const char *rule);

/* Adds to the project's inputs the files outside the folder that a Make rule in it depends on.
 * Copies of our own header are outputs, and are left out. */
bool workshop_add_inputs(const Workshop *workshop, const char *rule_file, Project *project,
                         GError **error);
