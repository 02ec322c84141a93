// The real binary in a terminal that shows images. What it shows is held against the same screen,
// drawn with no terminal and painted directly.
#include "gradfall/ui/graphics/images.h"
#include "gradfall/ui/graphics/link.h"
#include "support/image_terminal.h"
#include "support/screen.h"

#include <signal.h>
#include <sys/ioctl.h>

#define CELL "\033[6;19;9t"
#define KITTY "\033_Gi=1;OK\033\\"
#define DARK "\033]11;rgb:1010/1414/1818\033\\\033]10;rgb:d8d8/dede/e9e9\033\\"
#define LIGHT "\033]11;rgb:ff/ff/ff\a\033]10;rgb:0/0/0\a"
#define PLAIN "\033[?62;22c"
#define SIXEL "\033[?62;4;22c"

typedef struct {
    const char *answers, *attributes;
    Theme theme;
    GraphicsMode protocol;
} Kind;

static const Kind kinds[] = {
    {KITTY CELL DARK, PLAIN, {0x101418, 0xd8dee9}, GRAPHICS_KITTY},
    {CELL DARK, SIXEL, {0x101418, 0xd8dee9}, GRAPHICS_SIXEL},
    {KITTY CELL LIGHT, SIXEL, {0xffffff, 0}, GRAPHICS_KITTY},
    {CELL LIGHT, SIXEL, {0xffffff, 0}, GRAPHICS_SIXEL},
};

// A sixel's colours are in hundredths, and there are few of them.
enum { PROTOCOLS = 2, WIDTH = 100, HEIGHT = 30, PAPER_TOLERANCE = 1, SIXEL_TOLERANCE = 48 };

static ImageTerminal *opened(const char *command, const Kind *kind) {
    ImageTerminal *t = image_terminal_open(command, WIDTH, HEIGHT);
    t->answers = kind->answers;
    t->attributes = kind->attributes;
    pty_wait_for(t->pty, "q quit");
    return t;
}

static Screen *twin(int width, int height) {
    Screen *screen = screen_open("", width, height);
    screen->canvas.in_pixels = true;
    screen_settle(screen);
    screen_hint(screen);
    return screen;
}

static cairo_surface_t *painted(const Canvas *canvas, Theme theme) {
    cairo_surface_t *surface = cairo_image_surface_create(
        CAIRO_FORMAT_ARGB32, canvas->width * CELL_WIDTH, canvas->height * CELL_HEIGHT);
    cairo_t *cairo = cairo_create(surface);
    paint_use_rgb(cairo, theme.paper, 1);
    cairo_paint(cairo);
    for (const Figure *figure = canvas->figures; figure; figure = figure->next) {
        cairo_identity_matrix(cairo);
        cairo_translate(cairo, figure->area.x * CELL_WIDTH, figure->area.y * CELL_HEIGHT);
        paint_figure(cairo, figure, (CellSize){CELL_WIDTH, CELL_HEIGHT}, theme);
    }
    cairo_destroy(cairo);
    return surface;
}

static bool is_near(uint32_t got, uint32_t want, const Kind *kind) {
    int tolerance = kind->protocol == GRAPHICS_KITTY         ? 0
                    : (want & 0xffffff) == kind->theme.paper ? PAPER_TOLERANCE
                                                             : SIXEL_TOLERANCE;
    for (int shift = 0; shift < 32; shift += 8)
        if (abs((int)(got >> shift & 0xff) - (int)(want >> shift & 0xff)) > tolerance)
            return false;
    return true;
}

