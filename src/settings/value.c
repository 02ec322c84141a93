#include "gradfall/settings/value.h"

#include "gradfall/base/file.h"
#include "gradfall/base/memory.h"
#include "gradfall/net/op/activations.h"
#include "gradfall/settings/edits.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define FIELD(type, settings, setting) ((type *)((char *)(settings) + (setting)->offset))

static bool is_word(const Setting *setting, const char *text) {
    return setting->word && strcasecmp(text, setting->word) == 0;
}

static bool refuse(const Setting *setting, const char *text, Error *error) {
    bool comma = setting->kind == VALUE_REAL && strchr(text, ',');
    return FAIL_USAGE(error, "%s takes %s, not '%.40s'%s", setting->choice.name,
                      value_range(setting).text, text,
                      comma ? "; write decimals with a point" : "");
}

static bool parse_choice(Settings *settings, const Setting *setting, const char *text,
                         Error *error) {
    return choice_parse(setting->choices, setting->choice.name, text, FIELD(int, settings, setting),
                        error);
}

static void write_choice(FILE *out, const Settings *settings, const Setting *setting) {
    fputs(setting->choices(*FIELD(const int, settings, setting))->name, out);
}

static bool parse_number(Settings *settings, const Setting *setting, const char *text,
                         Error *error) {
    bool whole = setting->kind == VALUE_COUNT;
    char *end = NULL;
    double number = strtod(text, &end);
    if (is_word(setting, text) || (whole && setting->word && strcasecmp(text, "all") == 0))
        number = whole ? 0 : (double)NAN;
    else if (end == text || *end || !(number >= setting->least && number <= setting->most) ||
             (whole && number != floor(number)))
        return refuse(setting, text, error);
    if (whole)
        *FIELD(int, settings, setting) = (int)number;
    else
        *FIELD(double, settings, setting) = number + 0.0; // which turns -0 into 0
    return true;
}

double value_number(const Settings *settings, const Setting *setting) {
    return setting->kind == VALUE_REAL ? *FIELD(const double, settings, setting)
                                       : *FIELD(const int, settings, setting);
}

static void write_number(FILE *out, const Settings *settings, const Setting *setting) {
    double number = value_number(settings, setting);
    if (setting->word && (setting->kind == VALUE_COUNT ? number == 0 : isnan(number)))
        fputs(setting->word, out);
    else
        fputs(setting->kind == VALUE_COUNT ? label("%.0f", number).text : format_exact(number).text,
              out);
}

static bool parse_text(Settings *settings, const Setting *setting, const char *text, Error *error) {
    int built_in = setting->choices ? choice_find(setting->choices, text) : -1;
    char whole[PATH_LENGTH + 1];
    file_expand_home(whole, sizeof whole, built_in >= 0 ? setting->choices(built_in)->name : text);
    if (strlen(whole) >= PATH_LENGTH)
        return FAIL_USAGE(error, "%s is longer than %d bytes", setting->choice.name,
                          PATH_LENGTH - 1);
    memcpy(FIELD(char, settings, setting), whole, strlen(whole) + 1);
    return true;
}

static void write_text(FILE *out, const Settings *settings, const Setting *setting) {
    fputs(FIELD(const char, settings, setting), out);
}

// A list's reader takes one item. `count` is how many came before it.
typedef bool ItemReader(PerLayer list, int count, const char *item, Error *error);

static bool read_width(PerLayer list, int count, const char *item, Error *error) {
    char *end = NULL;
    long width = strtol(item, &end, 10);
    if (*end || width < 1 || width > MAX_WIDTH || count >= MAX_DEPTH)
        return false;
    list[count] = (uint16_t)width;
    return true;
}

