#include "support/program.h"
#include "support/screen.h"

TEST(a_files_shape_outlasts_its_weights_in_a_race_and_in_a_saved_run) {
    shell("gradfall train --depth 12 --width 4 --steps 0 --save-weights deep");
    Screen *screen = screen_open("weights=deep", 100, 30);
    screen_type(screen, "h");
    screen_type(screen, ".:freeze 12\n.");
    assert_has(screen_type(screen, ":save run.yaml\n"), "Saved");
    assert_close(
        number_in(last_of(records("gradfall train --config run.yaml --format jsonl")), "loss"),
        scene_stats(&screen->app->scene)->loss, 1e-8);
    screen_type(screen, "p");
    ck_assert_int_eq(screen->app->scene.snapshot->lane_count, 2);
}

TEST(csv_has_a_column_for_each_layer_of_a_weights_file) {
    shell("gradfall train --depth 12 --width 4 --steps 0 --save-weights deep");
    assert_has(shell("gradfall train --depth 2 --at 1:weights=deep --steps 2 --format csv").out,
               "grad_12,");
}
