#include "gradfall/train/history.h"

#include "gradfall/train/score.h"

#include <math.h>

enum {
    NEW_SEGMENTS = 400,    // a new segment lasts this part of the history so far
    MERGED_SEGMENTS = 250, // and a merged one at most this part
    TEST_COST_SHARE = 10,  // the test curve costs at most about this part of training
};

static void extend(Segment *segment, const Segment *next) {
    double own = (double)(segment->last - segment->first + 1);
    double added = (double)(next->last - next->first + 1);
    segment->mean = (float)((segment->mean * own + next->mean * added) / (own + added));
    segment->accuracy = (float)((segment->accuracy * own + next->accuracy * added) / (own + added));
    segment->least = fminf(segment->least, next->least);
    segment->most = fmaxf(segment->most, next->most);
    segment->last = next->last;
    if (isnan(segment->test)) {
        segment->test = next->test;
        segment->test_score = next->test_score;
    }
}

static void merge_short_segments(History *history) {
    Segment *segments = history->curve.segments;
    int64_t longest = (curve_end(&history->curve) - segments[0].first) / MERGED_SEGMENTS + 1;
    int kept = 0;
    for (int i = 1; i < history->curve.count; i++) {
        if (segments[i].last - segments[kept].first < longest) {
            extend(&segments[kept], &segments[i]);
        } else {
            segments[++kept] = segments[i];
            history->bands[kept] = history->bands[i];
        }
    }
    history->curve.count = kept + 1;
}

static Bands bands_of(const Run *run) {
    int layers = run->pass->graph->row_count;
    Bands bands = {.count = MIN(layers, MOST_BANDS)};
    for (int band = 0; band < bands.count; band++) {
        // A band's middle layer stands for it, and the first and last for theirs.
        int layer =
            bands.count > 1 ? (int)lround((double)band * (layers - 1) / (bands.count - 1)) : 0;
        bands.gradients[band] =
            (float)magnitude_log10(run->diverged ? pass_gradient(run->pass, layer)
                                                 : run->averages->layers[layer].gradient);
    }
    return bands;
}

// Going forward is a third of a step.
static bool test_is_due(const History *history, const Run *run) {
    int64_t gap = TEST_COST_SHARE * score_quick_test_rows(run) / (3 * run_batch_size(run));
    int64_t age = run->clock.step - run->averages->since;
    return !run->diverged &&
           (age == 0 || run->clock.step - history->tested_at >= MIN(gap, age / 2));
}

bool history_record(History *history, Run *run) {
    Curve *curve = &history->curve;
    int64_t step = run->clock.step;
    if (step <= curve_end(curve))
        return true;
    if (step == run->clock.data_since)
        curve->count = 0;
    float loss = isfinite(run->pass->batch.loss) ? (float)run->pass->batch.loss : INFINITY;
    bool classes = !run->graph->problem.regression;
    float accuracy = classes && isfinite(loss) ? (float)pass_accuracy(run->pass) : NAN;
    Segment fresh = {step, step, loss, loss, loss, accuracy, NAN, NAN};
    Segment *last = curve->count ? &curve->segments[curve->count - 1] : NULL;
    bool stands_alone = !last || step == run->averages->since || run->diverged;
    if (!stands_alone && step - last->first < (step - curve->segments[0].first) / NEW_SEGMENTS) {
        history->before_newest = *last;
        extend(last, &fresh);
        return true;
    }
    if (test_is_due(history, run)) {
        Score score;
        if (!score_test(run, score_quick_test_rows(run), &score))
            return false;
        fresh.test = (float)score.loss;
        fresh.test_score = (float)(classes ? score.accuracy : score.r2);
        history->tested_at = step;
    }
    if (curve->count == MOST_SEGMENTS)
        merge_short_segments(history);
    history->bands[curve->count] = bands_of(run);
    curve->segments[curve->count++] = fresh;
    return true;
}

void history_truncate(History *history, int64_t step) {
    Curve *curve = &history->curve;
    while (curve->count > 0 && curve->segments[curve->count - 1].first > step)
        curve->count--;
    if (curve_end(curve) > step) {
        Segment *last = &curve->segments[curve->count - 1];
        if (history->before_newest.first == last->first && history->before_newest.last == step)
            *last = history->before_newest;
        else
            curve->count--;
    }
    history->before_newest.last = -1;
    history->tested_at = MIN(history->tested_at, step);
}
