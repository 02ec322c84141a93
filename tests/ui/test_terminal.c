// The real binary in a pseudo-terminal.
#include "support/pty.h"

#include <signal.h>
#include <unistd.h>

#define UP "\033OA"

static Pty *opened(const char *command) {
    Pty *pty = pty_open(command, 80, 24);
    pty_wait_for(pty, "VANISHING");
    pty_wait_for(pty, "q quit");
    return pty;
}

TEST(the_demonstration_runs_and_quits) {
    Pty *pty = opened("exec gradfall");
    pty_send(pty, "r>>>>>");
    pty_wait_for(pty, "It has learned");
    pty_send(pty, "g");
    pty_wait_for(pty, "DIVERGED");
    pty_send(pty, "h");
    pty_wait_for(pty, "It has learned");
    pty_send(pty, "q");
    ck_assert_int_eq(pty_finish(pty), 0);
    assert_lacks(pty->text, "HEALTHY");
}

TEST(it_ends_when_the_terminal_closes) {
    Pty *pty = opened("trap '' HUP; exec gradfall");
    close(pty->master);
    pty->master = -1;
    ck_assert_int_eq(pty_finish(pty), 128 + SIGHUP);
}

TEST_EACH(a_signal_leaves_the_shell_as_it_was, 3) {
    static const int signals[] = {SIGINT, SIGTERM, SIGQUIT};
    Pty *pty = pty_open("ulimit -c 0; trap : INT TERM QUIT; stty -g >before; gradfall; echo status "
                        "$?; stty -g >after",
                        80, 24);
    pty_wait_for(pty, "q quit");
    kill(-pty->child, signals[i]);
    pty_finish(pty);
    assert_has(pty->text, label("status %d", 128 + signals[i]).text);
    assert_lacks(pty->text, "VANISHING");
    ck_assert_str_eq(read_text("before"), read_text("after"));
}

TEST(control_z_gives_the_terminal_back_and_fg_takes_it_again) {
    Pty *pty = opened("set -m; gradfall --paused; echo stopped; read line; fg");
    pty_send(pty, "\032");
    assert_lacks(pty_wait_for(pty, "stopped"), "VANISHING");
    pty_send(pty, "\n");
    pty_wait_for(pty, "VANISHING");
    pty_send(pty, "t");
    pty_wait_for(pty, "[Tanh]");
}

TEST(piped_input_is_refused_unless_it_is_the_data) {
    Pty *refused = pty_open("echo | gradfall", 200, 24);
    ck_assert_int_eq(pty_finish(refused), 2);
    assert_has(refused->text, "gradfall train");
    write_text("t.csv", "a,b\n1,x\n2,y\n3,x\n4,y\n5,x\n");
    Pty *pty = pty_open("cat t.csv | gradfall --data - --paused", 100, 30);
    pty_wait_for(pty, "5 rows, 1 feature");
    pty_send(pty, "nt");
    pty_wait_for(pty, "[Tanh]");
}

static const struct {
    const char *environment, *shows, *never_sends;
} terminals[] = {
    {"LC_ALL=C", "########", "\xe2"},
    {"LC_ALL=xx_XX.UTF-8", "########", "\xe2"},
    {"TERM=linux", "▄▄▄▄▄▄", "\xe2\xa0"}, // no braille
    {"TERM=vt100", "########", "\xe2"},
    {"TERM=xterm-unheard-of", "▆▆▆▆▆▆", "Error"},
    {"TERM=xterm", "▆▆▆▆▆▆", "38;5"},
    {"TERM=xterm-256color", "╭", "\033(0"},  // PuTTY shows the alternate character set as letters
    {"TERM=xterm-256color", "╭", "\033]4;"}, // no colour is redefined
    {"NO_COLOR=1", "▆▆▆▆▆▆", "38;5"},
    {"LINES=10 COLUMNS=30", "prediction", "Error"},
};

TEST_EACH(each_kind_of_terminal_gets_what_it_can_show, COUNT(terminals)) {
    Pty *pty = opened(label("%s gradfall --paused", terminals[i].environment).text);
    pty_wait_for(pty, terminals[i].shows);
    pty_send(pty, "q");
    ck_assert_int_eq(pty_finish(pty), 0);
    assert_lacks(pty->raw, terminals[i].never_sends);
}

TEST(text_is_on_the_terminals_own_background) {
    Pty *pty = opened("gradfall --paused");
    VTermScreenCell cell;
    vterm_screen_get_cell(vterm_obtain_screen(pty->emulator), (VTermPos){0, 11}, &cell);
    ck_assert(cell.chars[0] == 's' && VTERM_COLOR_IS_DEFAULT_FG(&cell.fg) &&
              VTERM_COLOR_IS_DEFAULT_BG(&cell.bg));
}

TEST(resizing_down_to_one_cell_and_back_works_while_paused) {
    Pty *pty = opened("gradfall --paused");
    for (int size = 40; size >= 1; size--)
        pty_resize(pty, 2 * size - 1, size);
    pty_resize(pty, 160, 48);
    pty_wait_for(pty, "going forward");
}

