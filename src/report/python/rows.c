#include "gradfall/report/python/rows.h"

#include "gradfall/base/random.h"
#include "gradfall/data/generate.h"
#include "gradfall/data/idx.h"
#include "gradfall/data/idx_names.h"
#include "gradfall/report/export.h"
#include "gradfall/settings/value.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NUMBERS_INLINE = 120000 };

static void fill_examples(Template *template, const Dataset *dataset) {
    const Table *table = dataset->table;
    FILE *inputs = template_blank(template, "inputs");
    FILE *targets = template_blank(template, "targets");
    Scaling scaling = dataset->symbol;
    if (!table->symbols)
        fputs("rows[:, :-1]", inputs);
    else if (scaling.offset == 0 && scaling.factor == 1)
        fprintf(inputs, "F.one_hot(rows[:, :-1].long(), %d).float()", table->features);
    else
        fprintf(inputs, "(F.one_hot(rows[:, :-1].long(), %d) - %.9g) * %.9g", table->features,
                (double)scaling.offset, (double)scaling.factor);
    if (table->classes)
        fprintf(targets, "F.one_hot(rows[:, %s.long(), %d).float()",
                table->is_text ? "1:].flatten()" : "-1]", table->classes);
    else
        fputs("rows[:, -1:]", targets);
}

static bool fill_images(Template *template, const Run *run, Error *error) {
    static const char *const lists[] = {[IDX_IMAGES] = "images", [IDX_LABELS] = "labels"};
    const Dataset *dataset = run->dataset;
    const char *source = run->settings.data.source;
    IdxNames names;
    if (!idx_names_find(&names, choice_find(data_choice, source) >= 0 ? fashion_folder : source,
                        error))
        return false;
    for (int part = 0; part < IDX_PARTS && *names.paths[part][IDX_IMAGES]; part++) {
        for (int content = 0; content < IDX_CONTENTS; content++) {
            FILE *list = template_blank(template, lists[content]);
            fputs(part ? ", " : "", list);
            write_python_string(list, names.paths[part][content]);
        }
    }
    fprintf(template_blank(template, "features"), "%d", dataset->table->features);
    fprintf(template_blank(template, "rows"), "%d", dataset->table->rows);
    fprintf(template_blank(template, "offset"), "%.9g", (double)dataset->offsets[0]);
    fprintf(template_blank(template, "factor"), "%.9g", (double)dataset->factors[0]);
    fprintf(template_blank(template, "split"), "%#" PRIx64,
            random_start(dataset->seed, STREAM_SPLIT, 0).state);
    return true;
}

// Reading a table as people save them is gradfall's job, and is not written again in Python.
static void write_command(FILE *out, const Settings *settings) {
    for (int i = 0; setting_choice(i); i++) {
        const Setting *setting = &setting_table[i];
        bool shapes_data = setting->effect == LOADS_DATA || setting == setting_named("model") ||
                           setting == setting_named("length") ||
                           setting == setting_named("features") ||
                           setting == setting_named("add-point");
        if (setting != setting_named("seed") &&
            !(shapes_data && setting_is_off_default(settings, setting)))
            continue;
        char *value = value_text(settings, setting);
        fprintf(out, ", \"--%s\", ", setting->choice.name);
        write_python_string(out, value);
        free(value);
    }
}

static void write_numbers(FILE *out, const Dataset *dataset) {
    for (int i = 0; i < dataset->table->rows; i++) {
        fputs(i ? ",[" : "[", out);
        write_data_row(out, dataset, dataset->rows[i]);
        fputc(']', out);
    }
}

bool python_fill_rows(Template *template, const Run *run, Error *error) {
    const Dataset *dataset = run->dataset;
    const Table *table = dataset->table;
    fill_examples(template, dataset);
    fprintf(template_blank(template, "train_rows"), "%d", dataset->train_rows);
    template_flag(template, "tests", dataset->test_rows > 0);
    if (table->pixels)
        return fill_images(template, run, error);
    double numbers =
        (double)table->rows * (table->symbols ? table->length : dataset_inputs(dataset));
    // Standard input cannot be read again.
    if (numbers > MOST_NUMBERS_INLINE && strcmp(run->settings.data.source, "-") != 0)
        write_command(template_blank(template, "command"), &run->settings);
    else
        write_numbers(template_blank(template, "numbers"), dataset);
    return true;
}
