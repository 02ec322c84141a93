// The real binary: its commands, its loaders, and its screen on a pseudo-terminal.
#include "bench/bench.h"
#include "gradfall/base/random.h"
#include "support/spawn.h"

#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static struct rusage wait_for(pid_t child) {
    struct rusage usage = {0};
    int status = 0;
    if (wait4(child, &status, 0, &usage) != child || status != 0)
        printf("(that one FAILED) ");
    return usage;
}

static void time_command(const char *arguments) {
    double start = clock_seconds();
    pid_t child = fork();
    if (child == 0)
        become_shell(label("exec gradfall %s >/dev/null 2>&1", arguments).text);
    struct rusage usage = wait_for(child);
    printf("%7.2f s %6.0f MB  %s\n", clock_seconds() - start, (double)usage.ru_maxrss / 1e3,
           arguments);
}

// Ten numbers a row, of nine bytes each.
static void time_csv(int megabytes) {
    Label path = label("%dMB.csv", megabytes);
    FILE *file = fopen(path.text, "w");
    Random random = {1};
    for (int cell = 1; cell <= megabytes * 1000000 / 90 * 10; cell++)
        fprintf(file, cell % 10 ? "%.6f," : "%.6f\n", random_uniform(&random));
    fclose(file);
    time_command(label("train --steps 0 --depth 0 --data %s", path.text).text);
    printf("                   its numbers are %.0f MB\n", megabytes * 4.0 / 9);
    unlink(path.text);
}

void bench_commands(void) {
    static const char *const commands[] = {
        "train",
        "train --every 1 --format jsonl",
        "train --every 1 --format csv",
        "sweep",
        "diagnose",
        "lesson 1 --check",
        "export pytorch",
        "export svg",
        "export csv",
        "train --steps 0 --init orthogonal --width 1024",
        "train --steps 0 --init lsuv --width 300",
        "train --steps 0 --pretrain 1000",
        "train --steps 0 --width 2048 --save-weights w",
        "train --steps 0 --weights w",
        "train --steps 0 --data fashion-mnist",
    };
    char folder[] = "/tmp/gradfall-bench-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder) != 0)
        return;
    for (int i = 0; i < COUNT(commands); i++)
        time_command(commands[i]);
    unlink("w");
    time_csv(10);
    time_csv(100);
    rmdir(folder);
}

typedef struct {
    const char *name, *answers;
    double bytes_a_second; // that it reads
} Terminal;

#define ANSWERS "\033[6;19;10t\033]11;rgb:10/14/18\a"
#define KITTY "\033_Gi=1;OK\033\\" ANSWERS

static const Terminal in_cells = {"cells", "", HUGE_VAL};
static const Terminal in_pixels[] = {{"kitty", KITTY, HUGE_VAL}, {"sixel", ANSWERS, HUGE_VAL}};
static const Terminal far_away[] = {{"kitty at 1 Mbit/s", KITTY, 125e3},
                                    {"sixel at 1 Mbit/s", ANSWERS, 125e3}};

typedef struct {
    const Terminal *terminal;
    int master;
    pid_t child;
    double bytes;
    char tail[16]; // of the output, since what is looked for may be split between two reads
} Live;

static void press(const Live *live, const char *keys) {
    if (write(live->master, keys, strlen(keys)) < 0)
        abort();
}

// Reads once, and answers any question. Returns the text, which starts with the last one's tail.
static const char *read_output(Live *live) {
    static char output[1 << 16];
    size_t old = (size_t)snprintf(output, sizeof output, "%s", live->tail);
    double rate = live->terminal->bytes_a_second;
    ssize_t count =
        read(live->master, output + old, isfinite(rate) ? 1000 : sizeof output - 1 - old);
    if (count <= 0)
        return NULL;
    output[old + count] = '\0';
    live->bytes += (double)count;
    if (isfinite(rate))
        usleep((useconds_t)(1e6 * (double)count / rate));
    if (strstr(output, "\033]11;?"))
        press(live, live->terminal->answers);
    const char *rest = output;
    for (const char *at = NULL; (at = strstr(rest, "\033[c")); rest = at + 3)
        press(live, *live->terminal->answers ? "\033[?62;4c" : "\033[?62c");
    snprintf(live->tail, sizeof live->tail, "%s",
             MAX(rest, output + MAX(0, (int)(old + count) + 1 - (int)sizeof live->tail)));
    return output;
}

