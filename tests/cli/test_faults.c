#include "gradfall/base/file.h"
#include "support/pty.h"
#include "support/runs.h"

#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

// A limit on a file's size fails a write just as a full disk does.
TEST(a_full_disk_leaves_the_old_file_whole) {
    write_text("w", "precious");
    Outcome outcome = shell("ulimit -f 8; gradfall train --steps 0 --save-weights w");
    assert_has(outcome.err, "cannot write w");
    ck_assert_int_eq(outcome.status, 1);
    ck_assert_str_eq(shell("cat w; ls").out, "preciousw\n");
    assert_has(shell("gradfall train >/dev/full").err, "cannot write the output");
}

static void write_and_die(FILE *stream, const void *context) {
    fputs("half", stream);
    fflush(stream);
    raise(SIGKILL);
}

TEST(a_kill_during_a_save_leaves_the_old_file_whole) {
    write_text("w", "precious");
    int status = 0;
    pid_t child = fork();
    if (child == 0)
        _exit(file_save("w", write_and_die, NULL, &(Error){0}));
    ck_assert(waitpid(child, &status, 0) == child && WIFSIGNALED(status));
    ck_assert_str_eq(read_text("w"), "precious");
}

TEST(a_read_only_folder_leaves_the_old_file_whole) {
    enum { NOBODY = 65534 };
    write_text("w", "precious");
    Error error = {0};
    bool root = geteuid() == 0; // for whom nothing is read-only
    ck_assert(chmod("w", 0666) == 0 && chmod(".", 0555) == 0 && (!root || seteuid(NOBODY) == 0));
    bool saved = file_save("w", write_and_die, NULL, &error);
    ck_assert((!root || seteuid(0) == 0) && chmod(".", 0755) == 0 && !saved);
    assert_has(error.message, "Permission denied");
    ck_assert_str_eq(read_text("w"), "precious");
}

TEST(a_closed_pipe_ends_it_quietly) {
    ck_assert_str_eq(shell("gradfall train --steps 1e9 --every 1 | head -n 1").err, "");
    ck_assert_str_eq(shell("trap '' PIPE; gradfall train --steps 1e9 --every 1 | head -n 1").err,
                     "");
}

TEST(an_interrupted_sweep_keeps_its_records) {
    Pty *pty = pty_open("exec gradfall sweep depth=0,1000 width=1 --steps 100000 --format jsonl",
                        4000, 24);
    pty_wait_for(pty, "\"settings\"");
    pty_send(pty, "\003");
    ck_assert_int_eq(pty_finish(pty), 128 + SIGINT);
    assert_has(pty->text, "{\"depth\": 0, \"width\": 1}}");
}

// A sanitizer needs terabytes of address space, so this runs with the long tests that it leaves
// out.
TEST_TRAINING(under_a_memory_limit_it_runs_or_says_why_not, 1) {
    Pty *pty = pty_open("ulimit -v 200000; gradfall", 100, 30);
    pty_wait_for(pty, "VANISHING");
    pty_send(pty, "f");
    pty_wait_for(pty, "activation relu");
    pty_send(pty, "\n:width 4096\n");
    pty_wait_for(pty, "of memory");
    pty_send(pty, "w>>>>>");
    pty_wait_for(pty, "It has learned");
    Outcome outcome = shell("ulimit -v 200000; gradfall train --width 2048");
    assert_has(outcome.err, "of memory");
    ck_assert_int_eq(shell("ulimit -v 200000; gradfall train --width 300 --steps 3").status, 0);
}

static long bytes_kept(const Timeline *timeline) {
    long bytes = 0;
    for (int i = 0; i < timeline->checkpoints->count; i++)
        bytes += (long)(timeline->checkpoints->items[i]->floats * sizeof(float));
    return bytes;
}

TEST_TRAINING(what_a_long_run_keeps_is_bounded, 1) {
    Timeline *timeline = start_run("depth=1 width=2 samples=40");
    long halfway = 0;
    for (int change = 1; change <= 1000; change++) {
        train_to(timeline, change * INT64_C(2000));
        change_run(timeline, change % 2 ? "activation=relu" : "activation=tanh");
        halfway = change == 500 ? bytes_kept(timeline) : halfway;
    }
    ck_assert_int_eq(bytes_kept(timeline), halfway);
    ck_assert(timeline->history->curve.segments[0].first == 0 &&
              curve_end(&timeline->history->curve) == 2000000);
}
