// What is done by hand: features, set weights, silenced units and added points.
#include "gradfall/measure/prediction.h"
#include "gradfall/settings/edits.h"
#include "gradfall/settings/value.h"
#include "support/program.h"
#include "support/runs.h"
#include "support/screen.h"

static const char small[] = "layers=6,5 activation=tanh optimizer=adam lr=0.01 samples=200";

static Label value_of(const Settings *settings, const char *name) {
    return value_label(settings, setting_named(name));
}

static float weight_of(const Timeline *timeline, int layer, int unit, int input) {
    return matrix_row(parameter_of(timeline->run, layer, ROLE_WEIGHTS), unit)[input];
}

TEST(squares_part_the_circles_with_no_hidden_layer) {
    ck_assert(median_accuracy("data=circles depth=0 features=x1^2,x2^2", 500) > 0.97);
    ck_assert(median_accuracy("data=circles depth=0", 500) < 0.75);
}

static void check_grid_inputs(const Pass *pass, int first, void *visited) {
    const double x1 = 2;
    const double x2 = -3;
    const double wanted[] = {x2, x1 * x1, x2 * x2, x1 * x2, sin(x1), sin(x2)};
    ck_assert_int_eq(pass_input(pass)->rows, COUNT(wanted));
    for (int i = 0; i < COUNT(wanted); i++)
        assert_close(*matrix_row(pass_input(pass), i), wanted[i], 1e-6);
    *(bool *)visited = true;
}

TEST(the_plane_goes_through_the_features) {
    Timeline *timeline = start_run("depth=1 features=sin-x2,sin-x1,x1*x2,x2^2,x1^2,x2");
    bool visited = false;
    visit_grid(timeline->run, (Bounds){1, 3, -4, -2}, 1, 1, check_grid_inputs, &visited);
    ck_assert(visited);
}

TEST(saved_weights_bring_their_features_and_silenced_units) {
    Timeline *timeline = start_run("depth=2 features=x1*x2,x1^2,x2 silence=2:4");
    ck_assert(run_save_weights(timeline->run, "w", &(Error){0}));
    Timeline *loaded = start_run("weights=w");
    ck_assert(same_weights(timeline, loaded));
    ck_assert(timeline->run->pass->batch.loss == loaded->run->pass->batch.loss);
}

TEST(a_set_weight_has_its_value_and_trains_on) {
    Timeline *timeline = start_run(small);
    train_to(timeline, 20);
    float neighbour = weight_of(timeline, 1, 2, 4);
    change_run(timeline, "set-weight=2:3:6=0.25, out:2:bias=-7");
    ck_assert(weight_of(timeline, 1, 2, 5) == 0.25F && weight_of(timeline, 1, 2, 4) == neighbour);
    ck_assert(parameter_of(timeline->run, 2, ROLE_BIAS)->values[1] == -7);
    train_to(timeline, 30);
    float trained_on = weight_of(timeline, 1, 2, 5);
    change_run(timeline, "set-weight=1:1:1=3");
    ck_assert(trained_on != 0.25F && weight_of(timeline, 1, 2, 5) == trained_on);
    ck_assert(weight_of(start_run("depth=2 pretrain=3 set-weight=1:2:1=4"), 0, 1, 0) == 4);
}

TEST(a_silenced_unit_is_as_if_nothing_listened_to_it) {
    Timeline *silenced = start_run("layers=3 activation=tanh silence=1:2");
    Timeline *unheard = start_run("layers=3 activation=tanh set-weight=out:1:2=0,out:2:2=0");
    Timeline *plain = start_run("layers=3 activation=tanh");
    ck_assert(silenced->run->pass->batch.loss == unheard->run->pass->batch.loss);
    ck_assert(silenced->run->pass->batch.loss != plain->run->pass->batch.loss);
    train_to(silenced, 20);
    ck_assert(weight_of(silenced, 0, 1, 0) == weight_of(plain, 0, 1, 0));
    change_run(silenced, "silence=none");
    train_to(silenced, 21);
    ck_assert(weight_of(silenced, 0, 1, 0) != weight_of(plain, 0, 1, 0));
}

