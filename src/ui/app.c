#include "gradfall/ui/app.h"

#include "gradfall/base/clock.h"
#include "gradfall/base/wakeup.h"
#include "gradfall/ui/actions.h"
#include "gradfall/ui/frame.h"
#include "gradfall/ui/panel/panels.h"
#include "gradfall/ui/player.h"
#include "gradfall/ui/view/views.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

// Below these heights the selectors, and then the verdict and key bar, give their rows to the view.
enum {
    ROWS_FOR_SELECTORS = 16,
    ROWS_FOR_VERDICT = 8,
    ROWS_FOR_KEY_BAR = 12,
    ROWS_FOR_ALL_BESIDE_LESSON = 34
};

static const double seconds_between_looks = 0.1; // at work in the background
static const double seconds_of_patience = 0.025;
static const double reading_characters_a_second = 20;

App *app_new(Source *source, const Settings *settings, bool paused) {
    App *app = NEW(App, 1);
    app->source = source;
    app->paused = paused;
    app->scene.settings = *settings;
    app->scene.pace = DEFAULT_PACE;
    app->scene.hints = true;
    app->scene.abilities = source->abilities;
    return app;
}

void app_free(App *app) {
    player_stop(app);
    prompt_forget_offers(&app->prompt);
    free(app->opened_path);
    scene_free(&app->scene);
    app->source->close(app->source);
    free(app);
}

void app_send(App *app, SourceCommand command) {
    if (!scene_can(&app->scene, CAN(command.kind))) {
        source_command_free(&command);
        return;
    }
    app->commands_sent = app->source->send(app->source, command);
    if (CAN(command.kind) & SEARCH_COMMANDS) {
        app->scene.findings[command.search] = app->source->findings(app->source, command.search);
        return;
    }
    app->changes_made +=
        command.kind == DO_CHANGE || command.kind == DO_RESTART || command.kind == DO_UNDO;
    if (command.kind != DO_MEASURE && command.kind != DO_PACE)
        app->last_edit = app->commands_sent;
    if (command.kind == DO_UNDO || command.kind == DO_SEEK || command.kind == DO_LOAD)
        app->last_jump = app->commands_sent;
}

bool app_may(App *app, CommandSet commands) {
    bool able = scene_can(&app->scene, commands);
    if (!able)
        app_tell(app, "That cannot be done with this run.");
    return able;
}

bool app_follow_searches(App *app) {
    bool at_work = false;
    for (SearchKind kind = 0; kind < SEARCH_KINDS; kind++) {
        const Progress *progress = app->source->findings(app->source, kind);
        app->scene.findings[kind] = progress;
        at_work |= progress && progress->at_work;
    }
    return at_work;
}

void app_open(App *app, const Panel *panel) {
    app->panel = panel;
    app->cursor = 0;
}

static void show_message(App *app, bool is_error) {
    text_make_safe(app->message.text);
    app->message.is_error = is_error;
    app->message_until =
        is_error
            ? HUGE_VAL
            : clock_seconds() + 2 + (double)strlen(app->message.text) / reading_characters_a_second;
}

void app_tell(App *app, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(app->message.text, sizeof app->message.text, format, arguments);
    va_end(arguments);
    show_message(app, false);
}

void app_complain(App *app, const Error *error) {
    snprintf(app->message.text, sizeof app->message.text, "%s", error->message);
    show_message(app, true);
}

// The settings change here at once, so that the key is acknowledged while the source catches up.
bool app_change(App *app, Changes changes) {
    if (!app_may(app, CAN(DO_CHANGE))) {
        changes_free(&changes);
        return false;
    }
    Settings wanted = app->scene.settings;
    Error error;
    bool valid = true;
    for (int i = 0; i < changes.count && valid; i++)
        valid = settings_change(&wanted, changes.items[i].setting, changes.items[i].value, &error);
    if (!valid || !settings_check(&wanted, &error) ||
        (app->player.lesson && !exercise_allows(app->player.lesson, &wanted, &error))) {
        app_complain(app, &error);
        changes_free(&changes);
        return false;
    }
    app->scene.settings = wanted;
    app_send(app, (SourceCommand){DO_CHANGE, true, .changes = changes});
    return true;
}

bool app_set(App *app, const Setting *setting, const char *value) {
    Changes changes = {0};
    changes_add(&changes, 0, setting, value, false);
    return app_change(app, changes);
}

bool app_assign(App *app, const char *assignments) {
    Changes changes = {0};
    Error error;
    if (changes_parse(&changes, 0, assignments, &error))
        return app_change(app, changes);
    app_complain(app, &error);
    changes_free(&changes);
    return false;
}

void app_press(App *app, int key) {
    bool something_open = app->panel || (*app->message.text && app->message.is_error);
    app->message.text[0] = '\0';
    const View *view = view_table[app->scene.view];
    if (app->panel && app->panel->press(app, key))
        return;
    if (key == PRESS_ESCAPE) {
        if (!something_open && !app_is_current(app))
            app->source->stop_reading(app->source);
        if (!something_open)
            player_stop(app);
        app->panel = NULL;
        return;
    }
    if ((view->press && view->press(app, key)) || player_press(app, key))
        return;
    const Action *action = action_for_key(key);
    if (action)
        action_run(app, action);
}

bool app_is_current(const App *app) {
    return app->scene.snapshot && app->scene.snapshot->commands_done == app->commands_sent;
}