// Reads until `text` has been sent, or with none, for that long. Returns the seconds that it took.
static double watch(Live *live, const char *text, double seconds) {
    double start = clock_seconds();
    while (clock_seconds() < start + seconds) {
        if (poll(&(struct pollfd){live->master, POLLIN, 0}, 1, 1) <= 0)
            continue;
        const char *output = read_output(live);
        if (!output || (text && strstr(output, text)))
            break;
    }
    return clock_seconds() - start;
}

static Live open_live(const char *arguments, const Terminal *terminal) {
    Live live = {.terminal = terminal};
    live.master = spawn_on_terminal(label("LC_ALL=C.UTF-8 exec gradfall %s", arguments).text, 100,
                                    30, &live.child);
    return live;
}

// Returns the step that it ended at.
static double quit(Live *live, struct rusage *usage) {
    char output[1 << 16] = "";
    press(live, "q");
    for (const char *piece = NULL; (piece = read_output(live));)
        if (strstr(piece, "ended at step"))
            snprintf(output, sizeof output, "%s", piece);
    *usage = wait_for(live->child);
    close(live->master);
    double step = 0;
    for (const char *at = strstr(output, "ended at step"); at && *at && *at != ')'; at++)
        step = *at >= '0' && *at <= '9' ? 10 * step + (*at - '0') : step;
    return step;
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void time_keys(const char *arguments, const Terminal *terminal) {
    enum { PRESSES = 200 };
    double waits[PRESSES];
    Random random = {1};
    Live live = open_live(arguments, terminal);
    double first_frame = watch(&live, "Sigmoid", 60);

    watch(&live, "VANISHING", *arguments ? 60 : 0);
    for (int i = 0; i < PRESSES; i++) {
        watch(&live, NULL, 0.03 + 0.04 * random_uniform(&random));
        press(&live, i % 2 ? "s" : "t");
        waits[i] = watch(&live, i % 2 ? "[Sigmoid]" : "[Tanh]", 2);
    }
    quit(&live, &(struct rusage){0});
    qsort(waits, PRESSES, sizeof *waits, compare_doubles);
    printf("first frame %.0f ms; a key %.1f ms, or %.1f at the 99th percentile  %s %s\n",
           first_frame * 1e3, waits[PRESSES / 2] * 1e3, waits[PRESSES * 99 / 100] * 1e3,
           terminal->name, arguments);
}

static void time_idling(const char *arguments, const Terminal *terminal) {
    Live live = open_live(arguments, terminal);
    struct rusage usage;
    double seconds = watch(&live, NULL, 10);
    quit(&live, &usage);
    double busy = (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                  (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
    printf("%.2f%% of a core, %.1f MB, %.1f kB/s of output  %s %s\n", 100 * busy / seconds,
           (double)usage.ru_maxrss / 1e3, live.bytes / seconds / 1e3, terminal->name, arguments);
}

static void time_flat_out(void) {
    Live live = open_live("--paused", &in_cells);
    watch(&live, "VANISHING", 5);
    press(&live, ">>>>> ");
    double seconds = watch(&live, NULL, 8);
    double pace = quit(&live, &(struct rusage){0}) / seconds;
    printf("flat out: %.0f steps a second, %.0f%% of training alone\n", pace,
           100 * pace * seconds_a_step("lr=0.03"));
}

void bench_screen(void) {
    time_keys("", &in_cells);
    time_keys("--width 4096", &in_cells);
    time_idling("", &in_cells);
    time_idling("--at 400:activation=relu", &in_cells);
    time_idling("--paused", &in_cells);
    time_flat_out();
}

void bench_pixels(void) {
    for (int i = 0; i < COUNT(in_pixels); i++) {
        time_keys("", &in_pixels[i]);
        time_keys("", &far_away[i]);
        time_idling("--at 400:activation=relu", &in_pixels[i]);
        time_idling("--paused", &in_pixels[i]);
    }
}