TEST(toggles_give_the_list_with_one_more_or_less) {
    Settings settings = settings_of("silence=2:3");
    ck_assert_str_eq(until_the_end(silence_toggled(&settings, 0, 4), free), "2:3,1:5");
    ck_assert_str_eq(until_the_end(silence_toggled(&settings, 1, 2), free), "none");
    ck_assert_str_eq(features_toggled(&settings, 2).text, "x1,x2,x1^2");
    ck_assert_str_eq(features_toggled(&settings, 0).text, "x2");
}

TEST(added_points_keep_the_weights_and_the_test_rows_and_are_learned) {
    Timeline *timeline = start_run(label("%s data=circles", small).text);
    Timeline *plain = start_run(label("%s data=circles", small).text);
    train_to(timeline, 200);
    train_to(plain, 200);
    for (int i = 0; i < MOST_ADDED_POINTS; i++)
        change_run(timeline, label("add-point=3,%g:1", 2 + i * 0.001).text);
    ck_assert(same_weights(timeline, plain));
    const Dataset *data = timeline->run->dataset;
    const Dataset *before = plain->run->dataset;
    ck_assert_int_eq(data->train_rows, before->train_rows + MOST_ADDED_POINTS);
    for (int i = 0; i < before->table->rows; i++)
        ck_assert(dataset_feature(data, data->rows[MOST_ADDED_POINTS + i], 1) ==
                  dataset_feature(before, before->rows[i], 1));
    assert_close(dataset_feature(data, data->rows[0], 0), 3, 1e-6);
    assert_close(dataset_feature(data, data->rows[0], 1), 2, 1e-6);
    double surprised = timeline->run->pass->batch.loss;
    train_to(timeline, 800);
    ck_assert(surprised > 1 && timeline->run->pass->batch.loss < 0.2);
    ck_assert(!settings_change(&timeline->run->settings, setting_named("add-point"), "0,0:1",
                               &(Error){0}));
}

// Three to a step, so that a replay makes together what was made one by one.
static const char *const edits[] = {"set-weight=1:1:1=0.3",
                                    "nudge=1",
                                    "add-point=1,1:2",
                                    "silence=2:2",
                                    "nudge=1,2",
                                    "set-weight=2:1:1=-1",
                                    "add-point=-1,0.5:1",
                                    "silence=none",
                                    "set-weight=out:1:bias=2",
                                    "features=x1,x2,x1*x2",
                                    "set-weight=1:2:3=1",
                                    "add-point=none"};

static Timeline *edited_run(int count, int64_t end) {
    Timeline *timeline = start_run(small);
    for (int i = 0; i < count && (int64_t)(i / 3) * 70 <= end; i++) {
        train_to(timeline, (int64_t)(i / 3) * 70);
        change_run(timeline, edits[i]);
    }
    train_to(timeline, end);
    return timeline;
}

TEST(edits_replay_after_a_seek_an_undo_and_from_their_script) {
    static const int64_t steps[] = {139, 0, 209, 70, 300, 30};
    Timeline *live = edited_run(COUNT(edits), 300);
    for (int i = 0; i < COUNT(steps); i++) {
        Timeline *replay = timeline_new(live->script, false, NULL, &(Error){0});
        train_to(replay, steps[i]);
        train_to(live, steps[i]);
        ck_assert(same_weights(live, edited_run(COUNT(edits), steps[i])));
        ck_assert(same_weights(live, replay));
        timeline_free(replay);
    }
    for (int count = COUNT(edits) - 1; count >= 0; count--) {
        train_to(live, 300);
        undo_run(live);
        train_to(live, 300);
        ck_assert_msg(same_weights(live, edited_run(count, 300)), "without %s", edits[count]);
    }
}

