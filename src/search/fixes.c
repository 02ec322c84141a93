#include "gradfall/search/fixes.h"

#include "gradfall/search/candidates.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ATTEMPTS = 256, FINALISTS = 7, SEED_STRIDE = 7919 };

// Qualities run from 0 for guessing to 1 for perfect.
static const double solved = 0.9;
static const double as_good = 0.06; // within this of the best, the smaller change wins
static const double least_gain = 0.12;

typedef struct {
    Trial *trial, *others; // with the run's own seed, and with OTHER_SEEDS more
    double quality;        // over every seed that it was tried on
    int rank;              // its likeliest root
    bool works;
} Attempt;

typedef struct {
    Diagnosis *diagnosis;
    const Baseline *baseline;
    const atomic_bool *cancel;
    Script script;
    Trial trials[MOST_ATTEMPTS];
    int count;
} Search;

static Trial *add_trial(Search *search) {
    Trial *trial = &search->trials[search->count++];
    trial->steps = search->baseline->trial_steps;
    return trial;
}

static void run_from(Search *search, int first) {
    int count = search->count - first;
    atomic_fetch_add(&search->diagnosis->planned, count);
    trials_run(&search->script, search->trials + first, count, search->cancel,
               &search->diagnosis->tried);
}

static Trial *best_from(Search *search, int first) {
    Trial *best = NULL;
    for (Trial *trial = search->trials + first; trial < search->trials + search->count; trial++)
        if (!best || trial->quality > best->quality)
            best = trial;
    return best;
}

static Trial *try_candidates(Search *search, const Candidates *candidates) {
    int first = search->count;
    for (int i = 0; i < candidates->count; i++)
        changes_parse(&add_trial(search)->difference, 0, candidates->texts[i].text, &(Error){0});
    run_from(search, first);
    return best_from(search, first);
}

// Drops changes one at a time, the least suspect first, for as long as the fix still works.
static void pare_down(Search *search, const Trial *fix) {
    double enough = fix->quality - as_good / 2;
    while (fix && fix->difference.count > 1 &&
           search->count + fix->difference.count < MOST_ATTEMPTS - FINALISTS * OTHER_SEEDS) {
        const Changes *changes = &fix->difference;
        int first = search->count;
        for (int dropped = 0; dropped < changes->count; dropped++) {
            Trial *trial = add_trial(search);
            for (int i = 0; i < changes->count; i++)
                if (i != dropped)
                    changes_add(&trial->difference, 0, changes->items[i].setting,
                                changes->items[i].value, trial->difference.count > 0);
        }
        run_from(search, first);
        fix = NULL;
        for (int dropped = 0, least = -1; dropped < changes->count; dropped++) {
            int rank = suspicion_rank(&changes->items[dropped], &search->script.start);
            if (search->trials[first + dropped].quality >= enough && rank > least) {
                fix = &search->trials[first + dropped];
                least = rank;
            }
        }
    }
}

static const Change *root_of(const Changes *changes, const Settings *settings) {
    const Change *root = changes->items;
    for (const Change *change = root; change < changes->items + changes->count; change++)
        if (suspicion_rank(change, settings) < suspicion_rank(root, settings))
            root = change;
    return root;
}

// Among those that work, the smallest change nearest the root. Among the rest, the best result.
static int compare_attempts(const void *a, const void *b) {
    const Attempt *left = a;
    const Attempt *right = b;
    int sizes = left->trial->difference.count - right->trial->difference.count;
    if (left->works != right->works)
        return right->works - left->works;
    if (left->works && (sizes || left->rank != right->rank))
        return sizes ? sizes : left->rank - right->rank;
    return left->quality != right->quality
               ? (left->quality < right->quality) - (left->quality > right->quality)
               : (int)(left->trial - right->trial);
}

static void rank(Attempt *attempts, int count) {
    double best = 0;
    for (int i = 0; i < count; i++)
        best = fmax(best, attempts[i].quality);
    for (int i = 0; i < count; i++)
        attempts[i].works = attempts[i].quality >= best - as_good;
    qsort(attempts, (size_t)count, sizeof *attempts, compare_attempts);
}

