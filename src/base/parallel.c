#include "base/parallel.h"

#include <glib.h>

typedef struct {
    Job job;
    void *context;
} Work;

static void run_job(void *number, void *data)
{
    const Work *work = data;
    work->job(GPOINTER_TO_INT(number) - 1, work->context);
}

void parallel_for(int count, int threads, Job job, void *context)
{
    Work work = {job, context};
    GThreadPool *pool = g_thread_pool_new(
        run_job, &work, threads ? threads : (int)g_get_num_processors(), TRUE, NULL);
    /* Jobs are numbered from 1, because a pool cannot queue NULL. */
    for (int number = 1; number <= count; number++)
        g_thread_pool_push(pool, GINT_TO_POINTER(number), NULL);
    g_thread_pool_free(pool, FALSE, TRUE);
}
