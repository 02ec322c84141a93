#include "support/runs.h"

// By then a stretch lasts five steps, and a change falls on each of them in turn.
TEST_EACH(a_stretch_forgets_the_loss_that_a_change_replaced, 5) {
    Timeline *timeline = start_run("depth=1 width=4");
    train_to(timeline, 2000 + i);
    change_run(timeline, "bias-sigma=100");
    const Curve *curve = &timeline->history->curve;
    const Segment *last = &curve->segments[curve->count - 1];
    train_to(timeline, 2001 + i);
    change_run(timeline, "bias-sigma=0");
    Timeline *replay = timeline_new(timeline->script, false, NULL, &(Error){0});
    double total = 0;
    for (int64_t step = last->first; step <= last->last; step++) {
        train_to(replay, step);
        total += replay->run->pass->batch.loss;
    }
    timeline_free(replay);
    assert_close(last->mean, total / (double)(last->last - last->first + 1), 1e-5);
}
