// What a terminal sends besides plain keys, and what unusual terminals are sent.
#include "support/pty.h"

#define PASTE(text) "\033[200~" text "\033[201~"

static Pty *opened(const char *command) {
    Pty *pty = pty_open(command, 80, 24);
    pty_wait_for(pty, "q quit");
    return pty;
}

// Had anything before it been pressed, the run would have ended, moved on or changed.
static void assert_nothing_was_pressed(Pty *pty) {
    pty_send(pty, ".");
    assert_has(pty_wait_for(pty, "step 1 "), "[Sigmoid]");
}

TEST(undecodable_bytes_are_dropped) {
    Pty *pty = opened("exec gradfall --paused");
    for (int i = 0; i < 500; i++)
        pty_send(pty, "\xff\xc3");
    pty_send(pty, "\xf4\x90\x80\x80\xe2\x82");
    assert_nothing_was_pressed(pty);
}

TEST(a_paste_presses_nothing) {
    Pty *pty = opened("exec gradfall --paused");
    pty_send(pty, "\033[200~");
    for (int i = 0; i < 2000; i++)
        pty_send(pty, "r0 q\r\033OB\033[20q\xff");
    pty_send(pty, "\033[201~");
    assert_nothing_was_pressed(pty);
}

TEST(a_paste_is_text_for_the_prompt) {
    Pty *pty = opened("exec gradfall --paused");
    pty_send(pty, ":" PASTE("depth\t3\rwidth=é") "\177"
                                                 "7");
    pty_wait_for(pty, ":depth 3 width=7");
    pty_send(pty, "\r");
    pty_wait_for(pty, "3 layers of 7");
}

TEST(pastes_are_bracketed_only_while_it_has_the_screen) {
    Pty *pty = opened("set -m; gradfall --paused; echo stopped; read line; fg");
    ck_assert(pty_mode_is_on(pty, BRACKETED_PASTE));
    pty_send(pty, "\032");
    pty_wait_for(pty, "stopped");
    ck_assert(!pty_mode_is_on(pty, BRACKETED_PASTE));
    pty_send(pty, "\nt");
    pty_wait_for(pty, "[Tanh]");
    ck_assert(pty_mode_is_on(pty, BRACKETED_PASTE));
    pty_send(pty, "q");
    pty_finish(pty);
    ck_assert(!pty_mode_is_on(pty, BRACKETED_PASTE));
}

static const char *const answers[] = {
    "\033]11;rgb:0000/0000/0000\a",
    "\033]10;rgb:ffff/ffff/ffff\033\\",
    "\033P>|quiet term 1.0\033\\",
    "\033_Gi=1;ENOTSUPPORTED:request\033\\",
    "\033[?62;4;22c\033[?2026;2$y\033[12;40R\033[6;20;10t\033P1+r\033\\",
};

TEST_EACH(an_answer_to_a_query_presses_nothing, COUNT(answers)) {
    Pty *pty = opened("exec gradfall --paused");
    pty_send(pty, answers[i]);
    assert_nothing_was_pressed(pty);
}

TEST(an_answer_may_come_in_pieces) {
    Pty *pty = opened("exec gradfall --paused");
    pty_send(pty, ":a\033[?62;");
    pty_wait_for(pty, ":a");
    pty_send(pty, "4cz");
    pty_wait_for(pty, "z");
    pty_send(pty, "!");
    assert_has(pty_wait_for(pty, "z!"), ":az!");
}

// It is longer than the system holds, so that some of it comes after the key is read.
TEST(an_answer_does_not_land_in_the_shell) {
    Pty *pty = opened("gradfall --paused; echo ended; read line; echo \"got <$line>\"");
    char bytes[1 << 14] = "q\033]52;c;";
    memset(bytes + strlen(bytes), 'A', sizeof bytes - strlen(bytes) - 2);
    bytes[sizeof bytes - 2] = '\a';
    pty_send(pty, bytes);
    pty_wait_for(pty, "ended");
    pty_send(pty, "mine\n");
    pty_finish(pty);
    assert_has(pty->text, "got <mine>");
}

TEST_EACH(the_keypad_is_the_same_as_the_main_keys, 3) {
    static const char *const types[] = {"xterm-256color", "vt100", "screen"};
    Pty *pty = opened(label("TERM=%s exec gradfall --paused", types[i]).text);
    pty_send(pty, ":\033Oj\033Ok\033Om\033On\033Oo\033OX\033Op\033Oq\033Or\033Os\033Ot\033Ou\033Ov"
                  "\033Ow\033Ox\033Oy end");
    assert_has(pty_wait_for(pty, " end"), ":*+-./=0123456789 end");
    pty_send(pty, "\025activation tanh\033OM");
    pty_wait_for(pty, "[Tanh]");
}

// The descriptions are made here, since a small system has neither.
static const struct {
    const char *type, *differences, *sends;
} described[] = {
    {"vte-256color", "", "╭"},
    {"xterm-direct",
     "RGB, colors#0x1000000, setaf=\\E[38;2;%p1%{65536}%/%d;%p1%{256}%/%{255}%&%d;%p1%{255}%&%dm,",
     "38;2;0;175;135m"},
};

TEST_EACH(a_modern_terminal_is_not_taken_for_an_old_one, COUNT(described)) {
    write_text("source", label("%s|test,\n %s use=xterm-256color,\n", described[i].type,
                               described[i].differences)
                             .text);
    ck_assert_int_eq(shell("tic -x -o . source").status, 0);
    Pty *pty = opened(label("TERMINFO=$PWD TERM=%s gradfall --paused", described[i].type).text);
    pty_wait_for(pty, "VANISHING");
    assert_has(pty->raw, described[i].sends);
}
