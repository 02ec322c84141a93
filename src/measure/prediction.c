#include "gradfall/measure/prediction.h"

#include "gradfall/base/random.h"
#include "gradfall/net/exec/buffers.h"
#include "gradfall/net/model/model.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_GRID_SIDE = 128 };

static void widen(float *low, float *high, float margin) {
    float reach = *high > *low ? (*high - *low) * margin : 1;
    *low -= reach;
    *high += reach;
}

static Bounds bounds_of(const PlotPoint *points, int count) {
    Bounds bounds = {INFINITY, -INFINITY, INFINITY, -INFINITY};
    for (const PlotPoint *point = points; point < points + count; point++)
        bounds = (Bounds){fminf(bounds.left, point->x), fmaxf(bounds.right, point->x),
                          fminf(bounds.bottom, point->y), fmaxf(bounds.top, point->y)};
    widen(&bounds.left, &bounds.right, 0.04F);
    widen(&bounds.bottom, &bounds.top, 0.04F);
    return bounds;
}

// With one feature, y is the target.
static int take_points(const Dataset *dataset, bool of_test, PlotPoint *points) {
    const Table *table = dataset->table;
    int count = MIN(of_test ? dataset->test_rows : dataset->train_rows, MOST_POINTS);
    for (int i = 0; i < count; i++) {
        int row = dataset->rows[of_test ? dataset->train_rows + i : i];
        float value = dataset_target(dataset, row);
        points[i] =
            (PlotPoint){dataset_feature(dataset, row, 0),
                        table->features > 1 ? dataset_feature(dataset, row, 1) : value, value};
    }
    return count;
}

Bounds input_bounds(const Dataset *dataset) {
    PlotPoint points[MOST_POINTS];
    return bounds_of(points, take_points(dataset, false, points));
}

bool visit_grid(Run *run, Bounds bounds, int columns, int rows, Visitor *visit, void *context) {
    for (int first = 0; first < columns * rows; first += PROBE_CAPACITY) {
        Pass *pass = score_probe(run, MODE_TEST, MIN(PROBE_CAPACITY, columns * rows - first));
        for (int i = 0; i < pass_input(pass)->columns; i++) {
            int row = (first + i) / columns;
            float across = ((float)((first + i) % columns) + 0.5F) / (float)columns;
            float down = ((float)row + 0.5F) / (float)rows;
            float x1 = bounds.left + across * (bounds.right - bounds.left);
            float x2 = bounds.top - down * (bounds.top - bounds.bottom);
            for (int input = 0; input < pass_input(pass)->rows; input++)
                matrix_row(pass_input(pass), input)[i] =
                    dataset_input_at(run->dataset, input, x1, x2);
        }
        if (!forward(pass, run->network->values))
            return false;
        visit(pass, first, context);
    }
    return true;
}

// Confidence is how far the best class leads the next: tanh(lead/2) is p - (1 - p) for two classes.
static Answer answer_at(const Matrix *z, int example, bool classes) {
    if (!classes)
        return (Answer){z->values[example], 1};
    int best = best_class(z, example);
    float lead = INFINITY;
    for (int class = 0; class < z->rows; class ++)
        if (class != best)
            lead = fminf(lead, matrix_row(z, best)[example] - matrix_row(z, class)[example]);
    return (Answer){(float)best, isfinite(matrix_row(z, best)[example]) ? tanhf(lead / 2) : 0};
}

static void note_grid(const Pass *pass, int first, void *context) {
    Prediction *prediction = context;
    for (int i = 0; i < pass_input(pass)->columns; i++)
        prediction->grid[first + i] = answer_at(pass_answer(pass), i, prediction->classes > 0);
}

typedef struct {
    Prediction *prediction;
    const Table *table;
    const int *rows;
} Marking;

// A larger image is thinned out.
static void take_picture(Prediction *p, const Table *table, int row, int said) {
    int side = (int)lround(sqrt(table->features));
    if (!table->pixels || !table->classes || side * side != table->features ||
        p->picture_count == MOST_PICTURES)
        return;
    Picture *picture = &p->pictures[p->picture_count++];
    const uint8_t *pixels = table->pixels + (size_t)row * (size_t)table->features;
    int shown = p->picture_side = MIN(side, MOST_PICTURE_SIDE);
    for (int i = 0; i < shown * shown; i++)
        picture->greys[i] = pixels[i / shown * side / shown * side + i % shown * side / shown];
    snprintf(picture->said, sizeof picture->said, "%s", table->class_names[said]);
    picture->right = (int)table->targets[row] == said;
}

static void note_rows(const Pass *pass, int first, void *context) {
    const Marking *marking = context;
    Prediction *p = marking->prediction;
    const Matrix *z = pass_answer(pass);
    for (int i = 0; i < z->columns; i++) {
        int truth = best_class(&pass->batch.target, i);
        take_picture(p, marking->table, marking->rows[first + i], best_class(z, i));
        if (p->kind == PREDICT_CONFUSION) {
            p->confusion[truth][best_class(z, i)]++;
        } else if (p->kind == PREDICT_SCATTER && p->point_count < MOST_POINTS) {
            p->points[p->point_count++] =
                (PlotPoint){pass->batch.target.values[i], z->values[i], 0};
        } else if (p->kind == PREDICT_SAMPLES && p->point_count < MOST_NAMED_CLASSES) {
            snprintf(p->names[p->point_count], sizeof p->names[0], "%s",
                     marking->table->class_names[truth]);
            snprintf(p->guesses[p->point_count++], sizeof p->names[0], "%s",
                     marking->table->class_names[best_class(z, i)]);
        }
    }
}

