#include "gradfall/settings/settings.h"

#include "gradfall/data/source.h"
#include "gradfall/net/model/kind.h"
#include "gradfall/net/model/model.h"
#include "gradfall/net/op/norm.h"
#include "gradfall/settings/value.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

const Setting *setting_named(const char *name) {
    int index = choice_find(setting_choice, name);
    if (index < 0)
        abort();
    return &setting_table[index];
}

const Setting *setting_parse_name(const char *name, Error *error) {
    int index = 0;
    return choice_parse(setting_choice, "setting", name, &index, error) ? &setting_table[index]
                                                                        : NULL;
}

static Settings defaults;

static void fill_defaults(void) {
    for (int i = 0; setting_choice(i); i++)
        value_parse(&defaults, &setting_table[i], setting_table[i].fallback, &(Error){0});
}

const Settings *settings_default(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_defaults);
    return &defaults;
}

static uint64_t bit_of(const Setting *setting) {
    return UINT64_C(1) << (setting - setting_table);
}

static bool is(const Setting *setting, const char *name) {
    return strcmp(setting->choice.name, name) == 0;
}

static void clear_past_depth(PerLayer list, int depth) {
    memset(list + depth, 0, (size_t)(MAX_DEPTH - depth) * sizeof *list);
}

// The defaults that depend on the model.
static void follow_model(Settings *settings) {
    static const char *const recurrent_defaults[][2] = {{"activation", "tanh"}, {"data", "recall"}};
    for (int i = 0; i < COUNT(recurrent_defaults); i++) {
        const Setting *setting = setting_named(recurrent_defaults[i][0]);
        if (!setting_is_given(settings, setting))
            value_parse(settings, setting,
                        spec_is_recurrent(&settings->net) ? recurrent_defaults[i][1]
                                                          : setting->fallback,
                        &(Error){0});
    }
}

bool settings_set(Settings *settings, const Setting *setting, const char *value, Error *error) {
    if (!value_parse(settings, setting, value, error))
        return false;
    settings->given |= bit_of(setting);
    if (is(setting, "model"))
        follow_model(settings);
    if (is(setting, "depth") || is(setting, "width"))
        clear_past_depth(settings->net.widths, is(setting, "depth") ? settings->net.depth : 0);
    return true;
}

static void reset(Settings *settings, const char *name) {
    const Setting *setting = setting_named(name);
    value_parse(settings, setting, setting->fallback, &(Error){0});
    settings->given &= ~bit_of(setting);
}

static bool check_can_change(const Settings *settings, const Setting *setting, const char *value,
                             Error *error) {
    if (is(setting, "save-weights"))
        return FAIL_USAGE(error, "save-weights cannot change during a run; at the prompt, type it "
                                 "alone: save-weights FILE");
    if (!is(setting, "nudge"))
        return true;
    Settings changed = *settings;
    bool valid = value_parse(&changed, setting, value, error);
    for (int slot = 0; slot < MAX_LAYERS && valid; slot++)
        valid = changed.net.nudges[slot] >= settings->net.nudges[slot] ||
                FAIL_USAGE(error, "a nudge cannot be taken back, except by undo or by new weights");
    return valid;
}

bool settings_change(Settings *settings, const Setting *setting, const char *value, Error *error) {
    bool was_recurrent = spec_is_recurrent(&settings->net);
    if (!check_can_change(settings, setting, value, error) ||
        !settings_set(settings, setting, value, error))
        return false;
    // Tables and sequences do not mix.
    if (spec_is_recurrent(&settings->net) != was_recurrent) {
        static const char *const of_the_data[] = {"data", "task", "target", "drop", "keep"};
        for (int i = 0; i < COUNT(of_the_data); i++)
            reset(settings, of_the_data[i]);
        follow_model(settings);
    }
    if (setting->effect >= DRAWS_WEIGHTS) {
        reset(settings, "nudge");
        clear_past_depth(settings->net.frozen, spec_hidden_layers(&settings->net));
        clear_past_depth(settings->net.own_activation, settings->net.depth);
    }
    if ((setting->effect == DRAWS_WEIGHTS && !is(setting, "weights")) || is(setting, "data"))
        reset(settings, "weights");
    if (is(setting, "data")) {
        reset(settings, "target");
        reset(settings, "drop");
        reset(settings, "keep");
        reset(settings, "task");
    }
    // A loss that was chosen for classes must not bar the way to a regression set.
    if (setting->effect == LOADS_DATA)
        settings->given &= ~bit_of(setting_named("loss"));
    return true;
}