static bool shows(const ImageTerminal *t, const Canvas *canvas, cairo_surface_t *surface,
                  const Kind *kind) {
    const uint32_t *want = (const uint32_t *)cairo_image_surface_get_data(surface);
    int width = canvas->width * CELL_WIDTH;
    int cells = 0;
    for (int y = 0; y < canvas->height * CELL_HEIGHT; y++) {
        for (int x = 0; x < width; x++) {
            if (!(canvas->cells[y / CELL_HEIGHT * canvas->width + x / CELL_WIDTH].style & SKETCH))
                continue;
            if (!t->shown[y / CELL_HEIGHT][x / CELL_WIDTH] ||
                !is_near(t->pixels[y][x], want[y * width + x], kind))
                return false;
            cells += x % CELL_WIDTH == 0 && y % CELL_HEIGHT == 0;
        }
    }
    return cells_with_images(t) == cells;
}

// Until each figure's pixels are in its cells, and there is no image anywhere else.
static void wait_until_like(ImageTerminal *t, const Screen *screen, const Kind *kind) {
    cairo_surface_t *surface = painted(&screen->canvas, kind->theme);
    while (t->mid_frame || !shows(t, &screen->canvas, surface, kind))
        ck_assert(pty_read(t->pty));
    cairo_surface_destroy(surface);
}

static void press(ImageTerminal *t, Screen *screen, const char *keys, const Kind *kind) {
    for (; *keys; keys++) {
        pty_send(t->pty, (char[]){*keys, 0});
        screen_press(screen, *keys);
        screen_hint(screen);
        wait_until_like(t, screen, kind);
    }
}

TEST_EACH(each_figure_is_painted_in_its_cells, COUNT(kinds)) {
    ImageTerminal *t = opened("exec gradfall --paused", &kinds[i]);
    Screen *screen = twin(WIDTH, HEIGHT);
    wait_until_like(t, screen, &kinds[i]);
    ck_assert_int_gt(cells_with_images(t), WIDTH * HEIGHT / 4);
    ck_assert_int_eq(strstr(t->pty->raw, "\033P") != NULL, kinds[i].protocol == GRAPHICS_SIXEL);
    // In the weights view, since the overview's axes depend on when a change comes.
    press(t, screen, "5hg", &kinds[i]);
}

TEST_EACH(no_image_is_left_by_a_panel_or_another_view, PROTOCOLS) {
    ImageTerminal *t = opened("exec gradfall --paused", &kinds[i]);
    Screen *screen = twin(WIDTH, HEIGHT);
    wait_until_like(t, screen, &kinds[i]);
    int whole = cells_with_images(t);
    press(t, screen, "o", &kinds[i]);
    assert_has(t->pty->text, "Essentials");
    ck_assert_int_lt(cells_with_images(t), whole);
    press(t, screen, "\0333?\03341", &kinds[i]);
    ck_assert_int_eq(cells_with_images(t), whole);
}

TEST_EACH(no_image_is_left_by_a_resize, PROTOCOLS) {
    ImageTerminal *t = opened("exec gradfall --paused", &kinds[i]);
    wait_until_like(t, twin(WIDTH, HEIGHT), &kinds[i]);
    pty_resize(t->pty, 80, 24);
    wait_until_like(t, twin(80, 24), &kinds[i]);
    pty_resize(t->pty, 1, 1);
    while (cells_with_images(t) > 0)
        ck_assert(pty_read(t->pty));
    pty_resize(t->pty, 131, t->height = 41);
    wait_until_like(t, twin(131, 41), &kinds[i]);
}

TEST_EACH(no_image_is_left_by_control_z_or_quitting, 2 * PROTOCOLS) {
    const Kind *kind = &kinds[i % PROTOCOLS];
    ImageTerminal *t = opened(
        "set -m; gradfall --paused; echo stopped; read line; echo \"got <$line>\" >line; fg", kind);
    Screen *screen = twin(WIDTH, HEIGHT);
    wait_until_like(t, screen, kind);
    pty_send(t->pty, "\032");
    pty_wait_for(t->pty, "stopped");
    ck_assert_int_eq(cells_with_images(t), 0);
    pty_send(t->pty, "mine\n");
    wait_until_like(t, screen, kind);
    ck_assert_str_eq(read_text("line"), "got <mine>\n");
    pty_send(t->pty, i < PROTOCOLS ? "q" : "\003");
    ck_assert_int_eq(pty_finish(t->pty), i < PROTOCOLS ? 0 : 128 + SIGINT);
    ck_assert_int_eq(cells_with_images(t), 0);
    ck_assert(!t->mid_frame);
}

