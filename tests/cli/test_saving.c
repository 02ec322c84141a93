#include "support/pty.h"
#include "support/screen.h"

#include <sys/stat.h>

static const char *const openings[] = {":config mine.yaml\n", ":lesson mine.yaml\n"};

TEST_EACH(the_weights_at_the_end_replace_no_file_opened_at_the_prompt, COUNT(openings)) {
    write_text("mine.yaml", "settings: {width: 7}\nstages: [{text: Hello, steps: 1}]\n");
    Pty *pty = pty_open("gradfall --paused --save-weights mine.yaml", 100, 30);
    pty_wait_for(pty, "[Sigmoid]");
    pty_send(pty, openings[i]);
    pty_wait_for(pty, "10 layers of 7");
    pty_send(pty, "q");
    ck_assert_int_eq(pty_finish(pty), 2);
    assert_has(read_text("mine.yaml"), "Hello");
}

TEST(a_private_file_stays_private_when_it_is_replaced) {
    shell("umask 022; : >w; chmod 600 w; gradfall train --steps 0 --save-weights w");
    struct stat about;
    ck_assert(stat("w", &about) == 0 && about.st_size > 0);
    ck_assert_int_eq(about.st_mode & 0777, 0600);
}

TEST(a_run_saved_in_another_folder_says_when_its_data_has_changed) {
    write_text("mine.csv", "a,y\n1,p\n2,q\n5,p\n7,q\n");
    shell("mkdir runs");
    screen_type(screen_open("data=mine.csv", 100, 30), ":save runs/run.yaml\n");
    write_text("mine.csv", "a,y\n1,p\n2,q\n5,p\n8,q\n");
    assert_has(shell("gradfall train --config runs/run.yaml --steps 0").err, "has changed since");
}

TEST(the_prompt_does_not_replace_a_file_that_only_a_rival_reads) {
    shell("gradfall train --steps 0 --save-weights w");
    Screen *screen = screen_open("weights=w", 100, 30);
    write_text("race.yaml", "rivals: [{settings: {weights: w}}]\n");
    screen_type(screen, ":config race.yaml\n");
    assert_has(screen_type(screen, ":save w\n"), "would be lost");
}

TEST(the_weights_at_the_end_are_those_after_pre_training) {
    static const char run[] = "--depth 2 --pretrain 20";
    Pty *pty = pty_open(label("gradfall %s --paused --save-weights live", run).text, 100, 30);
    pty_wait_for(pty, "Layer 1 of 2");
    pty_send(pty, "q");
    ck_assert_int_eq(pty_finish(pty), 0);
    shell("gradfall train %s --steps 0 --save-weights replayed", run);
    ck_assert_int_eq(shell("cmp live replayed").status, 0);
}
