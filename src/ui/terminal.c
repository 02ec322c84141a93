#define NCURSES_WIDECHAR 1

#include "gradfall/ui/terminal.h"

#include "gradfall/base/memory.h"
#include "gradfall/base/wakeup.h"
#include "gradfall/ui/keys.h"

#include <curses.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <term.h>
#include <unistd.h>

enum { ESCAPE_MILLISECONDS = 25, MOST_EMPTY_READS = 100 };

static const int caught_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, SIGCONT};

// Signal handlers only set these and ring the wakeup.
static atomic_int ending, stop_wanted, resized;
static Wakeup signal_came;

static SCREEN *screen;
static FILE *keyboard;
static Display display;
static int empty_reads;
static short pairs[INK_COUNT][INK_COUNT];
static short pairs_made;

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

// The real size, whatever LINES and COLUMNS say.
static void follow_size(void) {
    struct winsize size = {0};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 && size.ws_row > 0)
        resizeterm(size.ws_row, size.ws_col);
    getmaxyx(stdscr, display.height, display.width);
    clearok(curscr, TRUE);
}

static void choose_looks(void) {
    const char *no_colour = getenv("NO_COLOR");
    const char *type = termname();
    display.colours = COLOURS_NONE;
    if (!(no_colour && *no_colour) && has_colors() && start_color() == OK &&
        use_default_colors() == OK)
        display.colours = COLORS == 256 ? COLOURS_256 : COLOURS_8;
    bool console = strncmp(type, "linux", 5) == 0;
    display.glyphs = !text_use_utf8() || strncmp(type, "vt", 2) == 0 ? GLYPHS_ASCII
                     : console                                       ? GLYPHS_BLOCK
                                                                     : GLYPHS_BRAILLE;
}

static bool is_described(const char *type) {
    return type && *type && setupterm(type, STDOUT_FILENO, &(int){0}) == OK &&
           del_curterm(cur_term) == OK;
}

bool terminal_open(bool mouse, Error *error) {
    const char *type = getenv("TERM");
    if (type && strcmp(type, "dumb") == 0)
        return FAIL_USAGE(
            error,
            "this terminal cannot draw a screen (TERM is dumb); gradfall train runs without one");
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
    before_out_of_memory = terminal_close;
    cbreak();
    noecho();
    nodelay(stdscr, TRUE);
    keypad(stdscr, TRUE);
    typeahead(-1);
    curs_set(0);
    if (!getenv("ESCDELAY"))
        set_escdelay(ESCAPE_MILLISECONDS);
    if (mouse)
        mousemask(BUTTON4_PRESSED | BUTTON5_PRESSED, NULL);
    choose_looks();
    follow_size();
    return true;
}

void terminal_close(void) {
    endwin();
    handle_signals(SIG_DFL);
}

Display terminal_display(void) {
    return display;
}

static short pair_for(Style style) {
    Ink ink = style_ink(style);
    Ink paper = style_paper(style);
    short *pair = &pairs[ink][paper];
    if (*pair == 0 && display.colours != COLOURS_NONE && pairs_made + 1 < COLOR_PAIRS) {
        *pair = ++pairs_made;
        init_pair(*pair, (short)palette_colour(ink, display.colours),
                  (short)palette_colour(paper, display.colours));
    }
    return *pair;
}

static attr_t attributes_of(Style style) {
    bool dim = style_ink(style) == INK_FAINT && display.colours != COLOURS_256;
    return (style & BOLD ? A_BOLD : 0) | (style & REVERSE ? A_REVERSE : 0) | (dim ? A_DIM : 0);
}

void terminal_show(const Canvas *canvas) {
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            const Cell *cell = &canvas->cells[y * canvas->width + x];
            cchar_t glyph;
            if (cell->character == CONTINUATION)
                continue;
            setcchar(&glyph, (wchar_t[]){(wchar_t)cell->character, (wchar_t)cell->accent, 0},
                     attributes_of(cell->style), pair_for(cell->style), NULL);
            mvadd_wch(y, x, &glyph);
        }
    }
    refresh();
}

static void suspend(void) {
    terminal_close();
    kill(getpid(), SIGTSTP);
    handle_signals(note_signal);
    refresh();
    atomic_store(&resized, 1);
}

bool terminal_wait(int descriptor, double seconds) {
    struct pollfd watched[] = {
        {fileno(keyboard), POLLIN, 0}, {signal_came.read_end, POLLIN, 0}, {descriptor, POLLIN, 0}};
    poll(watched, COUNT(watched), poll_milliseconds(seconds));
    wakeup_clear(&signal_came);
    // A terminal that has gone can also be readable for ever, with nothing to read.
    empty_reads += watched[0].revents != 0;
    if (watched[0].revents & (POLLHUP | POLLERR) || empty_reads > MOST_EMPTY_READS)
        atomic_store(&ending, SIGHUP);
    if (atomic_exchange(&stop_wanted, 0))
        suspend();
    if (!atomic_exchange(&resized, 0))
        return false;
    follow_size();
    return true;
}

static int wheel_key(void) {
    MEVENT event;
    return getmouse(&event) != OK           ? PRESS_NONE
           : event.bstate & BUTTON4_PRESSED ? PRESS_UP
                                            : PRESS_DOWN;
}

static int special_key(wint_t code) {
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
        if ((int)code == keys[i][0])
            return keys[i][1];
    return code == KEY_MOUSE ? wheel_key() : PRESS_NONE;
}

// A sequence that curses does not know must not be taken for the letters in it, which are keys.
// Arrows are known in either of the forms that terminals send.
static int escaped_key(void) {
    wint_t code = 0;
    int kind = get_wch(&code);
    if (kind == ERR || kind == KEY_CODE_YES || (code != '[' && code != 'O')) {
        if (kind == OK)
            unget_wch((wchar_t)code);
        else if (kind == KEY_CODE_YES)
            ungetch((int)code);
        return PRESS_ESCAPE;
    }
    while (get_wch(&code) == OK && code < '@')
        continue;
    static const int arrows[] = {PRESS_UP,   PRESS_DOWN, PRESS_RIGHT, PRESS_LEFT,
                                 PRESS_NONE, PRESS_END,  PRESS_NONE,  PRESS_HOME};
    return code >= 'A' && code <= 'H' ? arrows[code - 'A'] : PRESS_NONE;
}

int terminal_key(void) {
    wint_t code = 0;
    for (int kind = 0; (kind = get_wch(&code)) != ERR;) {
        empty_reads = 0;
        int key = kind == KEY_CODE_YES   ? special_key(code)
                  : code == PRESS_ESCAPE ? escaped_key()
                  : code == '\b'         ? PRESS_BACKSPACE
                                         : (int)code;
        if (key == CONTROL('l'))
            clearok(curscr, TRUE);
        if (key != PRESS_NONE)
            return key;
    }
    return PRESS_NONE;
}

int terminal_ending(void) {
    return atomic_load(&ending);
}