static bool read_layer_range(PerLayer list, int count, const char *item, Error *error) {
    char *end = NULL;
    bool is_output = strncasecmp(item, "out", 3) == 0;
    long first = is_output ? MAX_LAYERS : strtol(item, &end, 10);
    long last = !is_output && *end == '-' ? strtol(end + 1, &end, 10) : first;
    const char *rest = is_output ? item + 3 : end;
    // 2x5 is layer 2, five times.
    long times = *rest == 'x' ? strtol(rest + 1, &end, 10) : 1;
    if (*(*rest == 'x' ? end : rest) || first < 1 || last < first || last > MAX_DEPTH + is_output ||
        times < 1)
        return false;
    for (long layer = first; layer <= last; layer++) {
        if (times >= MAX_WIDTH - list[layer - 1])
            return false;
        list[layer - 1] += (uint16_t)times;
    }
    return true;
}

static bool read_layer_activation(PerLayer list, int count, const char *item, Error *error) {
    char *end = NULL;
    long layer = strtol(item, &end, 10);
    int activation = 0;
    if (*end != ':' || layer < 1 || layer > MAX_DEPTH ||
        !choice_parse(activation_choice, "activation", end + 1, &activation, error))
        return false;
    list[layer - 1] = (uint16_t)(activation + 1);
    return true;
}

static bool parse_list(Settings *settings, const Setting *setting, const char *text, Error *error) {
    ItemReader *read = setting->kind == VALUE_WIDTHS   ? read_width
                       : setting->kind == VALUE_LAYERS ? read_layer_range
                                                       : read_layer_activation;
    PerLayer list = {0};
    int count = 0;
    bool valid = true;
    char *items = copy_string(is_word(setting, text) ? "" : text);
    char *rest = NULL;
    for (char *item = strtok_r(items, ", ", &rest); item && valid;
         item = strtok_r(NULL, ", ", &rest))
        valid = read(list, count++, item, error);
    free(items);
    if (!valid || (count == 0 && !is_word(setting, text)))
        return false;
    if (setting->kind == VALUE_WIDTHS && count > 0) {
        // The last width is the usual one, so that deeper adds more of it.
        settings->net.depth = count;
        settings->net.width = list[count - 1];
        for (int i = count - 1; i >= 0 && list[i] == settings->net.width; i--)
            list[i] = 0;
    }
    memcpy(FIELD(uint16_t, settings, setting), list, sizeof list);
    return true;
}

static void write_list(FILE *out, const Settings *settings, const Setting *setting) {
    const uint16_t *list = FIELD(const uint16_t, settings, setting);
    const char *comma = "";
    for (int slot = 0; slot < MAX_LAYERS; slot++) {
        if (setting->kind == VALUE_WIDTHS ? !list[0] || slot >= settings->net.depth : !list[slot])
            continue;
        if (slot == MAX_DEPTH)
            fprintf(out, "%sout", comma);
        else
            fprintf(out, "%s%d", comma,
                    setting->kind == VALUE_WIDTHS ? spec_width(&settings->net, slot) : slot + 1);
        comma = ",";
        if (setting->kind == VALUE_LAYERS && list[slot] > 1)
            fprintf(out, "x%d", list[slot]);
        if (setting->kind == VALUE_LAYER_ACTIVATIONS)
            fprintf(out, ":%s", activation_choice(list[slot] - 1)->name);
    }
    if (!*comma)
        fputs(setting->word, out);
}

static const struct {
    ValueParser *parse;
    ValueWriter *write;
    const char *form;
} kinds[] = {
    [VALUE_CHOICE] = {parse_choice, write_choice, ""},
    [VALUE_COUNT] = {parse_number, write_number, "a whole number"},
    [VALUE_REAL] = {parse_number, write_number, "a number"},
    [VALUE_TEXT] = {parse_text, write_text, "text"},
    [VALUE_WIDTHS] = {parse_list, write_list, "up to 1000 widths from 1 to 4096, as in 64,32,16"},
    [VALUE_LAYERS] = {parse_list, write_list, "layers, as in 1,3-5,out"},
    [VALUE_LAYER_ACTIVATIONS] = {parse_list, write_list,
                                 "LAYER:ACTIVATION pairs, as in 3:relu,5:tanh"},
    [VALUE_FEATURES] = {parse_features, write_features,
                        "any of x1,x2,x1^2,x2^2,x1*x2,sin-x1,sin-x2"},
    [VALUE_UNITS] = {parse_units, write_units, "hidden units as LAYER:UNIT, as in 2:3,4:1"},
    [VALUE_WEIGHT_EDITS] = {parse_weight_edits, write_weight_edits,
                            "LAYER:UNIT:INPUT=VALUE, as in 2:3:1=0.5 or out:1:bias=0"},
    [VALUE_POINTS] = {parse_points, write_points,
                      "X1,X2:CLASS with classes from 1, as in 0.5,-1:2"},
};

