#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for sched_getaffinity
#include "gradfall/base/workers.h"

#include "gradfall/base/cgroup.h"
#include "gradfall/base/clock.h"
#include "gradfall/base/memory.h"
#include "gradfall/base/vector.h"

#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum { MOST_WORKERS = 16, LEAST_STRETCH = 1 << 13 };

// Within a step the next job comes in microseconds, sooner than a sleeping thread wakes.
static const double seconds_awake = 200e-6;

static struct {
    atomic_flag busy;
    Task *task;
    void *context;
    int count;
    atomic_int unclaimed, unfinished;
    atomic_int sleepers;
    pthread_mutex_t lock;
    pthread_cond_t work_arrived;
} pool = {.busy = ATOMIC_FLAG_INIT,
          .lock = PTHREAD_MUTEX_INITIALIZER,
          .work_arrived = PTHREAD_COND_INITIALIZER};

// Set on threads that already have every core busy between them.
static _Thread_local bool works_alone;

static _Thread_local bool in_background;
static _Thread_local int own_index;

static atomic_bool keeps_priority;

void workers_keep_priority(void) {
    atomic_store(&keeps_priority, true);
}

void workers_go_background(void) {
    in_background = true;
#ifdef __linux__
    if (!atomic_load(&keeps_priority))
        setpriority(PRIO_PROCESS, 0, PRIO_MAX - 1); // which on Linux is the calling thread's alone
#endif
}

int workers_index(void) {
    return own_index;
}

static int cores;

static long cores_allowed(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    return sysconf(_SC_NPROCESSORS_ONLN);
}

static void count_cores(void) {
    const char *wanted = getenv("GRADFALL_THREADS");
    long count = wanted ? strtol(wanted, NULL, 10)
                        : (long)fmin((double)cores_allowed(), ceil(cgroup_limits().cores));
    cores = (int)CLAMP(count, 1, MOST_WORKERS);
}

int workers_count(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, count_cores);
    return cores;
}

static void work_while_there_is_any(void) {
    int left = atomic_load(&pool.unclaimed);
    while (left > 0) {
        if (atomic_compare_exchange_weak(&pool.unclaimed, &left, left - 1)) {
            pool.task(pool.context, pool.count - left);
            atomic_fetch_sub(&pool.unfinished, 1);
            left = atomic_load(&pool.unclaimed);
        }
    }
}

static void wait_for_work(void) {
    for (double until = clock_seconds() + seconds_awake; clock_seconds() < until; sched_yield())
        if (atomic_load(&pool.unclaimed) > 0)
            return;
    pthread_mutex_lock(&pool.lock);
    atomic_fetch_add(&pool.sleepers, 1);
    while (atomic_load(&pool.unclaimed) == 0)
        pthread_cond_wait(&pool.work_arrived, &pool.lock);
    atomic_fetch_sub(&pool.sleepers, 1);
    pthread_mutex_unlock(&pool.lock);
}

static void *worker_main(void *unused) {
    static atomic_int started;
    own_index = atomic_fetch_add(&started, 1) + 1;
    for (;;) {
        wait_for_work();
        work_while_there_is_any();
    }
    return unused;
}

// A thread that cannot start is no loss but speed: the caller claims whatever is left.
static void start_workers(void) {
    for (int i = 1; i < workers_count(); i++) {
        pthread_t thread;
        if (pthread_create(&thread, NULL, worker_main, NULL) == 0)
            pthread_detach(thread);
    }
}

void workers_run(int count, Task *task, void *context) {
    if (count < 2 || works_alone || in_background || atomic_flag_test_and_set(&pool.busy)) {
        for (int i = 0; i < count; i++)
            task(context, i);
        return;
    }
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_workers);
    pool.task = task;
    pool.context = context;
    pool.count = count;
    atomic_store(&pool.unfinished, count);
    atomic_store(&pool.unclaimed, count);
    if (atomic_load(&pool.sleepers) > 0) {
        pthread_mutex_lock(&pool.lock);
        pthread_cond_broadcast(&pool.work_arrived);
        pthread_mutex_unlock(&pool.lock);
    }
    work_while_there_is_any();
    while (atomic_load(&pool.unfinished) > 0)
        sched_yield();
    atomic_flag_clear(&pool.busy);
}

typedef struct {
    StretchTask *task;
    void *context;
    size_t floats, each;
} Stretches;

static void work_on_stretch(void *context, int index) {
    const Stretches *all = context;
    size_t first = (size_t)index * all->each;
    all->task(all->context, first, MIN(all->each, all->floats - first));
}

void workers_stretch(size_t floats, StretchTask *task, void *context) {
    size_t parts = floats / LEAST_STRETCH;
    if (parts < 2) {
        task(context, 0, floats);
        return;
    }
    parts = MIN(parts, (size_t)workers_count());
    workers_run((int)parts, work_on_stretch,
                &(Stretches){task, context, floats, padded(DIVIDE_UP(floats, parts))});
}

typedef struct {
    Task *task;
    void *context;
    int count;
    atomic_int next;
} LongJob;

static void *work_through(void *context) {
    LongJob *job = context;
    works_alone = job->count > 1;
    for (int index = 0; (index = atomic_fetch_add(&job->next, 1)) < job->count;)
        job->task(job->context, index);
    works_alone = false;
    return NULL;
}

void workers_run_long(int count, Task *task, void *context) {
    LongJob job = {task, context, count, 0};
    pthread_t threads[MOST_WORKERS];
    int started = 0;
    for (int i = 1; i < MIN(count, workers_count()); i++)
        started += pthread_create(&threads[started], NULL, work_through, &job) == 0;
    work_through(&job);
    while (started > 0)
        pthread_join(threads[--started], NULL);
}