TEST_EACH(only_changes_are_sent_until_control_l, PROTOCOLS) {
    ImageTerminal *t = opened("exec gradfall --paused", &kinds[i]);
    Screen *screen = twin(WIDTH, HEIGHT);
    wait_until_like(t, screen, &kinds[i]);
    int images = t->images;
    pty_send(t->pty, ":abc");
    pty_wait_for(t->pty, ":abc");
    pty_send(t->pty, "d");
    pty_wait_for(t->pty, ":abcd");
    ck_assert_int_eq(t->images, images);
    memset(t->pixels, 0, sizeof t->pixels);
    pty_send(t->pty, "\f\033");
    wait_until_like(t, screen, &kinds[i]);
}

TEST_EACH(g_goes_from_pixels_through_the_characters_and_back, PROTOCOLS) {
    ImageTerminal *t = opened("exec gradfall --paused", &kinds[i]);
    Screen *screen = twin(WIDTH, HEIGHT);
    wait_until_like(t, screen, &kinds[i]);
    pty_send(t->pty, "G");
    pty_wait_for(t->pty, "Drawing in braille.");
    while (t->mid_frame)
        ck_assert(pty_read(t->pty));
    ck_assert_int_eq(cells_with_images(t), 0);
    pty_send(t->pty, "GGG");
    pty_wait_for(t->pty, i == 0 ? "pixels, by kitty" : "pixels, by sixel");
    wait_until_like(t, screen, &kinds[i]);
}

TEST_EACH(a_late_answer_brings_pixels, PROTOCOLS) {
    ImageTerminal *t = opened("exec gradfall --paused", &(Kind){0});
    pty_wait_for(t->pty, "VANISHING");
    ck_assert_int_eq(t->images, 0);
    pty_send(t->pty, kinds[i].answers);
    pty_send(t->pty, t->attributes = kinds[i].attributes);
    wait_until_like(t, twin(WIDTH, HEIGHT), &kinds[i]);
}

TEST(a_sixel_keeps_to_the_size_that_the_terminal_allows) {
    Kind kind = kinds[1];
    kind.answers = CELL DARK "\033[?1;0;256S\033[?2;0;200;100S";
    ImageTerminal *t = opened("exec gradfall --paused", &kind);
    wait_until_like(t, twin(WIDTH, HEIGHT), &kind);
    ck_assert_int_le(t->widest, 200);
}

TEST(a_named_protocol_is_used_even_under_tmux_with_the_windows_cell_size) {
    ImageTerminal *t = image_terminal_open(
        "read line; TMUX=1 exec gradfall --paused --graphics sixel", WIDTH, HEIGHT);
    t->answers = DARK;
    t->attributes = PLAIN;
    ioctl(t->pty->master, TIOCSWINSZ,
          &(struct winsize){HEIGHT, WIDTH, WIDTH * CELL_WIDTH, HEIGHT * CELL_HEIGHT});
    pty_send(t->pty, "\n");
    wait_until_like(t, twin(WIDTH, HEIGHT), &kinds[1]);
}

