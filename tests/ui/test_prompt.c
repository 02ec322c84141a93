#include "support/screen.h"

static void type_many(Screen *screen, const char *keys, int times) {
    for (int i = 0; i < times; i++)
        for (const char *key = keys; *key; key++)
            app_press(screen->app, *key);
}

TEST(a_long_sweep_line_is_used_whole) {
    Screen *screen = screen_open("depth=1 samples=20", 80, 24);
    screen_type(screen, ":sweep lr=");
    type_many(screen, "0.1,", 254);
    screen_type(screen, "0.1e-2\n");
    const Grid *sweep = ((const SweepFindings *)screen->app->scene.findings[SEARCH_SWEEP])->grid;
    ck_assert_int_eq(sweep->count, 255);
    ck_assert_str_eq(sweep->axes[0].items[254].value, "0.1e-2");
}

TEST(a_line_that_does_not_fit_is_not_run) {
    Screen *screen = screen_open("depth=1", 80, 24);
    screen_type(screen, ":depth");
    type_many(screen, " ", PROMPT_LENGTH - 1 - strlen("depth2"));
    assert_has(screen_type(screen, "25\n"), "the line was not run");
    ck_assert_int_eq(screen->app->scene.settings.net.depth, 1);
}

TEST(a_folder_is_listed_only_when_the_line_changes) {
    Screen *screen = screen_open("depth=1", 80, 24);
    write_text("file-early", "");
    assert_has(screen_type(screen, ":config fi"), "file-early");
    write_text("file-late", "");
    assert_lacks(screen_settle(screen), "file-late");
    assert_has(screen_type(screen, "l"), "file-late");
}

TEST(tab_types_only_what_every_name_shares) {
    Screen *screen = screen_open("depth=1", 80, 24);
    for (int i = 0; i < 100; i++)
        write_text(label("run-a%d", i).text, "");
    write_text("run-b", "");
    screen_type(screen, ":config r\t");
    ck_assert_str_eq(screen->app->prompt.line, "config run-");
    write_text("xé", "");
    write_text("xè", "");
    screen_type(screen, "\025config x\t");
    ck_assert_str_eq(screen->app->prompt.line, "config x");
}

TEST(the_sweeps_cursor_covers_no_digit) {
    Screen *screen = screen_open("depth=1 width=4 samples=40", 60, 24);
    screen_type(screen, ":sweep seed=1,2,3,4,5,6,7,8 lr=0.1,0.2,0.3,0.4,0.5,0.6\n");
    const SweepCell *first =
        ((const SweepFindings *)screen->app->scene.findings[SEARCH_SWEEP])->cells;
    while (!first->done)
        screen_draw(screen);
    assert_has(first->score, "%");
    assert_has(screen_settle(screen), label("▸%s ", first->score).text);
}

TEST(what_the_source_cannot_do_is_neither_offered_nor_run) {
    Screen *screen = screen_open("depth=1", 120, 40);
    assert_has(screen->text, " race ");
    screen->app->scene.abilities = CAN(DO_MEASURE) | CAN(DO_PAUSE);
    assert_lacks(screen_settle(screen), " race ");
    assert_lacks(screen_press(screen, '?'), "pin this run");
    screen_press(screen, PRESS_ESCAPE);
    uint64_t sent = screen->app->commands_sent;
    static const char *const tries[] = {"r",       "p", "f", "8", ":depth 3\n", ":save a.yaml\n",
                                        ":sweep\n"};
    for (int i = 0; i < COUNT(tries); i++)
        assert_has(screen_type(screen, tries[i]), "cannot be done");
    ck_assert_uint_eq(screen->app->commands_sent, sent);
    for (int i = 0; i < VIEW_COUNT; i++) {
        screen_press(screen, PRESS_TAB);
        ck_assert_int_ne(screen->app->scene.view, VIEW_SWEEP);
    }
}

// The seek would take hours.
TEST(a_sweep_goes_on_after_being_hidden_and_while_the_trainer_is_busy) {
    Screen *screen = screen_open("depth=1 width=4 samples=40", 80, 24);
    screen_type(screen, ":sweep seed=1,2,3 lr=0.1,0.2\n");
    screen_press(screen, '1');
    ck_assert(!app_follow_searches(screen->app));
    app_send(screen->app, (SourceCommand){DO_SEEK, .number = 900000000});
    app_press(screen->app, '8');
    screen_draw(screen);
    screen_finish_searches(screen);
    screen_draw(screen);
    ck_assert(!app_is_current(screen->app));
    ck_assert_int_eq(screen->app->scene.findings[SEARCH_SWEEP]->done, 6);
    assert_lacks(screen->text, "refused");
}
