#include "support/pty.h"

#include <poll.h>
#include <signal.h>

#include <sys/wait.h>
#include <unistd.h>

// Only so that a failure shows the screen, where Check's own timeout would not.
enum { GIVE_UP_MILLISECONDS = 60000 };

static void pty_close(void *context) {
    Pty *pty = context;
    if (pty->child > 0) {
        kill(-pty->child, SIGKILL);
        waitpid(pty->child, NULL, 0);
    }
    close(pty->master);
    vterm_free(pty->emulator);
    free(pty->text);
    free(pty->raw);
    free(pty);
}

Pty *pty_open(const char *command, int width, int height) {
    Pty *pty = until_the_end(NEW(Pty, 1), pty_close);
    *pty = (Pty){
        .emulator = vterm_new(height, width), .text = copy_string(""), .raw = copy_string("")};
    vterm_set_utf8(pty->emulator, true);
    vterm_screen_enable_altscreen(vterm_obtain_screen(pty->emulator), true);
    vterm_screen_reset(vterm_obtain_screen(pty->emulator), true);
    pty->master = spawn_on_terminal(command, width, height, &pty->child);
    return pty;
}

void pty_send(Pty *pty, const char *bytes) {
    ck_assert(write(pty->master, bytes, strlen(bytes)) == (ssize_t)strlen(bytes));
}

void pty_resize(Pty *pty, int width, int height) {
    // The emulator only grows, so that output meant for the old size cannot upset it.
    int rows = 0;
    int columns = 0;
    vterm_get_size(pty->emulator, &rows, &columns);
    vterm_set_size(pty->emulator, MAX(rows, height), MAX(columns, width));
    resize_terminal(pty->master, width, height);
}

static void read_screen(Pty *pty) {
    int rows = 0;
    int columns = 0;
    vterm_get_size(pty->emulator, &rows, &columns);
    size_t row_bytes = 8 * (size_t)columns + 2;
    char *end = RESIZE(pty->text, char, row_bytes *rows);
    for (int y = 0; y < rows; y++)
        end = stpcpy(end + vterm_screen_get_text(vterm_obtain_screen(pty->emulator), end, row_bytes,
                                                 (VTermRect){y, y + 1, 0, columns}),
                     "\n");
}

// The emulator loses a character that is split between two writes, so it is given whole ones.
static size_t whole_characters(const char *bytes, size_t size) {
    size_t start = size;
    while (start > 0 && (bytes[start - 1] & 0xc0) == 0x80)
        start--;
    return start > 0 && (bytes[start - 1] & 0x80) ? start - 1 : size;
}

bool pty_read(Pty *pty) {
    char bytes[1 << 14];
    ck_assert_msg(poll(&(struct pollfd){pty->master, POLLIN, 0}, 1, GIVE_UP_MILLISECONDS) > 0,
                  "no more output after:\n%.3800s", pty->text);
    ssize_t count = read(pty->master, bytes, sizeof bytes);
    if (count <= 0)
        return false;
    size_t fed = whole_characters(pty->raw, pty->raw_size);
    RESIZE(pty->raw, char, pty->raw_size + count + 1);
    memcpy(pty->raw + pty->raw_size, bytes, count);
    pty->raw[pty->raw_size += count] = '\0';
    size_t whole = whole_characters(pty->raw, pty->raw_size);
    if (pty->take_output)
        pty->take_output(pty->context, whole);
    else
        vterm_input_write(pty->emulator, pty->raw + fed, whole - fed);
    read_screen(pty);
    return true;
}

const char *pty_wait_for(Pty *pty, const char *text) {
    while (!strstr(pty->text, text))
        ck_assert_msg(pty_read(pty), "it ended without '%s':\n%.3800s", text, pty->text);
    return pty->text;
}

const char *pty_wait_until_gone(Pty *pty, const char *text) {
    while (strstr(pty->text, text))
        ck_assert_msg(pty_read(pty), "it ended with '%s':\n%.3800s", text, pty->text);
    return pty->text;
}

int pty_finish(Pty *pty) {
    while (pty->master >= 0 && pty_read(pty))
        continue;
    int status = 0;
    waitpid(pty->child, &status, 0);
    pty->child = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

bool pty_mode_is_on(const Pty *pty, int mode) {
    Label start = label("\033[?%d", mode);
    bool on = false;
    for (const char *at = pty->raw; (at = strstr(at, start.text)); at++)
        on = at[strlen(start.text)] == 'h';
    return on;
}
