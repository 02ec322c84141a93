#include "gradfall/ui/view/views.h"
#include "support/program.h"
#include "support/screen.h"

TEST(a_label_stays_text_in_svg_and_csv) {
    shell("printf 'a,b,c,y\\n1,2,3,<b>&\\n2,3,4,=1+1\\n3,1,5,<b>&\\n' >=1+1.csv");
    const char *svg = shell("gradfall export svg --data =1+1.csv --steps 5 --test-split 0").out;
    assert_has(svg, "&lt;b&gt;&amp;");
    assert_lacks(svg, "<b>");
    assert_has(shell("gradfall export csv --data =1+1.csv --steps 5").out, ",'=1+1.csv,");
}

TEST_EACH(every_view_exports_as_svg, choice_count(view_choice)) {
    Outcome outcome =
        shell("gradfall export svg --vs lr=0.1 --steps 5 --depth 2 --width 4 --view %s",
              view_choice(i)->name);
    ck_assert_int_eq(outcome.status, 0);
    assert_has(outcome.out, "step 5");
    assert_lacks(outcome.out, "working");
    ck_assert_str_eq(strstr(outcome.out, "</svg>"), "</svg>\n");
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
    screen_type(screen, ":export svg\n:export net.py\n:export csv h.csv\n");
    assert_has(read_text("gradfall.svg"), "VANISHING");
    assert_has(read_text("net.py"), "nn.Sigmoid()");
    assert_has(read_text("h.csv"), "last_step");
}
