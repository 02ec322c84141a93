#include "support/reference.h"
#include "support/runs.h"

static const char *const scored[] = {"dropout=0", "dropout=0.5"};

TEST_EACH(the_test_score_is_the_whole_networks_on_the_rows_held_back, COUNT(scored)) {
    enum { ROWS = 200, TEST_ROWS = 40, STEPS = 30 };
    Label settings = label("layers=12,9 samples=%d gain=4 lr=0.5 %s", ROWS, scored[i]);
    const Reference *reference = reference_after(settings.text, STEPS);
    double loss = 0;
    double right = 0;
    for (int row = ROWS - TEST_ROWS; row < ROWS; row++) {
        loss += reference_cross_entropy(reference, row);
        right += reference_answer(reference, row) == reference->rows[row].class;
    }
    Score score = trained(settings.text, STEPS)->test;
    ck_assert_int_eq(score.rows, TEST_ROWS);
    assert_close(score.loss, loss / TEST_ROWS, 1e-5);
    assert_close(score.accuracy, right / TEST_ROWS, 1e-9);
}
