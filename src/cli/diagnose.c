#include "gradfall/search/diagnose.h"
#include "gradfall/cli/progress.h"
#include "gradfall/cli/runners.h"
#include "gradfall/report/printer.h"
#include "gradfall/report/record.h"

static json_t *fix_record(const Trial *fix) {
    return json_pack("{so so so sI}", "settings", record_settings(&fix->difference),
                     "test_accuracy", record_number(fix->stats->test.accuracy), "test_r2",
                     record_number(fix->stats->test.r2), "steps", (json_int_t)fix->stats->step);
}

static json_t *diagnosis_record(const Diagnosis *diagnosis) {
    json_t *fixes = json_array();
    for (int i = 0; i < diagnosis->found.count; i++)
        json_array_append_new(fixes, fix_record(&diagnosis->found.fixes[i]));
    return json_pack("{ss ss? ss so}", "verdict", verdict_choice((int)diagnosis->verdict)->name,
                     "cause", diagnosis->cause, "explanation", diagnosis->explanation, "fixes",
                     fixes);
}

// A row for each fix, or one with no fix.
static void print_as_csv(const Diagnosis *diagnosis) {
    Printer printer = {stdout, FORMAT_CSV, 0, false};
    for (int i = 0; i < MAX(diagnosis->found.count, 1); i++) {
        json_t *row = diagnosis_record(diagnosis);
        json_object_update_new(
            row, diagnosis->found.count
                     ? fix_record(&diagnosis->found.fixes[i])
                     : json_pack("{sn sn sn sn}", "settings", "test_accuracy", "test_r2", "steps"));
        printer_print(&printer, row);
    }
}

static void print_for_reading(const Diagnosis *diagnosis) {
    printf("verdict: %s\ncause:   %s\n\n", verdict_choice((int)diagnosis->verdict)->name,
           diagnosis->cause ? diagnosis->cause : "none");
    print_wrapped(stdout, diagnosis->explanation, 0, 0);
    if (diagnosis->found.count > 0) {
        putchar('\n');
        print_wrapped(stdout, diagnosis->heading, 0, 0);
    }
    for (int i = 0; i < diagnosis->found.count; i++)
        printf("  %s\n", fix_label(&diagnosis->found.fixes[i]).text);
}

bool command_diagnose(const Options *options, Error *error) {
    progress_start();
    if (!announce_inputs(options->script, error))
        return false;
    Diagnosis *diagnosis = diagnosis_start(options->script, options->steps,
                                           exercise_all_locks(options->config), false);
    while (!job_wait(&diagnosis->job, PROGRESS_SECONDS) && !atomic_load(&interrupted))
        progress_show("trying fixes", (double)atomic_load(&diagnosis->search.tried) /
                                          MAX(atomic_load(&diagnosis->search.planned), 1));
    job_stop(&diagnosis->job);
    progress_clear();
    bool done = !diagnosis->failed && !atomic_load(&interrupted);
    *error = diagnosis->error;
    if (done && options->format == FORMAT_JSONL)
        printer_print(&(Printer){stdout, FORMAT_JSONL, 0, false}, diagnosis_record(diagnosis));
    else if (done)
        (options->format == FORMAT_CSV ? print_as_csv : print_for_reading)(diagnosis);
    diagnosis_free(diagnosis);
    return done;
}
