#include "gradfall/ui/view/views.h"
#include "support/screen.h"

static const char *const networks[] = {
    "activation=relu init=he",
    "",
    "activation=relu init=gaussian depth=100",
    "init=zero",
    "depth=300",
    "depth=0",
    "width=1 data=wave",
    "norm=batch residual=on dropout=0.1 data=plane",
    "model=rnn",
    "model=lstm data=text length=20",
    "model=rnn activation=linear gain=30 length=300",
    "model=lstm length=1",
};

static void assert_no_broken_number(const char *text) {
    assert_lacks(text, "nan");
    assert_lacks(text, "inf");
}

TEST_EACH(every_view_draws_every_kind_of_network, COUNT(networks)) {
    Screen *screen = screen_open(networks[i], 80, 24);
    screen_train(screen, 30);
    for (int view = 0; view < 6; view++) {
        for (int variant = 0; variant < 5; variant++) {
            screen_press(screen, '1' + view);
            assert_no_broken_number(screen_press(screen, variant % 2 ? PRESS_UP : 'e'));
            assert_has(screen->text, view ? view_choice(view)->title + 1 : "gradient");
        }
    }
}

TEST(every_view_is_ascii_alone_when_asked) {
    Screen *screen = screen_open("activation=relu", 80, 24);
    screen->app->glyphs = GLYPHS_ASCII;
    screen->canvas.colours = COLOURS_NONE;
    screen_train(screen, 100);
    for (int view = 0; view_choice(view); view++) {
        for (const char *at = screen_press(screen, '1' + view); *at; at++)
            if ((unsigned char)*at > 126 || (*at == '?' && at[1] != ' '))
                ck_abort_msg("%s", screen->text);
    }
}

TEST_THREADS(opening_views_does_not_change_the_numbers) {
    const char *settings = "norm=batch dropout=0.1 optimizer=adam l2=0.01";
    Screen *screen = screen_open(settings, 100, 30);
    for (int press = 0; press < 24; press++) {
        screen_press(screen, '1' + press % 6);
        screen_type(screen, "e.");
    }
    ck_assert(scene_stats(&screen->app->scene)->loss == trained(settings, 24)->loss);
    ck_assert(scene_stats(&screen->app->scene)->test.loss == trained(settings, 24)->test.loss);
}

TEST(a_nudge_breaks_symmetry) {
    Screen *screen = screen_open("init=constant activation=tanh", 100, 30);
    assert_has(screen_press(screen, '5'), "1 distinct unit of 32");
    assert_has(screen_press(screen, 'k'), "2 distinct units of 32");
}

TEST(a_corner_is_marked_with_the_kink) {
    Screen *screen = screen_open("activation=relu kink=0.5", 100, 30);
    assert_has(screen_press(screen, '4'), "no derivative at 0: 0.50 is used");
    assert_lacks(screen_press(screen, 't'), "no derivative");
}

// With σw² = 2·1.19², χ is σw²/4 where SiLU's slope is ½, and σw²/2 where it is a ReLU.
TEST(theory_does_not_take_a_jump_for_a_root) {
    Screen *screen = screen_open("activation=silu init=he gain=1.19 width=8 samples=40", 80, 24);
    assert_has(screen_press(screen, 'T'),
               "χ = 0.71 for small inputs and 1.4 for large. No gain holds χ at 1.");
    assert_has(screen_type(screen, "8e"), "χ jumps over 1 near 1.2");
}

TEST(theory_says_where_it_does_not_apply_and_draws_nothing) {
    Screen *screen = screen_open("activation=relu", 100, 30);
    assert_has(screen_press(screen, 'T'), "χ = 0.50. Gain 1.41 makes χ 1.");
    assert_has(screen_press(screen, 'c'), "does not apply");
    assert_lacks(screen->text, "◆");
}

TEST(help_explains_the_view_that_is_open) {
    Screen *screen = screen_open("", 80, 24);
    assert_has(screen_type(screen, "2?"), "Not cancelled");
    assert_lacks(screen_type(screen, "?1?"), "Not cancelled");
    assert_has(screen_press(screen, PRESS_PAGE_DOWN), "the chain rule");
}

TEST(a_pooled_row_says_that_its_number_is_the_greatest) {
    Screen *screen = screen_open("depth=30", 80, 24);
    const Stats *stats = scene_stats(&screen->app->scene);
    assert_has(screen->text, label("≤%s", format_log10(stats->layers[2].exact.gradient).text).text);
}

TEST_THREADS(the_model_key_leaves_an_unbounded_activation_behind) {
    Screen *screen = screen_open("", 80, 24);
    assert_has(screen_type(screen, "rmm"), "[Tanh]");
    assert_lacks(screen_train(screen, 20), "DIVERGED");
    assert_has(screen_type(screen, "uu"), "[ReLU]");
}

TEST(a_relu_lstm_that_blows_up_is_pointed_to_a_fix_that_works) {
    Screen *screen = screen_open("model=lstm activation=relu", 80, 24);
    screen_train(screen, 20);
    assert_has(screen_hint(screen), "Try H for ");
    screen_press(screen, 'H');
    assert_lacks(screen_train(screen, 20), "DIVERGED");
}

TEST(a_long_message_leaves_no_half_of_the_verdict) {
    Screen *screen = screen_open("", 80, 24);
    assert_has(screen_type(screen, ":activation nothing\n"), "softplus");
    assert_lacks(screen->text, "VANISHING");
}
