#define NCURSES_WIDECHAR 1

#include "gradfall/ui/terminal.h"

#include "gradfall/base/clock.h"
#include "gradfall/base/memory.h"
#include "gradfall/base/wakeup.h"
#include "gradfall/ui/cells.h"
#include "gradfall/ui/decoder.h"
#include "gradfall/ui/graphics/graphics.h"

#include <ctype.h>
#include <curses.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <term.h>
#include <unistd.h>

enum { ESCAPE_MILLISECONDS = 25, GONE = POLLHUP | POLLERR | POLLNVAL };

static const double most_seconds_draining = 2;
static const double seconds_between_batches = 0.01;

static const int caught_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, SIGCONT};

// Signal handlers only set these and ring the wakeup.
static atomic_int ending, stop_wanted, resized;
static Wakeup signal_came;

static SCREEN *screen;
static FILE *keyboard;
static Display display;
static Decoder decoder;
static bool with_mouse, mouse_was_used;

static Graphics graphics;
static bool pixels_changed;

static void note_signal(int number) {
    if (number == SIGWINCH || number == SIGCONT)
        atomic_store(&resized, 1);
    else if (number == SIGTSTP)
        atomic_store(&stop_wanted, 1);
    else
        atomic_store(&ending, number);
    wakeup_ring(&signal_came);
}

// With these in place first, curses installs none of its own, which would call it from any thread.
static void handle_signals(void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    for (int i = 0; i < COUNT(caught_signals); i++)
        sigaction(caught_signals[i], &action, NULL);
}

bool terminal_check(bool data_on_stdin, Error *error) {
    if (!isatty(STDOUT_FILENO))
        return FAIL_USAGE(error,
                          "the output is not a terminal; gradfall train runs without a screen");
    keyboard = data_on_stdin ? fopen("/dev/tty", "r") : stdin;
    return (keyboard && isatty(fileno(keyboard))) ||
           FAIL_USAGE(error, "the input is not a terminal; gradfall train runs without one, and "
                             "--data - reads a piped table");
}

static void repaint_all(void) {
    images_remove(&graphics.images, stdout);
    fflush(stdout);
    clearok(curscr, TRUE);
}

static void follow_pixels(void) {
    pixels_changed = true;
    if (graphics.images.surface)
        repaint_all();
}

// The real size, whatever LINES and COLUMNS say.
static void follow_size(void) {
    struct winsize size = {0};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 && size.ws_row > 0)
        resizeterm(size.ws_row, size.ws_col);
    getmaxyx(stdscr, display.height, display.width);
    graphics.abilities.window_cell =
        (CellSize){size.ws_xpixel / display.width, size.ws_ypixel / display.height};
    repaint_all();
    graphics_decide(&graphics);
}

static void choose_looks(void) {
    const char *no_colour = getenv("NO_COLOR");
    const char *type = termname();
    display.colours = COLOURS_NONE;
    if (!(no_colour && *no_colour) && has_colors() && start_color() == OK &&
        use_default_colors() == OK)
        display.colours = COLORS >= 256 ? COLOURS_256 : COLOURS_8;
    bool console = strncmp(type, "linux", 5) == 0;
    bool from_dec = strncmp(type, "vt", 2) == 0 && isdigit((unsigned char)type[2]);
    display.glyphs = !text_use_utf8() || from_dec ? GLYPHS_ASCII
                     : console                    ? GLYPHS_BLOCK
                                                  : GLYPHS_BRAILLE;
}

// Why `auto` does not ask the terminal, or NULL.
static const char *reason_not_to_ask(void) {
    const char *type = termname();
    if (getenv("TMUX") || getenv("STY") || strncmp(type, "tmux", 4) == 0 ||
        strncmp(type, "screen", 6) == 0)
        return "Under tmux and screen, pixels need --graphics.";
    if (display.colours == COLOURS_NONE)
        return "Pixels need colour.";
    return display.glyphs == GLYPHS_BRAILLE ? NULL : "Pixels need a terminal with all of Unicode.";
}

static void choose_graphics(GraphicsMode wanted) {
    graphics.why_off = wanted == GRAPHICS_OFF    ? "Pixels are ruled out by --graphics off."
                       : wanted == GRAPHICS_AUTO ? reason_not_to_ask()
                                                 : NULL;
    graphics.wanted = graphics.why_off ? GRAPHICS_OFF : wanted;
    if (graphics.wanted == GRAPHICS_OFF)
        return;
    // Some terminals print a question that they do not know, so it goes where it will be cleared.
    refresh();
    graphics_ask(&graphics, ASK_ABILITIES);
}

