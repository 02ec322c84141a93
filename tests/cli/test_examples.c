#include "gradfall/cli/help.h"
#include "support/program.h"
#include "support/screen.h"

enum { SEEDS = 20, LEAST_THAT_WORK = 19, STEPS_BEFORE_KEY = 500, STEPS_AFTER_KEY = 3000 };

static const double LEARNED = 0.9;

// "gradfall --depth 30" becomes " depth=30".
static Label assignments_in(const char *command) {
    Label all = {""};
    char name[40];
    char value[40];
    for (const char *at = strstr(command, "--"); at; at = strstr(at + 2, "--"))
        if (sscanf(at, "--%39s %39s", name, value) == 2)
            append(all.text, sizeof all.text, " %s=%s", name, value);
    return all;
}

// The key is the last letter of the example's purpose.
static bool stalls_until_the_key(const Example *example, int seed) {
    Screen *screen =
        screen_open(label("seed=%d%s", seed, assignments_in(example->command).text).text, 80, 24);
    bool stalled = strstr(screen_train(screen, STEPS_BEFORE_KEY), "VANISHING") != NULL;
    screen_press(screen, example->purpose[strlen(example->purpose) - 1]);
    screen_train(screen, STEPS_AFTER_KEY);
    return stalled && scene_stats(&screen->app->scene)->test.accuracy > LEARNED;
}

static json_t *records_of(const Example *example, int seed) {
    return records("%s --seed %d --format jsonl", example->command, seed);
}

static bool learns(const Example *example, int seed) {
    return number_in(last_of(records_of(example, seed)), "test_accuracy") > LEARNED;
}

// Three kinds of flower, each with petals of its own size.
static bool learns_a_table(const Example *example, int seed) {
    shell("seq 0 149 | awk 'BEGIN {print \"length,width,species\"} {k = $1 %% 3; "
          "print 2 * k + $1 %% 13 / 10 \",\" k + $1 %% 7 / 6 \",kind\" k}' >iris.csv");
    Label command = label("gradfall train%s", strchr(example->command, ' '));
    return learns(&(Example){command.text, ""}, seed);
}

static bool its_claims_hold(const Example *example, int seed) {
    return shell("%s --check --seed %d", example->command, seed).status == 0;
}

static bool blames_the_rate(const Example *example, int seed) {
    const json_t *result = last_of(records_of(example, seed));
    const char *cause = json_string_value(json_object_get(result, "cause"));
    const json_t *fix = json_array_get(json_object_get(result, "fixes"), 0);
    return cause && strcmp(cause, "lr") == 0 && fix && number_in(fix, "test_accuracy") > LEARNED;
}

static bool shows_a_contrast(const Example *example, int seed) {
    const json_t *cells = records_of(example, seed);
    double least = 1;
    double most = 0;
    for (size_t i = 0; i < json_array_size(cells); i++) {
        least = fmin(least, number_in(json_array_get(cells, i), "test_accuracy"));
        most = fmax(most, number_in(json_array_get(cells, i), "test_accuracy"));
    }
    return least < 0.65 && most > LEARNED;
}

static bool draws_a_picture(const Example *example, int seed) {
    return shell("%s --seed %d", example->command, seed).status == 0 &&
           strstr(read_text("slide.svg"), "</svg>");
}

// By a word of the command or its purpose.
static const struct {
    const char *word;
    bool (*works)(const Example *example, int seed);
} promises[] = {
    {"then press", stalls_until_the_key},
    {"gradfall train", learns},
    {"iris.csv", learns_a_table},
    {"gradfall lesson", its_claims_hold},
    {"gradfall diagnose", blames_the_rate},
    {"gradfall sweep", shows_a_contrast},
    {"gradfall export svg", draws_a_picture},
};

static int example_count(void) {
    int count = 0;
    while (examples[count].command)
        count++;
    return count;
}

TEST_TRAINING(every_example_in_the_help_works_on_19_seeds_of_20, example_count()) {
    const Example *example = &examples[i];
    Label line = label("%s # %s", example->command, example->purpose);
    int promise = 0;
    while (promise < COUNT(promises) && !strstr(line.text, promises[promise].word))
        promise++;
    ck_assert_msg(promise < COUNT(promises), "nothing tests %s", line.text);
    int worked = 0;
    for (int seed = 1; seed <= SEEDS; seed++)
        worked += promises[promise].works(example, seed);
    ck_assert_msg(worked >= LEAST_THAT_WORK, "%s works on %d seeds", line.text, worked);
}
