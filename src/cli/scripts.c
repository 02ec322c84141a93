// From parsed options to the runs that they ask for.
#include "gradfall/base/file.h"
#include "gradfall/base/memory.h"
#include "gradfall/cli/options.h"
#include "gradfall/cli/progress.h"
#include "gradfall/settings/value.h"
#include "gradfall/train/inputs.h"
#include "gradfall/weights/architecture.h"

#include <stdlib.h>

static bool names_weights(const Changes *changes) {
    return changes_name(changes, setting_named("weights"));
}

// A saved run is taken at its word.
bool options_check_weights(const Options *options, const Changes *extra, Error *error) {
    Settings typed = options->config ? options->config->settings : *settings_default();
    if (!changes_set(&options->assignments, &typed, error) || !changes_set(extra, &typed, error))
        return false;
    bool named = *typed.weights && (names_weights(&options->assignments) || names_weights(extra));
    return (!named || architecture_check_doubts(&typed, error)) &&
           architecture_check_changes(&typed, &options->scheduled, error);
}

static bool make_script(Script **script, const Lesson *saved, int64_t *steps,
                        const Options *options, Error *error) {
    *script = saved ? lesson_whole_script(saved, steps) : script_new(settings_default(), NULL);
    FOR_EACH (const Change, change, options->scheduled.items, options->scheduled.count)
        changes_add(&(*script)->changes, change->step, change->setting, change->value,
                    change->joined);
    return settings_assign(&(*script)->start, &options->assignments, error);
}

static Changes own_settings(const Script *rival, const Script *script) {
    Settings own = script_last_settings(rival);
    Settings other = script_last_settings(script);
    Changes difference = {0};
    FOR_EACH (const Setting, setting, setting_table, choice_count(setting_choice)) {
        char *value = value_text(&own, setting);
        if (setting_differs(setting, &own, &other))
            changes_add(&difference, 0, setting, value, false);
        free(value);
    }
    return difference;
}

static bool add_saved_rivals(Options *options, Error *error) {
    for (int i = 0; options->config && i < options->config->rival_count; i++) {
        if (options->rival_count == MOST_RIVALS)
            return FAIL_USAGE(error, "with the rivals in %s, that is more than a race's four runs",
                              options->config->name);
        Script **script = &options->rival_scripts[options->rival_count++];
        if (!make_script(script, options->config->rivals[i], &(int64_t){0}, options, error))
            return false;
        options->rivals[options->rival_count - 1] = own_settings(*script, options->script);
    }
    return true;
}

bool options_make_scripts(Options *options, CommandMask command, Error *error) {
    int64_t saved_steps = 0;
    progress_watch_reading();
    // A sweep's cells may yet settle the doubts.
    if ((command != FOR_SWEEP && !options_check_weights(options, &(Changes){0}, error)) ||
        !make_script(&options->script, options->config, &saved_steps, options, error))
        return false;
    if (saved_steps > 0 && !options->steps_given)
        options->steps = saved_steps;
    if (names_weights(&options->assignments) && !*options->script->start.weights)
        fputs("gradfall: the settings differ from the weights file's, so new weights are drawn "
              "for its network\n",
              stderr);
    options->typed_rival_count = options->rival_count;
    for (int i = 0; i < options->rival_count; i++) {
        if (!options_check_weights(options, &options->rivals[i], error))
            return false;
        options->rival_scripts[i] = script_varied(options->script, &options->rivals[i]);
    }
    return add_saved_rivals(options, error);
}

bool options_check_output(const Options *options, const Script *script, Error *error) {
    const char *path = script->start.save_weights;
    if (!*path)
        return true;
    for (int i = -1; i < options->rival_count; i++) {
        const Setting *reader = script_reads(i < 0 ? script : options->rival_scripts[i], path);
        if (reader && reader != setting_named("weights"))
            return refuse_to_replace(path, reader->choice.name, error);
    }
    if (options->config && file_is_same(path, options->config->name))
        return refuse_to_replace(path, "config", error);
    if (options->word_count > 0 && file_is_same(path, options->words[0]))
        return refuse_to_replace(path, "lesson", error);
    return file_check_writable(path, error);
}
