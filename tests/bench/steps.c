// A training step, for every row of the tables and at sizes that nothing was tuned to.
#include "bench/bench.h"
#include "gradfall/measure/moment.h"
#include "gradfall/net/learn/optimizer.h"
#include "gradfall/net/op/norm.h"

#include <math.h>
#include <stdlib.h>
#include <sys/resource.h>

// The least of several rounds, since a busy machine only ever adds time.
double seconds_a_step(const char *assignments) {
    Timeline *timeline = timeline_of(label("lr=1e-4 %s", assignments).text, false);
    double least = HUGE_VAL;
    for (int round = 0; round < 5; round++) {
        int64_t first = timeline->run->clock.step;
        double start = clock_seconds();
        while (clock_seconds() < start + 0.04)
            timeline_seek(timeline, timeline->run->clock.step + 8, &(Error){0});
        least =
            fmin(least, (clock_seconds() - start) / (double)(timeline->run->clock.step - first));
    }
    timeline_free(timeline);
    return least;
}

static void compare(const char *base, const char *change, double base_seconds) {
    double seconds = seconds_a_step(label("%s %s", base, change).text);
    printf("  %-44s %9.1f us %6.2fx\n", change, seconds * 1e6, seconds / base_seconds);
}

static void compare_choices(const char *base, const char *setting, ChoiceAt *choices,
                            double base_seconds) {
    for (int i = 0; choices(i); i++)
        compare(base, label("%s=%s", setting, choices(i)->name).text, base_seconds);
}

static void compare_features(const char *base) {
    static const char *const others[] = {
        "residual=on",
        "clip=1",
        "l1=0.001 l2=0.001",
        "dropout=0.1",
        "activation=sigmoid depth=10",
        "init=gaussian sigma=0.001",
        "bias=-9",
        "optimizer=adam init=gaussian sigma=0.001",
    };
    double seconds = seconds_a_step(base);
    printf("%s: %.1f us\n", base, seconds * 1e6);
    compare_choices(base, "activation", activation_choice, seconds);
    compare_choices(base, "optimizer", optimizer_choice, seconds);
    compare_choices(base, "norm", norm_choice, seconds);
    for (int i = 0; i < COUNT(others); i++)
        compare(base, others[i], seconds);
}

void bench_steps(void) {
    static const int widths[] = {20, 100, 300};
    static const int batches[] = {1, 50, 500};
    static const char *const networks[] = {"depth=6 activation=relu", "model=rnn length=20",
                                           "model=lstm length=20"};
    compare_features("activation=relu");
    compare_features("activation=relu width=300 batch=50");
    for (int i = 0; i < COUNT(networks) * 9; i++) {
        Label settings =
            label("%s width=%d batch=%d", networks[i / 9], widths[i / 3 % 3], batches[i % 3]);
        Timeline *timeline = timeline_of(settings.text, false);
        double operations = 6.0 * (double)timeline->run->graph->work * batches[i % 3];
        double seconds = seconds_a_step(settings.text);
        printf("%-46s %9.1f us %6.1f GFLOP/s\n", settings.text, seconds * 1e6,
               operations / seconds / 1e9);
        timeline_free(timeline);
    }
}

// Figures that must agree between CPUs to within rounding. Each level that this one has is run.
void bench_agreement(void) {
    static const char *const cases[] = {
        "",
        "depth=200",
        "activation=gelu norm=batch optimizer=adam lr=0.001 depth=3",
        "activation=tanh width=300 depth=2 dropout=0.1",
        "activation=elu norm=layer residual=on init=orthogonal data=wave",
        "model=lstm length=10",
        "model=rnn data=text length=10",
    };
    CpuLevel best = cpu_level;
    for (int i = 0; i < COUNT(cases); i++) {
        for (cpu_level = CPU_BASELINE; cpu_level <= best; cpu_level++) {
            Timeline *timeline = timeline_of(cases[i], false);
            timeline_seek(timeline, 5, &(Error){0});
            printf("level %d  loss %.5f  grad_log10 %.4f  %s\n", cpu_level,
                   timeline->run->pass->batch.loss,
                   magnitude_log10(pass_gradient(timeline->run->pass, 0)), cases[i]);
            timeline_free(timeline);
        }
    }
    cpu_level = best;
}

void bench_long_run(void) {
    Timeline *timeline = timeline_of("", true);
    for (int64_t change = 1; change <= 1000; change++) {
        Changes changes = {0};
        timeline_seek(timeline, change * 20000, &(Error){0});
        changes_parse(&changes, 0,
                      change % 2 ? "activation=relu init=he lr=0.01"
                                 : "activation=sigmoid init=xavier",
                      &(Error){0});
        timeline_change(timeline, &changes, &(Error){0});
        changes_free(&changes);
        struct rusage usage;
        getrusage(RUSAGE_SELF, &usage);
        if (change % 200 == 0)
            printf("step %s: %.1f MB at most; the plot runs from step %d to %s\n",
                   format_count(timeline->run->clock.step).text, (double)usage.ru_maxrss / 1e3,
                   (int)timeline->history->curve.segments[0].first,
                   format_count(curve_end(&timeline->history->curve)).text);
    }
    timeline_free(timeline);
}
