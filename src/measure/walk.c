#include "gradfall/measure/walk.h"

#include "gradfall/net/model/mlp.h"

#include <math.h>

// The walk follows the batch's first example. Its errors are scaled back from the batch's mean.
typedef struct {
    Walk *walk;
    const Pass *pass;
    const Network *network;
    int layer;
    const Trace *trace;
} Walker;

#define SAY(walker, ...) \
    append((walker)->walk->sentence, sizeof(walker)->walk->sentence, __VA_ARGS__)

int walk_moves(int layers, int chosen) {
    return 4 * (layers - chosen);
}

static WalkLine *add_line(const Walker *w, const char *name, int count) {
    WalkLine *line = &w->walk->lines[w->walk->line_count++];
    snprintf(line->name, sizeof line->name, "%s", name);
    line->count = count;
    return line;
}

static WalkLine *add_column(const Walker *w, const char *name, const Matrix *matrix) {
    WalkLine *line = add_line(w, name, matrix->rows);
    for (int unit = 0; unit < MIN(line->count, WALK_UNITS); unit++)
        line->values[unit] = *matrix_row(matrix, unit);
    return line;
}

static WalkLine *add_error(const Walker *w, const char *name, const Matrix *matrix, int exponent) {
    WalkLine *line = add_column(w, name, matrix);
    line->exponent = exponent;
    for (int unit = 0; unit < WALK_UNITS; unit++)
        line->values[unit] *= w->pass->capacity;
    return line;
}

static WalkLine *add_product(const Walker *w, const char *name, const WalkLine *left,
                             const WalkLine *right) {
    WalkLine *line = add_line(w, name, left->count);
    line->exponent = left->exponent + right->exponent;
    for (int unit = 0; unit < WALK_UNITS; unit++)
        line->values[unit] = left->values[unit] * right->values[right->count == 1 ? 0 : unit];
    return line;
}

static const Matrix *weights_of(const Walker *w) {
    return &w->network->layers[w->layer].value.weights;
}

static void weights_forward(const Walker *w) {
    const Matrix *weights = weights_of(w);
    SAY(w, "Each unit multiplies the inputs by its weights, adds them up, and adds its bias: z = "
           "Wa + b.");
    add_column(w, "input a", mlp_layer_input(w->pass, w->layer));
    add_column(w, "unit 1’s weights", &(Matrix){weights->values, weights->columns, 1, 1});
    add_column(w, "bias b",
               &(Matrix){w->network->layers[w->layer].value.bias, weights->rows, 1, 1});
    add_column(w, "z", &w->trace->z)->is_result = true;
}

static void activation_forward(const Walker *w) {
    const NetSpec *spec = &w->network->spec;
    const Choice *activation = &activation_of_layer(spec, w->layer)->choice;
    SAY(w, "Each z goes through %s: %s. The slope there is kept for the way back.",
        activation->title, activation->summary);
    add_column(w, "z", &w->trace->z);
    if (spec->norm)
        add_column(w, "after the norm", &w->trace->u);
    add_column(w, "slope f′", &w->trace->slope);
    if (spec->dropout > 0)
        add_column(w, "dropout’s mask", &w->trace->mask);
    add_column(w, mlp_skips(spec, w->layer) ? "output, with skip" : "output", &w->trace->output)
        ->is_result = true;
}

static void add_probabilities(const Walker *w) {
    const Matrix *z = &w->trace->output;
    bool softmax = network_loss(w->network)->softmax;
    double top = -HUGE_VAL;
    double total = 0;
    for (int class = 0; class < z->rows; class ++)
        top = fmax(top, *matrix_row(z, class));
    for (int class = 0; class < z->rows; class ++)
        total += exp(*matrix_row(z, class) - top);
    WalkLine *line = add_column(w, softmax ? "probabilities" : "sigmoid(z)", z);
    for (int class = 0; class < WALK_UNITS; class ++)
        line->values[class] =
            softmax ? exp(line->values[class] - top) / total : 1 / (1 + exp(-line->values[class]));
}

static void add_answer_and_target(const Walker *w) {
    add_column(w, "z", &w->trace->output);
    if (!w->network->problem.regression)
        add_probabilities(w);
    add_column(w, w->network->problem.regression ? "target" : "one-hot label", &w->pass->target);
}

