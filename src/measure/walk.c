#include "gradfall/measure/walk.h"

#include "gradfall/net/exec/buffers.h"

#include <math.h>
#include <stdio.h>

// The walk follows the batch's first example. Its errors are scaled back from the batch's mean.
typedef struct {
    Walk *walk;
    Pass *pass;
    const Context *c;
    const Context *input;
} Walker;

static const OpWords *words_of(const Context *c) {
    return &c->node->op->words;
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

static WalkLine *add_error(const Walker *w, const char *name, const Context *of) {
    WalkLine *line = add_column(w, name, &of->error);
    line->exponent = of->exponent;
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

static Label downstream_name(const Walker *w, const char *before) {
    bool is_z = w->input->module && module_has_matrix(w->input->module);
    return label("%sdownstream%s", before, is_z ? " δ" : "");
}

static void plain_forward(const Walker *w) {
    const OpWords *words = words_of(w->c);
    add_column(w, words_of(w->input)->output, w->c->in[0]);
    if (w->c->node->inputs[1] != DATA_NODE)
        add_column(w, "the layer’s input", w->c->in[1]);
    if (words->local)
        add_column(w, label("%s %s", words->local, words->local_symbol).text, w->c->saved);
    add_column(w, words->output, &w->c->out);
}

static void plain_backward(const Walker *w) {
    const OpWords *words = words_of(w->c);
    add_error(w, "upstream", w->c);
    if (words->local)
        add_column(w, label("× local %s", words->local_symbol).text, w->c->saved);
    add_error(w, downstream_name(w, words->local ? "= " : "").text, w->input);
}

static void matrix_forward(const Walker *w) {
    Matrix weights = parameter(w->c, w->pass->batch.values, 0);
    add_column(w, "input a", w->c->in[0]);
    add_column(w, "unit 1’s weights", &(Matrix){weights.values, weights.columns, 1, 1});
    add_column(w, "bias b",
               &(Matrix){parameter(w->c, w->pass->batch.values, 1).values, weights.rows, 1, 1});
    add_column(w, "z", &w->c->out);
}

static void matrix_backward(const Walker *w) {
    char *sentence = w->walk->sentence;
    const WalkLine *upstream = add_error(w, "upstream δ", w->c);
    if (w->walk->node == 0) {
        snprintf(sentence, sizeof w->walk->sentence,
                 "The end of the chain. For a weight, the local derivative is its input: here, for "
                 "each unit’s first weight.");
        Matrix first = matrix_rows(w->c->in[0], 0, 1);
        add_product(w, "= weight’s gradient", upstream, add_column(w, "× local: input 1", &first));
        return;
    }
    Matrix weights = parameter(w->c, w->pass->batch.values, 0);
    append(sentence, sizeof w->walk->sentence, "%s", w->c->adds ? " The skip’s is added." : "");
    add_product(w, "= each part", upstream, add_column(w, "× local: weight 1", &weights));
    add_error(w, "summed: downstream", w->input);
}

static void add_probabilities(const Walker *w) {
    const Matrix *z = w->c->in[0];
    bool softmax = w->pass->graph->loss->softmax;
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
    bool regression = w->pass->graph->problem.regression;
    add_column(w, "z", w->c->in[0]);
    if (!regression)
        add_probabilities(w);
    add_column(w, regression ? "target" : "one-hot label", &w->pass->batch.target);
}

static double example_loss(Pass *pass, const Context *c) {
    const Batch *batch = &pass->batch;
    Matrix z = *c->in[0];
    Matrix unused = matrix_rows(&pass->spare, 0, z.rows);
    z.columns = 1;
    return loss_and_error(batch->loss_function, &unused, &z, &batch->target, batch->scratch);
}

static void loss_forward(const Walker *w) {
    add_answer_and_target(w);
    add_line(w, "loss", 1)->values[0] = example_loss(w->pass, w->c);
}

static void loss_backward(const Walker *w) {
    add_answer_and_target(w);
    add_error(w, downstream_name(w, "").text, w->input);
}

static void show_node(Walk *walk, Pass *pass, const Context *c) {
    Walker w = {walk, pass, c, &pass->contexts[c->node->inputs[0]]};
    const char *sentence = walk->backward ? words_of(c)->backward : words_of(c)->forward;
    snprintf(walk->sentence, sizeof walk->sentence, "%s",
             op_text(pass->graph, c->node, sentence ? sentence : "").text);
    if (c->node->op == &loss_op)
        (walk->backward ? loss_backward : loss_forward)(&w);
    else if (c->module && module_has_matrix(c->module))
        (walk->backward ? matrix_backward : matrix_forward)(&w);
    else
        (walk->backward ? plain_backward : plain_forward)(&w);
    walk->lines[walk->line_count - 1].is_result = true;
}

// "W 2", where there is room for the layer's number.
static void name_node(char *name, size_t size, const Graph *graph, const Node *node) {
    const char *symbol = node->op->words.symbol;
    if (symbol[1] != '\0')
        snprintf(name, size, "%s", symbol);
    else if (node->row == graph->row_count - 1)
        snprintf(name, size, "%s out", symbol);
    else
        snprintf(name, size, "%s %d", symbol, node->row + 1);
}

static WalkNode measure_node(Pass *pass, const Context *c) {
    WalkNode node = {.local = NAN};
    name_node(node.name, sizeof node.name, pass->graph, c->node);
    if (c->node->op == &loss_op) {
        node.out = (WalkEdge){example_loss(pass, c), 1, 0};
        return node;
    }
    node.out =
        (WalkEdge){c->out.values[0], (double)c->error.values[0] * pass->capacity, c->exponent};
    if (c->module && module_has_matrix(c->module)) {
        node.parts = c->out.rows + c->adds;
        if (node.parts == 1)
            node.local = parameter(c, pass->batch.values, 0).values[0];
    } else if (words_of(c)->local && !c->adds) {
        node.local = c->saved->values[0];
    }
    return node;
}

void *walk_measure(Timeline *timeline, const Request *request) {
    Pass *pass = run_in_detail(timeline->run);
    if (!pass)
        return NULL;
    const Graph *graph = pass->graph;
    int first = graph->rows[request->layer].first;
    int count = graph->node_count - first;
    Walk *walk = allocate(1, sizeof(Walk) + (size_t)count * sizeof *walk->nodes);
    walk->node_count = count;
    walk->moves = 2 * count;
    walk->move = CLAMP(request->variant, 1, walk->moves);
    walk->backward = walk->move > count;
    walk->node = walk->backward ? walk->moves - walk->move : walk->move - 1;
    walk->input = pass->contexts[first].in[0]->values[0];
    for (int i = 0; i < count; i++) {
        walk->nodes[i] = measure_node(pass, &pass->contexts[first + i]);
        walk->wide |= pass->contexts[first + i].in[0]->rows > 1;
    }
    show_node(walk, pass, &pass->contexts[first + walk->node]);
    pass_free(pass);
    return walk;
}
