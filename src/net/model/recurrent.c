#include "gradfall/net/model/recurrent.h"

#include "gradfall/base/product.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { SHARED_LAYER, OUTPUT_LAYER };

static const RecurrentCell *cell_of(const NetSpec *spec) {
    return spec->model == MODEL_LSTM ? &lstm_cell : &rnn_cell;
}

static int steps_in(const Pass *pass) {
    return pass->trace_count - 1;
}

static const Trace *before(const Pass *pass, int step) {
    return step > 0 ? &pass->traces[step - 1] : &pass->start;
}

static Matrix symbols_at(const Pass *pass, int step) {
    int symbols = pass->input.rows / steps_in(pass);
    return matrix_rows(&pass->input, step * symbols, symbols);
}

// Each state is laid out with room under it for the next symbol.
static Matrix joined_input(const Pass *pass, int step) {
    const Matrix *state = &before(pass, step)->output;
    return (Matrix){state->values, state->rows + symbols_at(pass, step).rows, pass->input.columns,
                    state->stride};
}

Matrix recurrent_matrix(const Network *network) {
    Matrix matrix = network->layers[SHARED_LAYER].value.weights;
    matrix.columns = network->spec.width;
    return matrix;
}

void recurrent_keep_state(Pass *pass) {
    matrix_copy(&pass->start.output, &pass->traces[0].output);
    if (pass->start.cell.values)
        matrix_copy(&pass->start.cell, &pass->traces[0].cell);
}

static const Matrix *forward_layer(Pass *pass, const Network *network, int layer) {
    const Parameters *parameters = &network->layers[layer].value;
    Trace *last = &pass->traces[steps_in(pass)];
    if (layer == OUTPUT_LAYER) {
        product_forward(&last->z, &parameters->weights, &last[-1].output, parameters->bias);
        return &last->z;
    }
    for (int step = 0; step < steps_in(pass) && !pass_cancelled(pass); step++) {
        // z = W[h; x] + b
        Matrix joined = joined_input(pass, step);
        Matrix symbols = symbols_at(pass, step);
        Matrix under_state = matrix_rows(&joined, joined.rows - symbols.rows, symbols.rows);
        matrix_copy(&under_state, &symbols);
        product_forward(&pass->traces[step].z, &parameters->weights, &joined, parameters->bias);
        cell_of(&network->spec)->forward(&pass->traces[step], before(pass, step), network);
    }
    return &last[-1].z;
}

// With a loss at every step, each step's answer is held against the next symbol.
static double mean_loss(Pass *pass, const Network *network, double last_loss) {
    const Parameters *output = &network->layers[OUTPUT_LAYER].value;
    Matrix scores = matrix_rows(&pass->spare, 0, pass->target.rows);
    double total = last_loss;
    for (int step = 0; step < steps_in(pass) - 1; step++) {
        Matrix next = symbols_at(pass, step + 1);
        product_forward(&scores, &output->weights, &pass->traces[step].output, output->bias);
        total += loss_and_error(network_loss(network), &pass->traces[step].answer_error, &scores,
                                &next, pass->scratch);
    }
    return total / steps_in(pass);
}

// Which loss a way back starts from, and what it is for.
typedef struct {
    bool every_step;
    bool for_update; // sums the steps' gradients into the network's
    bool for_bars;   // leaves each step's sizes in its trace
} Errand;

static void add_gradient(Layer *layer, const Matrix *weights, const Matrix *delta, float factor,
                         float *scratch) {
    Matrix sums = {scratch, 1, layer->units, (int)padded((size_t)layer->units)};
    Matrix bias = {layer->gradient.bias, 1, sums.columns, sums.stride};
    matrix_add(&layer->gradient.weights, weights, factor);
    matrix_clear(&sums);
    row_sums(sums.values, delta);
    matrix_add(&bias, &sums, factor);
}

// The gradient that one use of a layer gives: δ·aᵀ. Returns its size.
static Magnitude take_gradient(Pass *pass, Layer *layer, const Matrix *delta, const Matrix *input,
                               Magnitude scale, Errand errand) {
    Matrix own = layer->gradient.weights;
    own.values = pass->own_gradient;
    if (own.stride != own.columns)
        matrix_clear(&own);
    double norm = product_outer(&own, delta, input, false, pass->scratch);
    double factor = magnitude_value(scale);
    if (errand.for_update)
        add_gradient(layer, &own, delta, factor < FLT_MIN ? 0 : (float)factor, pass->scratch);
    return (Magnitude){norm, scale.exponent};
}

// The state is copied to the output and to the next step, so the errors from the two are added.
static void join_answer(Pass *pass, Network *network, int step, Matrix *of_state, Errand errand) {
    Trace *t = &pass->traces[step];
    Trace *last = &pass->traces[steps_in(pass)];
    Layer *output = &network->layers[OUTPUT_LAYER];
    const Matrix *delta = t + 1 == last ? &last->delta : &t->answer_error;
    double share = errand.every_step ? 1.0 / steps_in(pass) : 1;
    Matrix own = matrix_rows(&pass->spare, 0, of_state->rows);
    product_backward(&own, &output->value.weights, delta, false);
    matrix_add(of_state, &own, (float)share);
    Magnitude gradient =
        take_gradient(pass, output, delta, &t->output, (Magnitude){share, 0}, errand);
    if (errand.for_update && pass->detailed)
        t->from_answer = (Magnitude){share * matrix_norm(&own), 0};
    if (errand.for_bars) {
        last->error = (Magnitude){matrix_norm(delta), 0};
        last->gradient = gradient;
    }
}

