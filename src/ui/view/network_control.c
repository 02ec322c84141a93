#include "gradfall/ui/view/network_control.h"

#include "gradfall/settings/edits.h"
#include "gradfall/settings/shape.h"
#include "gradfall/ui/actions.h"
#include "gradfall/ui/view/network_layout.h"

#include <stdlib.h>

static const double seconds_a_column = 0.5;
static const double longest_way_seconds = 8;
static const double pulse_frame_seconds = 1.0 / 20;

void network_choose(App *app, DiagramPart part) {
    Scene *scene = &app->scene;
    scene->network = (NetworkState){.has_choice = part.unit != NO_UNIT, .choice = part};
    if (scene->network.has_choice)
        scene->layer = MAX(part.column - 1, 0);
}

// An image's weights are shown as pictures, and not as edges.
static bool has_edges_into(const Scene *scene, int column) {
    const Diagram *diagram = scene->snapshot->diagram;
    const DiagramColumn *before = diagram ? diagram_column(diagram, column - 1) : NULL;
    return !before || before->tiles != TILE_IMAGE;
}

static FeatureSet features_on(const Scene *scene) {
    return scene->settings.data.features ? scene->settings.data.features : PLAIN_FEATURES;
}

static bool is_switched_off(const Scene *scene, int column, int unit) {
    return column == 0 && network_has_features(scene) && !(features_on(scene) >> unit & 1);
}

// An input that is switched off has no edges, so the next that is on takes its place.
static DiagramPart with_live_source(const Scene *scene, DiagramPart part, int way) {
    while (part.from != NO_UNIT && is_switched_off(scene, part.column - 1, part.from))
        part.from = (part.from + way + FEATURE_KINDS) % FEATURE_KINDS;
    return part;
}

// Units and edges take turns. Up and down then move the end of the edge that was not just left.
static void move_across(App *app, DiagramPart part, int way) {
    const Scene *scene = &app->scene;
    int next = part.column + way;
    bool on_edge = part.from != NO_UNIT;
    if (on_edge)
        part = (DiagramPart){MIN(part.column, next), way < 0 ? part.from : part.unit, NO_UNIT};
    else if (next >= 0 && next < network_columns(scene)) {
        int level = MIN(part.unit, network_units(scene, next) - 1);
        part = !has_edges_into(scene, MAX(next, part.column)) ? (DiagramPart){next, level, NO_UNIT}
               : way < 0 ? (DiagramPart){part.column, part.unit, level}
                         : (DiagramPart){next, level, part.unit};
    }
    network_choose(app, with_live_source(scene, part, -1));
    app->scene.network.moves_target = way > 0;
}

static void move_down(App *app, DiagramPart part, int way) {
    bool moves_target = app->scene.network.moves_target;
    bool source = part.from != NO_UNIT && !moves_target;
    int units = network_units(&app->scene, part.column - source);
    int *end = source ? &part.from : &part.unit;
    *end = (*end + way + units) % units;
    network_choose(app, with_live_source(&app->scene, part, way));
    app->scene.network.moves_target = moves_target;
}

static void move(App *app, int key) {
    const Scene *scene = &app->scene;
    DiagramPart part = network_choice(scene);
    DiagramWindow window = scene->snapshot->request.window;
    if (key == PRESS_PAGE_UP || key == PRESS_PAGE_DOWN) {
        int way = MAX(window.columns - 1, 1) * (key == PRESS_PAGE_UP ? -1 : 1);
        int column = CLAMP(part.column + way, 0, network_columns(scene) - 1);
        network_choose(app, (DiagramPart){column, MAX(part.unit, 0), NO_UNIT});
    } else if (part.unit == NO_UNIT) {
        network_choose(app, (DiagramPart){window.first_column + 1, window.first_unit, NO_UNIT});
    } else if (key == PRESS_LEFT || key == PRESS_RIGHT) {
        move_across(app, part, key == PRESS_LEFT ? -1 : 1);
    } else {
        move_down(app, part, key == PRESS_UP ? -1 : 1);
    }
}

bool network_can_resize(const Scene *scene, int column) {
    return scene_can(scene, CAN(DO_CHANGE)) && column > 0 && column < network_columns(scene) - 1;
}

