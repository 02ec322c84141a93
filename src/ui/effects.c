#include "gradfall/ui/effects.h"

#include "gradfall/settings/shape.h"
#include "gradfall/settings/value.h"
#include "gradfall/stats/walk.h"
#include "gradfall/ui/receive.h"
#include "gradfall/ui/view/views.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const int64_t paces[] = {1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, FLAT_OUT};

// One press of an arrow moves about this part of the run.
enum { TRAVEL_PARTS = 50 };

static void set_by_key(App *app, const Setting *setting, const char *value) {
    const Settings *settings = &app->scene.settings;
    if (app_change(app, changes_for_key(settings, setting, value)) &&
        setting == setting_named("optimizer")) {
        const Choice *optimizer = value_choice(settings, setting);
        app_tell(app, "%s: %s. It often suits lr %g; `-` and `+` change that.", optimizer->title,
                 optimizer->summary, settings_usual_rate(settings));
    }
}

void act_assign(App *app, const Action *action) {
    set_by_key(app, action_setting(action), strchr(action->text, '=') + 1);
}

void move_setting(App *app, const Setting *setting, int direction) {
    if (!app_knows_settings(app)) {
        app_tell(app, "Still on the way to that step. Press it again in a moment.");
        return;
    }
    Label next = value_neighbour(&app->scene.settings, setting, direction);
    char *widths = setting == setting_named("width")
                       ? uneven_widths_moved(&app->scene.settings, direction)
                       : NULL;
    if (widths)
        set_by_key(app, setting_named("layers"), widths);
    else if (*next.text)
        set_by_key(app, setting, next.text);
    else
        app_tell(app, "Keys take %s no further. Type a value after `:`.", setting->choice.name);
    free(widths);
}

void act_move_setting(App *app, const Action *action) {
    const Setting *setting = action_setting(action);
    move_setting(app,
                 setting == setting_named("depth") ? depth_setting(&app->scene.settings) : setting,
                 action->direction);
}

void act_toggle_clip(App *app, const Action *action) {
    app_set(app, action_setting(action), app->scene.settings.update.clip > 0 ? "0" : "1");
}

// Sends on a setting that was edited in a copy.
static void set_from(App *app, const Settings *edited, const Action *action) {
    char *value = value_text(edited, action_setting(action));
    app_set(app, action_setting(action), value);
    free(value);
}

static int chosen_slot(const App *app) {
    return settings_row_slot(&app->scene.settings, app->scene.layer);
}

void act_freeze(App *app, const Action *action) {
    Settings edited = app->scene.settings;
    uint16_t *frozen = &edited.net.frozen[chosen_slot(app)];
    *frozen = !*frozen;
    set_from(app, &edited, action);
}

void act_nudge(App *app, const Action *action) {
    Settings edited = app->scene.settings;
    edited.net.nudges[chosen_slot(app)]++;
    set_from(app, &edited, action);
}

void act_own_activation(App *app, const Action *action) {
    if (chosen_slot(app) == MAX_DEPTH) {
        app_tell(app, "The output layer has no activation. `↑` chooses a hidden one.");
        return;
    }
    Settings edited = app->scene.settings;
    settings_next_own_activation(&edited, chosen_slot(app));
    set_from(app, &edited, action);
}

void act_point_class(App *app, const Action *action) {
    Scene *scene = &app->scene;
    if (!scene->snapshot)
        return;
    const Stats *stats = scene_stats(scene);
    if (stats->classes == 0 || stats->features != 2 || stats_share_weights(stats)) {
        app_tell(app, "Points can be added only to data with two inputs and classes.");
        return;
    }
    scene->point_class = (scene_point_class(scene) + 1) % stats->classes;
    app_tell(app, "A click in the prediction adds a point, and so does `:add-point 0.5,-1:%d`",
             scene->point_class + 1);
}

void act_pause(App *app, const Action *action) {
    app->paused = !app->paused;
    app_send(app, (SourceCommand){DO_PAUSE, .number = app->paused});
}

