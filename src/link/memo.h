/* A compiler's run that is not repeated while nothing that it read has changed. */
#pragma once

#include "base/cache.h"
#include "link/workshop.h"

/* These are the names of files in the workshop. */
typedef struct {
    const char *const *reads;
    const char *rule; /* the Make rule in which it lists what else it has read */
    const char *product;
} MemoFiles;

/* As workshop_run. */
bool memo_run(Cache *cache, MemoFiles files, const Workshop *workshop, const char *const *command,
              const char *package, Place place, GString *said, GError **error);