TEST(edits_typed_at_the_prompt_are_saved) {
    Screen *screen = screen_open(small, 120, 36);
    screen_type(screen, ":features x1,x2,x1*x2\n.:set-weight 1:2:3=0.123456789\n.:silence 2:1\n."
                        ":add-point 0.5,-1:2\n:add-point 1,1:1\n.:save-weights live\n"
                        ":save run.yaml\n");
    assert_has(screen->text, "2 points added");
    Outcome outcome = shell("gradfall train --config run.yaml --steps 4 --save-weights replayed "
                            ">records && cmp live replayed");
    ck_assert_msg(outcome.status == 0, "%s%s", outcome.out, outcome.err);
    assert_has(read_text("run.yaml"), "1:2:3=0.123456789");
    assert_has(read_text("run.yaml"), "0.5,-1:2");
}

static const char *const outdated[][3] = {
    {"layers=2", "silence", "none"},     {"init=he", "set-weight", "none"},
    {"layers=2", "add-point", "0,1:2"},  {"noise=0.1", "add-point", "0,1:2"},
    {"data=moons", "add-point", "none"}, {"data=moons", "features", "x1,x2^2"},
    {"data=wave", "features", "x1,x2"},  {"model=rnn", "features", "x1,x2"},
    {"init=he", "silence", "2:5"},       {"layers=6,4", "silence", "none"},
};

TEST_EACH(a_change_lets_go_of_the_edits_that_it_outdates, COUNT(outdated)) {
    Timeline *timeline =
        start_run("layers=6,5 features=x1,x2^2 silence=2:5 set-weight=2:5:6=1 add-point=0,1:2");
    change_run(timeline, outdated[i][0]);
    ck_assert_str_eq(value_of(&timeline->run->settings, outdated[i][1]).text, outdated[i][2]);
}

static const char *const refused[][2] = {
    {"train --data wave --features x1^2", "is for data with two inputs, and wave has 1"},
    {"train --model rnn --add-point 0,0:1", "recall has sequences"},
    {"train --features x3", "takes any of x1,x2,x1^2"},
    {"train --features ,", "at least one"},
    {"train --data plane --add-point 0,0:1", "needs classes"},
    {"train --add-point 0,0:3", "names class 3, but spiral has 2"},
    {"train --add-point nan,0:1", "takes X1,X2:CLASS"},
    {"train --silence 11:1", "names layer 11"},
    {"train --silence 1:33", "names unit 33"},
    {"train --model lstm --silence 1:1", "for the MLP"},
    {"train --set-weight 11:1:1=0", "names layer 11"},
    {"train --set-weight out:3:1=0", "names unit 3"},
    {"train --at 2:set-weight=1:1:3=0", "names input 3"},
    {"train --set-weight 1:1:1=1e39", "takes LAYER:UNIT:INPUT=VALUE"},
    {"train --set-weight 1:1:1=1 --at 2:set-weight=none", "cannot be unset"},
    {"export pytorch --silence 1:1", "cannot follow silence"},
    {"export pytorch --at 2:add-point=0,0:1", "one set of rows"},
};

TEST_EACH(an_edit_that_does_not_fit_is_refused, COUNT(refused)) {
    Outcome outcome = shell("gradfall %s --steps 3", refused[i][0]);
    ck_assert_int_eq(outcome.status, 2);
    assert_has(outcome.err, refused[i][1]);
}

TEST(no_exercise_is_solved_by_hand) {
    static const char *const lines[] = {":features x1*x2\n", ":add-point 0,0:1\n",
                                        ":set-weight 1:1:1=2\n"};
    Screen *screen = screen_open("", 120, 36);
    screen_type(screen, ":lesson 16\n");
    for (int i = 0; i < COUNT(lines); i++) {
        screen_type(screen, lines[i]);
        assert_has(screen->text,
                   label("%.*s is locked", (int)strcspn(lines[i], " ") - 2, lines[i] + 2).text);
    }
}

TEST(wider_and_narrower_move_each_layer) {
    Screen *screen = screen_open("layers=16,8,4", 120, 36);
    screen_press(screen, 'w');
    assert_has(screen->text, "3 layers of 32, 16 and 8");
    screen_type(screen, "WWWW");
    assert_has(screen->text, "3 layers of 2, 1 and 1");
}
