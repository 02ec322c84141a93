#include "gradfall/settings/edits.h"

#include "gradfall/base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// Of a point, whose inputs are scaled and so lie near 0; and of a weight, nearly float32's.
static const double farthest_point = 1e6, largest_weight = 1e38;

// Each take_ function moves the text past what it reads, and is false if that is not there.
static bool take_word(const char **text, const char *word) {
    *text += strspn(*text, " ");
    bool found = strncasecmp(*text, word, strlen(word)) == 0;
    *text += found ? strlen(word) : 0;
    return found;
}

// People count from 1, and the index is from 0.
static bool take_index(const char **text, int most, int *index) {
    char *end = NULL;
    long number = strtol(*text, &end, 10);
    *text = end;
    *index = (int)CLAMP(number, 1, most) - 1;
    return number >= 1 && number <= most;
}

static bool take_real(const char **text, double most, float *real) {
    char *end = NULL;
    *real = strtof(*text, &end) + 0.0F; // which turns -0 into 0
    bool found = end != *text && fabsf(*real) <= (float)most;
    *text = end;
    return found;
}

static bool take_unit(const char **text, int most_units, bool may_be_output, Unit *unit) {
    int slot = MAX_DEPTH;
    int index = 0;
    bool found =
        ((may_be_output && take_word(text, "out")) || take_index(text, MAX_DEPTH, &slot)) &&
        take_word(text, ":") && take_index(text, most_units, &index);
    *unit = (Unit){(uint16_t)slot, (uint16_t)index};
    return found;
}

// Between the items of a list. False if an item runs on into something else.
static bool take_gap(const char **text) {
    size_t gap = strspn(*text, ", ");
    *text += gap;
    return gap > 0 || !**text;
}

static bool is_none(const Setting *setting, const char *text) {
    return strcasecmp(text, setting->word) == 0;
}

static bool refuse_more(const Setting *setting, int most, const char *things, Error *error) {
    return FAIL_USAGE(error, "%s holds at most %d %s", setting->choice.name, most, things);
}

// Short where that reads back to the same number.
static Label real_text(float real) {
    Label text = label("%g", (double)real);
    return strtof(text.text, NULL) == real ? text : label("%.9g", (double)real);
}

static Label unit_text(Unit unit) {
    return unit.slot == MAX_DEPTH ? label("out:%d", unit.unit + 1)
                                  : label("%d:%d", unit.slot + 1, unit.unit + 1);
}

bool parse_features(Settings *settings, const Setting *setting, const char *text, Error *error) {
    FeatureSet set = 0;
    for (text += strspn(text, ", "); *text; text += strspn(text, ", ")) {
        int length = (int)strcspn(text, ", ");
        int feature = choice_find(feature_choice, label("%.*s", length, text).text);
        if (feature < 0)
            return false;
        set |= 1U << feature;
        text += length;
    }
    if (set == 0)
        return FAIL_USAGE(error, "a network needs at least one of the features, as in x1,x2");
    settings->data.features = set;
    return true;
}

static Label features_text(FeatureSet set) {
    Label text = {""};
    for (int input = 0; input < features_count(set); input++)
        append(text.text, sizeof text.text, "%s%s", input ? "," : "",
               feature_choice(features_row(set, input))->name);
    return text;
}

void write_features(FILE *out, const Settings *settings, const Setting *setting) {
    fputs(features_text(settings->data.features).text, out);
}

Label features_toggled(const Settings *settings, int feature) {
    return features_text(settings->data.features ^ 1U << feature);
}

bool parse_units(Settings *settings, const Setting *setting, const char *text, Error *error) {
    Units units = {0};
    for (bool more = !is_none(setting, text); more; more = *text) {
        Unit unit;
        if (!take_unit(&text, MAX_WIDTH, false, &unit) || !take_gap(&text))
            return false;
        if (units_find(&units, unit.slot, unit.unit) >= 0)
            continue;
        if (units.count == MOST_SILENCED)
            return refuse_more(setting, MOST_SILENCED, "units", error);
        units.items[units.count++] = unit;
    }
    settings->net.silenced = units;
    return true;
}

