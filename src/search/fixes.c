#include "gradfall/search/fixes.h"

#include "gradfall/base/job.h"
#include "gradfall/base/memory.h"

#include <math.h>
#include <stdlib.h>

// A fixed number, so that what is found does not depend on the machine's cores.
enum { TRIALS_IN_ROUND = 2 };

static const double as_good = 0.06; // within this of the best, the smaller change wins
static const double as_good_at_root = 0.15;

void fix_search_try(FixSearch *search, const Origin *origin, Trial *trials, int count) {
    FOR_EACH (Trial, trial, trials, count)
        trial->steps = search->steps;
    atomic_fetch_add(&search->planned, count);
    trials_run(origin, trials, count, search->cancel, &search->tried);
}

static void run_from(FixSearch *search, int first) {
    fix_search_try(search, &search->origin, search->trials + first, search->count - first);
}

static const Trial *best_from(const FixSearch *search, int first) {
    const Trial *best = NULL;
    for (const Trial *trial = search->trials + first; trial < search->trials + search->count;
         trial++)
        if (!best || trial->quality > best->quality)
            best = trial;
    return best;
}

static bool helps(const FixSearch *search, double quality) {
    return quality >= search->trials[0].quality + LEAST_GAIN;
}

// The best of them, or NULL if there are none.
static const Trial *try_candidates(FixSearch *search, const Candidates *candidates,
                                   bool stops_early) {
    int first = search->count;
    for (int next = 0; next < candidates->count && !is_cancelled(search->cancel);) {
        int round = search->count;
        int end = stops_early ? MIN(next + TRIALS_IN_ROUND, candidates->count) : candidates->count;
        for (; next < end; next++)
            changes_parse(&search->trials[search->count++].difference, 0,
                          candidates->texts[next].text, &(Error){0});
        run_from(search, round);
        double best = best_from(search, first)->quality;
        if (best >= SOLVED && helps(search, best))
            break;
    }
    return best_from(search, first);
}

static void add_without(FixSearch *search, const Changes *changes, int dropped) {
    Changes *rest = &search->trials[search->count++].difference;
    for (int i = 0; i < changes->count; i++)
        if (i != dropped)
            changes_add(rest, 0, changes->items[i].setting, changes->items[i].value,
                        rest->count > 0);
}

// Drops changes one at a time, the least suspect first, for as long as the fix still works. While
// it is too long, the one that is missed least goes anyway.
static void pare_down(FixSearch *search, const Trial *fix) {
    double enough = fix->quality - as_good / 2;
    while (fix && fix->difference.count > 1 &&
           search->count + fix->difference.count <= MOST_TRIALS) {
        const Changes *changes = &fix->difference;
        int first = search->count;
        for (int dropped = 0; dropped < changes->count; dropped++)
            add_without(search, changes, dropped);
        run_from(search, first);
        fix = changes->count > search->most_changes ? best_from(search, first) : NULL;
        if (fix)
            enough = fmin(enough, fix->quality - as_good / 2);
        for (int dropped = 0, least = -1; dropped < changes->count; dropped++) {
            int rank = suspicion_rank(&changes->items[dropped], &search->patient.settings);
            if (search->trials[first + dropped].quality >= enough && rank > least) {
                fix = &search->trials[first + dropped];
                least = rank;
            }
        }
    }
}

const Change *root_of(const Changes *changes, const Settings *settings) {
    const Change *root = changes->items;
    FOR_EACH (const Change, change, changes->items, changes->count)
        if (suspicion_rank(change, settings) < suspicion_rank(root, settings))
            root = change;
    return root;
}

static int compare_attempts(const void *a, const void *b) {
    const Attempt *left = a;
    const Attempt *right = b;
    int sizes = left->trial->difference.count - right->trial->difference.count;
    if (left->works != right->works)
        return right->works - left->works;
    if (left->works && (sizes || left->rank != right->rank))
        return sizes ? sizes : left->rank - right->rank;
    // Of two that solve it, the earlier candidate teaches more.
    if (fmin(left->quality, right->quality) >= SOLVED || left->quality == right->quality)
        return (int)(left->trial - right->trial);
    return left->quality < right->quality ? 1 : -1;
}

void attempts_rank(Attempt *attempts, int count) {
    double best = 0;
    FOR_EACH (const Attempt, attempt, attempts, count)
        best = fmax(best, attempt->quality);
    FOR_EACH (Attempt, attempt, attempts, count)
        attempt->works = attempt->quality >= SOLVED ||
                         attempt->quality >=
                             best - (attempt->rank < RANK_FIRST_CURE ? as_good_at_root : as_good);
    qsort(attempts, (size_t)count, sizeof *attempts, compare_attempts);
}

static void try_all(FixSearch *search) {
    search->count = 1;
    run_from(search, 0);
    double if_left = search->trials[0].quality;
    if (if_left + LEAST_GAIN > 1)
        return;
    Candidates candidates = simple_candidates(&search->patient);
    const Trial *best = try_candidates(search, &candidates, search->stops_early);
    double simple = best ? best->quality : 0;
    if (simple >= SOLVED)
        return;
    candidates = sweeping_candidates(&search->patient);
    best = try_candidates(search, &candidates, false);
    if (best && best->quality > simple + as_good && helps(search, best->quality))
        pare_down(search, best);
}

int fix_search_run(FixSearch *search, Attempt attempts[MOST_TRIALS]) {
    try_all(search);
    const Settings *settings = &search->patient.settings;
    int count = 0;
    FOR_EACH (const Trial, trial, search->trials + 1, search->count - 1)
        if (trial->stats && trial->difference.count <= search->most_changes &&
            helps(search, trial->quality))
            attempts[count++] =
                (Attempt){trial, trial->quality,
                          suspicion_rank(root_of(&trial->difference, settings), settings), false};
    attempts_rank(attempts, count);
    return count;
}

void fix_search_free(FixSearch *search) {
    FOR_EACH (Trial, trial, search->trials, search->count)
        trial_free(trial);
}
