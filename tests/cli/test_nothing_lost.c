#include "gradfall/source/trainer.h"
#include "support/pty.h"
#include "support/screen.h"

#include <signal.h>

static const char table[] = "a,b,y\n1,2,p\n2,1,q\n3,5,p\n5,3,q\n4,7,p\n7,4,q\n";

static const char *const replacements[] = {
    "train --data mine --save-weights mine",
    "train --data mine --save-weights link",
    "train --data - --save-weights mine <mine",
    "train --at 1:data=mine --save-weights ./mine",
    "train --vs data=mine --save-weights mine",
    "train --config run.yaml --save-weights mine",
    "train --config run.yaml --save-weights run.yaml",
};

TEST_EACH(no_output_replaces_an_input, COUNT(replacements)) {
    write_text("mine", table);
    write_text("run.yaml", "settings: {data: mine}\n");
    Outcome outcome = shell("ln -s mine link; gradfall %s --steps 2", replacements[i]);
    ck_assert_int_eq(outcome.status, 2);
    assert_has(outcome.err, "would be lost");
    ck_assert_str_eq(read_text("mine"), table);
    assert_has(read_text("run.yaml"), "data: mine");
}

TEST(the_prompt_replaces_no_input_but_a_bare_run_with_itself) {
    write_text("mine.csv", table);
    write_text("lesson.yaml", "stages: [{text: Hello, steps: 1}]\n");
    Screen *screen = screen_open("data=mine.csv", 100, 30);
    assert_has(screen_type(screen, ":save mine.csv\n"), "data file, and would be lost");
    screen_type(screen, ":save run.yaml\n:config lesson.yaml\n");
    assert_has(screen_type(screen, ":save lesson.yaml\n"), "would be lost");
    screen_type(screen, ":config run.yaml\n");
    assert_has(screen_type(screen, ":save-weights run.yaml\n"), "would be lost");
    screen_type(screen, "r:save run.yaml\ny");
    assert_has(read_text("run.yaml"), "activation: relu");
    ck_assert_str_eq(read_text("mine.csv"), table);
}

TEST(no_command_is_printed_for_a_run_whose_starting_weights_are_replaced) {
    shell("gradfall train --steps 0 --save-weights w");
    Pty *pty = pty_open("gradfall --weights w --save-weights w", 100, 30);
    pty_wait_for(pty, "VANISHING");
    pty_send(pty, "q");
    ck_assert_int_eq(pty_finish(pty), 0);
    assert_has(pty->raw, "cannot be made again");
    assert_lacks(pty->raw, "gradfall --weights");
}

// Reaching that step would take hours.
TEST(a_save_and_the_printed_command_do_not_depend_on_a_seek) {
    write_text("long.yaml", "stages:\n- steps: 900000000\n- {set: {init: he}, steps: 5}\n"
                            "- question: Why\n");
    Screen *screen = screen_open("", 100, 30);
    App *app = screen->app;
    screen_type(screen, ":config long.yaml\n");
    app_send(app, (SourceCommand){DO_SEEK, .number = 900000005});
    for (const char *key = ":save run.yaml\nr"; *key; key++)
        app_press(app, *key);
    const Session *session = trainer_stop(app->source);
    assert_has(read_text("run.yaml"),
               "- steps: 900000000\n  - set:\n      init: he\n    steps: 5\n");
    ck_assert_int_eq(session_position(session), 900000005);
    ck_assert_int_eq(session->lanes[0]->script->changes.count, 1);
}

TEST(an_undo_of_new_data_keeps_its_step_while_it_replays) {
    Timeline *timeline = start_run("");
    Session session = {.lanes = {timeline}, .lane_count = 1, .goal = -1};
    train_to(timeline, 300);
    change_run(timeline, "activation=relu");
    train_to(timeline, 500);
    change_run(timeline, "data=moons");
    session_undo(&session);
    ck_assert_int_eq(session_position(&session), 500);
    ck_assert(session_settle(&session));
    ck_assert_int_eq(timeline->history->curve.segments[0].first, 0);
    ck_assert_int_eq(timeline->applied, 1);
}

