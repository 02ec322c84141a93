#include "support/program.h"

static const char *const slips[][2] = {
    {"--dropo 0.1", "'--dropo'; did you mean --dropout?"},
    {"--activ=relu", "'--activ'; did you mean --activation?"},
    {"--optim", "'--optim'; did you mean --optimizer?"},
    {"--batch-size 8", "did you mean --batch?"},
    {"--weight_decay 0.1", "did you mean --l2?"},
    {"--init kaiming", "did you mean 'he'?"},
    {"--init Glorot", "did you mean 'xavier'?"},
};

TEST_EACH(a_short_or_foreign_name_is_refused_with_ours, COUNT(slips)) {
    Outcome outcome = shell("gradfall train --steps 0 %s", slips[i][0]);
    ck_assert_int_eq(outcome.status, 2);
    assert_has(outcome.err, slips[i][1]);
}

TEST(capitals_are_read_alike_in_turkish) {
    const char *turkish = "LOCPATH=$PWD LC_ALL=tr_TR.UTF-8";
    ck_assert_str_eq(
        shell("localedef -f UTF-8 -i tr_TR ./tr_TR.UTF-8; %s locale charmap", turkish).out,
        "UTF-8\n");
    write_text("t.csv", "a,kind,b\n1,x,2\n2,y,1\n3,x,5\n4,y,3\n5,x,9\n");
    ck_assert(
        json_equal(records("%s gradfall train --steps 0 --format jsonl --data t.csv --activation "
                           "SIGMOID --target KIND",
                           turkish),
                   records("gradfall train --steps 0 --format jsonl --data t.csv --target kind")));
}

TEST(a_sweep_takes_ten_thousand_values) {
    ck_assert_str_eq(
        shell("gradfall sweep seed=$(seq -s, 10000) --steps 0 --depth 1 --width 2 --samples 10 "
              "--format csv | awk -F, 'END { print NR, $NF }'")
            .out,
        "10001 10000\n");
}

TEST(sweep_csv_ends_with_a_column_for_each_swept_setting) {
    const char *csv =
        shell("gradfall sweep layers=4,2/3 loss=mse bias=-1 --steps 0 --format csv").out;
    assert_has(csv, ",verdict,settings,grad_1,");
    assert_has(csv, ",saturated_out,layers,loss_setting,bias\n");
    assert_has(csv, ",\"4,2\",mse,-1\n");
    assert_has(csv, ",3,mse,-1\n");
}
