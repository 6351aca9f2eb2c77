/* Results of pure work, by the bytes that they depend on. Any thread may use it. When it is full
 * it forgets what has lain unused the longest. */
#pragma once

#include <glib.h>

typedef struct Cache Cache;

Cache *cache_new(void);
void cache_free(Cache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cache, cache_free)

/* A new reference, or NULL. */
GBytes *cache_find(Cache *cache, GBytes *key);
void cache_keep(Cache *cache, GBytes *key, GBytes *value);

/* How many results it has been given, which is how often the work was really done. */
int cache_kept_count(Cache *cache);
