#include "gradfall/measure/detail.h"
#include "gradfall/stats/prediction.h"
#include "support/reference.h"
#include "support/screen.h"

TEST(the_confusion_matrix_has_a_row_for_each_true_class) {
    enum { ROWS = 300, TEST_ROWS = 60, CLASSES = 3, STEPS = 10 };
    shell("awk 'BEGIN { print \"a,b,c,y\"; for (i = 0; i < %d; i++) "
          "print sin(i) + i %% 3 \",\" cos(2 * i) \",\" sin(5 * i) \",kind\" i %% 3 }' >t.csv",
          ROWS);
    const char *settings = "data=t.csv layers=8 gain=4";
    const Reference *reference = reference_after(settings, STEPS);
    int want[CLASSES][CLASSES] = {0};
    for (int row = ROWS - TEST_ROWS; row < ROWS; row++)
        want[reference->rows[row].class][reference_answer(reference, row)]++;
    ck_assert_msg(want[0][1] != want[1][0] || want[0][2] != want[2][0], "it is symmetric");

    Timeline *timeline = start_run(settings);
    train_to(timeline, STEPS);
    const Prediction *got = until_the_end(
        detail_measure(timeline, &(Request){DETAIL_PREDICTION, .columns = 40, .rows = 10}), free);
    Screen *screen = screen_open(settings, 160, 45);
    screen_train(screen, STEPS);
    for (int truth = 0; truth < CLASSES; truth++) {
        Label line = label("kind%d", truth);
        for (int answer = 0; answer < CLASSES; answer++) {
            ck_assert_int_eq(got->confusion[truth][answer], want[truth][answer]);
            append(line.text, sizeof line.text, want[truth][answer] ? " %d" : " ·",
                   want[truth][answer]);
        }
        assert_has(screen_prose(screen), line.text);
    }
}