static const char *const lost_outputs[] = {">/dev/full", "| head -1"};

TEST_EACH(the_weights_are_trained_whatever_becomes_of_the_records, COUNT(lost_outputs)) {
    shell("gradfall train --steps 3000 --save-weights whole");
    Outcome outcome =
        shell("gradfall train --steps 3000 --every 1 --format jsonl --save-weights w %s",
              lost_outputs[i]);
    ck_assert_str_eq(outcome.err,
                     i ? "" : "gradfall: cannot write the output: No space left on device\n");
    ck_assert_int_eq(shell("cmp w whole").status, 0);
}

TEST(a_save_past_the_size_limit_is_an_error_and_the_screen_goes_on) {
    Pty *pty = pty_open("ulimit -f 8; gradfall", 100, 30);
    pty_wait_for(pty, "VANISHING");
    pty_send(pty, ":save-weights w\n");
    pty_wait_for(pty, "File too large");
    pty_send(pty, "q");
    ck_assert_int_eq(pty_finish(pty), 0);
}

TEST(a_dangling_link_is_followed) {
    shell("mkdir d; ln -s real d/link; gradfall train --steps 0 --save-weights d/link");
    ck_assert_int_eq(shell("test -L d/link && test -s d/real").status, 0);
}

TEST_EACH(undo_brings_back_the_run_before_a_restart, 2) {
    Screen *screen = screen_open("", 100, 30);
    screen_train(screen, 150);
    screen_type(screen, "pr");
    screen_train(screen, 100);
    double loss = scene_stats(&screen->app->scene)->loss;
    assert_has(screen_type(screen, i ? "nnh" : "00h"), "step 0 ");
    assert_has(screen_type(screen, "uuu"), "step 250 ");
    ck_assert(scene_stats(&screen->app->scene)->loss == loss);
    ck_assert_int_eq(screen->app->scene.snapshot->lane_count, 2);
    assert_has(screen_type(screen, "u"), "[Sigmoid]");
}

TEST(undo_brings_back_a_race_that_was_ended) {
    Screen *screen = screen_open("", 100, 30);
    screen_type(screen, "prP");
    screen_train(screen, 120);
    assert_has(screen_type(screen, "u"), "[ReLU]");
    ck_assert_int_eq(screen->app->scene.snapshot->lane_count, 2);
    ck_assert(screen->app->scene.snapshot->lanes[1].stats->loss == trained("", 120)->loss);
}

static void assert_replays(Screen *screen, int64_t steps) {
    screen_type(screen, ":save run.yaml\n");
    json_t *all = records("gradfall train --config run.yaml --steps %d --format jsonl", (int)steps);
    const Snapshot *snapshot = screen->app->scene.snapshot;
    for (int lane = 0; lane < snapshot->lane_count; lane++)
        assert_close(
            number_in(json_array_get(all, json_array_size(all) - snapshot->lane_count + lane),
                      "loss"),
            snapshot->lanes[lane].stats->loss, 1e-8);
}

TEST(a_thousand_nudges_are_saved_and_open) {
    Screen *screen = screen_open("depth=1", 100, 30);
    for (int i = 0; i < 1200; i++)
        app_press(screen->app, 'k');
    assert_replays(screen, 0);
    assert_has(read_text("run.yaml"), "nudge: 1x1200\n");
}

static const char *const odd_names[] = {"a\x7f.csv", "a\xc2\x85 \"b\".csv", "null", "a: #b\\.csv"};

TEST_EACH(any_files_name_is_saved_and_opens, COUNT(odd_names)) {
    write_text(odd_names[i], table);
    assert_replays(screen_open(label("data=%s", odd_names[i]).text, 100, 30), 0);
}

TEST(a_race_is_saved_with_its_rivals) {
    Screen *screen = screen_open("", 100, 30);
    screen_train(screen, 30);
    screen_type(screen, "prp:lr 0.1 lr=0.2\n");
    screen_train(screen, 20);
    assert_replays(screen, 50);
    screen_type(screen, "P:config run.yaml\n");
    ck_assert_int_eq(screen->app->scene.snapshot->lane_count, 3);
}

