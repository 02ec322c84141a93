#include "gradfall/search/sweep.h"
#include "gradfall/cli/progress.h"
#include "gradfall/cli/runners.h"
#include "gradfall/report/printer.h"
#include "gradfall/report/record.h"
#include "gradfall/weights/architecture.h"

#include <stdlib.h>
#include <string.h>

enum { NAME_COLUMNS = 14, CELL_COLUMNS = 20 };

static Label value_shown(const Change *change) {
    Label value = label("%s", change->value);
    text_make_safe(value.text);
    return value;
}

// The last setting runs across, and the others down.
static void print_grid_cell(const Sweep *sweep, int index) {
    const Changes *across = &sweep->grid.axes[sweep->grid.axis_count - 1];
    const Trial *cell = &sweep->cells[index];
    for (int i = 0; index == 0 && i < sweep->grid.axis_count - 1; i++)
        printf("%-*s ", NAME_COLUMNS, sweep->grid.axes[i].items->setting->choice.name);
    for (int i = 0; index == 0 && i < across->count; i++)
        printf(
            i + 1 < across->count ? "%-*s " : "%*s\n", i + 1 < across->count ? CELL_COLUMNS : 0,
            label("%s %s", across->items->setting->choice.name, value_shown(&across->items[i]).text)
                .text);
    for (int i = 0; index % across->count == 0 && i < sweep->grid.axis_count - 1; i++)
        printf("%-*s ", NAME_COLUMNS, value_shown(&cell->difference.items[i]).text);
    const char *verdict = verdict_choice((int)verdict_of(cell->stats))->name;
    Label result = cell->stats->overflow ? label("%s", verdict)
                                         : label("%s %s", stats_score(cell->stats).text, verdict);
    if ((index + 1) % across->count)
        printf("%s%*s", result.text, MAX(1, CELL_COLUMNS + 1 - (int)mbstowcs(NULL, result.text, 0)),
               "");
    else
        puts(result.text);
}

static bool print_cell(const Sweep *sweep, int index, Printer *printer, Error *error) {
    const Trial *cell = &sweep->cells[index];
    json_t *settings = record_settings(&cell->difference);
    if (!cell->stats) {
        *error = cell->error;
        error_prefix(error, "%s", record_settings_label(settings).text);
    } else if (printer->format == FORMAT_TABLE) {
        print_grid_cell(sweep, index);
    } else {
        json_t *record = record_of(cell->stats, cell->steps == 0);
        json_object_set(record, "settings", settings);
        if (printer->format == FORMAT_CSV)
            json_object_set(record, "swept", settings);
        printer_print(printer, record);
    }
    json_decref(settings);
    return cell->stats != NULL;
}

// A cell that makes no sense is refused before any is run.
static bool check_cells(const Sweep *sweep, const Options *options, Printer *printer,
                        Error *error) {
    bool valid = true;
    for (int i = 0; i < sweep->grid.count && valid; i++) {
        Script *script = script_varied(sweep->script, &sweep->cells[i].difference);
        valid = options_check_weights(options, &sweep->cells[i].difference, error) &&
                script_check(script, error) &&
                (!*script->start.weights || architecture_adopt(&script->start, KEEP_GIVEN, error));
        printer->hidden_layers = MAX(printer->hidden_layers, script_deepest(script));
        if (valid && i == 0)
            valid = announce_inputs(script, error);
        script_free(script);
    }
    return valid;
}

// A row of the grid is printed whole, so that the progress bar never lands in the middle of one.
static bool print_as_they_finish(Sweep *sweep, Printer *printer, Error *error) {
    int group =
        printer->format == FORMAT_TABLE ? sweep->grid.axes[sweep->grid.axis_count - 1].count : 1;
    for (int printed = 0; printed < sweep->grid.count && !ferror(stdout);) {
        if (trials_done(sweep->cells + printed, group) < group) {
            if (atomic_load(&interrupted))
                return false;
            progress_show("sweeping",
                          (double)trials_done(sweep->cells, sweep->grid.count) / sweep->grid.count);
            job_wait(&sweep->job, PROGRESS_SECONDS);
            continue;
        }
        progress_clear();
        for (int end = printed + group; printed < end; printed++)
            if (!print_cell(sweep, printed, printer, error))
                return false;
        fflush(stdout);
    }
    return true;
}

bool command_sweep(const Options *options, Error *error) {
    char *axes = NULL;
    size_t size = 0;
    FILE *stream = string_stream(&axes, &size);
    for (int i = 0; i < options->word_count; i++)
        fprintf(stream, "%s ", options->words[i]);
    fclose(stream);
    progress_start();
    Sweep *sweep = sweep_new(options->script, *axes ? axes : USUAL_SWEEP, options->steps, error);
    free(axes);
    Printer printer = {stdout, options->format, 0, false};
    bool done = sweep && check_cells(sweep, options, &printer, error);
    if (done) {
        sweep_start(sweep);
        done = print_as_they_finish(sweep, &printer, error);
    }
    if (sweep)
        sweep_stop(sweep);
    sweep_free(sweep);
    return done;
}
