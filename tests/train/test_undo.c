#include "support/screen.h"

TEST(undo_takes_back_a_change_and_then_the_end_of_a_race_and_then_what_came_before) {
    Screen *screen = screen_open("", 100, 30);
    assert_has(screen_type(screen, "prPtu"), "[ReLU]");
    assert_has(screen_type(screen, "u"), "[ReLU]");
    ck_assert_int_eq(screen->app->scene.snapshot->lane_count, 2);
    assert_has(screen_type(screen, "u"), "[Sigmoid]");
}
