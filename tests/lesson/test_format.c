#include "gradfall/lesson/reader.h"
#include "support/program.h"
#include "support/runs.h"

static const char *const spellings[][2] = {
    {"residual: true", "residual=on"},
    {"residual: False, norm: false, clip: no", ""},
    {"norm: null, weights: ~, layers: null, model: rnn, activation: null", "model=rnn"},
    {"target: 'null'", "target=null"},
};

TEST_EACH(yamls_own_words_work_in_settings, COUNT(spellings)) {
    Error error = {0};
    Lesson *lesson = lesson_parse("a.yaml", label("settings: {%s}", spellings[i][0]).text, &error);
    ck_assert_msg(lesson, "%s", error.message);
    Settings wanted = settings_of(spellings[i][1]);
    ck_assert_str_eq(settings_difference(&lesson->settings, &wanted).text, "");
    lesson_free(lesson);
}

TEST(a_repeated_setting_is_an_error) {
    write_text("a.yaml", "settings:\n  lr: 0.1\n  depth: 2\n  LR: 0.2\n");
    assert_has(shell("gradfall train --config a.yaml").err, "line 4: 'lr' is given twice");
}

// As format 1 wrote it, with a setting typed twice on one line, and weights that win over the init.
TEST(a_saved_run_in_format_1_keeps_its_meaning) {
    shell("gradfall train --depth 2 --steps 50 --save-weights w");
    write_text("a.yaml", RUN_FILE_HEADING
               "gradfall: 1\nsettings:\n  seed: 1\n  init: he\n  depth: 7\n  weights: w\nstages:\n"
               "  - steps: 3\n  - set:\n      lr: 0.1\n      lr: 0.2\n      nudge: \"1,1\"\n"
               "    steps: 4\n");
    json_t *saved = last_of(records("gradfall train --config a.yaml --format jsonl"));
    json_t *typed = last_of(
        records("gradfall train --weights w --at '3:lr=0.2 nudge=1x2' --steps 7 --format jsonl"));
    ck_assert(json_equal(saved, typed));
}

TEST(a_lesson_of_many_stages_is_checked_in_one_go) {
    shell("(echo 'settings: {depth: 0, samples: 20}'; echo stages:;"
          " yes -- '- {set: {lr: 0.1}, steps: 1}' | head -3000; echo '- claims: step = 3000') "
          ">a.yaml");
    assert_has(shell("gradfall lesson a.yaml --check").out, "ok     stage 3001");
}
