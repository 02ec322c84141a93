#include "gradfall/lesson/claim.h"
#include "gradfall/lesson/library.h"
#include "support/pty.h"
#include "support/screen.h"

TEST_TRAINING(every_lessons_claims_hold, 2 * choice_count(lesson_choice)) {
    Outcome outcome =
        shell("gradfall lesson %s --check --seed %d", lesson_choice(i / 2)->name, 1 + i % 2 * 10);
    ck_assert_msg(outcome.status == 0, "%.3000s%s", outcome.out, outcome.err);
    assert_has(outcome.out, "ok ");
}

TEST(lessons_are_listed_as_records) {
    json_t *all = records("gradfall lesson --format jsonl");
    ck_assert_int_eq(json_array_size(all), choice_count(lesson_choice));
    ck_assert_int_ge(json_array_size(all), 20);
    ck_assert_str_eq(string_in(json_array_get(all, 0), "name"), "vanishing");
}

static const struct {
    const char *claim;
    bool holds;
} claims[] = {
    {"grad[1] < 1e-4 * grad[10]", true},
    {"grad[1] > 1e-4 * grad[10]", false},
    {"grad[1] / grad[out] > 0", true},
    {"dead[3] = 0", true},
    {"dead[3] != 0", false},
    {"accuracy <= 60%", true},
    {"verdict = vanishing", true},
    {"verdict != vanishing", false},
    {"r2 < 5", false},
    {"-2 * loss < -1", true},
    {"slope[5] > 0.2", true},
    {"slope[5] > 0.25", false},
    {"bias[5] = 0", true},
    {"mean[5] > 0.4", true},
    {"weights[5] < 0.2", true},
    {"guessing < 55%", true},
    {"example_error[out] / error[out] = 5.656854", true},
};

TEST_EACH(a_claim_is_held_against_the_run, COUNT(claims)) {
    const Stats *stats = trained("", 0);
    Finding finding;
    ck_assert(claim_judge(claims[i].claim, &(Facts){stats, verdict_of(stats), 0, true}, &finding,
                          &(Error){0}));
    ck_assert_int_eq(finding.holds, claims[i].holds);
}

TEST(a_relus_mean_square_slope_is_the_share_that_is_active) {
    const LayerStats *layer = &trained("activation=relu samples=123", 0)->layers[2];
    assert_close(layer->slope * layer->slope, 1 - layer->flat, 1e-6);
}

static const char *const mistakes[][2] = {
    {"stages:\n  - steps: 1\n    claims: [accuracy > 99%]\n", "1 claim(s) failed"},
    {"stages:\n  - text: a\n    stpes: 5\n", "line 3: unknown key 'stpes'; did you mean 'steps'?"},
    {"settings:\n  depth: 3\n  activation: rleu\n", "line 3: unknown activation"},
    {"stages:\n  - text: a\n\n  - text: Note: this\n", "line 4: mapping values are not allowed"},
    {"stages:\n  - text: It is {acuracy}\n", "line 2: unknown measure"},
    {"stages:\n  - text: a\n    claims:\n      - grad[11] > 0\n",
     "line 4: there is no hidden layer 11"},
    {"stages:\n  - view: bars\n", "line 2: unknown view"},
    {"stages:\n  - text: a\n    text: b\n", "line 3: 'text' is given twice"},
    {"settings: {batch: 1}\nstages:\n  - text: a\n  - set: {norm: batch}\n",
     "line 4: batch norm needs"},
    {"gradfall: 3\n", "line 1: this file is in format 3"},
    {"settings:\n  save-weights: precious\n", "line 2: save-weights cannot be set from a file"},
    {"title: a\nsummary: \xff\n", "line 2: invalid leading UTF-8 octet"},
    {"title: &a [x]\nsummary: *a\n", "line 2: aliases"},
    {"", "it is empty"},
};

TEST_EACH(a_mistake_in_a_lesson_is_reported_with_its_line, COUNT(mistakes)) {
    write_text("l.yaml", mistakes[i][0]);
    Outcome outcome = shell("gradfall lesson l.yaml --check");
    assert_has(outcome.err, mistakes[i][1]);
    ck_assert_int_eq(outcome.status, 1);
}

static const char *watch(Screen *screen, int key) {
    screen_press(screen, key);
    screen_run_out(screen);
    return screen_prose(screen);
}

TEST(one_can_leave_a_lesson_for_a_question_and_come_back) {
    write_text("l.yaml",
               "\xef\xbb\xbftitle: 梯度消失\r\nstages:\r\n  - {text: 'Шаг {step}', steps: 30}\r\n"
               "  - {question: Why?, text: 'Now {step}', set: {activation: relu}, steps: 20, "
               "claims: step = 50}\r\n");
    Screen *screen = screen_open("", 80, 24);
    screen_type(screen, ":lesson l.yaml");
    assert_has(watch(screen, PRESS_ENTER), "Шаг 30");
    assert_has(watch(screen, PRESS_PAGE_DOWN), "Why?");
    assert_has(watch(screen, PRESS_ENTER), "Now 50");
    assert_has(screen->text, "✓ run agrees");
    double loss = scene_stats(&screen->app->scene)->loss;
    assert_has(screen_type(screen, "z..."), "your own run now");
    assert_has(screen->text, "Now 50");
    assert_has(watch(screen, PRESS_PAGE_DOWN), "✓ run agrees");
    ck_assert(scene_stats(&screen->app->scene)->loss == loss);
    assert_has(watch(screen, PRESS_PAGE_UP), "Шаг 30");
    assert_lacks(watch(screen, PRESS_ESCAPE), "梯度消失");
}