void network_resize(App *app, int column, int by) {
    const NetSpec *net = &app->scene.settings.net;
    if (stats_share_weights(scene_stats(&app->scene))) {
        app_assign(app, label("width=%d", MAX(1, net->width + by)).text);
        return;
    }
    if (column > net->depth || spec_width(net, column - 1) + by < 1)
        return;
    char widths[MAX_DEPTH * sizeof "4096,"] = "";
    for (int layer = 0; layer < net->depth; layer++)
        append(widths, sizeof widths, "%s%d", layer ? "," : "",
               spec_width(net, layer) + (layer == column - 1 ? by : 0));
    app_set(app, setting_named("layers"), widths);
}

void network_switch_feature(App *app, int feature) {
    app_set(app, setting_named("features"), features_toggled(&app->scene.settings, feature).text);
}

// Edits go by the choice and the settings, since the picture can be behind the keys.
const char *network_edit_name(const Scene *scene) {
    DiagramPart part = network_choice(scene);
    if (part.unit == NO_UNIT || !scene_can(scene, CAN(DO_CHANGE)))
        return NULL;
    if (part.from != NO_UNIT)
        return is_switched_off(scene, part.column - 1, part.from) ? NULL : "set weight";
    if (part.column == 0 && network_has_features(scene))
        return is_switched_off(scene, 0, part.unit) ? "switch on" : "switch off";
    if (!network_can_resize(scene, part.column) || stats_share_weights(scene_stats(scene)))
        return NULL;
    return units_find(&scene->settings.net.silenced, part.column - 1, part.unit) < 0 ? "silence"
                                                                                     : "restore";
}

static void ask_for_weight(App *app, DiagramPart part) {
    const Scene *scene = &app->scene;
    // Of a unit's gates, it is the one that is shown.
    const DiagramEdge *edge =
        scene->snapshot->diagram ? diagram_edge(scene->snapshot->diagram, part) : NULL;
    int row = edge ? edge->row : part.unit;
    int input = part.column == 1 && network_has_features(scene)
                    ? features_count(features_on(scene) & ((1U << part.from) - 1))
                    : part.from;
    int slot = settings_row_slot(&scene->settings, part.column - 1);
    Label layer = slot == MAX_DEPTH ? label("out") : label("%d", slot + 1);
    app_open_prompt(app, label("set-weight %s:%d:%d=", layer.text, row + 1, input + 1).text);
}

static void edit(App *app, DiagramPart part) {
    if (part.from != NO_UNIT) {
        ask_for_weight(app, part);
    } else if (part.column == 0) {
        network_switch_feature(app, part.unit);
    } else {
        char *units = silence_toggled(&app->scene.settings, part.column - 1, part.unit);
        app_set(app, setting_named("silence"), units);
        free(units);
    }
}

// It pauses the run, so that the example stays the same.
static void play_pulse(App *app) {
    NetworkState *state = &app->scene.network;
    if (!app->paused)
        action_run(app, action_named("pause"));
    state->pulsing = !state->pulsing;
    state->pulse_began = NAN;
}

double network_animate(Scene *scene, double now) {
    NetworkState *state = &scene->network;
    if (!state->pulsing)
        return HUGE_VAL;
    if (isnan(state->pulse_began))
        state->pulse_began = now;
    double one_way = fmin(seconds_a_column * (network_columns(scene) - 1), longest_way_seconds);
    double seconds = fmax(0, now - state->pulse_began);
    state->pulse = fmin(seconds / one_way, 2);
    state->pulsing = seconds < 2 * one_way + 3 * seconds_a_column; // it rests at its end
    return pulse_frame_seconds;
}

bool network_press(App *app, int key) {
    if (!app->scene.snapshot)
        return false;
    DiagramPart part = network_choice(&app->scene);
    switch (key) {
    case PRESS_UP:
    case PRESS_DOWN:
    case PRESS_LEFT:
    case PRESS_RIGHT:
    case PRESS_PAGE_UP:
    case PRESS_PAGE_DOWN:
        move(app, key);
        return true;
    case EDIT_KEY:
        if (network_edit_name(&app->scene))
            edit(app, part);
        else
            app_tell(app, "Choose a weight, one of two inputs’ features, or a plain layer’s unit.");
        return true;
    case PULSE_KEY:
        play_pulse(app);
        return true;
    case '-':
    case '+':
    case '=':
        if (!network_can_resize(&app->scene, part.column))
            return false;
        network_resize(app, part.column, key == '-' ? -1 : 1);
        return true;
    case PRESS_ESCAPE:
        if (part.unit == NO_UNIT && !app->scene.network.pulsing)
            return false;
        network_choose(app, (DiagramPart){0, NO_UNIT, NO_UNIT});
        return true;
    default:
        return false;
    }
}
