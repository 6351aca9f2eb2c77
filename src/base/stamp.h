/* Tells whether a file has changed, without reading it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* All zeros for a file that is not there. */
typedef struct {
    int64_t time; /* of the last change, as g_get_real_time counts */
    int64_t size, inode;
} Stamp;

Stamp stamp_of(const char *path);

static inline bool stamps_match(Stamp a, Stamp b)
{
    return a.time == b.time && a.size == b.size && a.inode == b.inode;
}

/* Whether the change may have come after `time`. Files are stamped by a clock that lags a little.
 */
static inline bool stamp_is_since(Stamp stamp, int64_t time)
{
    return stamp.time + 10000 >= time;
}
