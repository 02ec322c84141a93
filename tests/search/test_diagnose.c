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
    {"--depth 0", "underfitting", "depth", "cannot bend"},
    {"--data squares.csv --layers 50,30 --activation relu --lr 0.1 --scale none", NULL, "scale",
     "should be near 1"},
    {"--activation relu --init he", "healthy", NULL, "needs no fix"},
    {"--depth 2 --activation relu --data moons --noise 30", "slow", "data", "better than chance"},
    {"--activation relu --lr 5", "diverged", "lr", "(5): the usual rate for sgd is 0.03."},
    {"--data moons --activation tanh --depth 3 --lr 100 --at 200:lr=0.03", "exploding", "lr",
     "(100, as it was before the change): the first step was 49 times the size of the weights"},
    {"--depth 3 --activation tanh --weights zero.yaml", "symmetric", "weights", "file's weights"},
    {"--data plane --depth 0 --lr 1e-6", "stalled", "lr", "the first step was only"},
};

TEST_TRAINING(diagnose_names_the_setting_at_fault_and_its_first_fix_works, COUNT(cases)) {
    shell("seq 0 499 | awk '{print $1 / 100 \",\" 5 * $1 * $1 / 10000}' >squares.csv");
    shell("gradfall train --depth 3 --activation tanh --init zero --steps 0 "
          "--save-weights zero.yaml");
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
    if (strcmp(cases[i].cause, "data") == 0) {
        ck_assert_ptr_null(fix);
        return;
    }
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

static json_t *diagnosis_of(const char *options) {
    return last_of(records("gradfall diagnose --format jsonl %s", options));
}

TEST_TRAINING(every_fix_helps_and_they_come_in_the_order_of_their_scores, 1) {
    const json_t *fixes = json_object_get(diagnosis_of("--activation relu --lr 5"), "fixes");
    ck_assert_int_gt(json_array_size(fixes), 1);
    double above = 1;
    for (size_t n = 0; n < json_array_size(fixes); n++) {
        const json_t *fix = json_array_get(fixes, n);
        ck_assert_double_le(number_in(fix, "test_accuracy"), above);
        above = number_in(fix, "test_accuracy");
        ck_assert_double_gt(above, 0.6);
        ck_assert_double_eq(number_in(fix, "steps"), 2000);
    }
}

static bool offers(const json_t *diagnosis, const char *setting, const char *value) {
    const json_t *fixes = json_object_get(diagnosis, "fixes");
    ck_assert_int_gt(json_array_size(fixes), 0);
    for (size_t n = 0; n < json_array_size(fixes); n++) {
        const json_t *settings = json_object_get(json_array_get(fixes, n), "settings");
        if (json_object_get(settings, setting) &&
            (!value || strcmp(string_in(settings, setting), value) == 0))
            return true;
    }
    return false;
}

TEST_TRAINING(the_init_in_use_is_not_offered, 1) {
    ck_assert(
        !offers(diagnosis_of("--data moons --activation tanh --depth 3 --lr 100 --at 200:lr=0.03"),
                "init", "xavier"));
}

TEST_TRAINING(a_locked_setting_is_not_offered, 1) {
    ck_assert(offers(diagnosis_of("--depth 5 --activation relu --init gaussian --sigma 0.01"),
                     "init", NULL));
    write_text("locked.yaml",
               "gradfall: 1\n"
               "settings: {depth: 5, activation: relu, init: gaussian, sigma: 0.01}\n"
               "exercise: {goal: accuracy > 95%, locked: [init, activation]}\n");
    const json_t *diagnosis = diagnosis_of("--config locked.yaml");
    ck_assert(!offers(diagnosis, "init", NULL) && !offers(diagnosis, "activation", NULL));
}

// `row` is in awk, from the normal numbers a and b, and u(), which draws a uniform one.
static void write_table(const char *row) {
    ck_assert_int_eq(shell("awk 'function u() {s = s * 16807 %% 2147483647; return s / 2147483647} "
                           "function n() {return sqrt(-2 * log(u())) * cos(6.2832 * u())} "
                           "BEGIN {s = 12345; OFS = \",\"; print \"p,q,y\"; "
                           "for (i = 0; i < 1000; i++) {a = n(); b = n(); print %s}}' >t.csv",
                           row)
                         .status,
                     0);
}

static const struct {
    const char *row, *says;
    bool learns;
} tables[] = {
    {"a, (b > 0), (b > 0)", "Column 'q' gives the target away", true},
    {"(i % 50 ? a : -9999), b, (a + b > 0)", "Column 'p' is -9999 in 2% of rows", false},
    {"exp(6 * a), b, (a > 0)", "Column 'p' has a very heavy tail", false},
    {"a, b, (u() < 0.05)", "it finds 0% of the rare class", false},
    {"a, b, int(3 * u())", "better than chance", false},
};

TEST_TRAINING(a_fault_in_the_table_is_blamed_on_the_data, COUNT(tables)) {
    write_table(tables[i].row);
    const json_t *diagnosis = diagnosis_of(
        "--data t.csv --activation relu --init he --depth 2 --optimizer adam --lr 0.001");
    assert_has(string_in(diagnosis, "explanation"), tables[i].says);
    assert_lacks(string_in(diagnosis, "explanation"), "needs no fix");
    ck_assert_str_eq(string_in(diagnosis, "cause"), "data");
    ck_assert_int_eq(strcmp(string_in(diagnosis, "verdict"), "healthy") == 0, tables[i].learns);
}

static double number_after(const char *text, const char *words) {
    assert_has(text, words);
    return strtod(strstr(text, words) + strlen(words), NULL);
}

TEST_TRAINING(inputs_of_size_one_are_not_said_to_be_far_from_it, 1) {
    write_table("a, b, 1000 * (a + b) + 0.5");
    const json_t *diagnosis = diagnosis_of("--data t.csv --activation relu --depth 2 --scale none");
    ck_assert_str_eq(string_in(diagnosis, "cause"), "scale");
    assert_close(number_after(string_in(diagnosis, "explanation"), "the target’s spread is "),
                 1000 * sqrt(2), 0.05);
    assert_lacks(string_in(diagnosis, "explanation"), "inputs’ size");
}

TEST_TRAINING(the_step_to_stop_at_has_a_lower_test_loss_than_the_end, 1) {
    const char *options =
        "--data xor --activation relu --init he --depth 5 --width 64 --samples 800 "
        "--test-split 0.9 --noise 0.2";
    const char *text = string_in(diagnosis_of(options), "explanation");
    assert_has(text, "stop there");
    long step = lround(number_after(strstr(text, "was lowest"), "at step "));
    const json_t *end = last_of(records("gradfall train --format jsonl %s", options));
    const json_t *stopped =
        last_of(records("gradfall train --format jsonl %s --steps %ld", options, step));
    ck_assert_double_lt(number_in(stopped, "test_loss"), 0.85 * number_in(end, "test_loss"));
    assert_has(text,
               label("was lowest, %s,", format_number(number_in(stopped, "test_loss")).text).text);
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
    assert_has(screen->text, "SGD 0.2");
}

TEST_TRAINING(f_finds_a_fix_and_enter_applies_it, 1) {
    Screen *screen = screen_open("", 80, 24);
    screen_press(screen, 'f');
    screen_finish_searches(screen);
    assert_has(screen_settle(screen), "▸ activation relu  ");
    assert_has(screen_press(screen, PRESS_ENTER), "[ReLU]");
}
