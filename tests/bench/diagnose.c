// How often diagnose is right, on seeded random set-ups.
#include "gradfall/search/diagnose.h"
#include "bench/bench.h"
#include "gradfall/base/random.h"

#include <math.h>

enum { BROKEN = 200, SOUND = 100, STEPS = 2000 };

static const double trains = 0.8; // 90% on two classes
static const double fails = 0.5;

static const char *const data[] = {"spiral", "spiral", "circles", "xor",
                                   "moons",  "blobs",  "wave",    "plane"};
static const char *const units[] = {
    "relu init=he",       "relu", "tanh",         "tanh init=orthogonal",
    "leaky-relu init=he", "elu",  "gelu init=he", "selu init=lecun"};
static const char *const extras[] = {"kink=0",
                                     "kink=0",
                                     "optimizer=adam lr=0.003",
                                     "optimizer=momentum lr=0.01",
                                     "residual=on",
                                     "norm=layer",
                                     "l2=1e-4",
                                     "batch=64",
                                     "dropout=0.05"};
static const char *const faults[] = {
    "init=zero",
    "init=constant",
    "init=gaussian sigma=0.01",
    "init=gaussian sigma=3",
    "init=uniform depth=20",
    "gain=0.1",
    "gain=6",
    "activation=sigmoid depth=12",
    "activation=step",
    "activation=linear",
    "activation=softplus init=xavier depth=15",
    "depth=60",
    "depth=0",
    "width=1",
    "lr=5",
    "lr=100",
    "lr=1e-5",
    "lr=1e-8",
    "bias=-4",
    "bias=6",
    "l2=2",
    "l1=0.1",
    "dropout=0.85",
    "clip=1e-5",
    "freeze=out init=zero",
    "loss=mse gain=4",
};

#define PICK(list, random) (list)[random_below(random, COUNT(list))]

static double quality_with(const Script *script, const Changes *changes, int seed) {
    Trial trial = {.difference = changes_copy(changes), .steps = STEPS};
    changes_add(&trial.difference, 0, setting_named("seed"), label("%d", seed).text, false);
    static const atomic_bool never;
    trials_run(&(Origin){.script = script}, &trial, 1, &never, NULL);
    trial_free(&trial);
    return trial.quality;
}

static double quality(const char *settings) {
    Script *script = script_of(settings);
    double result = quality_with(script, &(Changes){0}, script->start.seed);
    script_free(script);
    return result;
}

static Label draw_sound(Random *random) {
    for (;;) {
        Label settings = label("seed=%d", 1 + random_below(random, 1000));
        append(settings.text, sizeof settings.text, " depth=%d", 2 + random_below(random, 10));
        append(settings.text, sizeof settings.text, " width=%d", 16 << random_below(random, 3));
        append(settings.text, sizeof settings.text, " data=%s", PICK(data, random));
        append(settings.text, sizeof settings.text, " activation=%s", PICK(units, random));
        append(settings.text, sizeof settings.text, " %s", PICK(extras, random));
        if (quality(settings.text) >= trains)
            return settings;
    }
}

// One fault, or in a third of the cases two.
static Label draw_broken(Random *random) {
    for (;;) {
        Label settings = draw_sound(random);
        for (int count = random_below(random, 3) ? 1 : 2; count > 0; count--)
            append(settings.text, sizeof settings.text, " %s", PICK(faults, random));
        if (quality(settings.text) < fails)
            return settings;
    }
}

static bool is_right(const char *settings, bool broken, double *slowest) {
    Script *script = script_of(settings);
    double start = clock_seconds();
    Diagnosis *diagnosis = diagnosis_start(script, STEPS, 0, false);
    job_wait(&diagnosis->job, HUGE_VAL);
    *slowest = fmax(*slowest, clock_seconds() - start);
    bool right = broken ? diagnosis->found.count > 0 &&
                              quality_with(script, &diagnosis->found.fixes[0].difference,
                                           script->start.seed + 5000) >= trains
                        : !diagnosis->cause;
    if (!right)
        printf("  missed: %s -> %s\n", settings,
               diagnosis->found.count ? fix_label(&diagnosis->found.fixes[0]).text : "no fix");
    diagnosis_free(diagnosis);
    script_free(script);
    return right;
}

void bench_diagnose(void) {
    Random random = {2027};
    int fixed = 0;
    int blamed = 0;
    double slowest = 0;
    for (int i = 0; i < BROKEN; i++)
        fixed += is_right(draw_broken(&random).text, true, &slowest);
    for (int i = 0; i < SOUND; i++)
        blamed += !is_right(draw_sound(&random).text, false, &slowest);
    printf("first fix trains on a fresh seed: %d of %d broken set-ups\n", fixed, BROKEN);
    printf("a setting is blamed: %d of %d sound set-ups\nslowest: %.1f s\n", blamed, SOUND,
           slowest);
}
