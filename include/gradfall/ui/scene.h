// All that a view draws from.
#pragma once

#include "gradfall/draw/axis.h"
#include "gradfall/source/source.h"

typedef enum { BARS_GRADIENT, BARS_ERROR, BARS_SIGNAL, BAR_KINDS } BarKind;

// In the order that Tab takes.
typedef enum {
    VIEW_OVERVIEW,
    VIEW_CHAIN,
    VIEW_DISTRIBUTIONS,
    VIEW_ACTIVATION,
    VIEW_WEIGHTS,
    VIEW_HISTORY,
    VIEW_RACE,
    VIEW_SWEEP,
    VIEW_PRESENTER,
    VIEW_NETWORK,
    VIEW_COUNT
} ViewId;

typedef struct {
    int variant; // that the grid was made for
    int cursor;
    char *typed; // the axes that were last given at the prompt
} SweepState;

typedef struct {
    bool has_choice;
    DiagramPart choice;
    bool moves_target; // ↑ and ↓ move the chosen edge's right end, and not its left
    bool pulsing;
    double pulse_began; // by the clock, or NAN until the next frame
    double pulse;       // from 0 at the input, through 1 at the output, to 2 at the input again
} NetworkState;

typedef struct {
    Snapshot *snapshot; // NULL until the first has come
    Settings settings;  // as the user has asked, which can be ahead of the snapshot
    bool stale;         // the snapshot is behind the keys
    bool hints;         // whether verdicts, their colours and fixes are shown
    int64_t pace;
    int view, layer;
    int variants[VIEW_COUNT];
    SteadyAxis axes[BAR_KINDS];
    Bars *ghosts; // each layer's bars before the last change
    int ghost_count;
    bool show_theory;
    int point_class;      // of the points that a click adds; see scene_point_class
    CommandSet abilities; // the source's
    const Progress *findings[SEARCH_KINDS]; // each NULL without such a search
    SweepState sweep;
    NetworkState network;
} Scene;

// Takes the snapshot over, and keeps the old one's bars as ghosts if a change lies between them.
void scene_accept(Scene *scene, Snapshot *snapshot);
void scene_free(Scene *scene);

// Brings the axes up to date. Returns the seconds until an axis will want to narrow.
double scene_prepare(Scene *scene, double now);

const Lane *scene_lane(const Scene *scene); // the run that keys change
const Stats *scene_stats(const Scene *scene);

// Steady while training runs, and exact when paused.
double scene_bar(const Scene *scene, const Stats *stats, int layer, BarKind kind);
double bar_of_kind(const Bars *bars, BarKind kind);

// From blue, through green, to orange. A sound signal is grey.
Shade scene_bar_shade(const Scene *scene, const Lane *lane, double value, BarKind kind);
Style verdict_style(Verdict verdict);

// What the open view measured, or NULL if the snapshot was taken for another.
const void *scene_detail(const Scene *scene, DetailKind kind);
int scene_variant(const Scene *scene);

// NULL unless it is to be shown, and has come.
const Theory *scene_theory(const Scene *scene);

bool scene_can(const Scene *scene, CommandSet commands); // all of them

// Among the classes that the data has now.
int scene_point_class(const Scene *scene);