static bool check_layers_exist(const char *name, const PerLayer list, int depth, Error *error) {
    for (int layer = depth; layer < MAX_DEPTH; layer++)
        if (list[layer])
            return FAIL_USAGE(error, "%s names layer %d, but there are %d hidden layers", name,
                              layer + 1, depth);
    return true;
}

static bool check_model(const Settings *settings, Error *error) {
    static const char *const for_mlp_only[] = {"norm", "residual", "dropout", "pretrain",
                                               "layer-activation"};
    bool recurrent = spec_is_recurrent(&settings->net);
    for (int i = 0; recurrent && i < COUNT(for_mlp_only); i++) {
        const Setting *setting = setting_named(for_mlp_only[i]);
        if (setting_is_off_default(settings, setting))
            return FAIL_USAGE(error, "%s is for the MLP; a recurrent network needs %s %s",
                              for_mlp_only[i], for_mlp_only[i], setting->fallback);
    }
    return source_suits(&settings->data, recurrent) ||
           FAIL_USAGE(
               error,
               recurrent
                   ? "%s is no sequence; a recurrent network takes recall, text or a text file"
                   : "%s is a set of sequences, and needs model rnn or lstm",
               settings->data.source);
}

bool settings_check(const Settings *settings, Error *error) {
    const NetSpec *net = &settings->net;
    if (net->norm == NORM_BATCH && settings->batch == 1)
        return FAIL_USAGE(error,
                          "batch norm needs a batch of 2 or more: one example has no spread");
    if (net->low > net->high)
        return FAIL_USAGE(error, "low (%g) is above high (%g)", net->low, net->high);
    return check_model(settings, error) &&
           check_layers_exist("freeze", net->frozen, spec_hidden_layers(net), error) &&
           check_layers_exist("nudge", net->nudges, spec_hidden_layers(net), error) &&
           check_layers_exist("layer-activation", net->own_activation, net->depth, error);
}

bool setting_takes_file(const Setting *setting) {
    return setting->kind == VALUE_TEXT && !is(setting, "target") && !is(setting, "drop") &&
           !is(setting, "keep");
}

bool setting_names_file(const Setting *setting, const char *value) {
    return setting_takes_file(setting) && *value && strcmp(value, "-") != 0 &&
           !(setting->choices && choice_find(setting->choices, value) >= 0);
}

bool setting_is_given(const Settings *settings, const Setting *setting) {
    return (settings->given & bit_of(setting)) != 0;
}

bool setting_differs(const Setting *setting, const Settings *a, const Settings *b) {
    char *left = value_text(a, setting);
    char *right = value_text(b, setting);
    bool differs = strcmp(left, right) != 0;
    free(left);
    free(right);
    return differs;
}

bool setting_is_off_default(const Settings *settings, const Setting *setting) {
    Settings usual = *settings_default();
    if (!is(setting, "model"))
        settings_set(&usual, setting_named("model"), model_choice(settings->net.model)->name,
                     &(Error){0});
    return setting_differs(setting, settings, &usual);
}

Label settings_difference(const Settings *settings, const Settings *other) {
    Label list = {""};
    FOR_EACH (const Setting, setting, setting_table, choice_count(setting_choice))
        if (setting_differs(setting, settings, other))
            append(list.text, sizeof list.text, "%s%s=%s", *list.text ? " " : "",
                   setting->choice.name, value_label(settings, setting).text);
    return list;
}

int settings_sequence_length(const Settings *settings) {
    return spec_is_recurrent(&settings->net) ? settings->net.length : 0;
}