void write_units(FILE *out, const Settings *settings, const Setting *setting) {
    const Units *units = &settings->net.silenced;
    for (int i = 0; i < units->count; i++)
        fprintf(out, "%s%s", i ? "," : "", unit_text(units->items[i]).text);
    if (units->count == 0)
        fputs(setting->word, out);
}

char *silence_toggled(const Settings *settings, int slot, int unit) {
    const Units *units = &settings->net.silenced;
    int found = units_find(units, slot, unit);
    char *text = NULL;
    size_t size = 0;
    FILE *out = string_stream(&text, &size);
    for (int i = 0; i < units->count; i++)
        if (i != found)
            fprintf(out, "%s%s", ftell(out) ? "," : "", unit_text(units->items[i]).text);
    if (found < 0)
        fprintf(out, "%s%s", ftell(out) ? "," : "",
                unit_text((Unit){(uint16_t)slot, (uint16_t)unit}).text);
    if (ftell(out) == 0)
        fputs("none", out);
    fclose(out);
    return text;
}

bool parse_weight_edits(Settings *settings, const Setting *setting, const char *text,
                        Error *error) {
    WeightEdits edits = is_none(setting, text) ? (WeightEdits){0} : settings->net.set_weights;
    for (bool more = !is_none(setting, text); more; more = *text) {
        WeightEdit edit = {.input = BIAS_INPUT};
        if (!take_unit(&text, UINT16_MAX, true, &edit.to) || !take_word(&text, ":") ||
            !(take_word(&text, "bias") || take_index(&text, MAX_ROWS, &edit.input)) ||
            !take_word(&text, "=") || !take_real(&text, largest_weight, &edit.value) ||
            !take_gap(&text))
            return false;
        if (edits.count == MOST_WEIGHT_EDITS)
            return refuse_more(setting, MOST_WEIGHT_EDITS, "values, until new weights are drawn",
                               error);
        edits.items[edits.count++] = edit;
    }
    settings->net.set_weights = edits;
    return true;
}

void write_weight_edits(FILE *out, const Settings *settings, const Setting *setting) {
    const WeightEdits *edits = &settings->net.set_weights;
    FOR_EACH (const WeightEdit, edit, edits->items, edits->count)
        fprintf(out, "%s%s:%s=%s", edit == edits->items ? "" : ",", unit_text(edit->to).text,
                edit->input == BIAS_INPUT ? "bias" : label("%d", edit->input + 1).text,
                real_text(edit->value).text);
    if (edits->count == 0)
        fputs(setting->word, out);
}

bool parse_points(Settings *settings, const Setting *setting, const char *text, Error *error) {
    AddedPoints points = is_none(setting, text) ? (AddedPoints){0} : settings->data.added;
    for (bool more = !is_none(setting, text); more; more = *text) {
        AddedPoint point;
        if (!take_real(&text, farthest_point, &point.x1) || !take_word(&text, ",") ||
            !take_real(&text, farthest_point, &point.x2) || !take_word(&text, ":") ||
            !take_index(&text, MAX_CLASSES, &point.class) || !take_gap(&text))
            return false;
        if (points.count == MOST_ADDED_POINTS)
            return refuse_more(setting, MOST_ADDED_POINTS, "points; add-point none clears them",
                               error);
        points.items[points.count++] = point;
    }
    settings->data.added = points;
    return true;
}

void write_points(FILE *out, const Settings *settings, const Setting *setting) {
    const AddedPoints *points = &settings->data.added;
    FOR_EACH (const AddedPoint, point, points->items, points->count)
        fprintf(out, "%s%s,%s:%d", point == points->items ? "" : " ", real_text(point->x1).text,
                real_text(point->x2).text, point->class + 1);
    if (points->count == 0)
        fputs(setting->word, out);
}

Label edits_counted(const Settings *settings, const Setting *setting) {
    if (setting->kind == VALUE_POINTS)
        return label("%s added", format_counted(settings->data.added.count, "point").text);
    if (setting->kind == VALUE_WEIGHT_EDITS)
        return label("%s", format_counted(settings->net.set_weights.count, "weight edit").text);
    return (Label){""};
}
