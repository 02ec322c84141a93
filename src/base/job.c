#include "gradfall/base/job.h"

#include "gradfall/base/memory.h"

static void destroy_if_last(Job *job) {
    if (!atomic_exchange(&job->half_released, true))
        return;
    wakeup_close(&job->finished);
    job->destroy(job->context);
}

static void *job_main(void *context) {
    Job *job = context;
    job->work(job->context, &job->cancel);
    atomic_store(&job->done, true);
    wakeup_ring(&job->finished);
    destroy_if_last(job);
    return NULL;
}

void job_start(Job *job, void (*work)(void *context, const atomic_bool *cancel), void *context) {
    *job = (Job){.work = work, .context = context, .running = true};
    wakeup_open(&job->finished);
    if (pthread_create(&job->thread, NULL, job_main, job) != 0)
        out_of_memory();
}

bool job_wait(Job *job, double seconds) {
    if (!atomic_load(&job->done))
        wakeup_wait(&job->finished, seconds);
    return atomic_load(&job->done);
}

void job_stop(Job *job) {
    if (!job->running)
        return;
    atomic_store(&job->cancel, true);
    pthread_join(job->thread, NULL);
    wakeup_close(&job->finished);
    job->running = false;
}

void job_abandon(Job *job, void (*destroy)(void *context), void *context) {
    if (!job->running) {
        destroy(context);
        return;
    }
    job->destroy = destroy;
    atomic_store(&job->cancel, true);
    pthread_detach(job->thread);
    destroy_if_last(job);
}
