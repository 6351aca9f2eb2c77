#include "base/cache.h"

enum { GENERATION_BYTES = 32 << 20 };

struct Cache {
    GMutex lock;
    GHashTable *young, *old;
    gsize young_bytes;
    int kept_count;
};

static GHashTable *generation_new(void)
{
    return g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref,
                                 (GDestroyNotify)g_bytes_unref);
}

Cache *cache_new(void)
{
    Cache *cache = g_new0(Cache, 1);
    g_mutex_init(&cache->lock);
    cache->young = generation_new();
    cache->old = generation_new();
    return cache;
}

void cache_free(Cache *cache)
{
    g_hash_table_unref(cache->young);
    g_hash_table_unref(cache->old);
    g_mutex_clear(&cache->lock);
    g_free(cache);
}

static void add_young(Cache *cache, GBytes *key, GBytes *value)
{
    g_hash_table_insert(cache->young, g_bytes_ref(key), g_bytes_ref(value));
    cache->young_bytes += g_bytes_get_size(key) + g_bytes_get_size(value);
    if (cache->young_bytes < GENERATION_BYTES)
        return;
    g_hash_table_unref(cache->old);
    cache->old = cache->young;
    cache->young = generation_new();
    cache->young_bytes = 0;
}

GBytes *cache_find(Cache *cache, GBytes *key)
{
    g_mutex_lock(&cache->lock);
    GBytes *young = g_hash_table_lookup(cache->young, key);
    GBytes *value = young ? young : g_hash_table_lookup(cache->old, key);
    if (value)
        g_bytes_ref(value);
    if (value && !young)
        add_young(cache, key, value);
    g_mutex_unlock(&cache->lock);
    return value;
}

void cache_keep(Cache *cache, GBytes *key, GBytes *value)
{
    g_mutex_lock(&cache->lock);
    add_young(cache, key, value);
    cache->kept_count++;
    g_mutex_unlock(&cache->lock);
}

int cache_kept_count(Cache *cache)
{
    g_mutex_lock(&cache->lock);
    int count = cache->kept_count;
    g_mutex_unlock(&cache->lock);
    return count;
}
