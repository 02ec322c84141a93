#include "gradfall/data/source.h"

#include "gradfall/base/file.h"
#include "gradfall/data/csv.h"
#include "gradfall/data/generate.h"
#include "gradfall/data/idx.h"
#include "gradfall/data/sequence.h"
#include "gradfall/data/shelf.h"

#include <pthread.h>
#include <string.h>
#include <sys/stat.h>

static void mention_unused(Table *table, const DataSpec *spec) {
    if (*spec->drop || *spec->keep)
        append(table->summary, sizeof table->summary,
               "%sdrop and keep do nothing here, as they are for a table's columns",
               *table->summary ? "; " : "");
}

static Table *read_files(const DataSpec *spec, int length, bool built_in, const struct stat *about,
                         Error *error) {
    if (length > 0)
        return built_in ? story_table(spec, length, error) : text_read(spec, length, error);
    if (built_in)
        return idx_read_fashion_mnist(spec->samples, error);
    return S_ISDIR(about->st_mode) ? idx_read(spec->source, spec->samples, error)
                                   : csv_read(spec, error);
}

static Table *read_and_shelve(const DataSpec *spec, int length, bool built_in, Error *error) {
    struct stat about = {0};
    bool is_path = built_in || stat(spec->source, &about) == 0 || strpbrk(spec->source, "./") ||
                   strcmp(spec->source, "-") == 0;
    if (!is_path) {
        choice_parse(data_choice, "data", spec->source, &(int){0}, error);
        append(error->message, sizeof error->message, ", or a CSV file or IDX folder");
        return NULL;
    }
    Table *table = read_files(spec, length, built_in, &about, error);
    if (table && !table->values)
        mention_unused(table, spec);
    if (table)
        shelf_add(spec, &about, table);
    else
        error_prefix(error, "%s", strcmp(spec->source, "-") == 0 ? "standard input" : spec->source);
    return table;
}

static Table *open_files(const DataSpec *spec, int length, bool built_in, Error *error) {
    // One reader at a time, so that threads which want the same file share one reading of it.
    static pthread_mutex_t reading = PTHREAD_MUTEX_INITIALIZER;
    Table *table = shelf_find(spec, length);
    if (!table) {
        pthread_mutex_lock(&reading);
        table = shelf_find(spec, length);
        if (!table)
            table = read_and_shelve(spec, length, built_in, error);
        pthread_mutex_unlock(&reading);
    }
    if (!table || !table->values || spec->samples == 0 || spec->samples >= table->rows)
        return table;
    Table *sample = table_sample(table, spec->samples);
    table_release(table);
    return sample;
}

void source_forget(const char *path) {
    shelf_outdate(path, 1);
}

void source_recall(const char *path) {
    shelf_outdate(path, -1);
}

bool source_suits(const DataSpec *spec, bool sequences) {
    bool is_sequence = strcmp(spec->source, "recall") == 0 || strcmp(spec->source, "text") == 0;
    return choice_find(data_choice, spec->source) < 0 || is_sequence == sequences;
}

Table *source_open(const DataSpec *spec, int64_t seed, int length, Error *error) {
    int built_in = choice_find(data_choice, spec->source);
    Table *table = built_in >= 0 ? generate_table(built_in, spec, seed) : NULL;
    if (table)
        mention_unused(table, spec);
    else
        table = strcmp(spec->source, "recall") == 0
                    ? recall_table(spec, seed, length, error)
                    : open_files(spec, length, built_in >= 0, error);
    if (table && spec->task != TASK_AUTO && (spec->task == TASK_CLASSIFY) != (table->classes > 0)) {
        error_set(error, STATUS_BAD_USAGE, "%s is %s, so task %s does not suit it",
                  source_name(spec).text, table->classes ? "a set of classes" : "a regression set",
                  task_choice(spec->task)->name);
        table_release(table);
        return NULL;
    }
    return table;
}

Label source_name(const DataSpec *spec) {
    Label name =
        label("%s", strcmp(spec->source, "-") == 0 ? "standard input" : file_name(spec->source));
    text_make_safe(name.text);
    return name;
}
