#include "support/runs.h"

static const struct {
    const char *settings;
    int steps;
    const char *verdict, *says;
} cases[] = {
    {"", 0, "vanishing", "less gradient than layer 10"},
    {"", 2000, "vanishing", "at most ¼"},
    {"depth=150", 0, "vanishing", "than layer 150"},
    {"activation=relu", 0, "healthy", "guessing gives 0.69"},
    {"activation=relu init=he", 6000, "healthy", "It has learned"},
    {"activation=relu depth=30", 2000, "vanishing", ""},
    {"activation=relu init=gaussian sigma=0.01", 0, "vanishing",
     "No hidden layer’s gradient is above"},
    {"activation=relu init=gaussian sigma=0.01 depth=50", 0, "vanishing",
     "underflows float32 to 0 at layer 3"},
    {"init=gaussian", 2000, "healthy", ""},
    {"init=zero", 100, "symmetric", "1 distinct unit of 32"},
    {"init=constant activation=tanh loss=binary-cross-entropy", 500, "symmetric", "stay twins"},
    {"init=constant activation=tanh loss=binary-cross-entropy width=200 depth=3", 500, "symmetric",
     "of 200"},
    {"activation=relu init=gaussian", 0, "exploding", "signal grows"},
    {"activation=relu init=gaussian", 10, "diverged", "overflowed float32"},
    {"activation=tanh init=gaussian", 10, "exploding", "more gradient"},
    {"activation=linear init=identity gain=1.5 depth=30", 0, "exploding", ""},
    {"activation=linear init=identity gain=0.5 depth=30", 0, "vanishing", ""},
    {"activation=tanh bias=3", 0, "saturated", "flat ends of tanh"},
    {"activation=relu init=he bias=-2 depth=3", 100, "dead", "slope 0 on every row"},
    {"activation=step", 0, "dead", "slope 0 everywhere"},
    {"activation=linear", 2000, "underfitting", "cannot bend"},
    {"depth=0 data=moons init=zero bias=8 loss=mse lr=0.1 seed=2", 1000, "saturated", ""},
    {"activation=relu init=he lr=1e-7", 1000, "stalled", "A step is"},
    {"activation=relu init=he samples=200 test-split=0.8 noise=0.25", 4000, "overfitting",
     "test rows"},
    {"norm=batch", 300, "unstable", "running averages lag"},
    {"activation=relu init=gaussian clip=1", 2000, "exploding", "its outputs are huge"},
    {"depth=3 width=4 lr=0.001 seed=51", 3000, "slow", "where guessing gets 51%"},
    {"data=moons depth=3 activation=relu init=he optimizer=adam lr=0.001 dropout=0.9", 2000, "slow",
     "still above guessing’s 0.69"},
    {"optimizer=adam lr=0.003", 100, "healthy", "the optimizer evens the updates out"},
    {"data=circles depth=5 optimizer=rmsprop lr=0.001 seed=94", 1000, "slow", "The loss"},
    {"data=blobs depth=3 width=8 activation=softplus init=constant optimizer=momentum lr=0.1 "
     "seed=97",
     1000, "healthy", "It has learned"},
    {"activation=tanh depth=30", 0, "healthy", "Too new to judge"},
    {"init=constant activation=tanh depth=3 dropout=0.2", 0, "symmetric", "Only dropout"},
    {"init=zero activation=tanh depth=3 dropout=0.2", 100, "symmetric", "nothing tells them apart"},
};

TEST_EACH(the_verdict_follows_the_measurements, COUNT(cases)) {
    Explanation explanation = explain(trained(cases[i].settings, cases[i].steps), false);
    ck_assert_msg(strcmp(verdict_choice(explanation.verdict)->name, cases[i].verdict) == 0,
                  "%s: %s", verdict_choice(explanation.verdict)->name, explanation.text);
    assert_has(explanation.text, cases[i].says);
}

TEST_TRAINING(a_deep_network_at_chance_is_not_healthy_for_having_sound_gradients, 1) {
    const Stats *stats = trained("depth=56 activation=relu init=he norm=batch", 800);
    ck_assert_double_lt(stats->test.accuracy, 0.6);
    ck_assert_int_eq(verdict_of(stats), VERDICT_SLOW);
}

TEST(dropout_does_tell_twins_apart) {
    const Stats *stats = trained("init=constant activation=tanh depth=3 dropout=0.2", 300);
    ck_assert_int_gt(stats->layers[0].distinct_units, 16);
    assert_lacks(explain(stats, false).text, "twins");
}

TEST(a_tiny_rate_is_blamed_for_a_linear_target_and_linearity_is_not) {
    Explanation explanation = explain(trained("data=plane depth=0 lr=1e-6", 1000), false);
    ck_assert_int_eq(explanation.verdict, VERDICT_STALLED);
    assert_has(explanation.text, "A step is only");
    assert_lacks(explanation.text, "bend");
}

// Runs whose figures lie near a threshold, or that cross one on their way.
static const char *const borderline[] = {
    "",
    "norm=batch depth=3",
    "activation=linear depth=3",
    "activation=relu init=he depth=3 batch=2",
    "depth=3 width=4 lr=0.001 seed=51",
    "depth=3 activation=relu init=he optimizer=adam lr=1e-5",
    "depth=3 activation=relu init=he samples=200 test-split=0.8 noise=0.25",
    "data=moons depth=3 activation=relu init=he optimizer=adam lr=0.001 dropout=0.9",
};

TEST_TRAINING(the_verdict_does_not_flicker, COUNT(borderline)) {
    Timeline *timeline = start_run(borderline[i]);
    train_to(timeline, 600);
    Verdict shown = verdict_of(read_run(timeline));
    int changes = 0;
    for (int step = 610; step <= 3000; step += 10) {
        train_to(timeline, step);
        Verdict verdict = verdict_of(read_run(timeline));
        changes += verdict != shown;
        shown = verdict;
    }
    ck_assert_msg(changes <= 3, "'%s' changed its verdict %d times", borderline[i], changes);
}

TEST(sparse_is_not_dead) {
    const Stats *stats = trained("activation=relu init=he depth=1", 0);
    assert_close(stats->layers[0].dead, 0, 0);
}

TEST_TRAINING(kept_weights_are_blamed_when_they_are_at_fault, 1) {
    Timeline *timeline = start_run("");
    train_to(timeline, 60000);
    change_run(timeline, "activation=relu");
    train_to(timeline, 62000);
    Explanation explanation = explain(read_run(timeline), false);

    assert_has(explanation.text, "kept");
}

TEST(no_time_step_is_said_to_have_weights_of_its_own) {
    Timeline *timeline = start_run("model=rnn gain=0");
    ck_assert(run_compute_gradient(timeline->run));
    const Stats *stats = until_the_end(stats_take(timeline->run, 0), free);
    ck_assert_str_eq(explain(stats, true).text,
                     "No gradient at all gets back to time step 1, so the shared weights learn "
                     "nothing from it.");
}

TEST_TRAINING(outputs_are_called_huge_only_while_their_loss_is, 1) {
    Timeline *timeline = start_run("activation=relu init=gaussian clip=1");
    for (int step = 1400; step <= 2400; step += 25) {
        train_to(timeline, step);
        const Stats *stats = read_run(timeline);
        if (stats->test.loss < stats->chance_loss)
            assert_lacks(explain(stats, false).text, "huge");
    }
}
