// Clicks and drags: on the screen's cells, and on the real program in a pseudo-terminal.
#include "gradfall/stats/prediction.h"
#include "gradfall/ui/decoder.h"
#include "support/pty.h"
#include "support/screen.h"

// At the first character of `words`.
static MouseEvent pointer_at(const char *text, const char *words) {
    assert_has(text, words);
    MouseEvent event = {MOUSE_DOWN, 0, 0};
    for (const char *end = strstr(text, words); text < end;) {
        bool line_ends = *text == '\n';
        text_next(&text);
        event.x = line_ends ? 0 : event.x + 1;
        event.y += line_ends;
    }
    return event;
}

static const char *point(Screen *screen, MouseEvent event) {
    app_point(screen->app, event);
    return screen_settle(screen);
}

static const char *click(Screen *screen, const char *words) {
    MouseEvent event = pointer_at(screen->text, words);
    app_point(screen->app, event);
    return point(screen, (MouseEvent){MOUSE_UP, event.x, event.y});
}

static Screen *small_run(void) {
    return screen_open("depth=3 width=4 samples=40", 120, 44);
}

static const struct {
    const char *keys, *clicked[3], *shown;
} clicks[] = {
    {"", {"Tanh"}, "[Tanh]"},
    {"", {"history"}, "[history]"},
    {"", {"step  f"}, "step 1 "},
    {"", {"◂ overview"}, "presenter"},
    {"", {"overview ▸", "chain rule ▸"}, "[distributions]"},
    {"", {"3 layers of 4"}, "◂ 3 ▸"},
    {"", {"3 layers of 4", "▸   "}, "4 layers of 4"},
    {"", {"3 layers of 4", "◂ 3"}, "2 layers of 4"},
    {"o", {"width", "width"}, ":width"},
    {"o", {"width", "→ change"}, "3 layers of 8"},
    {"", {"menu", "leaky ReLU"}, "[Leaky"},
    {"?", {"shallower"}, "2 layers of 4"},
    {":resid", {"residual"}, ":residual "},
    {":depth 7", {"run  Esc"}, "7 layers of 4"},
    {"7", {"p to pin"}, "rival"},
    {"8", {"e: depth"}, "sweep: depth"},
};

TEST_EACH(whatever_names_a_key_or_a_choice_can_be_clicked, COUNT(clicks)) {
    Screen *screen = small_run();
    screen_type(screen, clicks[i].keys);
    for (int turn = 0; clicks[i].clicked[turn]; turn++)
        click(screen, clicks[i].clicked[turn]);
    assert_has(screen->text, clicks[i].shown);
}

TEST(a_click_takes_the_hint) {
    Screen *screen = screen_open("depth=2 width=8 samples=100 data=moons init=zero", 200, 44);
    screen_train(screen, 300);
    assert_has(screen_hint(screen), "Try ");
    MouseEvent key = pointer_at(screen->text, "Try ");
    key.x += (int)strlen("Try ");
    assert_lacks(point(screen, key), "[Zero]");
}

TEST(a_click_beside_a_panel_only_closes_it) {
    Screen *screen = small_run();
    screen_press(screen, PRESS_ENTER);
    click(screen, "every action");
    ck_assert_int_eq(screen->app->panel, PANEL_MENU);
    assert_has(click(screen, "Tanh"), "[Sigmoid]");
    ck_assert_int_eq(screen->app->panel, PANEL_NONE);
}

TEST(a_stray_click_keeps_the_prompts_line) {
    Screen *screen = small_run();
    screen_type(screen, ":depth 7");
    assert_has(click(screen, "Tanh"), ":depth 7 ");
}

TEST(what_is_hidden_or_gone_cannot_be_clicked) {
    Screen *screen = small_run();
    MouseEvent quit = pointer_at(screen->text, "quit");
    assert_lacks(screen_type(screen, ":depth none\n"), "quit");
    assert_has(point(screen, quit), "quit");
    ck_assert(!screen->app->quit);

    MouseEvent row = pointer_at(screen_press(screen, PRESS_ENTER), "leaky ReLU");
    app_press(screen->app, PRESS_ESCAPE);
    assert_has(point(screen, row), "[Sigmoid]");
}

TEST_EACH(a_click_chooses_a_layer, 4) {
    Screen *screen = small_run();
    screen_press(screen, "1236"[i]);
    click(screen, "out ");
    ck_assert_int_eq(screen->app->scene.layer, 3);
}

