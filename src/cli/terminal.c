#include "cli/terminal.h"

#include <stdio.h>

#define RED "\033[1;31m"
#define CYAN "\033[36m"
#define PLAIN "\033[0m"
#define WIPE_LINE "\r\033[K"

enum { PATIENCE = G_USEC_PER_SEC, REFRESH = G_USEC_PER_SEC / 10 };

struct Progress {
    GThread *painter; /* or NULL, off a terminal */
    GMutex lock;
    GCond ending;
    bool has_ended;
    const char *deed;
    int done, total;
};

static bool on_terminal(void)
{
    return g_log_writer_supports_color(fileno(stderr)) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

static const char *colour(const char *code)
{
    const char *refusal = g_getenv("NO_COLOR");
    return on_terminal() && !(refusal && *refusal) ? code : "";
}

void terminal_print_error(const char *message)
{
    fprintf(stderr, "%sblitsmith:%s %s\n", colour(RED), colour(PLAIN), message);
}

static void *paint(void *data)
{
    Progress *progress = data;
    int64_t start = g_get_monotonic_time(), next = start + PATIENCE;
    g_mutex_lock(&progress->lock);
    while (!progress->has_ended) {
        if (g_cond_wait_until(&progress->ending, &progress->lock, next))
            continue;
        int64_t now = g_get_monotonic_time();
        fprintf(stderr, WIPE_LINE "%s%s%s %.1f s", colour(CYAN), progress->deed, colour(PLAIN),
                (double)(now - start) / G_USEC_PER_SEC);
        if (progress->total)
            fprintf(stderr, ", %d of %d", progress->done, progress->total);
        next = now + REFRESH;
    }
    g_mutex_unlock(&progress->lock);
    if (next > start + PATIENCE)
        fputs(WIPE_LINE, stderr);
    return NULL;
}

Progress *progress_new(void)
{
    Progress *progress = g_new0(Progress, 1);
    progress->deed = "Working";
    g_mutex_init(&progress->lock);
    g_cond_init(&progress->ending);
    progress->painter = on_terminal() ? g_thread_new("progress", paint, progress) : NULL;
    return progress;
}

void progress_free(Progress *progress)
{
    g_mutex_lock(&progress->lock);
    progress->has_ended = true;
    g_cond_signal(&progress->ending);
    g_mutex_unlock(&progress->lock);
    if (progress->painter)
        g_thread_join(progress->painter);
    g_cond_clear(&progress->ending);
    g_mutex_clear(&progress->lock);
    g_free(progress);
}

void progress_set(Progress *progress, const char *deed, int done, int total)
{
    g_mutex_lock(&progress->lock);
    progress->deed = deed;
    progress->done = done;
    progress->total = total;
    g_mutex_unlock(&progress->lock);
}

static void on_step(const Build *build G_GNUC_UNUSED, BuildStep step, void *progress)
{
    static const char *const deeds[] = {
        [STEP_READING] = "Reading the art",
        [STEP_COMPILING] = "Compiling the program",
        [STEP_SEARCHING] = "Searching for code",
        [STEP_PACKING] = "Linking and packing",
        [STEP_PROVING] = "Proving",
    };
    progress_set(progress, deeds[step], 0, 0);
}

Build *build_with_progress(const char *path, BuildOptions options, GError **error)
{
    g_autoptr(Progress) progress = progress_new();
    options.on_step = on_step;
    options.step_context = progress;
    return build_project(path, options, error);
}