static bool is_described(const char *type) {
    return type && *type && setupterm(type, STDOUT_FILENO, &(int){0}) == OK &&
           del_curterm(cur_term) == OK;
}

static void bracket_pastes(bool on) {
    fputs(on ? "\033[?2004h" : "\033[?2004l", stdout);
    fflush(stdout);
}

// Clicks, drags, and the form of report that has room for any column.
static void report_mouse(bool on) {
    if (with_mouse)
        fputs(on ? "\033[?1000h\033[?1002h\033[?1006h" : "\033[?1002l\033[?1000l\033[?1006l",
              stdout);
    fflush(stdout);
}

static void give_back(void) {
    // Not every terminal drops a sixel along with the alternate screen.
    if (graphics.images.surface) {
        repaint_all();
        erase();
        refresh();
    }
    report_mouse(false);
    bracket_pastes(false);
    endwin();
    handle_signals(SIG_DFL);
}

bool terminal_open(bool mouse, GraphicsMode wanted, Error *error) {
    const char *type = getenv("TERM");
    if (type && strcmp(type, "dumb") == 0)
        return FAIL_USAGE(
            error,
            "this terminal cannot draw a screen (TERM is dumb); gradfall train runs without one");
    setvbuf(stdout, NULL, _IOFBF, 0);
    wakeup_open(&signal_came);
    handle_signals(note_signal);
    // Over ssh, the far end often does not know a new terminal's name. Nearly all are like xterm.
    const char *const types[] = {type, "xterm-256color", "xterm"};
    for (int i = 0; i < COUNT(types) && !screen; i++)
        screen = is_described(types[i]) ? newterm(types[i], stdout, keyboard) : NULL;
    if (!screen)
        return FAIL_USAGE(
            error,
            "no description of this terminal is installed; gradfall train runs without a screen");
    before_out_of_memory = give_back;
    cbreak();
    noecho();
    noqiflush(); // or Ctrl-C and Ctrl-Z could cut an image short
    nodelay(stdscr, TRUE);
    keypad(stdscr, TRUE);
    typeahead(-1);
    idcok(stdscr, FALSE); // shifting a row's characters would tear its images
    leaveok(stdscr, TRUE);
    curs_set(0);
    if (!getenv("ESCDELAY"))
        set_escdelay(ESCAPE_MILLISECONDS);
    // The decoder reads the reports, since curses knows only the form that TERM promises.
    with_mouse = mouse && key_mouse;
    keyok(KEY_MOUSE, FALSE);
    report_mouse(true);
    bracket_pastes(true);
    choose_looks();
    choose_graphics(wanted);
    follow_size();
    return true;
}

// What is left of an answer or a paste would land in the shell.
static void drain(void) {
    struct pollfd input = {fileno(keyboard), POLLIN, 0};
    for (double until = clock_seconds() + most_seconds_draining; clock_seconds() < until;) {
        if (terminal_key() != PRESS_NONE)
            continue;
        double now = clock_seconds();
        double seconds = fmin(
            fmax(decoder_patience(&decoder, now), link_patience(&graphics.link, now)), until - now);
        if (seconds <= 0 || poll(&input, 1, poll_milliseconds(seconds)) == 0 ||
            input.revents & GONE)
            break;
    }
    flushinp();
    decoder = (Decoder){0};
}

void terminal_close(void) {
    report_mouse(false);
    // Reports may be on their way. They have all come once a question has its answer.
    if (mouse_was_used)
        graphics_ask(&graphics, "");
    drain();
    give_back();
}

Display terminal_display(void) {
    display.pixels = graphics.pixels;
    return display;
}

void terminal_show(const Canvas *canvas) {
    bool with_images = canvas->in_pixels || graphics.images.count > 0;
    if (with_images)
        graphics_hold_screen(true);
    cells_show(canvas, &graphics);
    images_paint(&graphics.images, canvas, graphics.pixels, stdout);
    graphics_send(&graphics, cells_write_again);
    if (with_images)
        graphics_hold_screen(false);
}