static bool mark_rows(Prediction *prediction, Run *run) {
    const Dataset *dataset = run->dataset;
    for (int i = 0; prediction->kind == PREDICT_CONFUSION && i < prediction->classes; i++)
        snprintf(prediction->names[i], sizeof prediction->names[0], "%s",
                 dataset->table->class_names[i]);
    prediction->from_test_rows = dataset->test_rows > 0;
    const int *rows = dataset->rows + (prediction->from_test_rows ? dataset->train_rows : 0);
    int count = prediction->from_test_rows
                    ? score_quick_test_rows(run)
                    : run_affordable_rows(run, MIN(dataset->train_rows, MOST_POINTS));
    return score_rows(run, rows, count, MODE_TEST, &(Score){0}, note_rows,
                      &(Marking){prediction, dataset->table, rows});
}

// Draws by the network's probabilities, sharpened a little. The same dice are thrown each time, so
// that the text changes only as the network does.
static int draw_symbol(const Matrix *scores, Random *random) {
    static const double temperature = 0.6;
    int choice = 0;
    double best = -HUGE_VAL;
    for (int symbol = 0; symbol < scores->rows; symbol++) {
        double noisy =
            *matrix_row(scores, symbol) / temperature - log(-log(random_uniform(random)));
        choice = noisy > best ? symbol : choice;
        best = fmax(best, noisy);
    }
    return choice;
}

static bool write_text(Prediction *prediction, Run *run, int characters) {
    const Table *table = run->dataset->table;
    NetSpec one_step = run->settings.net;
    one_step.length = 1;
    Graph *graph = graph_build(&one_step, run->graph->problem);
    Pass *pass = pass_new(graph, 1, PASS_FORWARD);
    if (!pass)
        out_of_memory();
    pass->cancel = run->cancel;
    Random random = random_start(run->settings.seed, STREAM_INSPECTION, 0);
    bool going = true;
    for (int i = 0, symbol = table->symbols[0]; i < MIN(characters, MOST_WRITTEN) && going; i++) {
        append(prediction->written, sizeof prediction->written, "%s",
               strchr("\n`", *table->class_names[symbol]) ? " " : table->class_names[symbol]);
        matrix_clear(pass_input(pass));
        *matrix_row(pass_input(pass), symbol) = 1;
        going = forward(pass, run->network->values);
        matrix_copy(&pass->contexts[graph->first_state].out,
                    &pass->contexts[graph->last_state].out);
        symbol = draw_symbol(pass_answer(pass), &random);
    }
    pass_free(pass);
    graph_free(graph);
    return going;
}

static PredictionKind kind_for(const Table *table) {
    if (table->is_text)
        return PREDICT_TEXT;
    if (table->features == 2)
        return PREDICT_REGIONS;
    if (table->classes == 0)
        return table->features == 1 ? PREDICT_CURVE : PREDICT_SCATTER;
    return table->classes <= MOST_NAMED_CLASSES ? PREDICT_CONFUSION : PREDICT_SAMPLES;
}

void *prediction_measure(Timeline *timeline, const Request *request) {
    Run *run = timeline->run;
    PredictionKind kind = kind_for(run->dataset->table);
    // A cell has four quarters. Pixels are blended from a grid, which need not be as fine as they.
    int columns = CLAMP(request->columns * (request->in_pixels ? 3 : 2), 1, MOST_GRID_SIDE);
    int rows = kind == PREDICT_REGIONS
                   ? CLAMP(request->rows * (request->in_pixels ? 6 : 2), 1, MOST_GRID_SIDE)
                   : 1;
    while (run_affordable_rows(run, columns * rows) < columns * rows) {
        columns = (columns + 1) / 2;
        rows = (rows + 1) / 2;
    }
    Prediction *p = allocate(1, sizeof(Prediction) + (size_t)(columns * rows) * sizeof(Answer));
    *p = (Prediction){.kind = kind,
                      .classes = run->dataset->table->classes,
                      .targets = run->dataset->target_spread,
                      .columns = columns,
                      .rows = rows};
    const Dataset *dataset = run->dataset;
    const Table *table = dataset->table;
    p->x_units = p->y_units =
        (Spread){table->target_origin + dataset->target.offset, 1 / dataset->target.factor};
    if (kind == PREDICT_CURVE)
        p->x_units = (Spread){(table->origins ? table->origins[0] : 0) + dataset->offsets[0],
                              1 / dataset->factors[0]};
    bool on_grid = kind == PREDICT_REGIONS || kind == PREDICT_CURVE;
    if (on_grid) {
        p->point_count = take_points(run->dataset, false, p->points);
        p->test_count = take_points(run->dataset, true, p->test_points);
        p->added_count = run->settings.data.added.count;
        p->bounds = bounds_of(p->points, p->point_count);
    }
    if (!(on_grid                ? visit_grid(run, p->bounds, columns, rows, note_grid, p)
          : kind == PREDICT_TEXT ? write_text(p, run, request->columns * request->rows)
                                 : mark_rows(p, run))) {
        free(p);
        return NULL;
    }
    if (kind == PREDICT_SCATTER) {
        p->bounds = bounds_of(p->points, p->point_count);
        p->bounds.bottom = p->bounds.left;
        p->bounds.top = p->bounds.right;
    }
    return p;
}
