#include "gradfall/lesson/writer.h"

#include "gradfall/base/file.h"
#include "gradfall/lesson/lesson.h"
#include "gradfall/run/value.h"

#include <inttypes.h>
#include <jansson.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

static const char plain_letters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._+-/";

typedef struct {
    const Script *script;
    int64_t step;
    bool elsewhere; // not in the current folder, from which relative paths are taken
} RunFile;

// A JSON string is a YAML one.
static void write_entry(FILE *out, const char *indent, const Change *change, const RunFile *file) {
    char whole[PATH_MAX];
    const char *value = change->value;
    if (change->setting == setting_named("save-weights"))
        return;
    if (setting_names_file(change->setting, value) && file->elsewhere && realpath(value, whole))
        value = whole;
    fprintf(out, "%s%s: ", indent, change->setting->choice.name);
    json_t *quoted = json_string(value);
    if (*value && strcmp(value, "-") != 0 && !value[strspn(value, plain_letters)])
        fputs(value, out);
    else
        json_dumpf(quoted, out, JSON_ENCODE_ANY);
    json_decref(quoted);
    fputc('\n', out);
}

// A stage for each key that was pressed.
static void write_run_file(FILE *out, const void *context) {
    const RunFile *file = context;
    const Changes *changes = &file->script->changes;
    Changes values = settings_as_changes(&file->script->start);
    fprintf(
        out,
        "# A gradfall run. Give its stages a text, and it is a lesson.\ngradfall: %d\nsettings:\n",
        LESSON_FORMAT);
    if (!setting_is_given(&file->script->start, setting_named("seed")))
        fprintf(out, "  seed: %d\n", file->script->start.seed);
    for (int i = 0; i < values.count; i++)
        write_entry(out, "  ", &values.items[i], file);
    changes_free(&values);
    fprintf(out, "stages:\n  - steps: %" PRId64 "\n",
            changes->count ? changes->items[0].step : file->step);
    for (int i = 0; i < changes->count; i++) {
        const Change *change = &changes->items[i];
        bool last = i + 1 == changes->count;
        fputs(change->joined ? "" : "  - set:\n", out);
        write_entry(out, "      ", change, file);
        if (last || !change[1].joined)
            fprintf(out, "    steps: %" PRId64 "\n",
                    (last ? file->step : change[1].step) - change->step);
    }
}

static bool is_utf8(const Changes *changes, Error *error) {
    for (int i = 0; i < changes->count; i++)
        if (mbstowcs(NULL, changes->items[i].value, 0) == (size_t)-1)
            return FAIL_FILE(error, "the value of %s is not UTF-8, and a run file must be",
                             changes->items[i].setting->choice.name);
    return true;
}

bool run_file_save(const Script *script, int64_t step, const char *path, Error *error) {
    Script *past = script_until(script, step);
    Changes values = settings_as_changes(&past->start);
    bool saved =
        is_utf8(&values, error) && is_utf8(&past->changes, error) &&
        file_save(path, write_run_file, &(RunFile){past, step, strchr(path, '/') != NULL}, error);
    changes_free(&values);
    script_free(past);
    return saved;
}
