#include "gradfall/ui/app.h"

#include "gradfall/base/clock.h"
#include "gradfall/lesson/library.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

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
    lesson_free(app->player.lesson);
    free(app->player.text);
    prompt_forget_offers(&app->prompt);
    free(app->opened_path);
    free(app->clickable.hotspots.items);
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

void app_open(App *app, PanelId panel) {
    app->panel = panel;
    app->cursor = 0;
}

void app_open_prompt(App *app, const char *text) {
    app->under_prompt = app->panel == PANEL_OPTIONS ? app->panel : PANEL_NONE;
    app->prompt.recalled = -1;
    prompt_set_line(&app->prompt, text);
    app->panel = PANEL_PROMPT;
}

// After a lesson, the cursor is on the next.
void app_open_lessons(App *app) {
    int current = app->player.lesson ? choice_find(lesson_choice, app->player.lesson->name) : -1;
    app_open(app, PANEL_LESSONS);
    app->cursor = (current + 1) % choice_count(lesson_choice);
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

void app_show_notice(App *app, const Notice *notice) {
    app->message = *notice;
    show_message(app, notice->is_error);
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

bool app_in_pixels(const App *app) {
    return (app->pixels.protocol == GRAPHICS_KITTY || app->pixels.protocol == GRAPHICS_SIXEL) &&
           !app->prefers_cells && app->glyphs != GLYPHS_ASCII;
}

bool app_is_current(const App *app) {
    return app->scene.snapshot && app->scene.snapshot->commands_done == app->commands_sent;
}
