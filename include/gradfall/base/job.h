// Work on a thread of its own, which can be cancelled.
#pragma once

#include "gradfall/base/wakeup.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

typedef struct {
    void (*work)(void *context, const atomic_bool *cancel);
    void *context;
    pthread_t thread;
    bool running;
    atomic_bool cancel, done;
    atomic_bool half_released; // by the work's end or by job_abandon; the later of them destroys
    void (*destroy)(void *context);
    Wakeup finished;
} Job;

void job_start(Job *job, void (*work)(void *context, const atomic_bool *cancel), void *context);

// Waits up to `seconds`. Returns whether the work is done.
bool job_wait(Job *job, double seconds);

// Cancels the work if it is not done, and waits for it. Harmless on a job that is not running.
void job_stop(Job *job);

// Cancels the work without waiting. `destroy` gets the context once nothing works on it.
void job_abandon(Job *job, void (*destroy)(void *context), void *context);

// `cancel` may be NULL.
static inline bool is_cancelled(const atomic_bool *cancel) {
    return cancel && atomic_load_explicit(cancel, memory_order_relaxed);
}
