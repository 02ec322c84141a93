#include "gradfall/lesson/writer.h"

#include "gradfall/base/file.h"
#include "gradfall/base/memory.h"
#include "gradfall/lesson/node.h"
#include "gradfall/lesson/reader.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    FILE *out;
    int64_t step;
    char folder[PATH_MAX]; // that relative paths are from, or "" if the file is saved there
    bool not_utf8;
} RunFile;

static int append_bytes(void *stream, unsigned char *bytes, size_t size) {
    return fwrite(bytes, 1, size, stream) == size;
}

// In double quotes, with whatever YAML cannot hold escaped.
static bool write_quoted(FILE *out, const char *text) {
    yaml_document_t document;
    yaml_emitter_t emitter;
    char *line = NULL;
    size_t size = 0;
    FILE *stream = string_stream(&line, &size);
    yaml_document_initialize(&document, NULL, NULL, NULL, 1, 1);
    bool valid = yaml_document_add_scalar(&document, NULL, (const yaml_char_t *)text, -1,
                                          YAML_DOUBLE_QUOTED_SCALAR_STYLE);
    yaml_emitter_initialize(&emitter);
    yaml_emitter_set_output(&emitter, append_bytes, stream);
    yaml_emitter_set_unicode(&emitter, 1);
    yaml_emitter_set_width(&emitter, -1);
    yaml_emitter_dump(&emitter, &document);
    yaml_emitter_delete(&emitter);
    fclose(stream);
    fwrite(line, 1, strcspn(line, "\n"), out);
    free(line);
    return valid;
}

static void write_text(RunFile *file, const char *text, bool is_path) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._+-/";
    char whole[PATH_MAX + PATH_LENGTH + 1];
    if (is_path && *file->folder && !strchr("/~", *text) && strcmp(text, "-") != 0) {
        snprintf(whole, sizeof whole, "%s/%s", file->folder, text);
        text = whole;
    }
    if (yaml_word(text) != WORD_NULL && strcmp(text, "-") != 0 && !text[strspn(text, plain)])
        fputs(text, file->out);
    else
        file->not_utf8 |= !write_quoted(file->out, text);
}

static void write_entry(RunFile *file, int indent, const Change *change) {
    if (change->setting == setting_named("save-weights"))
        return;
    fprintf(file->out, "%*s%s: ", indent, "", change->setting->choice.name);
    write_text(file, change->value, setting_names_file(change->setting, change->value));
    fputc('\n', file->out);
}

// A stage for each key that was pressed. None may name a setting twice.
static const Change *end_of_stage(const Change *first, const Change *end) {
    for (const Change *next = first + 1; next < end; next++)
        for (const Change *earlier = first; earlier < next; earlier++)
            if (!next->joined || next->step != first->step || next->setting == earlier->setting)
                return next;
    return end;
}

static void write_stages(RunFile *file, int indent, const Changes *changes) {
    fprintf(file->out, "%*sstages:\n%*s  - steps: %" PRId64 "\n", indent, "", indent, "",
            changes->count ? changes->items[0].step : file->step);
    for (int i = 0; i < changes->count;) {
        const Change *first = &changes->items[i];
        const Change *next = end_of_stage(first, changes->items + changes->count);
        fprintf(file->out, "%*s  - set:\n", indent, "");
        for (; &changes->items[i] < next; i++)
            write_entry(file, indent + 6, &changes->items[i]);
        fprintf(file->out, "%*s    steps: %" PRId64 "\n", indent, "",
                (i < changes->count ? next->step : file->step) - first->step);
    }
}

static void write_run(RunFile *file, int indent, const Script *script) {
    Script *past = script_until(script, file->step);
    Changes values = settings_as_changes(&past->start);
    fputs("settings:\n", file->out);
    if (!setting_is_given(&past->start, setting_named("seed")))
        fprintf(file->out, "%*s  seed: %d\n", indent, "", past->start.seed);
    FOR_EACH (const Change, value, values.items, values.count)
        write_entry(file, indent + 2, value);
    write_stages(file, indent, &past->changes);
    changes_free(&values);
    script_free(past);
}

static void write_runs(RunFile *file, const Script *const *scripts, int count) {
    Digests digests = {0};
    fprintf(file->out, RUN_FILE_HEADING "gradfall: %d\n", LESSON_FORMAT);
    for (int i = 0; i < count; i++) {
        fputs(i == 0 ? "" : i == 1 ? "rivals:\n  - " : "  - ", file->out);
        write_run(file, i ? 4 : 0, scripts[i]);
        digests_add_all(&digests, &scripts[i]->digests);
    }
    fputs(digests.count ? "digests:\n" : "", file->out);
    FOR_EACH (const Digest, digest, digests.items, digests.count) {
        fputs("  ", file->out);
        write_text(file, digest->path, true);
        fprintf(file->out, ": \"%08" PRIx32 "\"\n", digest->crc);
    }
    digests_free(&digests);
}

static void write_string(FILE *out, const void *text) {
    fputs(text, out);
}

static bool check_opens(const char *path, const char *text, Error *error) {
    if (strlen(text) > MOST_LESSON_BYTES)
        return FAIL_FILE(error, "this run has more changes than a run file holds");
    Lesson *lesson = lesson_parse(path, text, error);
    if (!lesson)
        error_prefix(error, "not saved, since it would not open");
    bool opens = lesson != NULL;
    lesson_free(lesson);
    return opens;
}

bool run_file_save(const Script *const *scripts, int count, int64_t step, const char *path,
                   Error *error) {
    char *text = NULL;
    size_t size = 0;
    RunFile file = {.out = string_stream(&text, &size), .step = step};
    if (strchr(path, '/') && !getcwd(file.folder, sizeof file.folder))
        *file.folder = '\0';
    write_runs(&file, scripts, count);
    fclose(file.out);
    bool saved = (!file.not_utf8 ||
                  FAIL_FILE(error, "a name in this run is not UTF-8, and a run file must be")) &&
                 check_opens(path, text, error) && file_save(path, write_string, text, error);
    free(text);
    return saved;
}
