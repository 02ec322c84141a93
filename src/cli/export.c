#include "gradfall/report/export.h"
#include "gradfall/base/workers.h"
#include "gradfall/cli/progress.h"
#include "gradfall/cli/runners.h"
#include "gradfall/report/export_kinds.h"
#include "gradfall/ui/picture.h"
#include "gradfall/ui/saving.h"
#include "gradfall/ui/view/views.h"

#include <stdlib.h>
#include <unistd.h>

// The same app as on the screen, drawn once it has caught up.
static bool export_picture(const Options *options, const ExportKind *kind, Error *error) {
    if (kind->format != PRINT_SVG && isatty(STDOUT_FILENO))
        return FAIL_USAGE(error, "send the picture to a file, as in gradfall export %s > slide%s",
                          kind->choice.name, kind->choice.title);
    if (options->view == VIEW_RACE && options->rival_count == 0)
        return FAIL_USAGE(error, "a race needs a rival, as in --vs activation=relu");
    workers_keep_priority();
    App *app = start_app(options, options->script, true, error);
    if (!app)
        return false;
    app->glyphs = options->glyphs >= 0 ? (GlyphTier)options->glyphs : GLYPHS_BRAILLE;
    app->size = options->size;
    app_send(app, (SourceCommand){DO_SEEK, .number = options->steps});
    Canvas canvas = {0};
    app_draw_settled(app, &canvas);
    Print print;
    bool made = print_canvas(&print, &canvas, kind->format, error);
    if (made && *print.warning.text)
        fprintf(stderr, "gradfall: %s\n", print.warning.text);
    if (made)
        write_print(stdout, &print);
    free(print.bytes);
    canvas_free(&canvas);
    app_free(app);
    return made;
}

bool command_export(const Options *options, Error *error) {
    int kind = 0;
    char kinds[100] = "";
    choice_list(export_choice, " ", kinds, sizeof kinds);
    if (options->word_count == 0)
        return FAIL_USAGE(error, "export what? Choose from: %s", kinds);
    if (!choice_parse(export_choice, "export", options->words[0], &kind, error))
        return false;
    if (!export_table[kind].write)
        return export_picture(options, &export_table[kind], error);
    if (options->typed_rival_count > 0)
        return FAIL_USAGE(error,
                          "only a picture shows a race; gradfall train --vs prints its records");
    progress_start();
    Timeline *timeline = timeline_new(options->script, true, &interrupted, error);
    // The history needs the whole run, and the rows its last change. What is prepared is made from
    // the run's script alone.
    const ExportKind *export = &export_table[kind];
    const Changes *changes = &options->script->changes;
    int64_t last_change = changes->count ? changes->items[changes->count - 1].step : 0;
    int64_t end =
        export->write == write_history_csv ? options->steps : MIN(last_change, options->steps);
    Exported exported = {timeline, options->steps, options->every, NULL};
    bool ready = timeline && announce_inputs(options->script, error) &&
                 (export->prepare ? export->prepare(&exported, error)
                                  : timeline_seek(timeline, end, error) == MOMENT_READY);
    if (ready)
        export->write(stdout, &exported);
    free(exported.text);
    timeline_free(timeline);
    return ready;
}
