#include "gradfall/base/file.h"
#include "gradfall/base/workers.h"
#include "gradfall/cli/advice.h"
#include "gradfall/cli/progress.h"
#include "gradfall/cli/runners.h"
#include "gradfall/measure/moment.h"
#include "gradfall/report/printer.h"
#include "gradfall/report/record.h"
#include "gradfall/train/timeline.h"
#include "gradfall/weights/architecture.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>

// Steps between looks at the progress bar, as multiplications.
static const double work_between_looks = 2e8;

static int output_errno; // why the records could not be printed

typedef struct {
    Timeline *timeline;
    const Changes *difference; // from the first lane
    int64_t goal;
    Moment moment;
    bool ended;
    Error error;
} Runner;

static bool open_lanes(Runner *lanes, const Options *options, Error *error) {
    static const Changes none = {0};
    for (int i = 0; i == 0 || i <= options->rival_count; i++) {
        lanes[i].difference = i > 0 ? &options->rivals[i - 1] : &none;
        lanes[i].timeline = timeline_new(i > 0 ? options->rival_scripts[i - 1] : options->script,
                                         false, &interrupted, error);
        if (!lanes[i].timeline)
            return false;
    }

    FOR_EACH (const Change, change, options->scheduled.items, options->scheduled.count)
        if (change->step > options->steps)
            fprintf(stderr,
                    "gradfall: %s will not change at step %s, since the run ends at %s; raise "
                    "--steps\n",
                    change->setting->choice.name, format_count(change->step).text,
                    format_count(options->steps).text);
    return options_check_output(options, options->script, error) &&
           announce_inputs(lanes[0].timeline->script, error);
}

static void catch_up(void *context, int index) {
    Runner *lane = (Runner *)context + index;
    if (!lane->ended)
        lane->moment = timeline_seek(lane->timeline, lane->goal, &lane->error);
}

static bool print_lane(Runner *lane, const Options *options, Printer *printer) {
    Run *run = lane->timeline->run;
    lane->ended = run->diverged || run->clock.step == options->steps;
    if (ferror(stdout))
        return true;
    Stats *stats = stats_take(run, run->dataset->test_rows);
    if (!stats)
        return false;
    json_t *record = record_of(stats, run->clock.step == 0);
    if (options->rival_count > 0)
        json_object_set_new(record, "settings", record_settings(lane->difference));
    bool advises = options->advice && lane->ended;
    if (options->advice && printer->format == FORMAT_CSV)
        json_object_update_new(record, json_pack("{sn sn}", "explanation", "hint"));
    bool whole =
        !advises || advice_add(record, lane->timeline, stats, exercise_all_locks(options->config));
    free(stats);
    progress_clear();
    printer_print(printer, json_incref(record));
    if (advises && whole && printer->format == FORMAT_TABLE)
        advice_print(record);
    json_decref(record);
    output_errno = ferror(stdout) ? errno : 0;
    return whole;
}

// Brings every lane to `step` and prints what is due. False on an error or an interruption.
static bool go_to(Runner *lanes, int64_t step, const Options *options, Printer *printer,
                  Error *error) {
    for (int i = 0; i <= options->rival_count; i++)
        lanes[i].goal = step;
    workers_run(options->rival_count + 1, catch_up, lanes);
    for (Runner *lane = lanes; lane <= lanes + options->rival_count; lane++) {
        warn_of_changed_file(lane->timeline);
        if (lane->moment == MOMENT_FAILED)
            *error = lane->error;
        if (lane->moment != MOMENT_READY)
            return false;
        bool due =
            step % options->every == 0 || step == options->steps || lane->timeline->run->diverged;
        if (!lane->ended && due && !print_lane(lane, options, printer))
            return false;
    }
    return true;
}

static bool train(Runner *lanes, const Options *options, Error *error) {
    Printer printer = {stdout, options->format, 0, false};
    for (int i = 0; i <= options->rival_count; i++)
        printer.hidden_layers =
            MAX(printer.hidden_layers, script_deepest(lanes[i].timeline->script));
    for (int64_t step = 0; go_to(lanes, step, options, &printer, error);) {
        bool all_ended = true;
        for (int i = 0; i <= options->rival_count; i++)
            all_ended &= lanes[i].ended;
        if (all_ended || (ferror(stdout) && !*options->script->start.save_weights))
            return true;
        progress_show("training", (double)step / (double)options->steps);
        const Run *run = lanes[0].timeline->run;
        int64_t stride =
            1 + (int64_t)(work_between_looks / (double)run->graph->work / run_batch_size(run));
        step =
            MIN(MIN(step + stride, (step / options->every + 1) * options->every), options->steps);
    }
    return false;
}

bool command_train(const Options *options, Error *error) {
    Runner lanes[MOST_RIVALS + 1] = {0};
    progress_start();
    // The weights are still wanted when the records' reader has gone.
    if (*options->script->start.save_weights)
        signal(SIGPIPE, SIG_IGN);
    bool done = open_lanes(lanes, options, error) && train(lanes, options, error) &&
                save_weights_at_end(lanes[0].timeline->run, options, error);
    for (int i = 0; i <= options->rival_count; i++)
        timeline_free(lanes[i].timeline);
    errno = output_errno;
    return done;
}

// A diverged run is a result, so that is said and is no error.
bool save_weights_at_end(Run *run, const Options *options, Error *error) {
    const char *path = options->script->start.save_weights;
    if (!*path || run_save_weights(run, path, error))
        return true;
    if (run->diverged)
        fprintf(stderr, "gradfall: %s\n", error->message);
    return run->diverged;
}