bool value_parse(Settings *settings, const Setting *setting, const char *text, Error *error) {
    Error own = {0};
    if (kinds[setting->kind].parse(settings, setting, text, &own))
        return true;
    *error = own;
    return *own.message ? false : refuse(setting, text, error);
}

char *value_text(const Settings *settings, const Setting *setting) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = string_stream(&text, &size);
    kinds[setting->kind].write(out, settings, setting);
    fclose(out);
    return text;
}

Label value_label(const Settings *settings, const Setting *setting) {
    char *text = value_text(settings, setting);
    Label shown = label("%s", text);
    free(text);
    text_make_safe(shown.text);
    return shown;
}

Label value_range(const Setting *setting) {
    Label range = label("%s", kinds[setting->kind].form);
    if (setting->choices)
        choice_list(setting->choices, " ", range.text, sizeof range.text);
    else if (setting->most > 1e29)
        append(range.text, sizeof range.text, " from %s to %s", format_exact(setting->least).text,
               format_exact(setting->most).text);
    else if (setting->most > 0)
        append(range.text, sizeof range.text, " from %.10g to %.10g", setting->least,
               setting->most);
    if (setting->word)
        append(range.text, sizeof range.text, ", or %s", setting->word);
    return range;
}

// A word among the stops stands beyond the end that it is written at.
static Label neighbouring_stop(const Settings *settings, const Setting *setting, int direction) {
    double beyond =
        setting->word && strncmp(setting->stops, setting->word, strlen(setting->word)) == 0
            ? -HUGE_VAL
            : HUGE_VAL;
    double now = is_word(setting, value_label(settings, setting).text)
                     ? beyond
                     : value_number(settings, setting);
    Label found = {""};
    for (const char *next = setting->stops; *next; next += strspn(next, " ")) {
        Label stop = label("%.*s", (int)strcspn(next, " "), next);
        double value = is_word(setting, stop.text) ? beyond : strtod(stop.text, NULL);
        if (direction > 0 && value > now)
            return stop;
        if (direction < 0 && value < now)
            found = stop;
        next += strlen(stop.text);
    }
    return found;
}

// By √2. Powers of √2 are worked out afresh, so that up and then down comes back to 1 exactly.
static Label neighbouring_gain(double gain, int direction) {
    double power = round(2 * log2(gain));
    bool on_ladder = fabs(2 * log2(gain) - power) < 1e-4;
    double next = on_ladder ? exp2((power + direction) / 2) : gain * exp2(direction / 2.0);
    return label("%.6g", gain == 0 && direction > 0 ? 1.0 / 16 : next);
}

Label value_neighbour(const Settings *settings, const Setting *setting, int direction) {
    if (setting->choices) {
        int count = choice_count(setting->choices);
        int now = choice_find(setting->choices, value_label(settings, setting).text);
        return label("%s", setting->choices(now < 0 ? 0 : (now + direction + count) % count)->name);
    }
    if (setting->stops)
        return neighbouring_stop(settings, setting, direction);
    if (setting->kind == VALUE_REAL)
        return neighbouring_gain(value_number(settings, setting), direction);
    double next =
        setting->kind == VALUE_COUNT ? value_number(settings, setting) + direction : (double)NAN;
    return next >= setting->least && next <= setting->most ? label("%.0f", next) : (Label){""};
}

const Choice *value_choice(const Settings *settings, const Setting *setting) {
    return setting->choices(choice_find(setting->choices, value_label(settings, setting).text));
}
