/* The files that a project's `program` names. */
#pragma once

#include "read/project.h"

typedef struct {
    const char *path; /* as messages give it */
    char *absolute;   /* as tools get it; it can stand between double quotes */
    char *folder;     /* absolute too */
    const char *suffix;
} GameSource;

/* One file or a list, each ending in one of `suffixes`. Returns an array of GameSource. */
GArray *sources_read(Project *project, const Node *sources, const char *const *suffixes,
                     GError **error);

/* For an assembler that cannot list what it read: follows the include and incbin lines of a source
 * into the project's inputs. It refuses an `org`, since the address is ours to choose. */
bool source_scan_assembly(Project *project, const GameSource *source, GError **error);
