#include "gradfall/measure/chain.h"

#include "gradfall/base/product.h"
#include "gradfall/net/model/mlp.h"

#include <math.h>

static double size_of(const Matrix *matrix, int exponent) {
    return magnitude_log10((Magnitude){matrix_norm(matrix), exponent});
}

static double ratio(double after, double before) {
    return isfinite(before) ? after - before : (double)NAN;
}

static Link measure_link(Pass *pass, const Network *network, int layer) {
    const NetSpec *spec = &network->spec;
    const Trace *t = &pass->traces[layer];
    const Trace *above = t + 1;
    Matrix work = matrix_rows(&pass->spare, 0, t->output.rows);

    product_backward(&work, &network->layers[layer + 1].value.weights, &above->delta, false);
    double after_weights = size_of(&work, above->error.exponent);
    double upstream = size_of(&t->upstream, t->upstream_exponent);
    // Dropout and a branch's scale go with the slope: all three act on each unit alone.
    matrix_multiply_entries(&work, &t->upstream, &t->slope);
    if (spec->dropout > 0)
        matrix_multiply_entries(&work, &work, &t->mask);
    double after_slope = size_of(&work, t->upstream_exponent) +
                         (mlp_skips(spec, layer) ? log10(fabs(mlp_branch_scale(spec))) : 0);
    double error = magnitude_log10(t->error);
    return (Link){.factors = {ratio(after_weights, magnitude_log10(above->error)),
                              mlp_skips(spec, layer + 1) ? ratio(upstream, after_weights) : 0,
                              ratio(after_slope, upstream),
                              spec->norm ? ratio(error, after_slope) : 0},
                  .error = error};
}

static double delta_size(const Trace *trace) {
    return size_of(&trace->delta, trace->error.exponent);
}

// In an LSTM, the slope's factor is all that the gates and the memory do.
static Link measure_time_step(const Trace *t) {
    double upstream = magnitude_log10(t->error);
    return (Link){{[LINK_WEIGHTS] = ratio(upstream, delta_size(t + 1)),
                   [LINK_SLOPE] = ratio(delta_size(t), upstream)},
                  delta_size(t),
                  magnitude_log10(t->from_answer),
                  magnitude_log10(t->from_next),
                  magnitude_log10(t->whole_error),
                  magnitude_log10(t->gradient_part)};
}

// Where a branch passes nothing, the error goes by the skip alone, and the branch is no factor.
static void bypass_empty_branches(Chain *chain, const Pass *pass, const NetSpec *spec) {
    for (int layer = chain->layer; layer + 1 < chain->count; layer++) {
        Link *link = &chain->links[layer];
        const Trace *t = &pass->traces[layer];
        if (!mlp_skips(spec, layer + 1) || isfinite(link->factors[LINK_SKIP]) ||
            !isfinite(size_of(&t->upstream, 0)))
            continue;
        link[1].factors[LINK_SLOPE] = link[1].factors[LINK_NORM] = link->factors[LINK_WEIGHTS] = 0;
        link->factors[LINK_SKIP] = size_of(&t->upstream, t->upstream_exponent) -
                                   size_of(&t[1].upstream, t[1].upstream_exponent);
    }
}

void *chain_measure(Timeline *timeline, const Request *request) {
    Run *run = timeline->run;
    Pass *pass = run_in_detail(run);
    if (!pass)
        return NULL;
    int hidden = pass->trace_count - 1;
    const Trace *chosen = &pass->traces[request->layer];
    const NetSpec *spec = &run->settings.net;
    Matrix input = spec_is_recurrent(spec) && request->layer == hidden
                       ? chosen[-1].output
                       : models[spec->model]->input_of(pass, request->layer);
    Chain *chain = allocate(1, sizeof(Chain) + (size_t)hidden * sizeof(Link));
    *chain = (Chain){
        .layer = request->layer,
        .examples = pass->capacity,
        .loss_derivative = magnitude_log10(pass->traces[hidden].error),
        .input = log10(matrix_size(&input)),
        .gradient = magnitude_log10(chosen->gradient),
        .whole_gradient = magnitude_log10((Magnitude){run->network->layers[0].gradient_norm, 0}),
        .count = hidden,
        .every_step = run->network->problem.every_step,
    };
    // ‖δaᵀ‖ = ‖δ‖·‖a‖ for one example. In a batch, examples that pull different ways cancel.
    chain->agreement = ratio(chain->gradient, delta_size(chosen) + chain->input);
    for (int layer = 0; layer < hidden; layer++)
        chain->links[layer] = spec_is_recurrent(spec) ? measure_time_step(&pass->traces[layer])
                                                      : measure_link(pass, run->network, layer);
    bypass_empty_branches(chain, pass, &run->settings.net);
    pass_free(pass);
    return chain;
}

double chain_product(const Chain *chain, LinkKind kind, int first, int last) {
    double product = 0;
    bool known = first > last;
    for (int layer = first; layer <= last; layer++) {
        double factor = chain->links[layer].factors[kind];
        product += isnan(factor) ? 0 : factor;
        known |= !isnan(factor);
    }
    return known ? product : (double)NAN;
}