static const struct {
    const char *command, *answers, *attributes, *why;
} without_pixels[] = {
    {"gradfall", NULL, NULL, "has not said"},
    {"gradfall", CELL DARK, PLAIN, "shows no images"},
    {"gradfall", "\033_Gi=1;ENOTSUPPORTED\033\\" CELL DARK, "\033[?4;44c", "shows no images"},
    {"gradfall", CELL DARK "\033[?1;0;16S", SIXEL, "too few colours"},
    {"gradfall", KITTY "\033[6;0;0t" DARK, PLAIN, "size of the terminal's cells"},
    {"gradfall", KITTY "\033[6;99999999999999999999;-9t" DARK, PLAIN,
     "size of the terminal's cells"},
    {"gradfall", KITTY CELL "\033]11;rgb:10/zz\a", PLAIN, "background colour"},
    {"gradfall --graphics off", KITTY CELL DARK, SIXEL, "--graphics off"},
    {"TMUX=1 gradfall", KITTY CELL DARK, SIXEL, "Under tmux"},
    {"TERM=screen gradfall", KITTY CELL DARK, SIXEL, "Under tmux and screen"},
    {"NO_COLOR=1 gradfall", KITTY CELL DARK, SIXEL, "need colour"},
    {"LC_ALL=C gradfall", KITTY CELL DARK, SIXEL, "Unicode"},
};

TEST_EACH(without_pixels_it_stays_in_cells_and_g_says_why, COUNT(without_pixels)) {
    ImageTerminal *t =
        opened(label("%s --paused", without_pixels[i].command).text,
               &(Kind){without_pixels[i].answers, .attributes = without_pixels[i].attributes});
    pty_send(t->pty, "GGG");
    assert_has(pty_wait_for(t->pty, without_pixels[i].why), "[Sigmoid]");
    pty_send(t->pty, "q");
    ck_assert_int_eq(pty_finish(t->pty), 0);
    ck_assert_int_eq(t->images, 0);
}

TEST_EACH(images_wait_for_the_terminal_and_keys_do_not, PROTOCOLS) {
    ImageTerminal *t = opened("exec gradfall --paused", &kinds[i]);
    Screen *screen = twin(WIDTH, HEIGHT);
    press(t, screen, "5", &kinds[i]);
    t->attributes = NULL;
    size_t before = t->pty->raw_size;
    pty_send(t->pty, "g");
    while (!strstr(t->pty->raw + before, ASK_ATTRIBUTES))
        ck_assert(pty_read(t->pty));
    int images = t->images;
    pty_send(t->pty, "o");
    pty_wait_for(t->pty, "Essentials");
    pty_send(t->pty, "\033");
    pty_wait_until_gone(t->pty, "Essentials");
    ck_assert_int_eq(t->images, images);
    pty_send(t->pty, t->attributes = kinds[i].attributes);
    screen_type(screen, "g");
    screen_hint(screen);
    wait_until_like(t, screen, &kinds[i]);
}

TEST_EACH(a_batch_takes_a_moment_however_fast_or_far_the_link, 3) {
    static const struct {
        double bytes_a_second, round_trip;
    } links[] = {{125e3, 0.001}, {125e3, 0.2}, {12e6, 0.2}};
    Link link = {0};
    double now = 0;
    for (int round = 0; round < 12; round++) {
        size_t bytes = round == 0 ? 0 : link_batch(&link);
        double seconds = (double)bytes / links[i].bytes_a_second;
        ck_assert_double_lt(seconds, 0.1);
        link_asked(&link, bytes, now);
        link_answered(&link, now += seconds + links[i].round_trip);
    }
    ck_assert_double_gt((double)link_batch(&link) / links[i].bytes_a_second, 0.05);
}

TEST(a_sixel_is_never_put_on_the_last_row) {
    Canvas canvas = {.in_pixels = true};
    figure_in_cells(canvas_reset(&canvas, 4, 3));
    Images images = {0};
    FILE *out = fopen("sent", "w");
    images_paint(&images, &canvas, abilities_decide(&(Abilities){0}, GRAPHICS_SIXEL), out);
    CellBox box = images_write_next(&images, SIZE_MAX, out);
    ck_assert(box.y == 0 && box.height == 2 && box.width == 4 && !images_waiting(&images));
    images_remove(&images, out);
    fclose(out);
    canvas_free(&canvas);
}
