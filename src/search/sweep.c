#include "gradfall/search/sweep.h"

#include <stdlib.h>
#include <string.h>

static bool parse_axis(Changes *axis, char *text, Error *error) {
    char *equals = strchr(text, '=');
    if (!equals)
        return FAIL_USAGE(error, "'%.40s' is not of the form SETTING=A,B, as in init=xavier,he",
                          text);
    *equals = '\0';
    const Setting *setting = setting_parse_name(text_trim(text), error);
    if (!setting)
        return false;
    const char *separators = setting->kind >= VALUE_WIDTHS && strchr(equals + 1, '/') ? "/" : ",";
    char *rest = NULL;
    for (char *value = strtok_r(equals + 1, separators, &rest); value;
         value = strtok_r(NULL, separators, &rest)) {
        Settings settings = *settings_default();
        if (!settings_set(&settings, setting, text_trim(value), error))
            return false;
        changes_add(axis, 0, setting, text_trim(value), false);
    }
    return axis->count > 0 ||
           FAIL_USAGE(error, "%s= needs values, parted by commas", setting->choice.name);
}

static bool parse_axes(Sweep *sweep, char *text, Error *error) {
    double cells = 1;
    for (char *next = text; next;) {
        char *own = next;
        next = cut_assignment(own);
        if (sweep->axis_count == MOST_SWEEP_AXES)
            return FAIL_USAGE(error, "a sweep varies at most %d settings", MOST_SWEEP_AXES);
        Changes *axis = &sweep->axes[sweep->axis_count++];
        if (!parse_axis(axis, own, error))
            return false;
        for (const Changes *other = sweep->axes; other < axis; other++)
            if (other->items->setting == axis->items->setting)
                return FAIL_USAGE(error, "%s is swept twice", axis->items->setting->choice.name);
        cells *= axis->count;
    }
    if (cells > (double)MOST_SWEEP_CELLS)
        return FAIL_USAGE(error, "that is %.0f runs, and a sweep has at most 10,000", cells);
    sweep->count = (int)cells;
    return true;
}

Sweep *sweep_new(const Script *script, const char *axes, int64_t steps, Error *error) {
    Sweep *sweep = NEW(Sweep, 1);
    char *text = copy_string(axes);
    bool valid = parse_axes(sweep, text_trim(text), error);
    free(text);
    sweep->script = script_new(&script->start, &script->changes);
    sweep->cells = NEW(Trial, sweep->count);
    for (int cell = 0; cell < sweep->count; cell++) {
        sweep->cells[cell].steps = steps;
        for (int axis = 0, span = sweep->count; axis < sweep->axis_count; axis++) {
            span /= sweep->axes[axis].count;
            const Change *value = &sweep->axes[axis].items[cell / span % sweep->axes[axis].count];
            changes_add(&sweep->cells[cell].difference, 0, value->setting, value->value, axis > 0);
        }
    }
    if (valid)
        return sweep;
    sweep_free(sweep);
    return NULL;
}

static void destroy(void *context) {
    Sweep *sweep = context;
    for (int i = 0; i < sweep->count; i++)
        trial_free(&sweep->cells[i]);
    for (int i = 0; i < sweep->axis_count; i++)
        changes_free(&sweep->axes[i]);
    script_free(sweep->script);
    free(sweep->cells);
    free(sweep);
}

void sweep_free(Sweep *sweep) {
    if (sweep)
        job_abandon(&sweep->job, destroy, sweep);
}

static void work(void *context, const atomic_bool *cancel) {
    Sweep *sweep = context;
    trials_run(sweep->script, sweep->cells, sweep->count, cancel, NULL);
}

void sweep_start(Sweep *sweep) {
    if (sweep->job.running && atomic_load(&sweep->job.done))
        job_stop(&sweep->job);
    if (!sweep->job.running)
        job_start(&sweep->job, work, sweep);
}

void sweep_pause(Sweep *sweep) {
    atomic_store(&sweep->job.cancel, true);
}

bool sweep_starts_from(const Sweep *sweep, const Settings *settings) {
    Settings own = sweep->script->start;
    Settings other = *settings;
    changes_set(&sweep->cells[0].difference, &own, &(Error){0});
    changes_set(&sweep->cells[0].difference, &other, &(Error){0});
    return !*settings_difference(&own, &other).text;
}