TEST(a_save_during_pre_training_replays) {
    Screen *screen = screen_open("pretrain=5 depth=3 norm=batch activation=prelu", 100, 30);
    for (int i = 0; i < 7; i++)
        screen_press(screen, '.');
    assert_has(screen_type(screen, ":save run.yaml\n"), "Layer 2 of 3");
    screen_type(screen, ":save-weights live\n");
    shell("gradfall train --config run.yaml --steps 0 --save-weights replayed");
    ck_assert_int_eq(shell("cmp live replayed").status, 0);
}

TEST(a_run_uses_the_files_in_memory_and_a_saved_one_says_when_they_have_changed) {
    write_text("mine.csv", table);
    shell("gradfall train --data mine.csv --steps 9 --save-weights w");
    Screen *screen = screen_open("data=mine.csv weights=w", 100, 30);
    screen_train(screen, 20);
    screen_type(screen, ":save run.yaml\n:data moons\n");
    assert_lacks(shell("gradfall train --config run.yaml").err, "changed");
    shell("mv mine.csv old.csv; mv w old");
    screen_type(screen, "up");
    const Lane *lanes = screen->app->scene.snapshot->lanes;
    ck_assert_int_eq(screen->app->scene.snapshot->lane_count, 2);
    ck_assert(lanes[1].stats->loss == lanes[0].stats->loss);
    assert_has(
        shell("mv old w; sed s/7/8/ old.csv >mine.csv; gradfall train --config run.yaml").err,
        "mine.csv has changed since");
}

// Each would take minutes, or for ever.
static const char *const long_waits[][2] = {
    {"", ":width 4096 depth=30 init=orthogonal\n"},
    {"", ":width 4096 depth=30 init=lsuv\n"},
    {"--width 4096 --depth 12 --init orthogonal", "8"},
    {"", ":data pipe.csv\n"},
};

TEST_EACH(quitting_waits_for_nothing_long, COUNT(long_waits)) {
    shell("mkfifo pipe.csv");
    Pty *pty = pty_open(label("exec 3<>pipe.csv; gradfall %s", long_waits[i][0]).text, 100, 30);
    pty_wait_for(pty, "Xavier");
    pty_send(pty, long_waits[i][1]);
    pty_send(pty, "?");
    pty_wait_for(pty, "help: ");
    pty_send(pty, "1q");
    ck_assert_int_eq(pty_finish(pty), 0);
}

TEST(a_draw_that_is_cancelled_begins_afresh) {
    atomic_bool cancel = true;
    Script script = {.start = settings_of("init=lsuv width=70")};
    Timeline *timeline = timeline_new(&script, true, &cancel, &(Error){0});
    ck_assert(timeline_seek(timeline, 0, &(Error){0}) == MOMENT_CANCELLED);
    ck_assert(timeline->run->undrawn);
    cancel = false;
    train_to(timeline, 0);
    ck_assert(same_weights(timeline, start_run("init=lsuv width=70")));
    timeline_free(timeline);
}

TEST(after_changes_each_stretch_of_the_history_has_its_own_mean) {
    enum { STEPS = 4000 };
    static const int64_t changes_at[] = {2003, 3001, 2507};
    Timeline *timeline = start_run("depth=1 width=4");
    for (int i = 0; i < COUNT(changes_at); i++) {
        train_to(timeline, changes_at[i]);
        change_run(timeline, label("lr=0.%d", i + 1).text);
    }
    train_to(timeline, STEPS);
    Timeline *replay = timeline_new(timeline->script, false, NULL, &(Error){0});
    const Curve *curve = &timeline->history->curve;
    int64_t step = 0;
    FOR_EACH (const Segment, segment, curve->segments, curve->count) {
        double total = 0;
        ck_assert_int_eq(segment->first, step);
        for (; step <= segment->last; step++) {
            train_to(replay, step);
            total += replay->run->pass->batch.loss;
        }
        assert_close(segment->mean, total / (double)(step - segment->first), 1e-5);
    }
    ck_assert_int_eq(step, STEPS + 1);
    timeline_free(replay);
}
