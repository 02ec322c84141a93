#include "gradfall/train/score.h"

#include "gradfall/net/exec/buffers.h"

#include <math.h>

enum { QUICK_TEST_ROWS = 1000 };

int score_quick_test_rows(const Run *run) {
    return run_affordable_rows(run, MIN(run->dataset->test_rows, QUICK_TEST_ROWS));
}

Pass *score_probe(Run *run, PassMode mode, int examples) {
    if (!run->probe)
        run->probe = pass_new(run->graph, PROBE_CAPACITY, PASS_FORWARD);
    if (!run->probe)
        out_of_memory();
    run->probe->cancel = run->cancel;
    run->probe->batch.mode = mode;
    pass_set_examples(run->probe, examples);
    return run->probe;
}

int best_class(const Matrix *scores, int example) {
    int best = 0;
    for (int class = 1; class < scores->rows; class ++)
        if (matrix_row(scores, class)[example] > matrix_row(scores, best)[example])
            best = class;
    return best;
}

double pass_accuracy(const Pass *pass) {
    const Matrix *answer = pass_answer(pass);
    int right = 0;
    for (int example = 0; example < answer->columns; example++)
        right += matrix_row(&pass->batch.target, best_class(answer, example))[example] > 0;
    return (double)right / answer->columns;
}

// R² = 1 - Σ(y - ŷ)²/Σ(y - ȳ)², and the loss is half the mean of the first sum.
static double r_squared(const Dataset *dataset, const int *rows, int count, double loss) {
    double mean = 0;
    double variance = 0;
    for (int i = 0; i < count; i++)
        mean += (double)dataset->table->targets[rows[i]] / count;
    for (int i = 0; i < count; i++)
        variance +=
            pow((dataset->table->targets[rows[i]] - mean) * dataset->target.factor, 2) / count;
    return variance > 1e-30 ? 1 - 2 * loss / variance : (double)NAN;
}

bool score_rows(Run *run, const int *rows, int count, PassMode mode, Score *score, Visitor *visit,
                void *context) {
    *score = (Score){count, NAN, NAN, NAN};
    double loss = 0;
    double right = 0;
    // Equal parts, so that batch norm never meets a last part of one row.
    int parts = (count + PROBE_CAPACITY - 1) / PROBE_CAPACITY;
    for (int part = 0, first = 0; part < parts; part++) {
        int size = (count - first) / (parts - part);
        Pass *pass = score_probe(run, mode, size);
        dataset_gather(run->dataset, rows + first, pass_input(pass), &pass->batch.target);
        if (!forward(pass, run->network->values))
            return false;
        loss += pass->batch.loss * size;
        right += round(pass_accuracy(pass) * pass->batch.target.columns) * size /
                 pass->batch.target.columns;
        if (visit)
            visit(pass, first, context);
        first += size;
    }
    if (count == 0)
        return true;
    score->loss = isnan(loss) ? HUGE_VAL : loss / count;
    if (run->graph->problem.regression)
        score->r2 = r_squared(run->dataset, rows, count, score->loss);
    else if (!isnan(loss))
        score->accuracy = right / count;
    return true;
}

bool score_test(Run *run, int count, Score *score) {
    const Dataset *dataset = run->dataset;
    return score_rows(run, dataset->rows + dataset->train_rows, count, MODE_TEST, score, NULL,
                      NULL);
}
