#include "gradfall/settings/grid.h"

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

static bool parse_axes(Grid *grid, char *text, Error *error) {
    double cells = 1;
    for (char *next = text; next;) {
        char *own = next;
        next = cut_assignment(own);
        if (grid->axis_count == MOST_SWEEP_AXES)
            return FAIL_USAGE(error, "a sweep varies at most %d settings", MOST_SWEEP_AXES);
        Changes *axis = &grid->axes[grid->axis_count++];
        if (!parse_axis(axis, own, error))
            return false;
        for (const Changes *other = grid->axes; other < axis; other++)
            if (other->items->setting == axis->items->setting)
                return FAIL_USAGE(error, "%s is swept twice", axis->items->setting->choice.name);
        cells *= axis->count;
    }
    if (cells > (double)MOST_SWEEP_CELLS)
        return FAIL_USAGE(error, "that is %.0f runs, and a sweep has at most 10,000", cells);
    grid->count = (int)cells;
    return true;
}

bool grid_parse(Grid *grid, const char *axes, Error *error) {
    *grid = (Grid){0};
    char *text = copy_string(axes);
    bool valid = parse_axes(grid, text_trim(text), error);
    free(text);
    return valid;
}

void grid_free(Grid *grid) {
    for (int i = 0; i < grid->axis_count; i++)
        changes_free(&grid->axes[i]);
}

Changes grid_cell(const Grid *grid, int cell) {
    Changes changes = {0};
    for (int axis = 0, span = grid->count; axis < grid->axis_count; axis++) {
        span /= grid->axes[axis].count;
        const Change *value = &grid->axes[axis].items[cell / span % grid->axes[axis].count];
        changes_add(&changes, 0, value->setting, value->value, axis > 0);
    }
    return changes;
}

bool grid_covers_difference(const Grid *grid, const Settings *a, const Settings *b) {
    Settings own = *a;
    Settings other = *b;
    Changes first = grid_cell(grid, 0);
    changes_set(&first, &own, &(Error){0});
    changes_set(&first, &other, &(Error){0});
    changes_free(&first);
    return !*settings_difference(&own, &other).text;
}
