#include "gradfall/net/learn/init.h"
#include "gradfall/ui/actions.h"
#include "gradfall/ui/view/layout.h"
#include "support/picture.h"

// The gradient's bar of a layer, from 0.
static const Cell *bar_of(const Screen *screen, int layer) {
    Spot title = find_word(screen, "gradient", 0);
    int top = find_word(screen, "1", title.y + 1).y;
    return screen->canvas.cells + (ptrdiff_t)(top + layer) * screen->canvas.width + title.x;
}

static int cells_in(const Cell *bar) {
    int length = 0;
    while (bar[length].character == U'▆' || bar[length].character == U'│')
        length++;
    return length;
}

TEST(it_opens_on_a_staircase_which_r_levels) {
    Screen *screen = screen_open("", 100, 30);
    assert_has(screen_prose(screen), "VANISHING Layer 1 gets");
    assert_has(screen_hint(screen), "Try r for ReLU: ");
    for (int layer = 1; layer < 10; layer++)
        ck_assert_int_gt(cells_in(bar_of(screen, layer)), cells_in(bar_of(screen, layer - 1)));
    ck_assert_int_eq(style_ink(bar_of(screen, 0)->style), INK_VANISHING);
    int old = cells_in(bar_of(screen, 0));
    assert_has(screen_press(screen, 'r'), "[ReLU]");
    ck_assert_int_le(abs(cells_in(bar_of(screen, 0)) - cells_in(bar_of(screen, 9))), 2);
    ck_assert(bar_of(screen, 0)[old].character == U'│' ||
              bar_of(screen, 0)[old - 1].character == U'│');
}

TEST(a_divergence_goes_back_and_a_change_goes_on) {
    Screen *screen = screen_open("activation=relu", 100, 30);
    screen_train(screen, 300);
    screen_press(screen, 'g');
    screen_train(screen, 100);
    assert_has(screen_prose(screen), "DIVERGED At step 302 the signal overflowed float32 in layer");
    assert_has(screen->text, "step 300 of 302 · paused");
    assert_has(screen_type(screen, ".."), "overflow ");
    assert_lacks(screen->text, "nan");
    assert_has(screen_type(screen, "."), "step 300 of 302");
    screen_press(screen, 'h');
    ck_assert(!screen->app->paused);
    assert_has(screen_train(screen, 1500), "It has learned");
}

TEST(a_small_enough_learning_rate_recovers_too) {
    Screen *screen = screen_open("activation=relu init=gaussian", 100, 30);
    int presses = 0;
    while (strstr(screen_train(screen, 500), "DIVERGED")) {
        ck_assert_int_lt(presses++, 12);
        screen_press(screen, '-');
    }
    ck_assert_int_gt(presses, 0);
}

TEST(zero_shows_at_once_while_paused_as_zero_and_not_as_a_bar) {
    Screen *screen = screen_open("", 80, 24);
    screen_press(screen, 'z');
    ck_assert(bar_of(screen, 1)[0].character == '0' && bar_of(screen, 1)[1].character == ' ');
    assert_has(screen_prose(screen), "SYMMETRIC Layer 1 has 1 distinct unit of 32");
}

TEST(the_header_shows_every_setting_that_is_off_its_default) {
    Screen *screen =
        screen_open("l2=0.01 norm=layer dropout=0.1 residual=on seed=7 clip=0.001", 80, 24);
    static const char *const shown[] = {"l2 0.01", "norm layer",      "dropout 0.1", "residual on",
                                        "seed 7",  "clip 0.001 cuts", "gain 1.41"};
    screen_press(screen, ']');
    for (int i = 0; i < COUNT(shown); i++)
        assert_has(screen->text, shown[i]);
    assert_lacks(screen_press(screen, 'x'), "· gain");
}

TEST(the_whole_depth_stays_in_view) {
    Screen *screen = screen_open("depth=300", 80, 24);
    assert_has(screen->text, " 1-30 ");
    assert_has(screen->text, "271-300 ");
    assert_has(screen->text, " out ");
}

TEST(a_network_too_large_is_refused_and_the_run_goes_on) {
    Screen *screen = screen_open("", 100, 30);
    assert_has(screen_type(screen, ":depth 1000 width=4096 optimizer=adam\n"), "of memory");
    assert_has(screen_type(screen, "."), "10 layers of 32 · SGD");
    assert_has(screen->text, "step 1 ");
}

TEST(the_prompt_completes_and_explains) {
    Screen *screen = screen_open("", 100, 30);
    assert_has(screen_type(screen, ":activa\tge\t\n"), "[GELU]");
    assert_has(screen_type(screen, ":depht 3\n"), "did you mean 'depth'?");
    assert_has(screen_type(screen, ":adam\n"), "Adam 0.03");
    assert_has(screen_type(screen, ":batch 1 norm=batch\n"), "batch norm needs a batch of 2");
}

TEST(arrows_and_enter_reach_settings_and_actions) {
    Screen *screen = screen_open("", 80, 24);
    screen_press(screen, PRESS_ENTER);
    screen_press(screen, PRESS_DOWN);
    assert_has(screen_press(screen, PRESS_ENTER), "[Tanh]");
    screen_press(screen, 'o');
    screen_press(screen, PRESS_DOWN);
    screen_press(screen, PRESS_DOWN);
    assert_has(screen_press(screen, PRESS_RIGHT), "15 layers of 32");
    assert_has(screen_type(screen, "\n7\n"), "7 layers of 32");
    assert_lacks(screen_press(screen, PRESS_ESCAPE), "Essentials");
}

