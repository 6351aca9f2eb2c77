#include "link/memo.h"

#include <string.h>

#include "base/stamp.h"
#include "read/file.h"

/* What is kept is these strings, one after another. */
enum { DIGEST, RULE, PRODUCT, SAID, PARTS };

static void add_file(GChecksum *sum, const char *path)
{
    g_autoptr(GBytes) file = file_read(path, NULL);
    gssize size = file ? (gssize)g_bytes_get_size(file) : -1;
    g_checksum_update(sum, (const guchar *)&size, sizeof size);
    if (size > 0)
        g_checksum_update(sum, g_bytes_get_data(file, NULL), size);
}

static GBytes *make_key(MemoFiles files, const Workshop *workshop, const char *const *command)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    for (const char *const *word = command; *word; word++)
        g_checksum_update(sum, (const guchar *)*word, strlen(*word) + 1);
    for (const char *const *name = files.reads; *name; name++) {
        g_autofree char *path = workshop_path(workshop, *name);
        add_file(sum, path);
    }
    return g_bytes_new(g_checksum_get_string(sum), strlen(g_checksum_get_string(sum)));
}

/* NULL if one of the files may have changed since `time`. */
static char *digest_sources(const Workshop *workshop, const char *rule, int64_t time)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_autoptr(GPtrArray) paths = workshop_rule_paths(workshop, rule);
    for (guint i = 0; i < paths->len; i++) {
        add_file(sum, paths->pdata[i]);
        if (stamp_is_since(stamp_of(paths->pdata[i]), time))
            return NULL;
    }
    return g_strdup(g_checksum_get_string(sum));
}

static bool recall(GBytes *kept, MemoFiles files, const Workshop *workshop, GString *said)
{
    const char *parts[PARTS] = {g_bytes_get_data(kept, NULL)};
    for (int i = 1; i < PARTS; i++)
        parts[i] = parts[i - 1] + strlen(parts[i - 1]) + 1;
    g_autofree char *digest = digest_sources(workshop, parts[RULE], INT64_MAX);
    if (!g_str_equal(digest, parts[DIGEST]) ||
        !workshop_write(workshop, files.rule, g_string_new(parts[RULE]), NULL) ||
        !workshop_write(workshop, files.product, g_string_new(parts[PRODUCT]), NULL))
        return false;
    g_string_append(said, parts[SAID]);
    return true;
}

/* NULL if the product may not be that of the files as they are now. */
static GBytes *remember(MemoFiles files, const Workshop *workshop, const char *said, int64_t start)
{
    g_autoptr(GString) rule = workshop_read(workshop, files.rule, NULL);
    g_autoptr(GString) product = workshop_read(workshop, files.product, NULL);
    g_autofree char *digest = rule && product ? digest_sources(workshop, rule->str, start) : NULL;
    if (!digest)
        return NULL;
    const char *parts[PARTS] = {digest, rule->str, product->str, said};
    GString *kept = g_string_new(NULL);
    for (int i = 0; i < PARTS; i++)
        g_string_append_len(kept, parts[i], strlen(parts[i]) + 1);
    return g_string_free_to_bytes(kept);
}

bool memo_run(Cache *cache, MemoFiles files, const Workshop *workshop, const char *const *command,
              const char *package, Place place, GString *said, GError **error)
{
    g_autoptr(GBytes) key = make_key(files, workshop, command);
    g_autoptr(GBytes) kept = cache_find(cache, key);
    g_autoptr(GString) words = g_string_new(NULL);
    if (!kept || !recall(kept, files, workshop, words)) {
        int64_t start = g_get_real_time();
        if (!workshop_run(workshop, command, package, place, words, error))
            return false;
        g_autoptr(GBytes) fresh = remember(files, workshop, words->str, start);
        if (fresh)
            cache_keep(cache, key, fresh);
    }
    if (said)
        g_string_append(said, words->str);
    return true;
}