bool app_receive(App *app) {
    Snapshot *snapshot = app->source->take(app->source);
    if (!snapshot)
        return false;
    // Ghosts of another run would claim a change that nobody made.
    bool other_run = app->scene.snapshot && app->scene.snapshot->commands_done < app->last_start;
    scene_accept(&app->scene, snapshot);
    if (other_run)
        app->scene.ghost_count = 0;
    if (snapshot->commands_done >= app->last_edit) {
        app->scene.settings = snapshot->lanes[0].settings;
        app->last_jump = 0;
        app->paused = snapshot->paused;
    }
    player_follow(app);
    if (snapshot->notice.serial != app->notices_seen) {
        app->notices_seen = snapshot->notice.serial;
        app->message = snapshot->notice;
        show_message(app, snapshot->notice.is_error);
    }
    return true;
}

static void wait_for_snapshot(App *app, double seconds) {
    wakeup_wait(&(Wakeup){app->source->descriptor, -1}, seconds);
    app_receive(app);
}

bool app_knows_settings(App *app) {
    for (double until = clock_seconds() + seconds_of_patience;
         app->last_jump && clock_seconds() < until;)
        wait_for_snapshot(app, until - clock_seconds());
    return !app->last_jump;
}

static void ask_for_view(App *app, const View *view, Area body) {
    const Scene *scene = &app->scene;
    Area picture = view->picture ? view->picture(body, scene) : (Area){0};
    Request wanted = {view->choose_detail ? view->choose_detail(scene) : view->detail,
                      scene->layer,
                      scene_variant(scene),
                      picture.width,
                      picture.height,
                      scene->show_theory};
    const Request *last = &app->request;
    if (wanted.kind == last->kind && wanted.layer == last->layer &&
        wanted.variant == last->variant && wanted.columns == last->columns &&
        wanted.rows == last->rows && wanted.theory == last->theory)
        return;
    app->request = wanted;
    app_send(app, (SourceCommand){DO_MEASURE, .request = wanted});
}

// In a short window, a lesson's text takes the rows of the selectors, the verdict and the key bar.
static Area draw_frame(const App *app, Area screen, bool with_keys) {
    const Scene *scene = &app->scene;
    const Lesson *lesson = app->player.lesson;
    bool bare = view_table[scene->view]->bare || (lesson && !lesson_is_exercise(lesson) &&
                                                  screen.height < ROWS_FOR_ALL_BESIDE_LESSON);
    bool with_verdict =
        screen.height >= ROWS_FOR_VERDICT && (!lesson || (!bare && !lesson_is_exercise(lesson)));
    Area body = screen;
    draw_header(&body, scene, !bare && screen.height >= ROWS_FOR_SELECTORS);
    Area key_bar = area_part(body, 0, body.height - 1, body.width,
                             with_keys && !bare && screen.height >= ROWS_FOR_KEY_BAR);
    if (key_bar.height > 0)
        draw_key_bar(&body, scene);
    if (lesson)
        draw_lesson(&body, app, !with_verdict);
    if (with_verdict)
        draw_verdict(&body, lesson ? area_part(body, 0, 0, 0, 0) : key_bar, scene);
    return body;
}

static double draw_view(App *app, Area screen, double now, bool with_keys) {
    Scene *scene = &app->scene;
    const View *view = view_table[scene->view];
    scene->stale = !scene->snapshot || scene->snapshot->commands_done < app->last_edit;
    double next_change = scene_prepare(scene, now);
    for (int i = 0; view_choice(i); i++)
        if (view_table[i]->tend)
            view_table[i]->tend(app, i == scene->view);
    if (app_follow_searches(app))
        next_change = fmin(next_change, seconds_between_looks);
    Area body = draw_frame(app, screen, with_keys);
    app->footer_rows = screen.height - (body.y + body.height);
    if (scene->snapshot) {
        view->draw(body, scene);
        ask_for_view(app, view, body);
    } else {
        draw_text_centred(body, body.height / 2, INK_FAINT, "Drawing the starting weights…");
    }
    return next_change;
}

double app_draw(App *app, Area screen, double now) {
    app->size = (ScreenSize){screen.width, screen.height};
    double next_change = draw_view(app, screen, now, true);
    if (app->panel)
        app->panel->draw(screen, app);
    if (*app->message.text && now < app->message_until) {
        draw_message(screen, app->footer_rows, &app->message);
        next_change = fmin(next_change, app->message_until - now);
    }
    return next_change;
}

// A row shorter, so that the view has the size that it was measured for.
void app_draw_picture(App *app, Canvas *canvas) {
    bool had_keys = !view_table[app->scene.view]->bare && !app->player.lesson &&
                    app->size.height > ROWS_FOR_SELECTORS;
    canvas->tier = app->glyphs;
    canvas->colours = COLOURS_256;
    draw_view(app, canvas_reset(canvas, app->size.width, app->size.height - had_keys),
              clock_seconds(), !had_keys);
}

void app_draw_settled(App *app, Canvas *canvas) {
    for (int round = 0; round < 2 || !app_is_current(app); round++) {
        while (!app_is_current(app))
            wait_for_snapshot(app, HUGE_VAL);
        while (app_follow_searches(app))
            wait_for_snapshot(app, seconds_between_looks / 10);
        app_draw_picture(app, canvas);
    }
}
