#include "support/runs.h"

Settings settings_of(const char *assignments) {
    Settings settings = *settings_default();
    Changes changes = {0};
    Error error = {0};
    bool valid = !*assignments || (changes_parse(&changes, 0, assignments, &error) &&
                                   changes_set(&changes, &settings, &error));
    ck_assert_msg(valid, "%s", error.message);
    changes_free(&changes);
    return settings;
}

static void release_timeline(void *timeline) {
    timeline_free(timeline);
}

Timeline *start_run(const char *assignments) {
    Script script = {.start = settings_of(assignments)};
    Error error = {0};
    Timeline *timeline = timeline_new(&script, true, NULL, &error);
    ck_assert_msg(timeline, "%s", error.message);
    train_to(timeline, 0);
    return until_the_end(timeline, release_timeline);
}

void change_run(Timeline *timeline, const char *assignments) {
    Changes changes = {0};
    Error error = {0};
    ck_assert_msg(changes_parse(&changes, 0, assignments, &error) &&
                      timeline_change(timeline, &changes, &error),
                  "%s", error.message);
    changes_free(&changes);
    train_to(timeline, timeline->run->clock.step);
}

void undo_run(Timeline *timeline) {
    int64_t step = 0;
    ck_assert(timeline_undo(timeline, &step, &(Error){0}));
    train_to(timeline, step);
}

void train_to(Timeline *timeline, int64_t step) {
    Error error = {0};
    ck_assert_msg(timeline_seek(timeline, step, &error) == MOMENT_READY, "%s", error.message);
}

const Stats *read_run(Timeline *timeline) {
    return until_the_end(stats_take(timeline->run, timeline->run->dataset->test_rows), free);
}

const Stats *trained(const char *assignments, int64_t steps) {
    Timeline *timeline = start_run(assignments);
    train_to(timeline, steps);
    return read_run(timeline);
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double median_accuracy(const char *assignments, int64_t steps) {
    double scores[5];
    for (int i = 0; i < COUNT(scores); i++) {
        const Stats *stats = trained(label("seed=%d %s", i + 1, assignments).text, steps);
        scores[i] = stats->overflow ? 0 : stats->test.accuracy;
    }
    qsort(scores, COUNT(scores), sizeof *scores, compare_doubles);
    return scores[2];
}

bool same_weights(const Timeline *a, const Timeline *b) {
    const Network *left = a->run->network;
    const Network *right = b->run->network;
    const void *left_bits = left->values;
    return left->floats == right->floats &&
           memcmp(left_bits, right->values, left->floats * sizeof(float)) == 0;
}

Matrix *parameter_of(const Run *run, int layer, Role role) {
    Matrix *matrix = until_the_end(NEW(Matrix, 1), free);
    *matrix = network_parameter(run->network, layer, role);
    return matrix;
}
