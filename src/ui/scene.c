#include "gradfall/ui/scene.h"

#include <math.h>
#include <stdlib.h>

// Each axis shows at least this, so that the usual switches need no change of scale.
static const Decades usual_range[BAR_KINDS] = {{-9, 3}, {-9, 3}, {-3, 3}};

// A bar takes a colour this many decades from where a healthy one is.
static const double troubled = 1.7;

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
        Decades needed = usual_range[kind];
        for (int lane = 0; lane < scene->snapshot->lane_count; lane++) {
            const Stats *stats = scene->snapshot->lanes[lane].stats;
            for (int layer = 0; layer < stats->count; layer++)
                needed = decades_with(needed, scene_bar(scene, stats, layer, kind));
        }
        soonest = fmin(soonest, axis_follow(&scene->axes[kind], needed, now));
    }
    return soonest;
}

// Gradients that are small because the network has learned are no trouble, so the verdict has a
// say.
Style scene_bar_style(const Scene *scene, const Lane *lane, double value, BarKind kind) {
    if (scene->stale)
        return INK_FAINT;
    if (!scene->hints || verdict_flow(lane->explanation.verdict) == FLOW_SOUND)
        return INK_HEALTHY;
    double healthy = kind == BARS_SIGNAL
                         ? 0
                         : fmin(0, lane->stats->layers[lane->stats->count - 1].average.error);
    if (value < healthy - troubled)
        return INK_VANISHING;
    return value > fmax(healthy, -1) + troubled ? INK_EXPLODING : INK_HEALTHY;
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
