#include "gradfall/search/finalists.h"

#include "gradfall/base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CONFIRMED = 7, OTHER_SEEDS = 2, SEED_STRIDE = 7919 };

// One seed can be lucky.
static void confirm(FixSearch *search, Attempt *attempts, int count) {
    Trial *others = NEW(Trial, count * OTHER_SEEDS);
    for (int i = 0; i < count * OTHER_SEEDS; i++) {
        int seed = search->origin.script->start.seed / 2 + SEED_STRIDE * (i % OTHER_SEEDS + 1);
        others[i].difference = changes_copy(&attempts[i / OTHER_SEEDS].trial->difference);
        changes_add(&others[i].difference, 0, setting_named("seed"), label("%d", seed).text, true);
    }
    fix_search_try(search, &search->origin, others, count * OTHER_SEEDS);
    for (int i = 0; i < count * OTHER_SEEDS; i++) {
        attempts[i / OTHER_SEEDS].quality += others[i].quality;
        trial_free(&others[i]);
    }
    FOR_EACH (Attempt, attempt, attempts, count)
        attempt->quality /= 1 + OTHER_SEEDS;
    attempts_rank(attempts, count);
    free(others);
}

static bool includes(const Changes *larger, const Changes *smaller) {
    int shared = 0;
    FOR_EACH (const Change, a, larger->items, larger->count)
        FOR_EACH (const Change, b, smaller->items, smaller->count)
            shared += a->setting == b->setting && strcmp(a->value, b->value) == 0;
    return shared >= smaller->count;
}

// One that only adds to a better one is not worth listing. The first place is left for the run.
static int choose(Trial *finals, const Attempt *attempts, int count, double if_left) {
    int chosen = 1;
    FOR_EACH (const Attempt, attempt, attempts, count) {
        bool adds_nothing = attempt->quality < if_left + LEAST_GAIN;
        for (int i = 1; i < chosen; i++)
            adds_nothing |= includes(&attempt->trial->difference, &finals[i].difference);
        if (!adds_nothing && chosen <= MOST_FIXES)
            finals[chosen++].difference = changes_copy(&attempt->trial->difference);
    }
    return chosen;
}

// Of the score that is printed.
static double final_quality(const Trial *trial) {
    return trial->stats && !trial->stats->overflow ? stats_main_score(trial->stats)->quality : 0;
}

static void move_trial(Trial *to, Trial *from) {
    memcpy(to, from, sizeof *to);
    memset(from, 0, sizeof *from);
}

// The cause is that of the first chosen fix that holds up. One that scores higher without touching
// the cause only hides it.
static void list(Finalists *finalists, Trial *finals, int count, const Settings *settings) {
    double enough = MIN(final_quality(finals), finals->quality) + LEAST_GAIN;
    double to_beat = 0;
    move_trial(&finalists->if_left, finals);
    for (Trial *fix = finals + 1; fix < finals + count; fix++) {
        double quality = final_quality(fix);
        if (quality < enough)
            continue;
        if (!finalists->cause)
            finalists->cause = root_of(&fix->difference, settings)->setting;
        if (changes_name(&fix->difference, finalists->cause))
            to_beat = MAX(to_beat, quality);
        else if (quality > to_beat)
            continue;
        int place = finalists->count++;
        for (; place > 0 && final_quality(&finalists->fixes[place - 1]) < quality; place--)
            move_trial(&finalists->fixes[place], &finalists->fixes[place - 1]);
        move_trial(&finalists->fixes[place], fix);
    }
}

void finalists_find(Finalists *finalists, FixSearch *search) {
    Origin tested = search->origin;
    Script *validated = script_copy(tested.script);
    validated->start.validates = true;
    search->origin.script = validated;
    Attempt attempts[MOST_TRIALS];
    int count = fix_search_run(search, attempts);
    count = MIN(count, MOST_CONFIRMED);
    confirm(search, attempts, count);
    search->origin = tested;
    script_free(validated);

    Trial finals[1 + MOST_FIXES] = {0};
    count = choose(finals, attempts, count, search->trials[0].quality);
    fix_search_try(search, &tested, finals, count > 1 ? count : 0);
    list(finalists, finals, count, &search->patient.settings);
    FOR_EACH (Trial, trial, finals, count)
        trial_free(trial);
}

void finalists_free(Finalists *finalists) {
    trial_free(&finalists->if_left);
    FOR_EACH (Trial, fix, finalists->fixes, finalists->count)
        trial_free(fix);
}
