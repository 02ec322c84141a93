#include "gradfall/train/checkpoint.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LEAST_GAP_STEPS = 100 };

static const double budget_bytes = 256e6;

void checkpoint_free(Checkpoint *checkpoint) {
    if (checkpoint)
        free(checkpoint->averages);
    free(checkpoint);
}

Checkpoint *checkpoint_take(const Run *run, int applied) {
    size_t values = run->network->floats;
    size_t floats = values + run_optimizer_floats(run);
    Checkpoint *checkpoint = malloc(sizeof(Checkpoint) + floats * sizeof(float));
    if (!checkpoint)
        return NULL;
    size_t averages = averages_bytes(run->pass->graph->row_count);
    *checkpoint = (Checkpoint){run->settings,
                               run->clock,
                               applied,
                               run->optimizer.updates,
                               memcpy(allocate(1, averages), run->averages, averages),
                               averages,
                               floats};
    memcpy(checkpoint->values, run->network->values, values * sizeof(float));
    memcpy(checkpoint->values + values, run->optimizer.block, (floats - values) * sizeof(float));
    return checkpoint;
}

bool checkpoint_restore(const Checkpoint *checkpoint, Run *run, Error *error) {
    if (!run_reshape(run, &checkpoint->settings, error))
        return false;
    size_t values = run->network->floats;
    if (checkpoint->floats != values + run_optimizer_floats(run))
        return FAIL_FILE(error, "the data's file has changed since that step");
    run->clock = checkpoint->clock;
    run->optimizer.updates = checkpoint->updates;
    memcpy(run->averages, checkpoint->averages, checkpoint->averages_bytes);
    memcpy(run->network->values, checkpoint->values, values * sizeof(float));
    memcpy(run->optimizer.block, checkpoint->values + values,
           (checkpoint->floats - values) * sizeof(float));
    return true;
}

static void drop(Checkpoints *all, int index) {
    checkpoint_free(all->items[index]);
    all->count--;
    for (int i = index; i < all->count; i++)
        all->items[i] = all->items[i + 1];
}

static bool over_budget(const Checkpoints *all) {
    double bytes = 0;
    for (int i = 0; i < all->count; i++)
        bytes += (double)all->items[i]->floats * sizeof(float);
    return all->count > MOST_CHECKPOINTS || bytes > fmin(budget_bytes, memory_available() / 8);
}

// The one whose loss leaves the shortest replay. The one at the last change always stays.
static int least_needed(const Checkpoints *all) {
    int choice = -1;
    int64_t shortest = INT64_MAX;
    for (int i = 0; i < all->count; i++) {
        const Checkpoint *before = i > 0 ? all->items[i - 1] : NULL;
        int applied = all->items[i]->applied;
        if (applied == all->items[all->count - 1]->applied &&
            (!before || before->applied != applied))
            continue;
        int64_t gap = i + 1 < all->count
                          ? all->items[i + 1]->clock.step - (before ? before->clock.step : 0)
                          : INT64_MAX - 1;
        if (gap < shortest) {
            shortest = gap;
            choice = i;
        }
    }
    return choice;
}

void checkpoints_offer(Checkpoints *all, const Run *run, int applied) {
    const Checkpoint *last = all->count ? all->items[all->count - 1] : NULL;
    int64_t step = run->clock.step;
    int64_t gap = MAX(LEAST_GAP_STEPS, step / (2 * (int64_t)MOST_CHECKPOINTS));
    // A change that is being replayed has its checkpoints already.
    if (last &&
        (applied < last->applied || (applied == last->applied && (step < last->clock.step + gap ||
                                                                  step % LEAST_GAP_STEPS != 0))))
        return;
    Checkpoint *checkpoint = checkpoint_take(run, applied);
    if (!checkpoint)
        return;
    all->items[all->count++] = checkpoint;
    while (over_budget(all) && least_needed(all) >= 0)
        drop(all, least_needed(all));
}

const Checkpoint *checkpoints_before(const Checkpoints *all, int64_t step) {
    for (int i = all->count - 1; i >= 0; i--)
        if (all->items[i]->clock.step <= step)
            return all->items[i];
    return NULL;
}

void checkpoints_drop_after(Checkpoints *all, int64_t step, int applied) {
    while (all->count > 0 && (all->items[all->count - 1]->clock.step > step ||
                              all->items[all->count - 1]->applied > applied))
        drop(all, all->count - 1);
}

void checkpoints_copy(Checkpoints *to, const Checkpoints *from, int64_t step) {
    for (int i = 0; i < from->count && from->items[i]->clock.step <= step; i++) {
        const Checkpoint *original = from->items[i];
        size_t bytes = sizeof(Checkpoint) + original->floats * sizeof(float);
        Checkpoint *copy = malloc(bytes);
        if (!copy)
            return;
        memcpy(copy, original, bytes);
        copy->averages = memcpy(allocate(1, original->averages_bytes), original->averages,
                                original->averages_bytes);
        to->items[to->count++] = copy;
    }
}
