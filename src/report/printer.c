#include "gradfall/report/printer.h"

#include "gradfall/report/record.h"

#include <csv.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const Choice formats[] = {
    [FORMAT_TABLE] = {"table", "table", "for reading"},
    [FORMAT_JSONL] = {"jsonl", "JSON lines", "one whole record a line"},
    [FORMAT_CSV] = {"csv", "CSV", "one record a row"},
};

const Choice *format_choice(int index) {
    return index < COUNT(formats) ? &formats[index] : NULL;
}

static void print_json_line(FILE *out, const json_t *value) {
    char *text = json_dumps(value, JSON_REAL_PRECISION(9));
    if (!text)
        out_of_memory();
    fprintf(out, "%s\n", text);
    free(text);
}

void print_csv_text(FILE *out, const char *text) {
    char *cell = NEW(char, strlen(text) + 2);
    sprintf(cell, "%s%s", *text && strchr("=+-@", *text) ? "'" : "", text);
    text_make_safe(cell);
    if (strpbrk(cell, ",;\""))
        csv_fwrite(out, cell, strlen(cell));
    else
        fputs(cell, out);
    free(cell);
}

void print_csv_number(FILE *out, double value) {
    if (isfinite(value))
        fprintf(out, "%.9g", value);
}

void print_wrapped(FILE *out, const char *text, int column, int indent) {
    enum { LINE_WIDTH = 80 };
    for (const char *word = text; *word; word += strspn(word, " ")) {
        int length = (int)strcspn(word, " ");
        if (column + 1 + length > LINE_WIDTH) {
            fputc('\n', out);
            column = 0;
        }
        column += fprintf(out, "%*s%.*s", column <= indent ? indent - column : 1, "", length, word);
        word += length;
    }
    fputc('\n', out);
}

static double number_or(const json_t *value, double fallback) {
    return json_is_number(value) ? json_number_value(value) : fallback;
}

static json_t *layers_of(const json_t *record) {
    json_t *times = json_object_get(record, "times");
    return times ? times : json_object_get(record, "layers");
}

// A record of time steps has no entry for the output layer.
static int hidden_in(const json_t *record) {
    return (int)json_array_size(layers_of(record)) - !json_object_get(record, "times");
}

// The hidden layers in order, and then, at `hidden_layers`, the output layer.
static json_t *layer_at(const Printer *printer, const json_t *record, int column) {
    int hidden = hidden_in(record);
    if (column == printer->hidden_layers)
        return json_array_get(layers_of(record), (size_t)hidden);
    return column < hidden ? json_array_get(layers_of(record), (size_t)column) : NULL;
}

static void print_csv_cell(FILE *out, const json_t *value) {
    char *settings = json_is_object(value) ? record_settings_text(value) : NULL;
    if (settings)
        print_csv_text(out, settings);
    else if (json_is_string(value))
        print_csv_text(out, json_string_value(value));
    else if (json_is_boolean(value))
        fputs(json_is_true(value) ? "true" : "false", out);
    else if (json_is_integer(value))
        fprintf(out, "%lld", json_integer_value(value));
    else
        print_csv_number(out, number_or(value, NAN));
    free(settings);
}

// These come last, and move no other column. The setting `loss` shares its name with a measurement.
static void print_csv_swept(FILE *out, const json_t *record, bool header) {
    json_t *swept = json_object_get(record, "swept");
    for (void *field = json_object_iter(swept); field;
         field = json_object_iter_next(swept, field)) {
        const char *name = json_object_iter_key(field);
        const json_t *namesake = json_object_get(record, name);
        bool taken = namesake && !json_is_array(namesake) && !json_is_object(namesake);
        fputc(',', out);
        if (header)
            fprintf(out, "%s%s", name, taken ? "_setting" : "");
        else
            print_csv_cell(out, json_object_iter_value(field));
    }
}

// One walk for the header and the rows, so that they cannot disagree.
static void print_csv_row(const Printer *printer, json_t *record, bool header) {
    FILE *out = printer->out;
    const char *comma = "";
    for (void *field = json_object_iter(record); field;
         field = json_object_iter_next(record, field)) {
        const char *name = json_object_iter_key(field);
        if (json_is_array(json_object_iter_value(field)) || strcmp(name, "data") == 0 ||
            strcmp(name, "swept") == 0)
            continue;
        fprintf(out, "%s%s", comma, header ? name : "");
        if (!header)
            print_csv_cell(out, json_object_iter_value(field));
        comma = ",";
    }
    json_t *names = json_array_get(layers_of(record), 0);
    for (int column = 0; column <= printer->hidden_layers; column++) {
        for (void *field = json_object_iter(names); field;
             field = json_object_iter_next(names, field)) {
            const char *name = json_object_iter_key(field);
            fputc(',', out);
            if (header)
                fprintf(out, "%s_%s", name,
                        column == printer->hidden_layers ? "out" : label("%d", column + 1).text);
            else
                print_csv_cell(out, json_object_get(layer_at(printer, record, column), name));
        }
    }
    print_csv_swept(out, record, header);
    fputc('\n', out);
}

static Label gradient_of(const json_t *record, size_t layer) {
    const json_t *fields = json_array_get(layers_of(record), layer);
    double absent = json_is_number(json_object_get(fields, "grad")) ? -HUGE_VAL : HUGE_VAL;
    return format_log10(number_or(json_object_get(fields, "grad_log10"), absent));
}

static Label loss_of(const json_t *record, const char *name) {
    const json_t *value = json_object_get(record, name);
    return json_is_number(value) ? label("%.4g", json_number_value(value)) : label("-");
}

static void print_table_row(const Printer *printer, const json_t *record) {
    const json_t *settings = json_object_get(record, "settings");
    const json_t *r2 = json_object_get(record, "test_r2");

    if (!printer->started)
        fprintf(printer->out, "%9s %10s %10s %9s %11s %10s  %s\n", "step", "loss", "test loss",
                json_is_number(r2) ? "test R2" : "test acc", "first grad", "last grad",
                settings ? "verdict      settings" : "verdict");
    fprintf(printer->out, "%9lld %10s %10s %9s %11s %10s  %-*s%s\n",
            json_integer_value(json_object_get(record, "step")), loss_of(record, "loss").text,
            loss_of(record, "test_loss").text,
            json_is_number(r2)
                ? label("%.3g", json_number_value(r2)).text
                : format_percent(number_or(json_object_get(record, "test_accuracy"), NAN)).text,
            gradient_of(record, 0).text,
            gradient_of(record, (size_t)MAX(hidden_in(record) - 1, 0)).text,
            json_object_size(settings) ? 13 : 0,
            json_string_value(json_object_get(record, "verdict")),
            record_settings_label(settings).text);
}

void printer_print(Printer *printer, json_t *record) {
    if (printer->format == FORMAT_CSV && !printer->started)
        print_csv_row(printer, record, true);
    if (printer->format == FORMAT_CSV)
        print_csv_row(printer, record, false);
    else if (printer->format == FORMAT_TABLE)
        print_table_row(printer, record);
    else
        print_json_line(printer->out, record);
    printer->started = true;
    fflush(printer->out);
    json_decref(record);
}
