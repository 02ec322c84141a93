#include "gradfall/net/exec/buffers.h"

#include "gradfall/base/product.h"
#include "gradfall/base/workers.h"
#include "gradfall/net/exec/pipeline.h"

#include <stdlib.h>

enum { MOST_SHARED = 32 };

// Buffers that nodes take turns with. Values share only with their own op's, so that what lies in
// the padding is never fed back to grow.
typedef struct {
    struct {
        float *values;
        const Op *op;
        int busy_until;
    } buffers[MOST_SHARED];
    int count;
    int rows; // of each
} Pool;

typedef struct {
    int last_reader; // of its output
    bool kept;       // its output is read on the way back, or by whoever looks at the pass
} Life;

// For the time from `now` to `until`, on a clock that only rises.
static Matrix borrow(Pool *pool, Arena *arena, const Op *op, Matrix shape, int now, int until) {
    int i = 0;
    while (i < pool->count && (pool->buffers[i].op != op || pool->buffers[i].busy_until >= now))
        i++;
    if (i == MOST_SHARED)
        return matrix_take(arena, shape.rows, shape.columns);
    if (i == pool->count)
        pool->buffers[pool->count++].values = matrix_take(arena, pool->rows, shape.columns).values;
    pool->buffers[i].op = op;
    pool->buffers[i].busy_until = until;
    return (Matrix){pool->buffers[i].values, shape.rows, shape.columns,
                    (int)row_stride(shape.columns)};
}

static Life *lives_of(const Graph *graph) {
    Life *lives = NEW(Life, graph->node_count);
    for (int n = 0; n < graph->node_count; n++) {
        const Node *node = &graph->nodes[n];
        lives[n] = (Life){n, node->op == &input_op};
        for (int i = 0; i < MOST_INPUTS; i++)
            lives[node->inputs[i]].last_reader = n;
        lives[node->inputs[0]].kept |= node->module >= 0 && node->op->gradient_reads_input;
    }
    FOR_EACH (const Row, row, graph->rows, graph->row_count)
        lives[row->output].kept = true;
    return lives;
}

static void lay_out_values(Pass *pass, const Life *lives, Pool pool, PassKind kind, Arena *arena) {
    const Graph *graph = pass->graph;
    for (int n = 0; n < graph->node_count; n++) {
        const Node *node = &graph->nodes[n];
        Context *c = &pass->contexts[n];
        Matrix shape = {NULL, node->units, pass->capacity, 0};
        c->node = node;
        c->module = node->module >= 0 ? &graph->modules[node->module] : NULL;
        for (int i = 0; i < MOST_INPUTS; i++) {
            c->in[i] = &pass->contexts[node->inputs[i]].out;
            c->in_error[i] = &pass->contexts[node->inputs[i]].error;
        }
        c->adds = lives[node->inputs[0]].last_reader > n;
        c->out = lives[n].kept || kind == PASS_DETAILED
                     ? matrix_take(arena, shape.rows, shape.columns)
                     : borrow(&pool, arena, node->op, shape, n, lives[n].last_reader);
        if (node->op->reserve)
            node->op->reserve(c, arena);
    }
}

// An error lives from its node's last reader back to the node itself, or longer if another core
// will read it.
static void lay_out_errors(Pass *pass, const Life *lives, Pool pool, PassKind kind, Arena *arena) {
    for (int n = pass->graph->node_count - 1; n > DATA_NODE; n--) {
        for (int i = 0; i < MOST_INPUTS; i++) {
            int from = pass->graph->nodes[n].inputs[i];
            Context *c = &pass->contexts[from];
            if (from == DATA_NODE || lives[from].last_reader != n)
                continue;
            bool kept = kind == PASS_DETAILED || (pass->batch.worker_scratch && pipeline_defers(c));
            c->error = kept ? matrix_take(arena, c->out.rows, c->out.columns)
                            : borrow(&pool, arena, NULL, c->out, -n, -from);
        }
    }
}

static Pass *lay_out(const Graph *graph, int capacity, PassKind kind, Arena *arena) {
    int widest = 0;
    int fan_in = 0;
    bool shares = false;
    for (int n = DATA_NODE + 1; n < graph->node_count; n++)
        widest = MAX(widest, graph->nodes[n].units);
    FOR_EACH (const Module, module, graph->modules, graph->module_count) {
        fan_in = MAX(fan_in, module->parameters[0].columns);
        shares |= module->shared;
    }
    Pass *pass = NEW(Pass, 1);
    *pass =
        (Pass){graph, NEW(Context, graph->node_count), .capacity = capacity, .block = arena->block};
    Batch *batch = &pass->batch;
    size_t scratch = product_scratch(MAX(widest, fan_in) + VECTOR_FLOATS, capacity);
    bool piped =
        kind == PASS_TRAINING && !shares && pipeline_pays(graph->row_count - 1, widest, capacity);
    batch->loss_function = graph->loss;
    batch->target = matrix_take(arena, graph->problem.outputs, capacity);
    batch->worker_scratch = piped ? scratch : 0;
    batch->scratch = arena_take(arena, scratch + batch->worker_scratch * (size_t)workers_count());

    Life *lives = lives_of(graph);
    lay_out_values(pass, lives, (Pool){.rows = widest}, kind, arena);
    if (kind != PASS_FORWARD) {
        lay_out_errors(pass, lives, (Pool){.rows = widest}, kind, arena);
        pass->spare = matrix_take(arena, widest, capacity);
        pass->parts = arena_take(arena, shares ? graph->floats : 0);
    }
    free(lives);
    return pass;
}

size_t pass_floats(const Graph *graph, int capacity, PassKind kind) {
    Arena counter = {0};
    pass_free(lay_out(graph, capacity, kind, &counter));
    return counter.used;
}

Pass *pass_new(const Graph *graph, int capacity, PassKind kind) {
    Arena arena = {allocate_floats(pass_floats(graph, capacity, kind)), 0};
    return arena.block ? lay_out(graph, capacity, kind, &arena) : NULL;
}

void pass_free(Pass *pass) {
    if (!pass)
        return;
    free(pass->block);
    free(pass->contexts);
    free(pass);
}

void pass_set_examples(Pass *pass, int count) {
    pass->batch.target.columns = count;
    FOR_EACH (Context, c, pass->contexts, pass->graph->node_count) {
        c->out.columns = count;
        for (int i = 0; i < MOST_SAVED; i++)
            c->saved[i].columns = count;
    }
}