bool terminal_carry_on(void) {
    if (images_waiting(&graphics.images) && graphics_busy_for(&graphics) == 0) {
        graphics_hold_screen(true);
        graphics_send(&graphics, cells_write_again);
        graphics_hold_screen(false);
    }
    bool changed = pixels_changed;
    pixels_changed = false;
    return changed;
}

double terminal_backlog(void) {
    return fmax(graphics_busy_for(&graphics),
                images_waiting(&graphics.images) ? seconds_between_batches : 0);
}

static void suspend(void) {
    terminal_close();
    kill(getpid(), SIGTSTP);
    handle_signals(note_signal);
    refresh();
    report_mouse(true);
    bracket_pastes(true);
    atomic_store(&resized, 1);
}

bool terminal_wait(int descriptor, double seconds) {
    struct pollfd watched[] = {
        {fileno(keyboard), POLLIN, 0}, {signal_came.read_end, POLLIN, 0}, {descriptor, POLLIN, 0}};
    if (images_waiting(&graphics.images))
        seconds = fmin(seconds, graphics_busy_for(&graphics));
    poll(watched, COUNT(watched), poll_milliseconds(seconds));
    wakeup_clear(&signal_came);
    if (watched[0].revents & GONE)
        atomic_store(&ending, SIGHUP);
    if (atomic_exchange(&stop_wanted, 0))
        suspend();
    if (!atomic_exchange(&resized, 0))
        return false;
    follow_size();
    // The font may have changed.
    if (graphics.pixels.protocol != GRAPHICS_OFF && graphics.abilities.answered)
        graphics_ask(&graphics, ASK_CELL_SIZE);
    return true;
}

// Descriptions disagree on what the keypad's keys are called, but not on what they send.
static int key_by_its_bytes(int code) {
    char *bytes = keybound(code, 0);
    Decoder own = {0};
    int key = PRESS_NONE;
    for (const char *at = bytes; at && *at && (at == bytes || own.state != IN_KEYS); at++)
        key = decoder_feed(&own, (unsigned char)*at, 0);
    free(bytes);
    return key;
}

static int special_key(int code) {
    static const int keys[][2] = {
        {KEY_UP, PRESS_UP},
        {KEY_DOWN, PRESS_DOWN},
        {KEY_LEFT, PRESS_LEFT},
        {KEY_RIGHT, PRESS_RIGHT},
        {KEY_PPAGE, PRESS_PAGE_UP},
        {KEY_NPAGE, PRESS_PAGE_DOWN},
        {KEY_HOME, PRESS_HOME},
        {KEY_END, PRESS_END},
        {KEY_BTAB, PRESS_BACK_TAB},
        {KEY_DC, PRESS_DELETE},
        {KEY_BACKSPACE, PRESS_BACKSPACE},
        {KEY_ENTER, PRESS_ENTER},
        {KEY_F(1), '?'},
    };
    for (int i = 0; i < COUNT(keys); i++)
        if (code == keys[i][0])
            return keys[i][1];
    return key_by_its_bytes(code);
}

// Curses has already waited for whatever follows an ESC.
static bool escape_stands_alone(void) {
    int next = getch();
    if (next != ERR)
        ungetch(next);
    return !begins_sequence(next);
}

// `code` is a byte, or a key that curses knows from the terminal's description.
static int key_for(int code) {
    double now = clock_seconds();
    DecoderState state = decoder_patience(&decoder, now) > 0 ? decoder.state : IN_KEYS;
    bool in_text = state == IN_PASTE || state == IN_STRING;
    if (code == KEY_BACKSPACE && state == IN_OLD_MOUSE)
        code = PRESS_BACKSPACE; // its byte, which here is a column or a row
    if (code >= KEY_MIN)
        return in_text ? PRESS_NONE : special_key(code);
    if (code == PRESS_ESCAPE && !in_text && escape_stands_alone())
        return PRESS_ESCAPE;
    int key = decoder_feed(&decoder, code, now);
    mouse_was_used |= key == PRESS_MOUSE;
    if (decoder.answer[0] && graphics_hear(&graphics, decoder.answer))
        follow_pixels();
    return key;
}

int terminal_key(void) {
    for (int code = 0; (code = getch()) != ERR;) {
        int key = key_for(code);
        if (key == CONTROL('l'))
            repaint_all();
        if (key != PRESS_NONE)
            return key;
    }
    return PRESS_NONE;
}

MouseEvent terminal_mouse(void) {
    return decoder.mouse;
}

int terminal_ending(void) {
    return atomic_load(&ending);
}