// One seed can be lucky.
static void confirm(Search *search, Attempt *attempts, int count) {
    int first = search->count;
    for (int i = 0; i < count * OTHER_SEEDS; i++) {
        Trial *trial = add_trial(search);
        trial->difference = changes_copy(&attempts[i / OTHER_SEEDS].trial->difference);
        changes_add(
            &trial->difference, 0, setting_named("seed"),
            label("%d", search->script.start.seed / 2 + SEED_STRIDE * (i % OTHER_SEEDS + 1)).text,
            true);
    }
    run_from(search, first);
    for (int i = 0; i < count; i++) {
        attempts[i].others = &search->trials[first + i * OTHER_SEEDS];
        for (int seed = 0; seed < OTHER_SEEDS; seed++)
            attempts[i].quality += attempts[i].others[seed].quality;
        attempts[i].quality /= 1 + OTHER_SEEDS;
    }
}

static Stats *take_stats(Trial *trial) {
    Stats *stats = trial->stats;
    trial->stats = NULL;
    return stats;
}

static bool includes(const Changes *larger, const Changes *smaller) {
    int shared = 0;
    FOR_EACH (const Change, a, larger->items, larger->count)
        FOR_EACH (const Change, b, smaller->items, smaller->count)
            shared += a->setting == b->setting && strcmp(a->value, b->value) == 0;
    return shared >= smaller->count;
}

static bool helps(const Search *search, double quality) {
    return quality >= search->baseline->rival_quality + least_gain;
}

// A fix that only adds to a better one is not worth listing.
static void list_fixes(Search *search, const Attempt *attempts, int count) {
    Diagnosis *diagnosis = search->diagnosis;
    for (const Attempt *attempt = attempts;
         attempt < attempts + count && diagnosis->fix_count < MOST_FIXES; attempt++) {
        bool adds_nothing = !helps(search, attempt->quality);
        for (int i = 0; i < diagnosis->fix_count; i++)
            adds_nothing |= includes(&attempt->trial->difference, &diagnosis->fixes[i].changes);
        if (adds_nothing)
            continue;
        Fix *fix = &diagnosis->fixes[diagnosis->fix_count++];
        fix->changes = changes_copy(&attempt->trial->difference);
        fix->stats = take_stats(attempt->trial);
        for (int seed = 0; seed < OTHER_SEEDS; seed++)
            fix->others[seed] = take_stats(&attempt->others[seed]);
    }
}

// The likeliest root that, changed alone, wins most of what can be won. Failing that, the best
// fix's.
static const Setting *find_cause(const Search *search, int attempts, double best) {
    const Settings *settings = &search->script.start;
    const Change *cause = root_of(&search->diagnosis->fixes[0].changes, settings);
    double enough = best - 0.4 * (best - search->baseline->rival_quality);
    FOR_EACH (const Trial, trial, search->trials, attempts)
        if (trial->difference.count == 1 && trial->quality >= enough &&
            suspicion_rank(trial->difference.items, settings) < suspicion_rank(cause, settings))
            cause = trial->difference.items;
    return cause->setting;
}

static void choose_fixes(Search *search) {
    Attempt attempts[MOST_ATTEMPTS];
    int tried = search->count;
    int count = 0;
    FOR_EACH (Trial, trial, search->trials, tried)
        if (trial->stats && helps(search, trial->quality))
            attempts[count++] =
                (Attempt){trial, NULL, trial->quality,
                          suspicion_rank(root_of(&trial->difference, &search->script.start),
                                         &search->script.start),
                          false};
    rank(attempts, count);
    count = MIN(count, FINALISTS);
    confirm(search, attempts, count);
    rank(attempts, count);
    list_fixes(search, attempts, count);
    if (search->diagnosis->fix_count > 0)
        search->diagnosis->cause = find_cause(search, tried, attempts[0].quality);
}

void search_for_fixes(Diagnosis *diagnosis, const Baseline *baseline, const atomic_bool *cancel) {
    Search *search = NEW(Search, 1);
    search->diagnosis = diagnosis;
    search->baseline = baseline;
    search->cancel = cancel;
    // Fixes are tried on weights of their own, in the shape that a file gave.
    search->script.start = baseline->settings;
    search->script.start.weights[0] = '\0';
    bool redraw = diagnosis->script->changes.count > 0 || *baseline->settings.weights;

    Candidates candidates = simple_candidates(&baseline->settings, diagnosis->verdict, redraw);
    double simple = try_candidates(search, &candidates)->quality;
    if (simple < solved) {
        candidates = sweeping_candidates(&baseline->settings);
        const Trial *sweeping = try_candidates(search, &candidates);
        if (sweeping && sweeping->quality > simple + as_good && helps(search, sweeping->quality))
            pare_down(search, sweeping);
    }
    choose_fixes(search);
    for (int i = 0; i < search->count; i++)
        trial_free(&search->trials[i]);
    free(search);
}
