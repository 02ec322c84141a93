// Naming a file at the prompt reads it again.
#include "support/program.h"
#include "support/screen.h"

static const char table[] = "a,b,y\n1,2,p\n2,1,q\n3,5,p\n5,3,q\n4,7,p\n7,4,q\n";

static double loss_of(const Screen *screen, int lane) {
    return screen->app->scene.snapshot->lanes[lane].stats->loss;
}

static void assert_a_rival_is_a_twin(Screen *screen) {
    int rival = screen->app->scene.snapshot->lane_count;
    screen_type(screen, "p");
    ck_assert_int_eq(screen->app->scene.snapshot->lane_count, rival + 1);
    ck_assert(loss_of(screen, rival) == loss_of(screen, 0));
}

static const char *const rereadings[] = {":data mine.csv\n", ":weights w\n"};

static Screen *open_on_files(void) {
    write_text("mine.csv", table);
    shell("gradfall train --data mine.csv --depth 2 --steps 9 --save-weights w");
    Screen *screen = screen_open("data=mine.csv weights=w", 100, 30);
    screen_train(screen, 20);
    return screen;
}

TEST_EACH(a_file_that_cannot_be_read_again_stays_as_it_was_in_memory, COUNT(rereadings)) {
    Screen *screen = open_on_files();
    shell(": >mine.csv; : >w");
    screen_type(screen, rereadings[i]);
    ck_assert(screen->app->scene.snapshot->notice.is_error);
    assert_a_rival_is_a_twin(screen);
}

TEST_EACH(undo_brings_back_a_file_as_it_was_before_it_was_read_again, COUNT(rereadings)) {
    Screen *screen = open_on_files();
    double before = loss_of(screen, 0);
    shell("sed -i.old s/7/70/ mine.csv;"
          "gradfall train --data mine.csv --depth 2 --seed 5 --steps 0 --save-weights w");
    screen_type(screen, "p");
    screen_type(screen, rereadings[i]);
    ck_assert(loss_of(screen, 0) != before);
    screen_type(screen, "u");
    ck_assert(loss_of(screen, 0) == before && loss_of(screen, 1) == before);
    screen_type(screen, "0");
    screen_train(screen, 20);
    ck_assert(loss_of(screen, 0) == before);
}

TEST(rows_that_were_read_again_unchanged_are_held_too) {
    Screen *screen = open_on_files();
    screen_type(screen, ":data mine.csv\n");
    double before = loss_of(screen, 0);
    screen_type(screen, ":data moons\n");
    shell("rm mine.csv");
    screen_type(screen, "u");
    ck_assert(loss_of(screen, 0) == before);
    assert_a_rival_is_a_twin(screen);
}