TEST(no_two_actions_share_a_key_or_a_name) {
    for (int i = 0; action_choice(i); i++) {
        ck_assert_ptr_eq(action_for_key(action_table[i].key), &action_table[i]);
        ck_assert_ptr_eq(action_named(action_choice(i)->name), &action_table[i]);
        ck_assert_int_lt(choice_find(setting_choice, action_choice(i)->name), 0);
    }
}

static bool overlap(Area a, Area b) {
    return MIN(a.x + a.width, b.x + b.width) - MAX(a.x, b.x) > 1 &&
           MIN(a.y + a.height, b.y + b.height) > MAX(a.y, b.y);
}

static void check_layout(int width, int height, int layers) {
    Layout layout = layout_overview((Area){NULL, 0, 0, width, height}, layers, layers % 2 ? 0 : 10);
    Area panes[] = {layout.layers, layout.loss, layout.prediction};
    bool sound = true;
    int covered = 0;
    for (int a = 0; a < COUNT(panes); a++) {
        sound &= panes[a].x + panes[a].width <= width && panes[a].y + panes[a].height <= height;
        sound &= width < 80 || height < 17 || (panes[a].width > 10 && panes[a].height > 3);
        covered += panes[a].width * panes[a].height;
        for (int b = 0; b < a; b++)
            sound &= !overlap(panes[a], panes[b]);
    }
    if (!sound || covered < width * height)
        ck_abort_msg("%d×%d with %d layers", width, height, layers);
}

TEST(panes_fill_every_size_without_overlap) {
    static const int layers[] = {1, 2, 11, 30, 301};
    for (int width = 1; width <= 260; width++)
        for (int height = 0; height <= 90; height++)
            for (int i = 0; i < COUNT(layers); i++)
                check_layout(width, height, layers[i]);
}

// Each key is given 3,000 steps, which is 15 seconds at the default pace.
static void follow_hints(int pair, int64_t steps_before) {
    Screen *screen = screen_open(label("activation=%s init=%s", activation_choice(pair / 5)->name,
                                       init_choice(pair % 5)->name)
                                     .text,
                                 100, 30);
    screen_train(screen, steps_before);
    for (int keys = 0, waits = 0; scene_stats(&screen->app->scene)->test.accuracy < 0.9 ||
                                  screen->app->scene.snapshot->blowup.active;) {
        const char *hint = strstr(screen_hint(screen), "Try ");
        ck_assert_msg(hint ? ++keys <= 3 : ++waits <= 3, "%s", strstr(screen->text, "loss"));
        if (hint)
            screen_press(screen, hint[4]);
        screen_train(screen, 3000);
    }
}

TEST_TRAINING(hints_lead_to_learning_from_the_start, 60) {
    follow_hints(i, 0);
}

TEST_TRAINING(hints_lead_to_learning_after_2000_steps, 60) {
    follow_hints(i, 2000);
}

TEST_TRAINING(hints_lead_to_learning_after_60000_steps, 60) {
    follow_hints(i, 60000);
}

TEST(a_change_made_during_the_blow_up_starts_from_before_it) {
    Screen *screen = screen_open("activation=relu init=gaussian", 100, 30);
    screen_train(screen, 10);
    assert_has(screen_type(screen, ".."), "step 2 ");
    app_assign(screen->app, "lr=1e-12");
    app_send(screen->app, (SourceCommand){DO_PLAY_TO, .number = 20});
    assert_lacks(screen_run_out(screen), "DIVERGED");
}

TEST(undo_reaches_the_rivals_that_a_change_reached) {
    Screen *screen = screen_open("", 100, 30);
    screen_type(screen, "..p:data moons\n.u");
    ck_assert_str_eq(screen->app->scene.snapshot->lanes[1].settings.data.source, "spiral");
}

TEST(slower_is_slower_from_any_pace) {
    Screen *screen = screen_open("", 100, 30);
    screen->app->scene.pace = 400;
    screen_press(screen, '<');
    ck_assert_int_eq(screen->app->scene.pace, 200);
    screen_type(screen, ">>>>>>><");
    ck_assert_int_eq(screen->app->scene.pace, 5000);
}

TEST(undo_of_a_change_in_the_past_brings_the_old_future_back) {
    Screen *screen = screen_open("", 100, 30);
    screen_train(screen, 40);
    screen_press(screen, 'r');
    screen_train(screen, 60);
    double loss = scene_stats(&screen->app->scene)->loss;
    screen_press(screen, PRESS_HOME);
    screen_type(screen, "tz..uu");
    assert_has(screen_press(screen, PRESS_END), "[ReLU]");
    assert_has(screen->text, "step 100");
    ck_assert(scene_stats(&screen->app->scene)->loss == loss);
}

TEST(a_fifth_run_does_not_push_a_rival_out) {
    Screen *screen = screen_open("", 100, 30);
    assert_has(screen_type(screen, "prphptp"), "four runs at most");
    assert_has(screen->text, "B sigmoid");
}

TEST(save_writes_what_the_files_name_promises) {
    Screen *screen = screen_open("", 100, 30);
    assert_has(screen_type(screen, "p:save run.yaml\n"), "Saved run.yaml.");
    screen_type(screen, ":save a.svg\n:save a.py\n:save a.safetensors\n");
    assert_has(read_text("a.svg"), "<svg");
    screen_type(screen, ":save data b.svg\n");
    assert_has(read_text("data b.svg"), "<svg");
    assert_has(read_text("a.py"), "import torch");
    ck_assert_int_eq(start_run("weights=a.safetensors")->run->settings.net.depth, 10);
}
