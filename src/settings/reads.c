#include "gradfall/settings/reads.h"

#include "gradfall/base/file.h"

#include <stdlib.h>
#include <string.h>

// An IDX folder's files all have the word "images" or "labels" in their names.
static bool is_read_from_folder(const char *folder, const char *path) {
    char *whole = realpath(path, NULL);
    char *name = whole ? strrchr(whole, '/') : NULL;
    if (name)
        *name++ = '\0';
    bool inside =
        name && file_is_same(whole, folder) && (strstr(name, "mages") || strstr(name, "abels"));
    free(whole);
    return inside;
}

static bool change_reads(const Change *change, const char *path) {
    char own[PATH_LENGTH];
    file_expand_home(own, sizeof own,
                     strcmp(change->value, "-") == 0 ? "/dev/stdin" : change->value);
    return change->setting != setting_named("save-weights") &&
           setting_names_file(change->setting, own) &&
           (file_is_same(own, path) || is_read_from_folder(own, path));
}

const Setting *script_reads(const Script *script, const char *path) {
    Changes start = settings_as_changes(&script->start);
    const Changes *lists[] = {&start, &script->changes};
    const Setting *found = NULL;
    for (int i = 0; i < COUNT(lists); i++)
        FOR_EACH (const Change, change, lists[i]->items, lists[i]->count)
            found = !found && change_reads(change, path) ? change->setting : found;
    changes_free(&start);
    return found;
}

bool refuse_to_replace(const char *path, const char *role, Error *error) {
    return FAIL_USAGE(error, "%s is this run's %s file, and would be lost; choose another name",
                      path, role);
}
