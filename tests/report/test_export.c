#include "support/program.h"
#include "support/screen.h"

TEST(a_label_stays_text_in_csv) {
    shell("printf 'a,b,c,y\\n1,2,3,<b>&\\n2,3,4,=1+1\\n3,1,5,<b>&\\n' >=1+1.csv");
    assert_has(shell("gradfall export csv --data =1+1.csv --steps 5").out, ",'=1+1.csv,");
}

TEST(the_history_has_a_row_for_each_early_step_and_its_changes) {
    const char *csv = shell("gradfall export csv --steps 3 --depth 1 --at 2:activation=relu").out;
    assert_has(csv, "step,last_step,loss,least_loss,most_loss,test_loss,accuracy,test_accuracy,"
                    "test_r2,data,changes,grad_log10_1,grad_log10_out\n");
    double accuracy = 0;
    double test_accuracy = 0;
    ck_assert_int_eq(
        sscanf(strstr(csv, "\n0,0,"), "\n0,0,%*f,%*f,%*f,%*f,%lf,%lf", &accuracy, &test_accuracy),
        2);
    assert_close(accuracy, trained("depth=1", 0)->accuracy, 1e-6);
    assert_close(test_accuracy, trained("depth=1", 0)->test.accuracy, 1e-6);
    assert_has(csv, ",spiral,activation=relu,");
    assert_close(strtod(strstr(csv, "\n1,1,") + 5, NULL), trained("depth=1", 1)->loss, 1e-6);
}

TEST(the_prompt_exports_by_kind_or_by_the_files_ending) {
    Screen *screen = screen_open("", 100, 30);
    screen_type(screen, ":export pdf\n:export net.py\n:export csv h.csv\n");
    assert_has(shell("pdftotext gradfall.pdf -").out, "VANISHING");
    assert_has(read_text("net.py"), "nn.Sigmoid()");
    assert_has(read_text("h.csv"), "last_step");
}

static const char *const refusals[][2] = {
    {"--activation relu --kink 0.5", "cannot follow kink"},
    {"--kink 1 --at 7:activation=relu", "at step 7: a script cannot follow kink"},
    {"--at 7:data=moons", "at step 7: a script holds one set of rows"},
    {"--at 7:seed=9", "at step 7: a script holds one set of rows"},
    {"--at 7:model=rnn", "at step 7: a script holds one set of rows"},
    {"--weights w --norm none --at 7:norm=batch", "cannot take up tensor '1.weight'"},
};

TEST_EACH(a_run_that_pytorch_cannot_follow_is_refused, COUNT(refusals)) {
    shell("gradfall train --norm batch --steps 1 --save-weights w");
    Outcome outcome = shell("gradfall export pytorch %s", refusals[i][0]);
    ck_assert_int_eq(outcome.status, 2);
    ck_assert_str_eq(outcome.out, "");
    assert_has(outcome.err, refusals[i][1]);
    ck_assert_int_eq(shell("gradfall export pytorch --steps 6 %s", refusals[i][0]).status,
                     i ? 0 : 2);
}

TEST(a_refused_script_leaves_no_file) {
    Screen *screen = screen_open("activation=relu kink=1", 100, 30);
    screen_type(screen, ":export net.py\n");
    assert_has(screen_prose(screen), "cannot follow kink");
    ck_assert_int_ne(shell("test -e net.py").status, 0);
}

TEST(a_script_folds_its_layers_and_has_only_what_it_uses) {
    const char *script = shell("gradfall export pytorch --depth 9 --width 5").out;
    assert_has(script, "*(nn.Sequential(nn.Linear(5, 5), nn.Sigmoid()) for _ in range(8))");
    assert_lacks(script, "Skip");
    assert_lacks(script, "keep_weights");
    assert_lacks(script, "#if");
}

TEST(at_the_prompt_a_script_covers_the_run_so_far) {
    Screen *screen = screen_open("depth=1 width=2", 100, 30);
    screen_type(screen, ":export early.py\n");
    screen_train(screen, 2345);
    screen_type(screen, ":lr 0.5\n:export late.py\n");
    assert_has(read_text("early.py"), "TRAIN_ROWS = 2000, ");
    assert_has(read_text("late.py"), "TRAIN_ROWS = 2345, ");
    assert_has(read_text("late.py"), "# From step 2345: lr=0.5");
}
