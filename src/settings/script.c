#include "gradfall/settings/script.h"

#include "gradfall/base/memory.h"
#include "gradfall/net/model/kind.h"
#include "gradfall/settings/value.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char name_letters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";

void changes_add(Changes *changes, int64_t step, const Setting *setting, const char *value,
                 bool joined) {
    RESIZE(changes->items, Change, changes->count + 1);
    int at = changes->count++;
    for (; at > 0 && changes->items[at - 1].step > step; at--)
        changes->items[at] = changes->items[at - 1];
    changes->items[at] = (Change){step, setting, copy_string(value), joined};
}

char *cut_assignment(char *text) {
    for (char *at = text; *at; at++) {
        if (!strchr(" ,", *at))
            continue;
        char *name = at + strspn(at, " ,");
        size_t length = strspn(name, name_letters);
        if (length > 0 && name[length] == '=') {
            *at = '\0';
            return name;
        }
    }
    return NULL;
}

static bool parse_assignment(Changes *changes, int64_t step, char *text, bool joined,
                             Error *error) {
    char *equals = strchr(text, '=');
    if (!equals)
        return FAIL_USAGE(error, "'%.40s' is not of the form SETTING=VALUE, as in activation=relu",
                          text);
    *equals = '\0';
    const Setting *setting = setting_parse_name(text_trim(text), error);
    const char *value = text_trim(equals + 1);
    Settings trial = *settings_default();
    if (!setting || !settings_set(&trial, setting, value, error))
        return false;
    changes_add(changes, step, setting, value, joined);
    return true;
}

bool changes_parse(Changes *changes, int64_t step, const char *text, Error *error) {
    char *copy = copy_string(text);
    char *first = text_trim(copy);
    bool valid = true;
    for (char *next = first; next && valid;) {
        char *assignment = next;
        next = cut_assignment(assignment);
        valid = parse_assignment(changes, step, assignment, assignment != first, error);
    }
    free(copy);
    return valid;
}

bool parse_step(const char *what, const char *text, int64_t *step, Error *error) {
    char *end = NULL;
    double number = strtod(text, &end);
    if (end == text || *end || !(number >= 0 && number <= (double)MAX_STEP) ||
        number != floor(number))
        return FAIL_USAGE(error, "%s takes a whole number from 0 to 1e12, not '%.40s'", what, text);
    *step = (int64_t)number;
    return true;
}

bool changes_parse_at(Changes *changes, const char *text, Error *error) {
    const char *colon = strchr(text, ':');
    int64_t step = 0;
    if (!colon || colon - text > 100)
        return FAIL_USAGE(
            error, "--at takes STEP:SETTING=VALUE, as in 300:activation=relu, not '%.40s'", text);
    return parse_step("the step of --at", label("%.*s", (int)(colon - text), text).text, &step,
                      error) &&
           changes_parse(changes, step, colon + 1, error);
}

bool changes_name(const Changes *changes, const Setting *setting) {
    FOR_EACH (const Change, change, changes->items, changes->count)
        if (change->setting == setting)
            return true;
    return false;
}

Changes changes_copy(const Changes *changes) {
    Changes copy = {NEW(Change, changes->count), changes->count};
    for (int i = 0; i < changes->count; i++) {
        copy.items[i] = changes->items[i];
        copy.items[i].value = copy_string(changes->items[i].value);
    }
    return copy;
}

void changes_truncate(Changes *changes, int count) {
    while (changes->count > count)
        free(changes->items[--changes->count].value);
}

void changes_free(Changes *changes) {
    changes_truncate(changes, 0);
    free(changes->items);
    changes->items = NULL;
}

bool changes_set(const Changes *changes, Settings *settings, Error *error) {
    for (int i = 0; i < changes->count; i++)
        if (!settings_set(settings, changes->items[i].setting, changes->items[i].value, error))
            return false;
    return true;
}

bool script_check(const Script *script, Error *error) {
    Settings settings = script->start;
    // A weights file sets the shape, which outlasts its weights and is not known until it is read.
    bool shape_known = !*settings.weights;
    if (shape_known && !settings_check(&settings, error))
        return false;
    const Changes *changes = &script->changes;
    for (int i = 0; i < changes->count; i++) {
        const Change *change = &changes->items[i];
        bool ends_step = i + 1 == changes->count || change[1].step != change->step;
        bool valid = settings_change(&settings, change->setting, change->value, error);
        shape_known &= !*settings.weights;
        if (!valid || (ends_step && shape_known && !settings_check(&settings, error))) {
            error_prefix(error, "at step %s", format_count(change->step).text);
            return false;
        }
    }
    return true;
}

Script *script_new(const Settings *start, const Changes *changes) {
    Script *script = NEW(Script, 1);
    script->start = *start;
    if (changes)
        script->changes = changes_copy(changes);
    return script;
}

Digest *digests_find(const Digests *digests, const char *path) {
    FOR_EACH (Digest, digest, digests->items, digests->count)
        if (strcmp(digest->path, path) == 0)
            return digest;
    return NULL;
}

void digests_set(Digests *digests, const char *path, uint32_t crc) {
    if (!digests_find(digests, path)) {
        RESIZE(digests->items, Digest, digests->count + 1);
        digests->items[digests->count++].path = copy_string(path);
    }
    digests_find(digests, path)->crc = crc;
}

void digests_add_all(Digests *digests, const Digests *from) {
    FOR_EACH (const Digest, digest, from->items, from->count)
        digests_set(digests, digest->path, digest->crc);
}

void digests_free(Digests *digests) {
    FOR_EACH (Digest, digest, digests->items, digests->count)
        free(digest->path);
    free(digests->items);
    *digests = (Digests){0};
}

Script *script_copy(const Script *script) {
    Script *copy = script_new(&script->start, &script->changes);
    digests_add_all(&copy->digests, &script->digests);
    return copy;
}

void script_free(Script *script) {
    if (!script)
        return;
    changes_free(&script->changes);
    digests_free(&script->digests);
    free(script);
}

Settings script_last_settings(const Script *script) {
    Settings settings = script->start;
    FOR_EACH (const Change, change, script->changes.items, script->changes.count)
        settings_change(&settings, change->setting, change->value, &(Error){0});
    return settings;
}

Script *script_until(const Script *script, int64_t step) {
    Script *past = script_copy(script);
    while (past->changes.count > 0 && past->changes.items[past->changes.count - 1].step > step)
        changes_truncate(&past->changes, past->changes.count - 1);
    return past;
}

// One that was given can matter even at its default: it stays when the model changes.
Changes settings_as_changes(const Settings *settings) {
    Changes values = {0};
    for (int i = 0; setting_choice(i); i++) {
        const Setting *setting = &setting_table[i];
        if (!setting_is_off_default(settings, setting) && !setting_is_given(settings, setting))
            continue;
        char *value = value_text(settings, setting);
        changes_add(&values, 0, setting, value, false);
        free(value);
    }
    return values;
}
