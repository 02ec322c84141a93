// One pool of threads for dividing a job among the cores.
#pragma once

#include <stddef.h>

typedef void Task(void *context, int index);
typedef void StretchTask(void *context, size_t first, size_t count);

// The cores that this process may use. GRADFALL_THREADS overrides it.
int workers_count(void);

// Below workers_count(), and different for each thread that works on one job.
int workers_index(void);

// Starts task(context, i) for each i below count in order, and returns when all are done. While the
// pool is busy with another job, the caller does all of the work itself.
void workers_run(int count, Task *task, void *context);

// The same, in order, for tasks that each take long: on threads of their own, so that the pool
// stays free for whoever needs it at once.
void workers_run_long(int count, Task *task, void *context);

// From now on this thread, and those that it starts, leave the pool alone and yield to all others.
void workers_go_background(void);

// For a command that only waits for its background work, which would starve on a busy machine.
void workers_keep_priority(void);

// For work that treats each of `floats` alike. Enough of them are divided among the cores, in whole
// vectors, so that each goes on with the part of a product that is in its cache.
void workers_stretch(size_t floats, StretchTask *task, void *context);