TEST(escape_closes_a_panel_and_an_unknown_sequence_presses_nothing) {
    Pty *pty = opened("gradfall --paused");
    pty_send(pty, "o");
    pty_wait_for(pty, "Essentials");
    pty_send(pty, "\033");
    pty_wait_until_gone(pty, "Essentials");
    pty_send(pty, "\033[99;9D\033[299~" UP);
    assert_has(pty_wait_for(pty, "the output layer"), "10 layers of 32");
}

TEST(control_l_repaints_and_a_key_sends_only_changes) {
    Pty *pty = opened("gradfall --paused");
    pty_wait_for(pty, "x1");
    size_t whole = pty->raw_size;
    pty_send(pty, UP);
    pty_wait_for(pty, "saturated.");
    ck_assert_int_lt(pty->raw_size - whole, whole / 4);
    vterm_input_write(pty->emulator, "\033[1;1Hgarbled", 13);
    pty_send(pty, "\f");
    ck_assert(pty_read(pty));
    pty_wait_for(pty, "gradfall  spiral");
}

TEST(a_held_key_is_applied_whole_and_drawn_once) {
    Pty *pty = opened("gradfall --paused");
    char keys[501] = "";
    pty_send(pty, memset(keys, '.', 500));
    pty_wait_for(pty, "step 500 ");
    ck_assert_int_lt(pty->raw_size, 200000);
}

TEST(train_shows_progress_on_a_terminal_and_keeps_its_records_when_interrupted) {
    Pty *pty =
        pty_open("exec gradfall train --steps 1e9 --every 5000 --format jsonl >records", 80, 24);
    pty_wait_for(pty, "training [");
    pty_send(pty, "\003");
    ck_assert_int_eq(pty_finish(pty), 128 + SIGINT);
    ck_assert_int_ge(json_array_size(records("cat records")), 1);
}

TEST(piped_output_gets_no_escape_codes) {
    Pty *pty = pty_open("gradfall | cat", 200, 24);
    pty_finish(pty);
    assert_has(pty->text, "gradfall train runs without a screen");
    assert_lacks(pty->raw, "\033");
}

// The locale is made here, since few machines have one installed.
TEST(a_decimal_comma_locale_changes_no_number) {
    write_text(
        "source",
        "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \"\"\ngrouping -1\nEND LC_NUMERIC\n");
    const char *environment = "LC_ALL= LANG=C.UTF-8 LOCPATH=$PWD LC_NUMERIC=comma";
    ck_assert_str_eq(
        shell("localedef -c -i ./source ./comma 2>/dev/null; %s locale decimal_point", environment)
            .out,
        ",\n");
    ck_assert(
        json_equal(records("%s gradfall train --lr 0.5 --steps 2 --format jsonl", environment),
                   records("gradfall train --lr 0.5 --steps 2 --format jsonl")));
}

TEST(with_a_non_latin_layout_arrows_and_enter_do_everything) {
    Pty *pty = opened("gradfall --paused");
    pty_send(pty, "кы\r\033OB\033OB\r");
    pty_wait_for(pty, "[ReLU]");
    pty_send(pty, "\t");
    pty_wait_for(pty, "chain rule");
}

TEST(the_glyphs_can_be_chosen_and_changed_live) {
    Pty *pty = opened("gradfall --paused --glyphs ascii");
    pty_wait_for(pty, "########");
    pty_send(pty, "G");
    pty_wait_for(pty, "▆▆▆▆▆▆");
}

#if defined(__linux__) && defined(__x86_64__)
// Each thread must block with no timeout, which the kernel shows as a poll whose third argument is
// -1.
static bool blocks_for_ever(pid_t child) {
    return shell("! grep -qv ' 0xffffffff' /proc/%d/task/*/syscall", (int)child).status == 0;
}

TEST(paused_it_blocks_and_uses_no_cpu) {
    Pty *pty = opened("exec gradfall");
    ck_assert(!blocks_for_ever(pty->child));
    pty_send(pty, " ");
    pty_wait_for(pty, "paused");
    while (!blocks_for_ever(pty->child))
        continue;
}
#endif

TEST(quitting_saves_weights_after_a_lesson_but_never_diverged_ones) {
    Pty *pty = opened("gradfall --paused --save-weights w");
    pty_send(pty, "L\rq");
    ck_assert_int_eq(pty_finish(pty), 0);
    assert_has(read_text("w") + 8, "0.weight");
    write_text("w", "precious");
    pty = pty_open("gradfall --activation relu --init gaussian --save-weights w", 100, 30);
    pty_wait_for(pty, "DIVERGED");
    pty_send(pty, "..q");
    ck_assert_int_eq(pty_finish(pty), 0);
    ck_assert_str_eq(read_text("w"), "precious");
}

TEST(quitting_does_not_wait_for_a_long_seek) {
    write_text("l.yaml", "stages: [{text: first, steps: 1e11}, {text: second, set: {lr: 1}}]");
    Pty *pty = pty_open("gradfall lesson l.yaml", 100, 30);
    pty_wait_for(pty, "first");
    pty_send(pty, "\r");
    pty_wait_for(pty, "working");
    pty_send(pty, "q");
    ck_assert_int_eq(pty_finish(pty), 0);
}
