#include "gradfall/search/hint_search.h"
#include "support/program.h"
#include "support/runs.h"

static json_t *advice_for(const char *options, int step) {
    return last_of(records("gradfall train --advice --format jsonl --steps %d %s", step, options));
}

static const char *hint_in(const json_t *record) {
    return until_the_end(
        json_dumps(json_object_get(record, "hint"), JSON_ENCODE_ANY | JSON_REAL_PRECISION(6)),
        free);
}

static const struct {
    const char *options;
    int step;
    const char *hint;
} hints[] = {
    {"", 0, "{\"activation\": \"relu\"}"},
    {"--data circles --activation linear --depth 3", 1000, "{\"activation\": \"relu\"}"},
    {"--depth 3 --activation relu --init he --optimizer adam --lr 3e-5", 1000, "{\"lr\": 0.003}"},
    {"--depth 3 --activation tanh --init zero", 100, "{\"init\": \"xavier\"}"},
    {"--data moons --depth 3 --activation relu --init he --optimizer adam --lr 0.001 --dropout 0.9",
     2000, "{\"dropout\": 0.0}"},
};

TEST_TRAINING(a_hint_gets_the_score_that_it_promised, COUNT(hints)) {
    json_t *advice = advice_for(hints[i].options, hints[i].step);
    ck_assert_str_eq(hint_in(advice), hints[i].hint);
    Label changes = {""};
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(json_object_get(advice, "hint"), name, value)
        append(changes.text, sizeof changes.text, " --at %d:%s=%s", hints[i].step, name,
               (char *)until_the_end(json_dumps(value, JSON_ENCODE_ANY), free));
    double accuracy =
        number_in(last_of(records("gradfall train --format jsonl --steps %d %s %s",
                                  hints[i].step + USUAL_STEPS, hints[i].options, changes.text)),
                  "test_accuracy");
    ck_assert_double_gt(accuracy, 0.9);
    assert_has(string_in(advice, "explanation"),
               label(": %s in a trial.", format_percent(accuracy).text).text);
}

static const struct {
    const char *options;
    int step;
    const char *says;
} no_hints[] = {
    {"--activation tanh --depth 30", 1000, "Waiting does as well as any change"},
    {"--norm batch", 300, "Waiting does as well as any change"},
    {"--data moons --depth 2 --activation relu --noise 30", 1000, "changes helped in a trial"},
    {"--activation relu --init he --depth 3", 2000, "It has learned"},
};

TEST_TRAINING(no_change_is_offered_where_none_beats_waiting, COUNT(no_hints)) {
    const json_t *advice = advice_for(no_hints[i].options, no_hints[i].step);
    assert_has(string_in(advice, "explanation"), no_hints[i].says);
    assert_lacks(string_in(advice, "explanation"), "Try ");
    ck_assert_str_eq(hint_in(advice), "null");
}

TEST(a_hint_for_a_large_network_says_that_it_is_untried) {
    const json_t *advice = advice_for("--width 512", 0);
    assert_has(string_in(advice, "explanation"), "Try ReLU (untried: too large for a trial).");
    ck_assert_str_eq(hint_in(advice), "{\"activation\": \"relu\"}");
}

TEST_TRAINING(a_hint_keeps_to_an_exercises_locks, 1) {
    const char *run =
        "gradfall: 1\nsettings: {depth: 5, activation: relu, init: gaussian, sigma: 0.01}\n";
    write_text("free.yaml", run);
    write_text("locked.yaml",
               label("%sexercise: {goal: accuracy > 95%%, locked: init}\n", run).text);
    ck_assert_str_eq(hint_in(advice_for("--config free.yaml", 0)), "{\"init\": \"he\"}");
    ck_assert_str_eq(hint_in(advice_for("--config locked.yaml", 0)), "{\"norm\": \"batch\"}");
}

TEST_TRAINING(the_hint_does_not_depend_on_the_number_of_cores, 1) {
    const char *command = "gradfall train --advice --format jsonl --depth 3 --width 4 --steps 600";
    Outcome alone = shell("export GRADFALL_THREADS=1; %s", command);
    assert_has(alone.out, "in a trial");
    ck_assert_str_eq(shell("export GRADFALL_THREADS=3; %s", command).out, alone.out);
}

TEST_THREADS(trials_leave_the_run_as_it_was) {
    const char *settings = "depth=3 width=8 dropout=0.1 optimizer=momentum lr=0.003";
    Timeline *tried = start_run(settings);
    Timeline *left = start_run(settings);
    train_to(tried, 100);
    HintSearch *search = hint_search_start(tried, verdict_of(read_run(tried)), 0);
    train_to(tried, 300);
    while (!job_wait(&search->job, 1))
        continue;
    ck_assert_int_eq(search->hint.kind, HINT_TRIED);
    hint_search_free(search);
    train_to(tried, 400);
    train_to(left, 400);
    ck_assert(same_weights(tried, left));
    ck_assert_int_eq(tried->script->changes.count, 0);
}