TEST(wide_text_wraps_by_columns_and_leaves_the_frames_whole) {
    shell("{ printf 'stages:\\n  - text: '; for i in $(seq 30); do printf 梯度消失; done; echo 完; "
          "} >l.yaml");
    Pty *pty = pty_open("gradfall lesson l.yaml", 81, 24);
    pty_wait_for(pty, "完");
    pty_send(pty, "o");
    pty_wait_for(pty, "Esc close ╯");
}

TEST_TRAINING(an_exercise_locks_settings_hides_hints_and_marks_a_saved_answer, 1) {
    Screen *screen = screen_open("", 100, 30);
    screen_type(screen, ":lesson ex-deep\n");
    assert_has(screen_press(screen, 'h'), "init is locked in this exercise");
    assert_has(screen_press(screen, 'f'), "Hints are off");
    assert_lacks(screen_press(screen, ' '), "VANISHING");
    screen_type(screen, ":save early.yaml\nR>>>>> ");
    screen_run_out(screen);
    assert_has(screen->text, "GOAL MET");
    screen_type(screen, ":save answer.yaml\n");
    ck_assert_int_eq(shell("gradfall lesson ex-deep --check --config answer.yaml").status, 0);
    assert_has(shell("gradfall lesson ex-deep --check --config early.yaml").err,
               "does not meet the goal");
    write_text(
        "cheat.yaml",
        "settings: {depth: 40, activation: relu}\nstages: [{set: {depth: 3}, steps: 2000}]\n");
    assert_has(shell("gradfall lesson ex-deep --check --config cheat.yaml").err, "depth is locked");
}

TEST(a_saved_run_with_ten_changes_replays_bit_for_bit) {
    static const char *const keys[] = {"r", "]h", "b", "O-", ":dropout 0.1\n",
                                       "k", "W",  "F", "t",  ":data moons\n"};
    Screen *screen = screen_open("depth=4", 100, 30);
    for (int i = 0; i < COUNT(keys); i++) {
        screen_train(screen, 17);
        screen_type(screen, keys[i]);
    }
    screen_train(screen, 9);
    screen_type(screen, ":save run.yaml\n:save-weights live\n");
    ck_assert_int_eq(
        shell("gradfall train --config run.yaml --save-weights replay && cmp live replay").status,
        0);
    assert_has(read_text("run.yaml"), "gradfall: 2\n");
}

TEST(saving_never_replaces_a_file_without_asking) {
    write_text("run.yaml", "precious");
    Screen *screen = screen_open("", 100, 30);
    assert_has(screen_type(screen, ":save run.yaml\n"), "Replace it?");
    screen_press(screen, 'n');
    ck_assert_str_eq(read_text("run.yaml"), "precious");
    assert_has(screen_type(screen, ":save run.yaml\ny"), "Saved run.yaml");
    assert_has(read_text("run.yaml"), "stages:");
}

TEST(a_run_file_finds_its_data_from_any_folder) {
    shell("mkdir course; printf 'a,b\\n1,x\\n2,y\\n' >course/d.csv; echo 'settings: {data: d.csv}' "
          ">course/l.yaml");
    ck_assert_int_eq(shell("gradfall train --config course/l.yaml --steps 1").status, 0);
}

TEST(quitting_prints_the_command_that_makes_the_run_again) {
    shell("printf 'a,b\\n1,x\\n2,y\\n3,x\\n' >\"it's \\$(a) $(printf '\\033').csv\"");
    Pty *pty = pty_open("gradfall --paused --data it*.csv --depth 2 --save-weights live", 200, 24);
    pty_wait_for(pty, "step 0");
    pty_send(pty, "..r...q");
    ck_assert_int_eq(pty_finish(pty), 0);
    const char *line = strstr(pty->text, "\ngradfall ") + 10;
    ck_assert_int_eq(shell("gradfall train --steps 5 --save-weights replay %.*s && cmp live replay",
                           (int)strcspn(line, "\n"), line)
                         .status,
                     0);
}

TEST(hints_off_hides_the_verdict_and_its_colours) {
    Screen *screen = screen_open("", 100, 30);
    assert_lacks(screen_type(screen, ":hints off\n"), "VANISHING");
    for (int i = 0; i < 100 * 30; i++)
        ck_assert_int_ne(style_ink(screen->canvas.cells[i].style), INK_VANISHING);
}

TEST(a_lesson_opens_without_the_ghosts_of_the_run_before) {
    Screen *screen = screen_open("", 80, 24);
    screen_type(screen, "r");
    ck_assert_int_gt(screen->app->scene.ghost_count, 0);
    screen_type(screen, "L\n");
    ck_assert_int_eq(screen->app->scene.ghost_count, 0);
}

TEST(the_menu_marks_what_an_exercise_locks) {
    Screen *screen = screen_open("", 80, 24);
    assert_has(screen_type(screen, ":lesson ex-sigmoid\n\n"), "locked: ReLU");
    assert_lacks(screen->text, "locked: He");
}

TEST(check_fills_in_questions_too) {
    write_text("l.yaml", "stages:\n  - text: a\n  - question: 'Is {grad[50]} small?'\n");
    Outcome outcome = shell("gradfall lesson l.yaml --check");
    assert_has(outcome.err, "line 3");
    ck_assert_int_eq(outcome.status, 1);
}

TEST(check_as_csv_says_whether_each_claim_holds) {
    write_text("l.yaml", "stages: [{claims: [step = 0]}]\n");
    assert_has(shell("gradfall lesson l.yaml --check --format csv").out, ",true,true");
}