void act_step(App *app, const Action *action) {
    app->paused = true;
    app_send(app, (SourceCommand){.kind = DO_STEP});
}

void act_pace(App *app, const Action *action) {
    // A lesson's pace can lie between two of these.
    int64_t now = app->scene.pace == FLAT_OUT ? INT64_MAX : app->scene.pace;
    int above = 0;
    while (above < COUNT(paces) - 1 &&
           paces[above] < now + (action->direction > 0 && now < INT64_MAX))
        above++;
    app->scene.pace = paces[action->direction > 0 ? above : MAX(above - 1, 0)];
    app_send(app, (SourceCommand){DO_PACE, .number = app->scene.pace});
}

void act_restart(App *app, const Action *action) {
    app_send(app, (SourceCommand){DO_RESTART, .number = action->direction});
}

// From where the last arrow was going, if the source has not got there yet.
static int64_t travelling_from(const App *app) {
    bool under_way =
        app->last_edit == app->last_seek && app->scene.snapshot->commands_done < app->last_seek;
    return under_way ? app->seek_goal : scene_stats(&app->scene)->step;
}

void seek_step(App *app, int64_t step) {
    const Curve *curve = &scene_lane(&app->scene)->curve;
    if (curve->count == 0)
        return;
    app->paused = true;
    app->seek_goal = CLAMP(step, curve->segments[0].first, curve_end(curve));
    app_send(app, (SourceCommand){DO_SEEK, .number = app->seek_goal});
    app->last_seek = app->commands_sent;
}

// It stops at each change on the way, since those are the moments to branch from.
void act_travel(App *app, const Action *action) {
    if (!app->scene.snapshot)
        return;
    const Lane *lane = scene_lane(&app->scene);
    int64_t from = travelling_from(app);
    int64_t stride =
        (int64_t)fmax(1, round_step((double)MAX(curve_end(&lane->curve), 1), TRAVEL_PARTS));
    int64_t to = action->direction > 0 ? (from / stride + 1) * stride
                                       : (from + stride - 1) / stride * stride - stride;
    for (int i = 0; i < lane->script->changes.count; i++) {
        int64_t step = lane->script->changes.items[i].step;
        if (step > MIN(from, to) && step < MAX(from, to))
            to = step;
    }
    seek_step(app, to);
}

void act_jump(App *app, const Action *action) {
    if (app->scene.snapshot)
        seek_step(app, action->direction > 0 ? MAX_STEP : 0);
}

void act_undo(App *app, const Action *action) {
    app_send(app, (SourceCommand){.kind = DO_UNDO});
}

static void describe_layer(App *app) {
    const Stats *stats = scene_stats(&app->scene);
    const LayerStats *layer = &stats->layers[app->scene.layer];
    app_tell(app, "At step %s, %s: %d distinct of %d units, %s dead, %s saturated.",
             format_count(stats->step).text, stats_layer_name(stats, app->scene.layer).text,
             layer->distinct_units, layer->units, format_percent(layer->dead).text,
             format_percent(layer->saturated).text);
}

static void choose_layer(App *app, int layer) {
    app->scene.layer = layer;
    if (app->scene.view == VIEW_OVERVIEW)
        describe_layer(app);
}

void act_choose_layer(App *app, const Action *action) {
    if (!app->scene.snapshot)
        return;
    int count = scene_stats(&app->scene)->count;
    choose_layer(app, (app->scene.layer + action->direction + count) % count);
}

void click_layer(App *app, Click click) {
    if (click.index < scene_stats(&app->scene)->count)
        choose_layer(app, click.index);
}

void act_next_view(App *app, const Action *action) {
    int count = choice_count(view_choice);
    do
        app->scene.view = (app->scene.view + action->direction + count) % count;
    while (!scene_can(&app->scene, view_table[app->scene.view]->needs));
    if (!app->player.lesson && !view_table[app->scene.view]->bare)
        app_tell(app, "View %d of %d. A digit goes straight to one, and `?` explains this one.",
                 app->scene.view + 1, count);
}