TEST(a_sweeps_tile_is_chosen_and_then_run) {
    Screen *screen = small_run();
    screen_type(screen, ":sweep width=2,5\n");
    MouseEvent tile = {MOUSE_DOWN, 100, 12};
    assert_has(point(screen, tile), "runs width 5");
    assert_has(point(screen, tile), "3 layers of 5");
    ck_assert_int_eq(screen->app->scene.view, VIEW_OVERVIEW);
}

TEST(a_lesson_goes_on_and_back) {
    write_text("l.yaml", "settings: {depth: 1, samples: 40}\n"
                         "stages: [{text: Alpha}, {text: Beta}, {text: Gamma}]\n");
    Screen *screen = small_run();
    assert_has(screen_type(screen, ":lesson l.yaml\n"), "Alpha");
    assert_has(click(screen, "next  Esc"), "Beta");
    assert_has(click(screen, "PgUp back"), "Alpha");
    assert_lacks(click(screen, "leave"), "Alpha");
}

TEST(a_click_in_the_prediction_adds_a_point_of_the_chosen_class) {
    Screen *screen = small_run();
    const Scene *scene = &screen->app->scene;
    screen_train(screen, 20);
    const Prediction *prediction = scene_detail(scene, DETAIL_PREDICTION);
    Bounds bounds = prediction->bounds;
    int points = prediction->point_count;
    double test_loss = scene_stats(scene)->test.loss;
    MouseEvent title = pointer_at(screen->text, "prediction: ");
    click(screen, "K: ");
    point(screen, (MouseEvent){MOUSE_DOWN, title.x - 1, title.y + 1});

    prediction = scene_detail(scene, DETAIL_PREDICTION);
    ck_assert_int_eq(prediction->point_count, points + 1);
    assert_has(screen->text, "◆");
    PlotPoint added = prediction->points[0];
    ck_assert_float_eq(added.value, 1);
    ck_assert_float_eq_tol(added.x, bounds.left, (bounds.right - bounds.left) / 20);
    ck_assert_float_eq_tol(added.y, bounds.top, (bounds.top - bounds.bottom) / 20);
    ck_assert_double_eq(scene_stats(scene)->test.loss, test_loss); // the weights are kept

    click(screen, "u takes it back");
    prediction = scene_detail(scene, DETAIL_PREDICTION);
    ck_assert_int_eq(prediction->point_count, points);
}

TEST(a_regression_takes_no_points) {
    Screen *screen = screen_open("depth=1 samples=40 data=plane", 120, 44);
    assert_lacks(screen->text, "K: ");
    assert_has(screen_press(screen, 'K'), "only to data with two inputs and classes");
}

static int64_t step_after(Screen *screen, MouseEvent event) {
    point(screen, event);
    return scene_stats(&screen->app->scene)->step;
}

TEST(a_drag_on_the_loss_moves_through_time) {
    Screen *screen = small_run();
    screen_train(screen, 200);
    MouseEvent hundred = pointer_at(screen->text, "100─");
    int x = hundred.x + 1;
    int y = hundred.y - 2;
    ck_assert_int_le(llabs(step_after(screen, (MouseEvent){MOUSE_DOWN, x, y}) - 100), 5);
    ck_assert_int_eq(step_after(screen, (MouseEvent){MOUSE_DRAG, 0, 0}), 0);
    ck_assert_int_eq(step_after(screen, (MouseEvent){MOUSE_DRAG, 500, y}), 200);
    point(screen, (MouseEvent){MOUSE_UP, 500, y});
    ck_assert_int_eq(step_after(screen, (MouseEvent){MOUSE_DRAG, x, y}), 200);
}

static const struct {
    const char *bytes;
    int key;
    MouseEvent event;
} reports[] = {
    {"\033[<0;300;2M", PRESS_MOUSE, {MOUSE_DOWN, 299, 1}},
    {"\033[<48;1;2M", PRESS_MOUSE, {MOUSE_DRAG, 0, 1}},
    {"\033[<0;3;4m", PRESS_MOUSE, {MOUSE_UP, 2, 3}},
    {"\033[M q\xff", PRESS_MOUSE, {MOUSE_DOWN, 80, 222}},
    {"\033[M#!!", PRESS_MOUSE, {MOUSE_UP, 0, 0}},
    {"\033[<64;3;4M", .key = PRESS_UP},
    {"\033[Ma!!", .key = PRESS_DOWN},
    {"\033[<2;3;4M", .key = PRESS_NONE},
    {"\033[<0;-3;4M", .key = PRESS_NONE},
    {"\033[<M", .key = PRESS_NONE},
};

