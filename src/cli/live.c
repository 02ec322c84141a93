#include "gradfall/base/file.h"
#include "gradfall/cli/progress.h"
#include "gradfall/cli/runners.h"
#include "gradfall/data/input.h"
#include "gradfall/report/arguments.h"
#include "gradfall/report/savers.h"
#include "gradfall/ui/loop.h"
#include "gradfall/ui/player.h"
#include "gradfall/ui/saving.h"
#include "gradfall/ui/terminal.h"
#include "gradfall/ui/view/views.h"

#include <signal.h>
#include <string.h>

App *start_app(const Options *options, Script *script, bool paused, Error *error) {
    Script *scripts[MOST_LANES] = {script};
    for (int i = 0; i < options->rival_count; i++)
        scripts[i + 1] = options->rival_scripts[i];
    progress_watch_reading();
    Source *source = trainer_start(scripts, options->rival_count + 1, paused, savers, error);
    input_progress = NULL;

    if (!source)
        return NULL;
    App *app = app_new(source, &script->start, paused);
    app->scene.hints = options->hints;
    app->scene.layer = (int)CLAMP(options->layer - 1, 0, MAX_DEPTH);
    app->scene.view = options->view >= 0         ? options->view
                      : options->rival_count > 0 ? VIEW_RACE
                                                 : VIEW_OVERVIEW;
    return app;
}

static void print_command(const Session *session, const char *weights_path) {
    int64_t step = session_position(session);
    Script *past = script_until(session->lanes[0]->script, step);
    if (*weights_path && script_reads(past, weights_path)) {
        printf("This run ended at step %s. It cannot be made again, since its weights replace "
               "those that it started from.\n",
               format_count(step).text);
    } else {
        printf("To make this run again (it ended at step %s):\ngradfall", format_count(step).text);
        write_arguments(stdout, past);
        puts("");
    }
    fflush(stdout);
    script_free(past);
}

static bool finish(App *app, const Options *options, Error *error) {
    if (!trainer_wind_down(app->source))
        fputs("Finishing the save. Ctrl-C gives it up, and keeps the old file.\n", stderr);
    Session *session = trainer_stop(app->source);
    const char *path = options->script->start.save_weights;
    if (session->notice.serial != app->notices_seen && session->notice.is_error)
        fprintf(stderr, "gradfall: %s\n", session->notice.text);
    if (!terminal_ending() || terminal_ending() == SIGINT)
        print_command(session, path);
    if (!*path)
        return true;
    const Setting *reader = script_reads(session->lanes[0]->script, path);
    if (reader && reader != setting_named("weights"))
        return refuse_to_replace(path, reader->choice.name, error);
    if (app->opened_path && file_is_same(path, app->opened_path))
        return refuse_to_replace(path, app->player.lesson ? "lesson" : "config", error);
    return session_arrive(session) && save_weights_at_end(session->lanes[0]->run, options, error);
}

bool play_live(const Options *options, Lesson *lesson, Error *error) {
    Script *script =
        lesson ? lesson_script(lesson, 0, &(int64_t){0}) : script_copy(options->script);
    const Settings *start = &script->start;
    bool possible = script_check(script, error) &&
                    terminal_check(strcmp(start->data.source, "-") == 0, error) &&
                    options_check_output(options, script, error);
    App *app = possible ? start_app(options, script, options->paused || lesson, error) : NULL;
    script_free(script);
    if (!app) {
        lesson_free(lesson);
        return false;
    }
    if (lesson)
        player_start(app, lesson);
    else if (options->config)
        announce_replay(app, options->config);
    bool opened = terminal_open(options->mouse, (GraphicsMode)options->graphics, error);
    if (opened) {
        app->glyphs = options->glyphs >= 0 ? (GlyphTier)options->glyphs : terminal_display().glyphs;
        loop_run(app);
        terminal_close();
    }
    bool done = opened && finish(app, options, error);
    app_free(app);
    if (terminal_ending())
        raise(terminal_ending());
    return done;
}

bool command_live(const Options *options, Error *error) {
    return play_live(options, NULL, error);
}
