#include "gradfall/ui/scene.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

// An axis spans at least this many decades, so that a small difference does not look like a slope.
enum { LEAST_DECADES = 4 };

// For this long after a change, the axis keeps room for the bars as they were before it.
enum { STEPS_WITH_GHOSTS = 3000 };

// A bar's colour starts to turn this many decades from a healthy one's, and has turned by that
// many.
static const double turning = 0.8;
static const double turned = 3;

const Lane *scene_lane(const Scene *scene) {
    return &scene->snapshot->lanes[0];
}

const Stats *scene_stats(const Scene *scene) {
    return scene_lane(scene)->stats;
}

double bar_of_kind(const Bars *bars, BarKind kind) {
    return kind == BARS_GRADIENT ? bars->gradient : kind == BARS_ERROR ? bars->error : bars->signal;
}

double scene_bar(const Scene *scene, const Stats *stats, int layer, BarKind kind) {
    return bar_of_kind(bars_of(stats, layer, scene->snapshot->paused), kind);
}

void scene_accept(Scene *scene, Snapshot *snapshot) {
    if (scene->snapshot && scene->snapshot->edits != snapshot->edits) {
        const Stats *old = scene_stats(scene);
        scene->ghost_count = old->count;
        RESIZE(scene->ghosts, Bars, old->count);
        for (int i = 0; i < old->count; i++)
            scene->ghosts[i] = *bars_of(old, i, scene->snapshot->paused);
    }
    snapshot_free(scene->snapshot);
    scene->snapshot = snapshot;
}

void scene_free(Scene *scene) {
    snapshot_free(scene->snapshot);
    free(scene->sweep.typed);
    free(scene->ghosts);
}

double scene_prepare(Scene *scene, double now) {
    if (!scene->stale)
        scene->layer = MIN(scene->layer, scene_stats(scene)->count - 1);
    double soonest = HUGE_VAL;
    for (BarKind kind = 0; scene->snapshot && kind < BAR_KINDS; kind++) {
        Decades needed = {INT_MAX, INT_MIN};
        for (int lane = 0; lane < scene->snapshot->lane_count; lane++) {
            const Stats *stats = scene->snapshot->lanes[lane].stats;
            for (int layer = 0; layer < stats->count; layer++)
                needed = decades_with(needed, scene_bar(scene, stats, layer, kind));
        }
        for (int layer = 0; kind == BARS_GRADIENT && layer < scene->ghost_count &&
                            scene->ghost_count == scene_stats(scene)->count &&
                            scene_stats(scene)->age < STEPS_WITH_GHOSTS;
             layer++)
            needed = decades_with(needed, scene->ghosts[layer].gradient);
        if (needed.high == INT_MIN || kind == BARS_SIGNAL) // a sound signal is near 1
            needed.high = MAX(needed.high, 1);
        needed.low = MIN(needed.low, needed.high - LEAST_DECADES);
        soonest = fmin(soonest, axis_follow(&scene->axes[kind], needed, now));
    }
    return soonest;
}

// How far a value is from the last hidden layer's, on the way to the first's; or -1, if the bars do
// not slope that way.
static double share_of_slope(const Scene *scene, const Stats *stats, double value, BarKind kind,
                             double way) {
    double last = scene_bar(scene, stats, MAX(stats->count - 2, 0), kind);
    double slope = scene_bar(scene, stats, 0, kind) - last;
    return way * slope > 0.5 && isfinite(slope) ? fmax(0, (value - last) / slope) : -1;
}

// Gradients that are small because the network has learned are no trouble, so the verdict has a
// say.
Shade scene_bar_shade(const Scene *scene, const Lane *lane, double value, BarKind kind) {
    if (scene->stale)
        return INK_FAINT;
    double healthy = kind == BARS_SIGNAL
                         ? 0
                         : fmin(0, lane->stats->layers[lane->stats->count - 1].average.error);
    double below = fmax(0, healthy - turning - value);
    double above = fmax(0, value - fmax(healthy, -1) - turning);
    bool judged = lane->explanation.verdict != VERDICT_HEALTHY &&
                  lane->explanation.verdict != VERDICT_OVERFITTING;
    double trouble = judged ? (above - below) / (turned - turning) : 0;
    double way = verdict_flow(lane->explanation.verdict) == FLOW_TOO_LARGE   ? 1
                 : verdict_flow(lane->explanation.verdict) == FLOW_TOO_SMALL ? -1
                                                                             : 0;
    if (way != 0 && kind != BARS_SIGNAL) // a slope that the verdict blames shows, however gentle
        trouble = way * fmax(way * trouble, share_of_slope(scene, lane->stats, value, kind, way));
    return !scene->hints || (kind == BARS_SIGNAL && fabs(trouble) < 0.6) ? INK_FAINT
                                                                         : flow_shade(trouble);
}

Style verdict_style(Verdict verdict) {
    static const Ink inks[] = {[FLOW_SOUND] = INK_WARNING,
                               [FLOW_BLOCKED] = INK_WARNING,
                               [FLOW_TOO_SMALL] = INK_VANISHING,
                               [FLOW_TOO_LARGE] = INK_EXPLODING};
    return verdict == VERDICT_HEALTHY ? INK_GOOD : inks[verdict_flow(verdict)];
}

const void *scene_detail(const Scene *scene, DetailKind kind) {
    return scene->snapshot->request.kind == kind ? scene->snapshot->detail : NULL;
}

int scene_variant(const Scene *scene) {
    return scene->variants[scene->view];
}

const Theory *scene_theory(const Scene *scene) {
    return scene->show_theory ? scene->snapshot->theory : NULL;
}

bool scene_can(const Scene *scene, CommandSet commands) {
    return (scene->abilities & commands) == commands;
}

int scene_point_class(const Scene *scene) {
    return scene->point_class < scene_stats(scene)->classes ? scene->point_class : 0;
}
