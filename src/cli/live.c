#include "gradfall/base/file.h"
#include "gradfall/cli/commands.h"
#include "gradfall/cli/progress.h"
#include "gradfall/data/input.h"
#include "gradfall/report/arguments.h"
#include "gradfall/ui/loop.h"
#include "gradfall/ui/player.h"
#include "gradfall/ui/saving.h"
#include "gradfall/ui/terminal.h"
#include "gradfall/ui/views.h"

#include <signal.h>
#include <string.h>

App *start_app(const Options *options, Script *script, bool paused, Error *error) {
    Script *scripts[MOST_LANES] = {script};
    for (int i = 0; i < options->rival_count; i++)
        scripts[i + 1] = script_varied(script, &options->rivals[i]);
    progress_watch_reading();
    Engine *engine = engine_start(scripts, options->rival_count + 1, paused, error);
    input_progress = NULL;
    for (int i = 0; i < options->rival_count; i++)
        script_free(scripts[i + 1]);
    if (!engine)
        return NULL;
    App *app = app_new(engine, &script->start, paused);
    app->scene.hints = options->hints;
    app->scene.layer = (int)CLAMP(options->layer - 1, 0, MAX_DEPTH);
    app->scene.view = options->view >= 0         ? options->view
                      : options->rival_count > 0 ? choice_find(view_choice, "race")
                                                 : 0;
    return app;
}

static bool finish(const Timeline *timeline, const Options *options, Error *error) {
    const Run *run = timeline->run;
    if (!terminal_ending() || terminal_ending() == SIGINT) {
        Script *past = script_until(timeline->script, run->clock.step);
        printf("To make this run again (it ended at step %s):\ngradfall",
               format_count(run->clock.step).text);
        write_arguments(stdout, past);
        puts("");
        fflush(stdout);
        script_free(past);
    }
    return save_weights_at_end(timeline->run, options, error);
}

bool play_live(const Options *options, Lesson *lesson, Error *error) {
    Script *script = lesson ? lesson_script(lesson, 0, &(int64_t){0})
                            : script_new(&options->script->start, &options->script->changes);
    const Settings *start = &script->start;
    bool possible = script_check(script, error) &&
                    terminal_check(strcmp(start->data.source, "-") == 0, error) &&
                    (!*start->save_weights || file_check_writable(start->save_weights, error));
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
    bool opened = terminal_open(options->mouse, error);
    if (opened) {
        app->glyphs = options->glyphs >= 0 ? (GlyphTier)options->glyphs : terminal_display().glyphs;
        loop_run(app);
        terminal_close();
    }
    const Session *session = engine_stop(app->engine);
    bool done = opened && finish(session->lanes[0], options, error);
    app_free(app);
    if (terminal_ending())
        raise(terminal_ending());
    return done;
}

bool command_live(const Options *options, Error *error) {
    return play_live(options, NULL, error);
}
