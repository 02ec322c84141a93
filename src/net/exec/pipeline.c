#include "gradfall/net/exec/pipeline.h"

#include "gradfall/base/clock.h"
#include "gradfall/base/job.h"
#include "gradfall/base/product.h"
#include "gradfall/base/workers.h"
#include "gradfall/net/backprop.h"

#include <math.h>
#include <sched.h>

// Multiplications. Below these, handing a layer to another core costs more than it saves.
enum { LEAST_IN_LAYER = 1 << 17, LEAST_IN_PASS = 1 << 21 };

typedef struct {
    Pass *pass;
    Gradient *gradient;
    atomic_int ready; // rows, from the output back, that have their errors
    atomic_bool abandoned;
} Pipeline;

bool pipeline_pays(int depth, int width, int examples) {
    double work = (double)width * width * examples;
    return workers_count() > 1 && work >= (double)LEAST_IN_LAYER && work < (double)SHARED_WORK &&
           work * depth >= (double)LEAST_IN_PASS;
}

// Between cores that share no cache it is slower, and a virtual machine's cores move about. So now
// and then both ways are timed, and the quicker is kept.
static bool is_quicker(PipelineTiming *timing) {
    enum { TIMED_PASSES = 4, PASSES_IN_ROUND = 400 };
    double now = clock_seconds();
    double *least = timing->least_seconds;
    int turn = (int)(timing->passes++ % PASSES_IN_ROUND);
    if (turn == 0)
        least[false] = least[true] = HUGE_VAL;
    // The first pass after a switch finds the caches as the other way left them.
    else if (turn <= 2 * TIMED_PASSES && turn % TIMED_PASSES != 1)
        least[timing->piped] = fmin(least[timing->piped], now - timing->last_began);
    timing->last_began = now;
    return timing->piped =
               turn < 2 * TIMED_PASSES ? turn < TIMED_PASSES : least[true] < least[false];
}

static void lead(Pipeline *pipeline) {
    Pass *pass = pipeline->pass;
    const Graph *graph = pass->graph;
    pass->exponent = 0;
    for (int row = graph->row_count - 1; row >= 0; row--) {
        if (is_cancelled(pass->cancel)) {
            atomic_store(&pipeline->abandoned, true);
            return;
        }
        for (int n = graph->rows[row].last; n >= graph->rows[row].first; n--) {
            Context *c = &pass->contexts[n];
            send_error_back(pass, c, true);
            if (c->module && !pipeline_defers(c))
                take_gradient(pass, c, pipeline->gradient);
        }
        atomic_store_explicit(&pipeline->ready, graph->row_count - row, memory_order_release);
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
    Pass *pass = pipeline->pass;
    const Row *row = &pass->graph->rows[pass->graph->row_count - index];
    for (int n = row->first; n <= row->last; n++)
        if (pipeline_defers(&pass->contexts[n]))
            take_gradient(pass, &pass->contexts[n], pipeline->gradient);
}

bool backward_for_update(Pass *pass, Gradient *gradient) {
    if (pass->batch.worker_scratch == 0 || !is_quicker(&pass->timing))
        return backward(pass, EVERY_LOSS, gradient) &&
               (pass->graph->loss_count == 1 || backward(pass, LAST_LOSS, NULL));
    Pipeline pipeline = {pass, gradient, 0, false};
    workers_run(1 + pass->graph->row_count, work, &pipeline);
    return !atomic_load(&pipeline.abandoned);
}
