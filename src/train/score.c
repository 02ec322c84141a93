#include "gradfall/train/score.h"

#include "gradfall/net/exec/buffers.h"

#include <math.h>

enum { QUICK_TEST_ROWS = 1000 };

// Going forward is a third of a step, so looks cost at most 2% of training, and less as it goes on.
enum { LOOK_ROWS = 256, LEAST_LOOK_GAP = 25, ROWS_TRAINED_FOR_ONE = 16, LOOKS_IN_AGE = 32 };

static const double rare_beside_even_share = 0.3;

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

int rare_class_of(const Dataset *dataset) {
    const Table *table = dataset->table;
    int rarest = -1;
    double least = rare_beside_even_share / MAX(table->classes, 1);
    for (int class = 0; class < table->classes && !table->is_text; class ++) {
        if (dataset->class_shares[class] > 0 && dataset->class_shares[class] < least) {
            least = dataset->class_shares[class];
            rarest = class;
        }
    }
    return rarest;
}

typedef struct {
    int class, rows, found;
} Recall;

static void count_recall(Recall *recall, const Pass *pass) {
    for (int example = 0; recall->class >= 0 && example < pass->batch.target.columns; example++) {
        bool is_rare = matrix_row(&pass->batch.target, recall->class)[example] > 0;
        recall->rows += is_rare;
        recall->found += is_rare && best_class(pass_answer(pass), example) == recall->class;
    }
}

static double quality_of(const Score *score, const Dataset *dataset) {
    double chance = dataset_chance_accuracy(dataset);
    double quality = isnan(chance) ? score->r2
                     : chance < 1  ? (score->accuracy - chance) / (1 - chance)
                                   : 1;
    return isfinite(quality) ? fmax(0, quality) : 0;
}

bool score_rows(Run *run, const int *rows, int count, PassMode mode, Score *score, Visitor *visit,
                void *context) {
    *score = (Score){count, NAN, NAN, NAN, NAN, NAN};
    Recall recall = {rare_class_of(run->dataset), 0, 0};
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
        count_recall(&recall, pass);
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
    score->quality = quality_of(score, run->dataset);
    score->rare_recall = recall.rows ? (double)recall.found / recall.rows : (double)NAN;
    return true;
}

bool score_test(Run *run, int count, Score *score) {
    const Dataset *dataset = run->dataset;
    return score_rows(run, dataset->rows + dataset->train_rows, count, MODE_TEST, score, NULL,
                      NULL);
}

bool score_look_if_due(Run *run) {
    Averages *averages = run->averages;
    int rows = MIN(run->dataset->test_rows, LOOK_ROWS);
    int64_t gap = run->clock.step - averages->looked_at;
    if (gap < LEAST_LOOK_GAP || gap < averages->steps / LOOKS_IN_AGE || rows == 0 ||
        run->diverged ||
        gap * (int64_t)padded((size_t)run_batch_size(run)) < (int64_t)ROWS_TRAINED_FOR_ONE * rows)
        return true;
    Score score;
    if (!score_test(run, rows, &score))
        return false;
    averages_note_look(averages, run->clock.step, &score);
    return true;
}
