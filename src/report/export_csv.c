#include "gradfall/data/source.h"
#include "gradfall/report/export.h"
#include "gradfall/report/printer.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

void write_data_row(FILE *out, const Dataset *dataset, int row) {
    const Table *table = dataset->table;
    for (int i = 0; table->symbols && i < table->length; i++)
        fprintf(out, "%d,", table->symbols[(ptrdiff_t)row * table->row_step + i]);
    for (int i = 0; !table->symbols && i < dataset_inputs(dataset); i++)
        fprintf(out, "%.8g,", (double)dataset_input(dataset, row, i));
    fprintf(out, "%.8g", (double)dataset_target(dataset, row));
}

void write_data_csv(FILE *out, const void *context) {
    const Dataset *dataset = ((const Exported *)context)->timeline->run->dataset;
    const Table *table = dataset->table;
    for (int i = 0; i < (table->symbols ? table->length : dataset_inputs(dataset)); i++)
        fprintf(out, "%s,",
                features_are_plain(dataset->features)
                    ? label("x%d", i + 1).text
                    : feature_choice(features_row(dataset->features, i))->name);
    fputs("target\n", out);
    for (int i = 0; i < table->rows && !ferror(out); i++) {
        write_data_row(out, dataset, dataset->rows[i]);
        fputc('\n', out);
    }
}

static void write_changes(FILE *out, const Changes *changes, const Segment *segment) {
    char *text = NULL;
    size_t size = 0;
    FILE *list = string_stream(&text, &size);
    FOR_EACH (const Change, change, changes->items, changes->count)
        if (change->step >= segment->first && change->step <= segment->last)
            fprintf(list, "%s%s=%s", ftell(list) ? " " : "", change->setting->choice.name,
                    change->value);
    fclose(list);
    print_csv_text(out, text);
    free(text);
}

// A row is one step, or in a long run a stretch of them. Past 64 layers, a column samples its part
// of the depth.
void write_history_csv(FILE *out, const void *context) {
    const Timeline *timeline = ((const Exported *)context)->timeline;
    const History *history = timeline->history;
    int columns = 0;
    for (int i = 0; i < history->curve.count; i++)
        columns = MAX(columns, history->bands[i].count);
    fputs("step,last_step,loss,least_loss,most_loss,test_loss,accuracy,test_accuracy,test_r2,data,"
          "changes",
          out);
    for (int band = 1; band <= columns; band++)
        fprintf(out, band < columns ? ",grad_log10_%d" : ",grad_log10_out\n", band);
    for (int i = 0; i < history->curve.count; i++) {
        const Segment *segment = &history->curve.segments[i];
        const Bands *bands = &history->bands[i];
        bool regression = timeline->run->graph->problem.regression;
        const float figures[] = {segment->mean,
                                 segment->least,
                                 segment->most,
                                 segment->test,
                                 segment->accuracy,
                                 regression ? NAN : segment->test_score,
                                 regression ? segment->test_score : NAN};
        fprintf(out, "%" PRId64 ",%" PRId64 ",", segment->first, segment->last);
        for (int j = 0; j < COUNT(figures); j++) {
            print_csv_number(out, figures[j]);
            fputc(',', out);
        }
        print_csv_text(out, source_name(&timeline->run->settings.data).text);
        fputc(',', out);
        write_changes(out, &timeline->script->changes, segment);
        for (int band = 1; band <= columns; band++) {
            fputc(',', out);
            print_csv_number(out, band == columns       ? bands->gradients[bands->count - 1]
                                  : band < bands->count ? bands->gradients[band - 1]
                                                        : NAN);
        }
        fputc('\n', out);
    }
}
