#include "gradfall/data/source.h"

#include "gradfall/base/file.h"
#include "gradfall/data/csv.h"
#include "gradfall/data/generate.h"
#include "gradfall/data/idx.h"
#include "gradfall/data/sequence.h"

#include <pthread.h>
#include <string.h>
#include <sys/stat.h>

// The last file that was read. Each cell of a sweep, and each new seed, asks for it again.
static struct {
    pthread_mutex_t lock;
    DataSpec spec;
    struct stat about;
    Table *table;
} last = {.lock = PTHREAD_MUTEX_INITIALIZER};

static bool is_last(const DataSpec *spec, int length, const struct stat *about) {
    return last.table && length == last.table->length &&
           strcmp(spec->source, last.spec.source) == 0 &&
           strcmp(spec->target, last.spec.target) == 0 && spec->samples == last.spec.samples &&
           spec->task == last.spec.task &&
           (S_ISFIFO(about->st_mode) ||
            (about->st_size == last.about.st_size && about->st_mtime == last.about.st_mtime));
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

static Table *open_files(const DataSpec *spec, int length, bool built_in, Error *error) {
    struct stat about = {0};
    bool is_path = built_in || stat(spec->source, &about) == 0 || strpbrk(spec->source, "./") ||
                   strcmp(spec->source, "-") == 0;
    if (!is_path) {
        choice_parse(data_choice, "data", spec->source, &(int){0}, error);
        append(error->message, sizeof error->message, ", or a CSV file or IDX folder");
        return NULL;
    }
    pthread_mutex_lock(&last.lock);
    Table *table = is_last(spec, length, &about)
                       ? table_keep(last.table)
                       : read_files(spec, length, built_in, &about, error);
    if (table) {
        table_release(last.table);
        last.table = table_keep(table);
        last.spec = *spec;
        last.about = about;
    } else {
        error_prefix(error, "%s", strcmp(spec->source, "-") == 0 ? "standard input" : spec->source);
    }
    pthread_mutex_unlock(&last.lock);
    return table;
}

bool source_suits(const DataSpec *spec, bool sequences) {
    bool is_sequence = strcmp(spec->source, "recall") == 0 || strcmp(spec->source, "text") == 0;
    return choice_find(data_choice, spec->source) < 0 || is_sequence == sequences;
}

Table *source_open(const DataSpec *spec, int64_t seed, int length, Error *error) {
    int built_in = choice_find(data_choice, spec->source);
    Table *table = built_in >= 0 ? generate_table(built_in, spec, seed) : NULL;
    if (!table)
        table = strcmp(spec->source, "recall") == 0
                    ? recall_table(spec, seed, length)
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