void act_show_view(App *app, const Action *action) {
    app->scene.view = (int)action->view;
}

// The walk through the chain rule needs its numbers to hold still.
void act_variant(App *app, const Action *action) {
    Scene *scene = &app->scene;
    const View *view = view_table[scene->view];
    int count = MAX(view->variants, 1);
    if (scene->view == VIEW_CHAIN && scene->snapshot && !stats_share_weights(scene_stats(scene))) {
        count = 1 + walk_moves(scene_stats(scene), scene->layer);
        if (!app->paused) {
            scene->variants[scene->view] = 0;
            act_pause(app, action);
        }
    }
    scene->variants[scene->view] =
        (MIN(scene_variant(scene), count - 1) + action->direction + count) % count;
}

void act_theory(App *app, const Action *action) {
    app->scene.show_theory = !app->scene.show_theory || app->scene.view != VIEW_OVERVIEW;
    app->scene.view = VIEW_OVERVIEW;
}

// From the finest to the plainest, and round again.
void act_glyphs(App *app, const Action *action) {
    if (app_in_pixels(app)) {
        app->prefers_cells = true;
    } else {
        app->glyphs = (GlyphTier)((app->glyphs + 1) % (GLYPHS_ASCII + 1));
        app->prefers_cells = app->glyphs != GLYPHS_BRAILLE;
    }
    if (app_in_pixels(app))
        app_tell(app, "Drawing in pixels, by %s.",
                 graphics_choice((int)app->pixels.protocol)->title);
    else
        app_tell(app, "Drawing in %s. %s", glyph_tier_choice((int)app->glyphs)->title,
                 app->pixels.why_not ? app->pixels.why_not : "");
}

// The run is judged where it is, or further on if the last change has not had its time.
static void fixes_open(App *app) {
    if (!app->scene.snapshot)
        return;
    const Lane *lane = scene_lane(&app->scene);
    int64_t step = lane->stats->step;
    app_send(app,
             (SourceCommand){DO_SEARCH, MAX(step, step - lane->stats->age + USUAL_STEPS),
                             .scripts = {script_until(lane->script, step)}, .search = SEARCH_FIXES,
                             .locked = exercise_all_locks(app->player.lesson)});
    app_open(app, PANEL_FIXES);
}

void act_take_hint(App *app, const Action *action) {
    const Scene *scene = &app->scene;
    if (scene->hints && scene->snapshot && !scene->stale &&
        hint_has_changes(&scene->snapshot->hint))
        app_change(app, hint_changes(&scene->snapshot->hint));
    else
        app_tell(app, "There is no hint to take just now.");
}

void act_find_fix(App *app, const Action *action) {
    if (app->scene.hints)
        fixes_open(app);
    else
        app_tell(app, "Hints are off, and so are the fixes.");
}

void act_pin(App *app, const Action *action) {
    app_send(app, (SourceCommand){.kind = action->direction > 0 ? DO_PIN : DO_UNPIN});
    if (action->direction > 0 || app->scene.view == VIEW_RACE)
        app->scene.view = action->direction > 0 ? VIEW_RACE : VIEW_OVERVIEW;
}

static void toggle_panel(App *app, PanelId panel) {
    app_open(app, app->panel == panel ? PANEL_NONE : panel);
}

void act_options(App *app, const Action *action) {
    toggle_panel(app, PANEL_OPTIONS);
}

void act_lessons(App *app, const Action *action) {
    app_open_lessons(app);
}

void act_prompt(App *app, const Action *action) {
    app_open_prompt(app, "");
}

void act_menu(App *app, const Action *action) {
    toggle_panel(app, PANEL_MENU);
}

void act_help(App *app, const Action *action) {
    toggle_panel(app, PANEL_HELP);
}

void act_quit(App *app, const Action *action) {
    app->quit = true;
}