static bool go_back(Pass *pass, Network *network, Errand errand) {
    Layer *shared = &network->layers[SHARED_LAYER];
    Matrix recurrent = recurrent_matrix(network);
    Matrix of_state = matrix_rows(&pass->carried, 0, recurrent.columns);
    int exponent = 0;
    matrix_clear(&pass->carried);
    for (int step = steps_in(pass) - 1; step >= 0; step--) {
        if (pass_cancelled(pass))
            return false;
        Trace *t = &pass->traces[step];
        if (errand.for_update && pass->detailed)
            t->from_next = (Magnitude){matrix_norm(&of_state), exponent};
        if (errand.every_step || step == steps_in(pass) - 1)
            join_answer(pass, network, step, &of_state, errand);
        // Where every step adds an error of its own, the sum cannot vanish.
        exponent = errand.every_step ? 0 : carry_exponent(&pass->carried, exponent).exponent;
        Magnitude error = {matrix_norm(&of_state), exponent};
        if (pass->detailed)
            matrix_copy(&t->upstream, &of_state);

        float leak =
            cell_of(&network->spec)->backward(t, before(pass, step), &pass->carried, network);
        Matrix joined = joined_input(pass, step);
        Magnitude gradient =
            take_gradient(pass, shared, &t->delta, &joined, (Magnitude){1, exponent}, errand);
        // ∂L/∂h, a step earlier = Wᵀδ: the same matrix, again and again
        product_backward(&of_state, &recurrent, &t->delta, false);

        if (errand.for_update) {
            *shared->gradient.leak += ldexpf(leak, exponent);
            t->whole_error = error;
            t->gradient_part = gradient;
        }
        if (errand.for_bars) {
            t->upstream_exponent = exponent;
            t->error = error;
            t->gradient = gradient;
        }
    }
    return true;
}

// A loss at every step hides the decay, so then the bars get a way back of their own, from the
// last.
static bool backward(Pass *pass, Network *network) {
    bool every_step = network->problem.every_step;
    memset(network->gradients, 0, network->floats * sizeof(float));
    if (!go_back(pass, network, (Errand){every_step, true, !every_step}) ||
        (every_step && !go_back(pass, network, (Errand){false, false, true})))
        return false;
    FOR_EACH (Layer, layer, network->layers, network->layer_count) {
        layer->exponent = layer->extras_exponent = 0;
        layer->gradient_norm = matrix_norm(&layer->gradient.weights);
    }
    return true;
}

static LayerShape layer_shape(const NetSpec *spec, Problem problem, int layer) {
    if (layer == OUTPUT_LAYER)
        return (LayerShape){spec->width, problem.outputs};
    return (LayerShape){spec->width + problem.inputs, cell_of(spec)->gates * spec->width};
}

static Matrix take_state(Arena *arena, int width, int symbols, int examples) {
    Matrix state = matrix_take(arena, width + symbols, examples);
    state.rows = width;
    return state;
}

static void lay_out(Pass *pass, const NetSpec *spec, Problem problem, Arena *arena) {
    const RecurrentCell *cell = cell_of(spec);
    LayerShape shape = layer_shape(spec, problem, SHARED_LAYER);
    int n = pass->capacity;
    pass->input = matrix_take(arena, spec->length * problem.inputs, n);
    pass->target = matrix_take(arena, problem.outputs, n);
    pass->spare = matrix_take(arena, MAX(spec->width, problem.outputs), n);
    pass->carried = matrix_take(arena, cell->states * spec->width, n);
    pass->scratch =
        arena_take(arena, product_scratch(MAX(shape.inputs, shape.units) + VECTOR_FLOATS, n));
    pass->own_gradient =
        matrix_take(arena, MAX(shape.units, problem.outputs), shape.inputs + VECTOR_FLOATS).values;
    pass->start.output = take_state(arena, spec->width, problem.inputs, n);
    if (cell->states > 1)
        pass->start.cell = matrix_take(arena, spec->width, n);
    Matrix shared_z = matrix_take(arena, shape.units, n);
    Matrix shared_delta = matrix_take(arena, shape.units, n);

    FOR_EACH (Trace, t, pass->traces, spec->length) {
        t->output = take_state(arena, spec->width, problem.inputs, n);
        t->z = pass_keep(pass->detailed || activation_of_layer(spec, 0)->learns_leak, arena,
                         &shared_z, shape.units);
        t->delta = pass_keep(pass->detailed, arena, &shared_delta, shape.units);
        t->upstream = matrix_take(arena, pass->detailed ? spec->width : 0, n);
        t->answer_error = matrix_take(arena, problem.every_step ? problem.outputs : 0, n);
        cell->lay_out(t, arena);
    }
    pass_lay_out_answer(pass, arena);
}

const Model rnn_model = {
    {"rnn", "RNN", "one layer that is used again at each time step"},
    layer_shape,
    lay_out,
    forward_layer,
    backward,
    joined_input,
    mean_loss,
    {"time step", "Time step", "time", "state", "‖∂L/∂h‖", "on in time", "back in time", "times"}};
const Model lstm_model = {
    {"lstm", "LSTM", "an RNN with gates, and a memory that they guard"},
    layer_shape,
    lay_out,
    forward_layer,
    backward,
    joined_input,
    mean_loss,
    {"time step", "Time step", "time", "state", "‖∂L/∂h‖", "on in time", "back in time", "times"}};
