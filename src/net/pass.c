#include "gradfall/net/pass.h"

#include "gradfall/base/job.h"
#include "gradfall/net/model/model.h"

#include <math.h>
#include <stdlib.h>

static Pass *lay_out(const NetSpec *spec, Problem problem, int capacity, bool detailed,
                     Arena *arena) {
    const Model *model = models[spec->model];
    Pass *pass = NEW(Pass, 1);
    pass->capacity = capacity;
    pass->detailed = detailed;
    pass->block = arena->block;
    pass->trace_count = spec_stages(spec) + 1;
    pass->traces = NEW(Trace, pass->trace_count);
    model->lay_out(pass, spec, problem, arena);
    return pass;
}

size_t pass_floats(const NetSpec *spec, Problem problem, int capacity, bool detailed) {
    Arena counter = {0};
    pass_free(lay_out(spec, problem, capacity, detailed, &counter));
    return counter.used;
}

Pass *pass_new(const NetSpec *spec, Problem problem, int capacity, bool detailed) {
    Arena arena = {allocate_floats(pass_floats(spec, problem, capacity, detailed)), 0};
    return arena.block ? lay_out(spec, problem, capacity, detailed, &arena) : NULL;
}

void pass_free(Pass *pass) {
    if (!pass)
        return;
    free(pass->block);
    free(pass->traces);
    free(pass);
}

void pass_set_examples(Pass *pass, int count) {
    pass->input.columns = pass->target.columns = pass->spare.columns = count;
    FOR_EACH (Trace, t, pass->traces, pass->trace_count) {
        Matrix *matrices[] = {&t->z,      &t->standard, &t->u,     &t->slope,       &t->mask,
                              &t->output, &t->upstream, &t->delta, &t->answer_error};
        for (int i = 0; i < COUNT(matrices); i++)
            matrices[i]->columns = count;
        t->transposed.rows = count;
    }
}

bool pass_forward(Pass *pass, const Network *network) {
    const Model *model = models[network->spec.model];
    for (int layer = 0; layer < network->layer_count; layer++) {
        model->forward_layer(pass, network, layer);
        if (pass_cancelled(pass))
            return false;
    }
    Trace *last = &pass->traces[pass->trace_count - 1];
    pass->loss = loss_and_error(network_loss(network), &last->delta, &last->output, &pass->target,
                                pass->scratch);
    if (network->problem.every_step)
        pass->loss = model->every_step_loss(pass, network, pass->loss);
    return true;
}

bool pass_backward(Pass *pass, Network *network) {
    return models[network->spec.model]->backward(pass, network);
}

bool pass_cancelled(const Pass *pass) {
    return is_cancelled(pass->cancel);
}

const Matrix *pass_answer(const Pass *pass) {
    return &pass->traces[pass->trace_count - 1].output;
}

// Multiplying by a power of two is exact. The exponent never rises above 0, so an error that
// would overflow float32 still does.
Magnitude carry_exponent(Matrix *error, int exponent) {
    double norm = matrix_norm(error);
    bool too_small = norm > 0 && norm < 0x1p-12;
    bool too_large = exponent < 0 && norm > 0x1p12 && isfinite(norm);
    if (!too_small && !too_large)
        return (Magnitude){norm, exponent};
    int shift = CLAMP(ilogb(norm), -126, MIN(126, -exponent));
    matrix_scale(error, ldexpf(1, -shift));
    return (Magnitude){ldexp(norm, -shift), exponent + shift};
}

Matrix pass_keep(bool keep, Arena *arena, const Matrix *shared, int rows) {
    return keep ? matrix_take(arena, rows, shared->columns)
                : (Matrix){shared->values, rows, shared->columns, shared->stride};
}

void pass_lay_out_answer(Pass *pass, Arena *arena) {
    Trace *t = &pass->traces[pass->trace_count - 1];
    t->z = t->u = t->output = matrix_take(arena, pass->target.rows, pass->capacity);
    t->delta = matrix_take(arena, pass->target.rows, pass->capacity);
}
