#include "gradfall/search/diagnose.h"
#include "support/program.h"
#include "support/screen.h"

static const struct {
    const char *options, *verdict, *cause, *says;
} cases[] = {
    {"", "vanishing", "activation", "bad from the start"},
    {"--depth 20 --activation relu --init uniform", "vanishing", "init", "bad from the start"},
    {"--depth 3 --activation tanh --init zero", "symmetric", "init", "1 distinct unit"},
    {"--layers 8,8 --activation tanh --lr 0.3 --l2 10 --batch 30", "diverged", "l2",
     "went bad later"},
    {"--depth 3 --activation relu --lr 1e-6", "stalled", "lr", "the first step was"},
    {"--depth 3 --activation relu --lr 30", "diverged", "lr", "went bad later"},
    {"--depth 3 --activation relu --bias -3", "dead", "bias", "slope 0"},
    {"--model rnn --optimizer adam --lr 0.003 --clip 1", NULL, "model", ""},
    {"--depth 0", "stalled", "depth", "cannot bend"},
    {"--data squares.csv --layers 50,30 --activation relu --lr 0.1 --scale none", NULL, "scale",
     "should be near 1"},
    {"--activation relu --init he", "healthy", NULL, "needs no fix"},
    {"--depth 2 --activation relu --data moons --noise 30", "stalled", NULL, "helped"},
};

TEST_TRAINING(diagnose_names_the_setting_at_fault_and_its_first_fix_works, COUNT(cases)) {
    shell("seq 0 499 | awk '{print $1 / 100 \",\" 5 * $1 * $1 / 10000}' >squares.csv");
    json_t *result = last_of(records("gradfall diagnose --format jsonl %s", cases[i].options));
    assert_has(string_in(result, "explanation"), cases[i].says);
    if (cases[i].verdict)
        ck_assert_str_eq(string_in(result, "verdict"), cases[i].verdict);
    json_t *fix = json_array_get(json_object_get(result, "fixes"), 0);
    if (!cases[i].cause) {
        ck_assert(json_is_null(json_object_get(result, "cause")) && !fix);
        return;
    }
    ck_assert_str_eq(string_in(result, "cause"), cases[i].cause);
    Label options = {""};
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(json_object_get(fix, "settings"), name, value)
        append(options.text, sizeof options.text, " --%s %s", name,
               (char *)until_the_end(json_dumps(value, JSON_ENCODE_ANY), free));
    json_t *fixed =
        last_of(records("gradfall train --format jsonl %s %s", cases[i].options, options.text));
    const char *score = json_is_null(json_object_get(fix, "test_r2")) ? "test_accuracy" : "test_r2";
    assert_close(number_in(fixed, score), number_in(fix, score), 0);
    ck_assert_double_gt(number_in(fixed, score), 0.9);
}

static void assert_same_run(json_t *record, const char *options) {
    json_object_del(record, "settings");
    ck_assert(json_equal(
        record,
        last_of(records("gradfall train --format jsonl --steps 150 --at 40:lr=0.01 --norm batch %s",
                        options))));
}

TEST_THREADS(a_sweep_cell_and_a_race_lane_equal_the_run_made_alone) {
    json_t *cells = records("gradfall sweep activation=tanh,relu layers=4,4/9 --format jsonl "
                            "--steps 150 --at 40:lr=0.01 --norm batch");
    ck_assert_int_eq(json_array_size(cells), 4);
    ck_assert_str_eq(string_in(json_object_get(json_array_get(cells, 2), "settings"), "layers"),
                     "4,4");
    assert_same_run(json_array_get(cells, 2), "--activation relu --layers 4,4");
    json_t *lanes = records("gradfall train --vs 'activation=relu init=he' --vs dropout=0.2 "
                            "--format jsonl --steps 150 --at 40:lr=0.01 --norm batch");
    ck_assert_int_eq(json_array_size(lanes), 9);
    assert_same_run(json_array_get(lanes, 6), "");
    assert_same_run(json_array_get(lanes, 7), "--activation relu --init he");
}

TEST(a_pinned_rival_goes_on_as_it_was) {
    Screen *screen = screen_open("", 100, 30);
    screen_train(screen, 130);
    screen_type(screen, "pr");
    assert_has(screen_train(screen, 170), "A relu");
    assert_has(screen->text, "B sigmoid");
    ck_assert(screen->app->scene.snapshot->lanes[1].stats->loss == trained("", 300)->loss);
    assert_has(screen_press(screen, PRESS_HOME), "step 0 of 300");
    ck_assert(screen->app->scene.snapshot->lanes[1].stats->loss == trained("", 0)->loss);
}

TEST_THREADS(arrows_rewind_and_u_undoes) {
    Screen *screen = screen_open("", 100, 30);
    screen_train(screen, 1000);
    screen_press(screen, PRESS_LEFT);
    assert_has(screen_press(screen, PRESS_LEFT), "step 960 of 1,000");
    ck_assert(scene_stats(&screen->app->scene)->loss == trained("", 960)->loss);
    screen_press(screen, 'r');
    screen_train(screen, 10);
    assert_has(screen_press(screen, 'u'), "[Sigmoid]");
    assert_has(screen->text, "step 960 ");
}

TEST_THREADS(enter_makes_a_sweep_cell_the_live_run) {
    Screen *screen = screen_open("depth=1 width=4", 80, 24);
    screen_type(screen, ":sweep activation=tanh,elu lr=0.1,0.2\n");
    screen_press(screen, PRESS_DOWN);
    screen_press(screen, PRESS_RIGHT);
    screen_finish_searches(screen);
    assert_lacks(screen_settle(screen), "of 4 done");
    assert_has(screen_press(screen, PRESS_ENTER), "[ELU]");
    assert_has(screen->text, "sgd 0.2");
}

TEST_TRAINING(f_finds_a_fix_and_enter_applies_it, 1) {
    Screen *screen = screen_open("", 80, 24);
    screen_press(screen, 'f');
    screen_finish_searches(screen);
    assert_has(screen_settle(screen), "▸ activation relu: ");
    assert_has(screen_press(screen, PRESS_ENTER), "[ReLU]");
}