TEST_EACH(both_forms_of_mouse_report_are_read, COUNT(reports)) {
    Decoder decoder = {0};
    int key = PRESS_NONE;
    for (const char *at = reports[i].bytes; *at; at++) {
        ck_assert_int_eq(key, PRESS_NONE);
        key = decoder_feed(&decoder, (unsigned char)*at, 0);
    }
    ck_assert_int_eq(key, reports[i].key);
    ck_assert_mem_eq(&decoder.mouse, &reports[i].event, sizeof(MouseEvent));
    ck_assert_int_eq(decoder_feed(&decoder, 'q', 0), 'q');
}

static Pty *opened(const char *command) {
    Pty *pty = pty_open(command, 120, 36);
    pty_wait_for(pty, "q quit");
    return pty;
}

static void send_report(Pty *pty, MouseEvent event) {
    pty_send(pty, label("\033[<%d;%d;%d%c", event.kind == MOUSE_DRAG ? 32 : 0, event.x + 1,
                        event.y + 1, event.kind == MOUSE_UP ? 'm' : 'M')
                      .text);
}

static void send_click(Pty *pty, const char *words) {
    MouseEvent event = pointer_at(pty_wait_for(pty, words), words);
    send_report(pty, event);
    send_report(pty, (MouseEvent){MOUSE_UP, event.x, event.y});
}

// The description of the first promises the new form of report, and that of the second the old.
static const char *const types[] = {"xterm-256color", "screen"};

TEST_EACH(the_program_is_driven_by_mouse, COUNT(types)) {
    Pty *pty = opened(label("TERM=%s exec gradfall --paused", types[i]).text);
    send_click(pty, "ReLU");
    pty_wait_for(pty, "[ReLU]");
    send_click(pty, ". step");
    pty_wait_for(pty, "step 1 ");
    MouseEvent plot = pointer_at(pty_wait_for(pty, "╭ loss"), "╭ loss");
    send_report(pty, (MouseEvent){MOUSE_DOWN, plot.x + 40, plot.y + 2});
    send_report(pty, (MouseEvent){MOUSE_DRAG, 0, plot.y + 2});
    pty_wait_for(pty, "step 0 of 1");
    send_click(pty, "q quit");
    ck_assert_int_eq(pty_finish(pty), 0);
}

// Column 95 is sent as the byte of Backspace.
TEST(an_old_mouse_report_takes_no_key_with_it) {
    Pty *pty = opened("TERM=linux exec gradfall --paused");
    pty_send(pty, ":ab\033[M \177qz");
    pty_wait_for(pty, ":abz");
}

TEST(the_mouse_is_reported_only_while_it_has_the_screen) {
    Pty *pty = opened("set -m; gradfall --paused; echo stopped; read line; fg");
    ck_assert(pty_mode_is_on(pty, MOUSE_REPORTS));
    pty_send(pty, "\032");
    pty_wait_for(pty, "stopped");
    ck_assert(!pty_mode_is_on(pty, MOUSE_REPORTS));
    pty_send(pty, "\nt");
    pty_wait_for(pty, "[Tanh]");
    ck_assert(pty_mode_is_on(pty, MOUSE_REPORTS));
    pty_send(pty, "q");
    pty_finish(pty);
    ck_assert(!pty_mode_is_on(pty, MOUSE_REPORTS));
}

TEST(the_mouse_is_on_unless_turned_off) {
    ck_assert(pty_mode_is_on(opened("gradfall --paused --mouse"), MOUSE_REPORTS));
    assert_lacks(opened("gradfall --paused --no-mouse")->raw, "\033[?100");
    assert_lacks(opened("TERM=vt100 gradfall --paused")->raw, "\033[?100");
    assert_has(screen_type(small_run(), "?"), "Shift-drag");
}

// As over a slow link, where the button is let go before the terminal hears to stop reporting.
TEST(mouse_reports_do_not_land_in_the_shell) {
    Pty *pty =
        opened("gradfall --paused --graphics off; echo ended; read line; echo \"got <$line>\"");
    send_report(pty, pointer_at(pty->text, "q quit"));
    while (!strstr(pty->raw, ASK_ATTRIBUTES) && !strstr(pty->text, "ended"))
        ck_assert(pty_read(pty));
    send_report(pty, (MouseEvent){MOUSE_UP, 1, 1});
    pty_send(pty, "\033[?62c");
    pty_wait_for(pty, "ended");
    pty_send(pty, "mine\n");
    pty_finish(pty);
    assert_has(pty->raw, "got <mine>"); // the screen would not show an escape sequence
}
