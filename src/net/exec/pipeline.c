#include "gradfall/net/exec/pipeline.h"

#include "gradfall/base/clock.h"
#include "gradfall/base/product.h"
#include "gradfall/base/workers.h"

#include <math.h>
#include <sched.h>

// Multiplications. Below these, handing a layer to another core costs more than it saves.
enum { LEAST_IN_LAYER = 1 << 17, LEAST_IN_PASS = 1 << 21 };

typedef struct {
    Pass *pass;
    Network *network;
    LayerStep *error, *gradient;
    atomic_int ready; // layers, from the output down, that have their δ
    atomic_bool abandoned;
} Pipeline;

bool pipeline_pays(int depth, int width, int examples) {
    double work = (double)width * width * examples;
    return workers_count() > 1 && work >= LEAST_IN_LAYER && work < SHARED_WORK &&
           work * depth >= LEAST_IN_PASS;
}

bool pipeline_is_quicker(PipelineRace *race) {
    enum { TIMED_PASSES = 4, PASSES_IN_ROUND = 400 };
    double now = clock_seconds();
    double *least = race->least_seconds;
    int turn = (int)(race->passes++ % PASSES_IN_ROUND);
    if (turn == 0)
        least[false] = least[true] = HUGE_VAL;
    // The first pass after a switch finds the caches as the other way left them.
    else if (turn <= 2 * TIMED_PASSES && turn % TIMED_PASSES != 1)
        least[race->piped] = fmin(least[race->piped], now - race->last_began);
    race->last_began = now;
    return race->piped = turn < 2 * TIMED_PASSES ? turn < TIMED_PASSES : least[true] < least[false];
}

static void lead(Pipeline *pipeline) {
    int layers = pipeline->network->layer_count;
    for (int done = 0; done < layers; done++) {
        if (pass_cancelled(pipeline->pass)) {
            atomic_store(&pipeline->abandoned, true);
            return;
        }
        pipeline->error(pipeline->pass, pipeline->network, layers - 1 - done);
        atomic_store_explicit(&pipeline->ready, done + 1, memory_order_release);
    }
}

// The first task takes the error down, and each of the rest waits for one layer's.
static void work(void *context, int index) {
    Pipeline *pipeline = context;
    if (index == 0) {
        lead(pipeline);
        return;
    }
    for (int spins = 1; atomic_load(&pipeline->ready) < index; spins++) {
        if (atomic_load(&pipeline->abandoned))
            return;
        if (spins % 4096 == 0)
            sched_yield();
    }
    pipeline->gradient(pipeline->pass, pipeline->network, pipeline->network->layer_count - index);
}

bool pipeline_backward(Pass *pass, Network *network, LayerStep *error, LayerStep *gradient) {
    Pipeline pipeline = {pass, network, error, gradient, 0, false};
    workers_run(1 + network->layer_count, work, &pipeline);
    return !atomic_load(&pipeline.abandoned);
}
