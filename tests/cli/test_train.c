#include "support/program.h"

TEST(records_come_at_the_start_each_interval_and_the_end) {
    json_t *all = records("gradfall train --steps 250 --format jsonl --depth 3");
    static const int steps[] = {0, 100, 200, 250};
    ck_assert_int_eq(json_array_size(all), COUNT(steps));
    for (int i = 0; i < COUNT(steps); i++) {
        json_t *record = json_array_get(all, i);
        ck_assert_int_eq(number_in(record, "step"), steps[i]);
        ck_assert_int_eq(json_array_size(json_object_get(record, "layers")), 4);
        ck_assert_int_eq(json_object_get(record, "data") != NULL, i == 0);
        ck_assert(json_is_null(json_object_get(record, "test_r2")));
    }
    ck_assert_int_eq(number_in(json_object_get(json_array_get(all, 0), "data"), "rows"), 1000);
}

// The pipeline takes layers of 2^17 to 2^21 multiplications, where a pass has 2^21 in all, and
// always gets the first passes. A larger product is shared among the cores.
static const char *const threaded[] = {
    "--layers 300,300,100 --batch 64 --norm batch --dropout 0.1",
    "--depth 12 --width 64 --batch 64 --activation relu --init he",
    "--depth 12 --width 64 --batch 64 --activation prelu --norm layer --residual on --dropout 0.1 "
    "--optimizer adam --lr 0.001 --clip 1",
    "--model lstm --width 128 --length 4 --batch 64",
};

TEST_THREADS_EACH(the_numbers_do_not_depend_on_every_or_on_threads, COUNT(threaded)) {
    Label command = label("gradfall train --steps 30 --format jsonl %s", threaded[i]);
    json_t *often = records("GRADFALL_THREADS=1 %s --every 7 --save-weights one", command.text);
    json_t *seldom = records("GRADFALL_THREADS=3 %s --every 99 --save-weights three", command.text);
    ck_assert_int_eq(number_in(last_of(often), "step"), 30);
    ck_assert(json_equal(last_of(often), last_of(seldom)));
    ck_assert_int_eq(shell("cmp one three").status, 0);
}

TEST(at_changes_a_setting_before_that_steps_record) {
    json_t *all = records("gradfall train --steps 300 --format jsonl --at 300:activation=relu");
    ck_assert_str_eq(string_in(json_array_get(all, 2), "verdict"), "vanishing");
    ck_assert_str_eq(string_in(last_of(all), "verdict"), "healthy");
}

TEST(a_diverged_run_is_a_result) {
    json_t *last =
        last_of(records("gradfall train --activation relu --init gaussian --format jsonl"));
    ck_assert_str_eq(string_in(last, "verdict"), "diverged");
    ck_assert(number_in(last, "step") < 10 && json_is_null(json_object_get(last, "loss")));
}

TEST(what_a_double_cannot_hold_is_null_and_an_exact_zero_has_no_logarithm) {
    json_t *tiny = json_array_get(
        json_object_get(last_of(records("gradfall train --steps 0 --depth 600 --format jsonl")),
                        "layers"),
        0);
    ck_assert(json_is_null(json_object_get(tiny, "grad")) && number_in(tiny, "grad_log10") < -320);
    json_t *zero = json_array_get(
        json_object_get(last_of(records("gradfall train --steps 0 --init zero --format jsonl")),
                        "layers"),
        0);
    ck_assert(number_in(zero, "grad") == 0 && json_is_null(json_object_get(zero, "grad_log10")));
}

TEST(csv_has_the_same_columns_in_every_row_when_the_depth_changes) {
    Outcome outcome = shell("gradfall train --steps 2 --every 1 --depth 1 --at 1:depth=2 --format "
                            "csv >r.csv; awk -F, '{print NF}' r.csv | uniq; head -n 1 r.csv");
    assert_has(outcome.out,
               "37\nstep,loss,accuracy,test_loss,test_accuracy,test_r2,verdict,grad_1,");
}

static const struct {
    const char *arguments, *says;
    int status;
} mistakes[] = {
    {"train --activation rleu", "did you mean 'relu'? Choose from: sigmoid tanh", 2},
    {"train --dept-h 3", "did you mean --depth?", 2},
    {"trian", "did you mean 'train'?", 2},
    {"train --depth 1001", "from 0 to 1000", 2},
    {"train --depth 2.5", "whole number", 2},
    {"train --lr 0,03", "decimals with a point", 2},
    {"train --lr nan", "lr takes a number", 2},
    {"train --lr", "--lr needs a value", 2},
    {"train --every 0", "--every takes", 2},
    {"train --at 300", "STEP:SETTING=VALUE", 2},
    {"train --at 5:norm=batch --batch 1", "at step 5: batch norm", 2},
    {"train --data spirals", "did you mean 'spiral'?", 2},
    {"train --freeze 11", "there are 10 hidden layers", 2},
    {"train --depth 1000 --width 4096 --optimizer adam", "of memory", 2},
    {"train --data none.csv", "none.csv: No such file", 1},
    {"train --save-weights no/such/folder", "cannot write", 1},
    {"--steps 5", "is 'train' missing?", 2},
    {"", "gradfall train", 2},
};

TEST_EACH(a_mistake_gets_one_line_and_its_status, COUNT(mistakes)) {
    Outcome outcome = shell("gradfall %s", mistakes[i].arguments);
    assert_has(outcome.err, mistakes[i].says);
    ck_assert_int_eq(outcome.status, mistakes[i].status);
    ck_assert_str_eq(outcome.out, "");
    ck_assert_str_eq(strchr(outcome.err, '\n'), "\n");
}

TEST(help_leads_with_examples) {
    const char *help = shell("gradfall --help").out;
    ck_assert(strstr(help, "Examples") &&
              strstr(help, "Examples") < strstr(help, "--branch-scale"));
    assert_has(shell("gradfall --version").out, "gradfall " GRADFALL_VERSION);
}

TEST(saved_weights_carry_on_where_the_run_ended) {
    const char *settings =
        "--activation prelu --norm batch --layers 9,5 --batch all --format jsonl";
    json_t *end =
        last_of(records("gradfall train %s --steps 40 --save-weights w.safetensors", settings));
    json_t *start = last_of(
        records("gradfall train --batch all --format jsonl --steps 0 --weights w.safetensors"));
    assert_close(number_in(start, "loss"), number_in(end, "loss"), 0);
    assert_close(number_in(start, "test_loss"), number_in(end, "test_loss"), 0);
}

TEST(a_command_has_help_of_its_own) {
    const char *help = shell("gradfall sweep --help").out;
    assert_has(help, "gradfall sweep activation=");
    assert_has(help, "--format");
    assert_lacks(help, "--paused");
}

TEST(a_change_after_the_last_step_is_pointed_out) {
    assert_has(shell("gradfall train --at 900:lr=1 --steps 10").err,
               "lr will not change at step 900");
    ck_assert_str_eq(shell("gradfall train --at 10:lr=1 --steps 10").err, "");
}