static void loss_forward(const Walker *w) {
    Matrix z = w->trace->output;
    Matrix unused = matrix_rows(&w->pass->spare, 0, z.rows);
    z.columns = 1;
    SAY(w, "The answer is held against the label by %s. Now the way back begins.",
        network_loss(w->network)->choice.title);
    add_answer_and_target(w);
    WalkLine *line = add_line(w, "loss", 1);
    line->values[0] =
        loss_and_error(network_loss(w->network), &unused, &z, &w->pass->target, w->pass->scratch);
    line->is_result = true;
}

static void loss_backward(const Walker *w) {
    SAY(w, "The error starts here. The loss’s derivative by z is %s.",
        network_loss(w->network)->derivative);
    add_answer_and_target(w);
    add_error(w, "downstream δ", &w->trace->delta, w->trace->error.exponent)->is_result = true;
}

static void activation_backward(const Walker *w) {
    const NetSpec *spec = &w->network->spec;
    const Trace *t = w->trace;
    bool skips = mlp_skips(spec, w->layer);
    SAY(w, "upstream × local = downstream, unit by unit. The local derivative is the slope%s%s.",
        spec->dropout > 0 ? ", times the mask" : "", skips ? ", times the branch’s scale" : "");
    const WalkLine *upstream = add_error(w, "upstream", &t->upstream, t->upstream_exponent);
    WalkLine *local = add_column(w, "× local f′", &t->slope);
    for (int unit = 0; unit < MIN(local->count, WALK_UNITS); unit++)
        local->values[unit] *= (spec->dropout > 0 ? *matrix_row(&t->mask, unit) : 1) *
                               (skips ? mlp_branch_scale(spec) : 1);
    add_product(w, spec->norm ? "= downstream" : "= downstream δ", upstream, local)->is_result =
        !spec->norm;
    if (spec->norm)
        add_error(w, "through norm, δ", &t->delta, t->error.exponent)->is_result = true;
}

static void weights_backward(const Walker *w) {
    const WalkLine *upstream =
        add_error(w, "upstream δ", &w->trace->delta, w->trace->error.exponent);
    if (w->layer == w->walk->first_layer) {
        SAY(w, "The end of the chain. For a weight, the local derivative is its input: here, for "
               "each unit’s first weight.");
        Matrix first = matrix_rows(mlp_layer_input(w->pass, w->layer), 0, 1);
        add_product(w, "= ∂L/∂W", upstream, add_column(w, "× local: input 1", &first))->is_result =
            true;
        return;
    }
    SAY(w,
        "upstream × local = downstream, and the local derivative is the weight. Input 1 feeds "
        "every unit, so it gets the sum%s.",
        mlp_skips(&w->network->spec, w->layer) ? ", plus the skip’s" : "");
    add_product(w, "= each part", upstream, add_column(w, "× local: weight 1", weights_of(w)));
    add_error(w, "summed: downstream", &w->trace[-1].upstream, w->trace[-1].upstream_exponent)
        ->is_result = true;
}

void *walk_measure(Timeline *timeline, const Request *request) {
    static void (*const nodes[][2])(const Walker *) = {
        [NODE_WEIGHTS] = {weights_forward, weights_backward},
        [NODE_ACTIVATION] = {activation_forward, activation_backward},
        [NODE_LOSS] = {loss_forward, loss_backward},
    };
    Pass *pass = run_in_detail(timeline->run);
    if (!pass)
        return NULL;
    Walk *walk = NEW(Walk, 1);
    walk->first_layer = request->layer;
    walk->layers = pass->trace_count;
    walk->moves = walk_moves(walk->layers, request->layer);
    walk->move = CLAMP(request->variant, 1, walk->moves);
    walk->backward = walk->move > walk->moves / 2;
    walk->node = 2 * request->layer + (walk->backward ? walk->moves - walk->move : walk->move - 1);
    int layer = walk->node / 2;
    NodeKind kind = walk->node % 2 == 0         ? NODE_WEIGHTS
                    : layer == walk->layers - 1 ? NODE_LOSS
                                                : NODE_ACTIVATION;
    nodes[kind][walk->backward](
        &(Walker){walk, pass, timeline->run->network, layer, &pass->traces[layer]});
    pass_free(pass);
    return walk;
}
