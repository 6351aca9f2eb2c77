#include "play/reloader.h"

#include "base/stamp.h"

enum {
    LOOK_INTERVAL = 40000, /* microseconds. A file must also rest this long, to be whole */
    BUILDS_AT_ONCE = 2,    /* so that a new build need not wait for an old one's proof */
    DEEPEST_FOLDER = 3,
    MOST_WATCHED = 2000,
};

typedef struct {
    Reloader *reloader;
    int number;
} Job;

typedef struct {
    int job;
    News news;
} Letter;

struct Reloader {
    char *path, *folder;
    BuildOptions options;
    GThreadPool *builders;
    GAsyncQueue *letters;
    int latest_job;  /* atomic */
    int64_t started; /* that job, in real time */

    GHashTable *stamps; /* of the watched files, by path */
    int64_t last_look;
    bool is_stale;
};

void news_clear(News *news)
{
    g_clear_pointer(&news->bootable, bootable_unref);
    g_clear_error(&news->error);
}

static void letter_free(void *letter)
{
    news_clear(&((Letter *)letter)->news);
    g_free(letter);
}

static void post(const Job *job, News news)
{
    g_async_queue_push(job->reloader->letters,
                       g_memdup2(&(Letter){job->number, news}, sizeof(Letter)));
}

static void on_step(const Build *build, BuildStep step, void *job)
{
    if (step == STEP_PROVING)
        post(job, (News){NEWS_IMAGE, .bootable = bootable_of_build(build)});
}

static void run_job(void *number, void *context)
{
    Reloader *reloader = context;
    Job job = {reloader, GPOINTER_TO_INT(number)};
    if (job.number != g_atomic_int_get(&reloader->latest_job))
        return;
    GError *error = NULL;
    g_autoptr(Build) build = NULL;
    if (bootable_is_file(reloader->path)) {
        Bootable *bootable = bootable_read(reloader->path, &error);
        if (bootable)
            post(&job, (News){NEWS_IMAGE, .bootable = bootable});
    } else {
        BuildOptions options = reloader->options;
        options.on_step = on_step;
        options.step_context = &job;
        build = build_project(reloader->path, options, &error);
    }
    post(&job, (News){error ? NEWS_FAILED : NEWS_PROVED, .error = error});
}

/* A file that is new to us may have been saved after the build had read it. */
static void watch(Reloader *reloader, const char *path)
{
    if (g_hash_table_contains(reloader->stamps, path))
        return;
    Stamp stamp = stamp_of(path);
    reloader->is_stale |= stamp_is_since(stamp, reloader->started);
    g_hash_table_insert(reloader->stamps, g_strdup(path), g_memdup2(&stamp, sizeof stamp));
}

static gboolean is_no_input(void *path, void *stamp G_GNUC_UNUSED, void *inputs)
{
    return !g_ptr_array_find_with_equal_func(inputs, path, g_str_equal, NULL);
}

static void watch_inputs(Reloader *reloader, const Bootable *bootable)
{
    g_hash_table_foreach_remove(reloader->stamps, is_no_input, bootable->inputs);
    for (guint i = 0; i < bootable->inputs->len; i++)
        watch(reloader, bootable->inputs->pdata[i]);
}

/* What a failed build wanted is not known, so anything near the project may mend it. A folder's own
 * stamp tells of new files. */
static void watch_folder(Reloader *reloader, const char *folder, int depth)
{
    watch(reloader, folder);
    g_autoptr(GDir) listing = depth > 0 ? g_dir_open(folder, 0, NULL) : NULL;
    for (const char *name; listing && g_hash_table_size(reloader->stamps) < MOST_WATCHED &&
                           (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        /* A failed build may itself leave a marked picture in out/. */
        if (*name != '.' && !g_str_equal(name, "out"))
            watch_folder(reloader, path, depth - 1);
    }
}

static bool anything_changed(Reloader *reloader)
{
    bool changed = false;
    GHashTableIter files;
    g_hash_table_iter_init(&files, reloader->stamps);
    for (void *path, *known; g_hash_table_iter_next(&files, &path, &known);) {
        Stamp stamp = stamp_of(path);
        changed |= !stamps_match(stamp, *(Stamp *)known);
        *(Stamp *)known = stamp;
    }
    return changed;
}

static bool start_if_due(Reloader *reloader)
{
    if (g_get_monotonic_time() - reloader->last_look < LOOK_INTERVAL)
        return false;
    reloader->last_look = g_get_monotonic_time();
    bool changed = anything_changed(reloader), due = reloader->is_stale && !changed;
    reloader->is_stale = changed;
    if (due) {
        reloader->started = g_get_real_time();
        g_atomic_int_inc(&reloader->latest_job);
        g_thread_pool_push(reloader->builders, GINT_TO_POINTER(reloader->latest_job), NULL);
    }
    return due;
}

News reloader_poll(Reloader *reloader)
{
    Letter *letter;
    while ((letter = g_async_queue_try_pop(reloader->letters)) &&
           letter->job != reloader->latest_job)
        letter_free(letter);
    if (!letter)
        return (News){.kind = start_if_due(reloader) ? NEWS_BUILDING : NEWS_NONE};
    News news = letter->news;
    g_free(letter);
    if (news.kind == NEWS_IMAGE)
        watch_inputs(reloader, news.bootable);
    if (news.kind == NEWS_FAILED)
        watch_folder(reloader, reloader->folder, DEEPEST_FOLDER);
    return news;
}

Reloader *reloader_new(const char *path, BuildOptions options, const Bootable *first, int64_t since)
{
    Reloader *reloader = g_new(Reloader, 1);
    *reloader =
        (Reloader){g_strdup(path),
                   g_strdup(first->folder),
                   options,
                   .builders = g_thread_pool_new(run_job, reloader, BUILDS_AT_ONCE, FALSE, NULL),
                   .letters = g_async_queue_new_full(letter_free),
                   .started = since,
                   .stamps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    watch_inputs(reloader, first);
    return reloader;
}

void reloader_free(Reloader *reloader)
{
    g_thread_pool_free(reloader->builders, TRUE, TRUE);
    g_async_queue_unref(reloader->letters);
    g_hash_table_unref(reloader->stamps);
    g_free(reloader->path);
    g_free(reloader->folder);
    g_free(reloader);
}
