/* Independent jobs on all cores. */
#pragma once

typedef void (*Job)(int index, void *context);

/* Runs job(0) to job(count - 1) and waits for them. `threads` of 0 means one for each core. */
void parallel_for(int count, int threads, Job job, void *context);
