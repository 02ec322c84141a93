#include "support/runs.h"

static const char everything[] =
    "activation=prelu norm=batch dropout=0.1 optimizer=adam lr=0.003 depth=4 residual=on";

TEST(a_switch_keeps_the_weights_and_an_init_draws_them_again) {
    Timeline *switched = start_run("");
    Timeline *unswitched = start_run("");
    train_to(switched, 50);
    train_to(unswitched, 50);
    change_run(switched, "activation=relu lr=0.1 loss=mse");
    ck_assert(same_weights(switched, unswitched));
    change_run(switched, "init=he");
    ck_assert(same_weights(switched, start_run("init=he")));
    ck_assert_int_eq(switched->run->clock.step, 50);
    ck_assert_int_eq(switched->history->curve.segments[0].first, 0);
    change_run(switched, "data=moons");
    ck_assert_int_eq(switched->history->curve.segments[0].first, 50);
}

static Timeline *run_with_changes(int64_t end) {
    static const char *const changes[] = {
        "activation=tanh",   "init=lsuv",  "norm=layer",          "width=12", "nudge=2",
        "optimizer=rmsprop", "pretrain=3", "norm=batch clip=0.5", "seed=4",   "freeze=1"};
    Timeline *timeline = start_run(everything);
    for (int i = 0; i < COUNT(changes) && i / 2 * 130 + 70 <= end; i++) {
        train_to(timeline, i / 2 * 130 + 70);
        change_run(timeline, changes[i]);
    }
    train_to(timeline, end);
    return timeline;
}

TEST(going_back_to_any_step_replays_bit_for_bit) {
    static const int64_t steps[] = {333, 0, 590, 199, 200, 800, 69, 461};
    Timeline *timeline = run_with_changes(800);
    for (int i = 0; i < COUNT(steps); i++) {
        Timeline *fresh = run_with_changes(steps[i]);
        train_to(timeline, steps[i]);
        ck_assert_msg(same_weights(timeline, fresh), "at step %d", (int)steps[i]);
        ck_assert(timeline->run->pass->batch.loss == fresh->run->pass->batch.loss);
        ck_assert(read_run(timeline)->layers[0].average.gradient ==
                  read_run(fresh)->layers[0].average.gradient);
    }
}

TEST(changes_made_one_by_one_equal_their_script) {
    Timeline *live = run_with_changes(700);
    Timeline *replay = timeline_new(live->script, false, NULL, &(Error){0});
    train_to(replay, 700);
    ck_assert(same_weights(live, replay));
    timeline_free(replay);
}

TEST(a_change_in_the_past_branches_and_undo_takes_it_back) {
    Timeline *timeline = start_run(everything);
    Timeline *plain = start_run(everything);
    train_to(timeline, 500);
    train_to(timeline, 120);
    change_run(timeline, "init=he lr=0.001");
    ck_assert_int_eq(curve_end(&timeline->history->curve), 120);
    ck_assert_int_eq(curve_end(timeline->old_future), 500);
    train_to(timeline, 300);
    undo_run(timeline);
    ck_assert_int_eq(timeline->run->clock.step, 120);
    train_to(timeline, 400);
    train_to(plain, 400);
    ck_assert(same_weights(timeline, plain));
}

static const char *const impossible[][2] = {
    {"depth=1000 width=4096 optimizer=adam batch=all", "of memory"},
    {"batch=1", "batch of 2 or more"},
    {"data=missing.csv", "No such file"},
    {"weights=missing.safetensors", "No such file"},
    {"data=wave loss=cross-entropy", "needs classes"},
};

TEST_EACH(a_refused_change_leaves_the_run_as_it_was, COUNT(impossible)) {
    Timeline *timeline = start_run(everything);
    Timeline *plain = start_run(everything);
    train_to(timeline, 10);
    Changes changes = {0};
    Error error = {0};
    ck_assert(changes_parse(&changes, 0, impossible[i][0], &error) &&
              !timeline_change(timeline, &changes, &error));
    changes_free(&changes);
    assert_has(error.message, impossible[i][1]);
    train_to(timeline, 30);
    train_to(plain, 30);
    ck_assert(same_weights(timeline, plain));
}

TEST(a_long_history_is_whole_and_keeps_its_spike) {
    Timeline *timeline = start_run("depth=1 width=2 activation=tanh samples=100");
    train_to(timeline, 1000);
    change_run(timeline, "bias-sigma=1000");
    float spike = timeline->run->pass->batch.loss;
    train_to(timeline, 1001);
    change_run(timeline, "bias-sigma=0");
    train_to(timeline, 300000);
    const Curve *curve = &timeline->history->curve;
    float most = 0;
    for (int i = 0; i < curve->count; i++) {
        ck_assert_int_eq(curve->segments[i].first, i ? curve->segments[i - 1].last + 1 : 0);
        most = fmaxf(most, curve->segments[i].most);
    }
    ck_assert_int_eq(curve_end(curve), 300000);
    ck_assert(spike > 10 && most == spike);
}

TEST(undo_keeps_what_is_scheduled_and_the_history_of_the_old_data) {
    Timeline *timeline = start_run("");
    changes_add(&timeline->script->changes, 900, setting_named("activation"), "relu", false);
    train_to(timeline, 640);
    change_run(timeline, "data=moons");
    undo_run(timeline);
    ck_assert_int_eq(timeline->history->curve.segments[0].first, 0);
    train_to(timeline, 900);
    ck_assert_str_eq(activation_choice(timeline->run->settings.net.activation)->name, "relu");
}
