#include "gradfall/base/file.h"
#include "gradfall/cli/commands.h"
#include "gradfall/cli/progress.h"
#include "gradfall/data/input.h"
#include "gradfall/run/weights.h"
#include "gradfall/ui/loop.h"
#include "gradfall/ui/terminal.h"
#include "gradfall/ui/views.h"

#include <signal.h>
#include <string.h>

static Engine *start_engine(const Options *options, Error *error) {
    Script *scripts[MOST_LANES] = {options->script};
    for (int i = 0; i < options->rival_count; i++)
        scripts[i + 1] = script_varied(options->script, &options->rivals[i]);
    progress_watch_reading();
    Engine *engine = engine_start(scripts, options->rival_count + 1, options->paused, error);
    input_progress = NULL;
    for (int i = 0; i < options->rival_count; i++)
        script_free(scripts[i + 1]);
    return engine;
}

bool command_live(const Options *options, Error *error) {
    const Settings *start = &options->script->start;
    if (!script_check(options->script, error) ||
        !terminal_check(strcmp(start->data.source, "-") == 0, error) ||
        (*start->save_weights && !file_check_writable(start->save_weights, error)))
        return false;
    Engine *engine = start_engine(options, error);
    if (!engine)
        return false;
    App *app = app_new(engine, start, options->paused);
    if (options->rival_count > 0)
        app->scene.view = choice_find(view_choice, "race");
    bool opened = terminal_open(options->mouse, error);
    if (opened) {
        app->glyphs = options->glyphs >= 0 ? (GlyphTier)options->glyphs : terminal_display().glyphs;
        loop_run(app);
        terminal_close();
    }
    const Run *run = engine_stop(engine)->lanes[0]->run;
    bool saved = opened && (!*run->settings.save_weights ||
                            weights_save(run->network, run->settings.save_weights, error));
    app_free(app);
    if (terminal_ending())
        raise(terminal_ending());
    return saved;
}
