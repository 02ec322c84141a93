// How the sweep and the fixes panel show what their searches found.
#include "support/picture.h"

static Style style_at(const Screen *screen, Spot spot) {
    return screen->canvas.cells[spot.y * screen->canvas.width + spot.x].style;
}

static const FixFindings *find_fixes(Screen *screen) {
    screen_press(screen, 'f');
    screen_finish_searches(screen);
    screen_settle(screen);
    return (const FixFindings *)screen->app->scene.findings[SEARCH_FIXES];
}

TEST_THREADS(a_tile_has_its_verdicts_colour_and_word_only_with_hints) {
    Screen *screen = screen_open("width=16 samples=200 init=he", 120, 36);
    screen_type(screen, ":sweep activation=sigmoid,relu lr=0.03,1e9\n");
    screen_finish_searches(screen);
    screen_settle(screen);
    static const struct {
        const char *word;
        Ink paper;
    } tiles[] = {{"vanishing", INK_TILE_TOO_SMALL},
                 {"healthy", INK_TILE_LEARNED},
                 {"diverged", INK_TILE_OVERFLOWED}};
    int top = find_word(screen, "1e9", 0).y;
    for (int i = 0; i < COUNT(tiles); i++)
        ck_assert_int_eq(style_paper(style_at(screen, find_word(screen, tiles[i].word, top))),
                         tiles[i].paper);
    Spot vanishing = find_word(screen, "vanishing", top);
    assert_lacks(screen_type(screen, ":hints off\n"), "vanishing");
    ck_assert_int_eq(style_paper(style_at(screen, vanishing)), INK_TILE_STUCK);
}

TEST_THREADS(each_fix_has_its_score_and_a_bar_from_guessing_to_perfect) {
    Screen *screen = screen_open("depth=6 width=16 samples=200", 120, 36);
    const FixFindings *found = find_fixes(screen);
    ck_assert_int_gt(found->count, 0);
    Spot from = find_word(screen, "guessing", find_word(screen, "Fixes", 0).y);
    int columns = find_word(screen, "perfect", from.y).x + (int)strlen("perfect") - from.x;
    for (int i = 0; i <= found->count; i++) {
        const FoundFix *fix = i < found->count ? &found->fixes[i] : &found->if_left;
        int y = from.y - found->count - 1 + i;
        ck_assert_int_eq(find_word(screen, fix->score.text, y).y, y);
        int length = 0;
        while (length < columns && column_height(screen, from.x + length, y) > 0)
            length++;
        ck_assert_double_eq_tol(length, fix->quality * columns, 1.01);
    }
}

TEST_THREADS(a_fault_in_the_data_stands_out_under_its_own_topic) {
    char table[4000] = "size,answer,kind\n";
    for (int row = 0; row < 200; row++)
        append(table, sizeof table, "%d,%d,%s\n", row * 37 % 101, row % 2, row % 2 ? "a" : "b");
    write_text("leak.csv", table);
    Screen *screen = screen_open("data=leak.csv depth=1 activation=tanh", 80, 24);
    find_fixes(screen);
    Spot topic = find_word(screen, "The data", 0);
    ck_assert_int_eq(style_at(screen, topic), INK_WARNING | BOLD);
    ck_assert_ptr_nonnull(strstr(strstr(screen->text, "The data"), "answer"));
    ck_assert_int_eq(style_at(screen, find_word(screen, "The run", 0)), INK_FAINT);
}
