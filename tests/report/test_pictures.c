#include "gradfall/base/file.h"
#include "gradfall/draw/figure.h"
#include "gradfall/draw/print.h"
#include "gradfall/ui/view/views.h"
#include "support/program.h"
#include "support/screen.h"

#include <cairo.h>

static const char small_race[] = "--vs lr=0.1 --steps 5 --depth 2 --width 4";

static const char *text_of_pdf(const char *path) {
    Outcome outcome = shell("pdftotext -layout %s -", path);
    ck_assert_msg(outcome.status == 0, "%.3500s", outcome.err);
    return outcome.out;
}

// Of the pixels in that many cells of a row, how many are dark.
static int dark_pixels(const char *path, int column, int row, int columns) {
    enum { WIDTH = 20, HEIGHT = 40 };
    cairo_surface_t *image = cairo_image_surface_create_from_png(path);
    ck_assert_int_eq(cairo_surface_status(image), CAIRO_STATUS_SUCCESS);
    const uint32_t *pixels = (const uint32_t *)cairo_image_surface_get_data(image);
    int dark = 0;
    for (int y = row * HEIGHT; y < (row + 1) * HEIGHT; y++)
        for (int x = column * WIDTH; x < (column + columns) * WIDTH; x++)
            dark += (pixels[y * cairo_image_surface_get_width(image) + x] & 0xff) < 0x80;
    cairo_surface_destroy(image);
    return dark;
}

TEST_EACH(every_view_exports_with_its_name_and_no_keys, choice_count(view_choice)) {
    const Choice *view = view_choice(i);
    Outcome svg = shell("gradfall export svg %s --view %s", small_race, view->name);
    ck_assert_int_eq(svg.status, 0);
    ck_assert_str_eq(strstr(svg.out, "</svg>"), "</svg>\n");
    Outcome pdf = shell("gradfall export pdf %s --view %s >a.pdf", small_race, view->name);
    ck_assert_int_eq(pdf.status, 0);
    assert_lacks(pdf.err, "font");
    const char *text = text_of_pdf("a.pdf");
    assert_has(text, view->title);
    assert_has(text, "step 5");
    const char *const live_only[] = {"working", "paused", "Tab", "Enter", " e: ", "Try ", "[Xav"};
    for (int word = 0; word < COUNT(live_only); word++)
        assert_lacks(text, live_only[word]);
}

TEST(a_verdict_in_print_names_no_key) {
    shell("gradfall export pdf --activation relu --init gaussian --steps 20 >a.pdf");
    assert_has(text_of_pdf("a.pdf"), "overflowed");
    assert_lacks(text_of_pdf("a.pdf"), "replays");
}

TEST(users_labels_come_out_as_written) {
    shell("printf 'a,b,c,y\\n1,2,3,<&>\\n2,3,4,猫\\n3,1,5,<&>\\n' >a.csv");
    Outcome outcome = shell("gradfall export pdf --data a.csv --steps 5 --test-split 0 >a.pdf");
    assert_lacks(outcome.err, "font");
    assert_has(text_of_pdf("a.pdf"), "<&>");
    assert_has(text_of_pdf("a.pdf"), "猫");
}

TEST(a_character_that_no_font_has_is_reported) {
    shell("printf 'a,b,c,y\\n1,2,3,a\\n2,3,4,\U0010ABCD\\n3,1,5,a\\n' >a.csv");
    Outcome outcome = shell("gradfall export svg --data a.csv --steps 5 --test-split 0");
    ck_assert_int_eq(outcome.status, 0);
    assert_has(outcome.err, "No installed font has “\U0010ABCD”");
}

TEST(plain_ink_is_dark_and_a_figure_is_painted_in_its_place) {
    Canvas canvas = {.colours = COLOURS_256, .in_pixels = true};
    Area area = canvas_reset(&canvas, 12, 3);
    draw_cell(area, 0, 0, 'A', INK_LANE);
    figure_bar(figure_on(area_part(area, 2, 1, 10, 1), 0, 10, 0, 1), (Place){0, 0}, (Place){5, 1},
               INKED(INK_LANE));
    Print print;
    Error error;
    ck_assert(print_canvas(&print, &canvas, PRINT_PNG, &error));
    ck_assert(file_save("a.png", write_print, &print, &error));
    ck_assert_int_gt(dark_pixels("a.png", 0, 0, 1), 40);
    ck_assert_int_gt(dark_pixels("a.png", 2, 1, 5), 2000);
    ck_assert_int_eq(dark_pixels("a.png", 7, 1, 5) + dark_pixels("a.png", 0, 2, 12), 0);
    free(print.bytes);
    canvas_free(&canvas);
}

TEST(the_prompt_exports_what_the_command_does) {
    Screen *screen = screen_open("", 100, 30);
    screen_type(screen, ":export a.png\n");
    assert_has(screen->text, "Saved a.png.");
    ck_assert_int_eq(shell("gradfall export png --steps 0 | cmp - a.png").status, 0);
}

TEST(a_picture_that_cannot_be_written_is_reported) {
    Outcome outcome = shell("gradfall export png --steps 0 >&-");
    ck_assert_int_ne(outcome.status, 0);
    assert_has(outcome.err, "cannot write");
    Screen *screen = screen_open("", 100, 30);
    assert_has(screen_type(screen, ":export nowhere/a.pdf\n"), "cannot write");
}
