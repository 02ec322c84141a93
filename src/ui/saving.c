#include "gradfall/ui/saving.h"

#include "gradfall/base/file.h"
#include "gradfall/lesson/library.h"
#include "gradfall/lesson/reader.h"

#include "gradfall/report/export_kinds.h"
#include "gradfall/settings/reads.h"
#include "gradfall/ui/legend.h"
#include "gradfall/ui/panel/panel.h"
#include "gradfall/ui/picture.h"
#include "gradfall/ui/player.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static void draw_question(Area screen, App *app) {
    Label question = label("%.150s exists. Replace it?", file_name(app->saving.path));
    Area inside = draw_panel_frame(screen, MAX(text_columns(screen.canvas, question.text) + 4, 40),
                                   5, "replace a file", "y or Enter replace  n or Esc keep it");
    draw_text(inside, 0, 1, INK_PLAIN, question.text);
}

static bool answer(App *app, int key) {
    app->panel = PANEL_NONE;
    if (key == 'y' || key == 'Y' || key == PRESS_ENTER)
        app->saving.write(app, app->saving.path);
    else
        app_tell(app, "The file was kept.");
    return true;
}

const Panel replace_panel = {draw_question, answer};

static void write_run(App *app, const char *path);

// Only a saved run that holds nothing more may be replaced, and only by what it has become.
static bool check_not_input(const App *app, Error *error) {
    const char *path = app->saving.path;
    const Snapshot *snapshot = app->scene.snapshot;
    const Setting *reader = script_reads(&(Script){.start = app->scene.settings}, path);
    for (int i = 0; i < snapshot->lane_count && !reader; i++)
        reader = script_reads(snapshot->lanes[i].script, path);
    if (reader)
        return refuse_to_replace(path, reader->choice.name, error);
    return !app->opened_path || !file_is_same(path, app->opened_path) ||
           (app->opened_bare_run && app->saving.write == write_run) ||
           refuse_to_replace(path, app->player.lesson ? "lesson" : "config", error);
}

static void save_as(App *app, const char *path, void (*write)(App *app, const char *path)) {
    if (!*path) {
        app_tell(app, "Give the file a name, as in :%s FILE.", app->prompt.earlier[0]);
        return;
    }
    if (!app->scene.snapshot) {
        app_tell(app, "Nothing was saved: the run has not begun yet.");
        return;
    }
    file_expand_home(app->saving.path, sizeof app->saving.path, path);
    app->saving.write = write;
    Error error;
    if (!check_not_input(app, &error))
        app_complain(app, &error);
    else if (access(app->saving.path, F_OK) == 0)
        app_open(app, PANEL_REPLACE);
    else
        write(app, app->saving.path);
}

static void send_save(App *app, const char *path, SaveKind save) {
    if (app_may(app, CAN(DO_SAVE)))
        app_send(app, (SourceCommand){DO_SAVE, app->saving.kind, .path = copy_string(path),
                                      .save = save});
}

static void write_weights(App *app, const char *path) {
    send_save(app, path, SAVE_WEIGHTS);
}

void save_weights_as(App *app, const char *path) {
    save_as(app, path, write_weights);
}

static void write_run(App *app, const char *path) {
    send_save(app, path, SAVE_RUN);
}

static void write_export(App *app, const char *path) {
    if (export_table[app->saving.kind].write) {
        send_save(app, path, SAVE_EXPORT);
        return;
    }
    Canvas canvas = {0};
    Error error;
    Print print;
    app_draw_measured(app, &canvas);
    if (print_canvas(&print, &canvas, export_table[app->saving.kind].format, &error) &&
        file_save(path, write_print, &print, &error))
        app_tell(app, "Saved %s.%s%s", path, *print.warning.text ? " " : "", print.warning.text);
    else
        app_complain(app, &error);
    free(print.bytes);
    canvas_free(&canvas);
}

static bool ends_in(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

static int export_for_name(const char *path) {
    for (int i = 0; export_choice(i); i++)
        if (ends_in(path, export_choice(i)->title))
            return i;
    return -1;
}

void save_run_as(App *app, const char *path) {
    app->saving.kind = export_for_name(path);
    save_as(app, path,
            app->saving.kind >= 0           ? write_export
            : ends_in(path, ".safetensors") ? write_weights
                                            : write_run);
}

// "svg slide.svg", "svg" or "slide.svg"
void export_as(App *app, const char *words) {
    size_t length = strcspn(words, " ");
    const char *path = words + length + strspn(words + length, " ");
    app->saving.kind = choice_find(export_choice, label("%.*s", (int)length, words).text);
    if (app->saving.kind < 0) {
        app->saving.kind = export_for_name(words);
        path = words;
    }
    if (app->saving.kind < 0)
        app_tell(app, "Export svg, png, pdf, csv, pytorch or data, as in `:export svg slide.svg`");
    else
        save_as(app,
                *path ? path : label("gradfall%s", export_choice(app->saving.kind)->title).text,
                write_export);
}

void announce_replay(App *app, const Lesson *saved) {
    free(app->opened_path);
    app->opened_path = copy_string(saved->name);
    app->opened_bare_run = lesson_is_bare_run(saved);
    int64_t steps = 0;
    Script *script = lesson_whole_script(saved, &steps);
    if (script->changes.count > 0)
        app_tell(app, "Replaying %s steps from the start. Each change comes at its own step.",
                 format_count(steps).text);
    script_free(script);
}

// These are read on the screen's own thread, which must not wait for a pipe's writer.
static Lesson *open_at_once(Lesson *(*open)(const char *, Error *), const char *path,
                            Error *error) {
    struct stat about;
    if (strcmp(path, "-") != 0 && (stat(path, &about) != 0 || !S_ISFIFO(about.st_mode)))
        return open(path, error);
    error_set(error, STATUS_BAD_FILE, "%s is a pipe, which only the command line can take", path);
    return NULL;
}

void load_run(App *app, const char *path) {
    char whole[PROMPT_LENGTH];
    Error error;
    file_expand_home(whole, sizeof whole, path);
    Lesson *lesson = open_at_once(lesson_read, whole, &error);
    if (!lesson) {
        app_complain(app, &error);
        return;
    }
    player_stop(app);
    SourceCommand command = {DO_LOAD, .scripts = {lesson_whole_script(lesson, &(int64_t){0})}};
    for (int i = 0; i < lesson->rival_count; i++)
        command.scripts[i + 1] = lesson_whole_script(lesson->rivals[i], &(int64_t){0});
    app_send(app, command);
    if (lesson->rival_count > 0)
        app->scene.view = VIEW_RACE;
    app->last_start = app->commands_sent;
    announce_replay(app, lesson);
    lesson_free(lesson);
}

void play_lesson(App *app, const char *name) {
    char whole[PROMPT_LENGTH];
    Error error;
    file_expand_home(whole, sizeof whole, name);
    Lesson *lesson = *name ? open_at_once(lesson_open, whole, &error) : NULL;
    if (lesson)
        player_start(app, lesson);
    else if (*name)
        app_complain(app, &error);
    else
        app_open_lessons(app);
}
