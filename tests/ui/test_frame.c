#include "gradfall/ui/view/views.h"
#include "support/screen.h"

static Label row_of(const Screen *screen, int row) {
    const char *at = screen->text;
    while (row-- > 0)
        at = strchr(at, '\n') + 1;
    return label("%.*s", (int)strcspn(at, "\n"), at);
}

static const char *const shapes[][2] = {
    {"", "· 10 layers of 32 ·"},
    {"depth=1 width=4", "· 1 layer of 4 ·"},
    {"depth=0", "· no hidden layer ·"},
    {"layers=64,32,8", "· 3 layers of 64, 32 and 8 ·"},
    {"layers=9,8,7,6,5", "· 5 layers of 5 to 9 ·"},
    {"model=lstm width=8 length=5", "· LSTM of 8 units, 5 time steps ·"},
};

TEST_EACH(the_shape_is_in_words, COUNT(shapes)) {
    assert_has(row_of(screen_open(shapes[i][0], 120, 30), 0).text, shapes[i][1]);
}

static const char *const choices[][3] = {
    {"", "s[Sigmoid] t Tanh r ReLU", "x[Xavier] h He i …"},
    {"activation=leaky-relu init=constant", "l[Leaky ReLU]", "c[Constant]"},
    {"activation=softplus init=orthogonal", "a[Softplus]", "i[Orthogonal]"},
    {"norm=batch residual=on dropout=0.1", "dropout 0.1", "residual on"},
};

TEST_EACH(the_header_has_two_rows_in_a_small_window, COUNT(choices)) {
    Screen *screen = screen_open(choices[i][0], 80, 24);
    assert_has(row_of(screen, 1).text, choices[i][1]);
    assert_has(row_of(screen, 1).text, choices[i][2]);
    assert_has(row_of(screen, 2).text, "╭");
}

TEST_EACH(every_view_is_named, choice_count(view_choice)) {
    Screen *screen = screen_open("depth=2 width=4", 80, 24);
    int key = i == VIEW_NETWORK ? 'N' : '1' + i;
    assert_has(screen_press(screen, key), label("Tab ◂ %s ▸", view_choice(i)->title).text);
}

TEST(a_lesson_names_its_view_in_a_header_of_one_row) {
    Screen *screen = screen_open("", 80, 24);
    screen_type(screen, ":lesson vanishing\n");
    assert_has(row_of(screen, 0).text, "Tab ◂ overview ▸  10 layers of 32 · Sigmoid · Xavier");
    assert_has(row_of(screen, 1).text, "╭");
}

TEST(a_tall_window_lists_the_views) {
    Screen *screen = screen_open("", 120, 42);
    assert_has(screen_press(screen, '2'), "1 overview  2[chain rule] 3 distributions");
    assert_has(row_of(screen, 2).text, "9 presenter  N network");
}

static const char *const troubles[] = {
    "",
    "activation=relu init=he",
    "activation=relu init=gaussian",
    "activation=tanh init=gaussian",
    "init=zero",
    "init=constant",
    "activation=relu init=he lr=3",
    "activation=relu init=gaussian sigma=0.01",
};

TEST_EACH(the_verdict_is_whole_in_a_small_window, COUNT(troubles)) {
    Screen *screen = screen_open(troubles[i], 80, 24);
    screen_train(screen, 20);
    const char *prose = screen_hint(screen);
    const Explanation *explanation = &scene_lane(&screen->app->scene)->explanation;
    assert_has(prose, label("%s ", verdict_choice(explanation->verdict)->title).text);
    // The backticks round a key are not shown.
    char sentence[sizeof explanation->text] = "";
    for (const char *at = explanation->text; *at; at++)
        if (*at != '`')
            sentence[strlen(sentence)] = *at;
    assert_has(prose, sentence);
    assert_has(prose, "Tab ◂ overview ▸");
}
