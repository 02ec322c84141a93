#include "gradfall/settings/settings.h"

#include "gradfall/data/generate.h"
#include "gradfall/data/source.h"
#include "gradfall/net/model/kind.h"
#include "gradfall/net/model/model.h"
#include "gradfall/net/op/norm.h"
#include "gradfall/settings/value.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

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
    if (is(setting, "set-weight") && strcasecmp(value, setting->word) == 0 &&
        settings->net.set_weights.count > 0)
        return FAIL_USAGE(
            error, "a weight that was set cannot be unset, except by undo or by new weights");
    if (!is(setting, "nudge"))
        return true;
    Settings changed = *settings;
    bool valid = value_parse(&changed, setting, value, error);
    for (int slot = 0; slot < MAX_LAYERS && valid; slot++)
        valid = changed.net.nudges[slot] >= settings->net.nudges[slot] ||
                FAIL_USAGE(error, "a nudge cannot be taken back, except by undo or by new weights");
    return valid;
}

// So that changes made together, as a replay makes them, keep the order in which they came.
static void note_later_nudges(NetSpec *net, const PerLayer before) {
    FOR_EACH (WeightEdit, edit, net->set_weights.items, net->set_weights.count)
        edit->later_nudges += net->nudges[edit->to.slot] - before[edit->to.slot];
}

static void keep_silenced_that_exist(NetSpec *net) {
    Units *units = &net->silenced;
    int kept = 0;
    FOR_EACH (const Unit, unit, units->items, units->count)
        if (!spec_is_recurrent(net) && unit->slot < net->depth &&
            unit->unit < spec_width(net, unit->slot))
            units->items[kept++] = *unit;
    units->count = kept;
}

// Points belong to one plane and its classes. Features suit any plane.
static void forget_the_plane(Settings *settings, const Setting *setting) {
    static const char *const of_the_plane[] = {"data", "task", "target", "drop", "keep", "scale"};
    for (int i = 0; i < COUNT(of_the_plane); i++)
        if (is(setting, of_the_plane[i]))
            reset(settings, "add-point");
    if (is(setting, "data") && !generates_plane(settings->data.source))
        reset(settings, "features");
}

bool settings_change(Settings *settings, const Setting *setting, const char *value, Error *error) {
    bool was_recurrent = spec_is_recurrent(&settings->net);
    PerLayer nudged;
    memcpy(nudged, settings->net.nudges, sizeof nudged);
    if (!check_can_change(settings, setting, value, error) ||
        !settings_set(settings, setting, value, error))
        return false;
    note_later_nudges(&settings->net, nudged);
    forget_the_plane(settings, setting);
    // Tables and sequences do not mix.
    if (spec_is_recurrent(&settings->net) != was_recurrent) {
        static const char *const of_the_data[] = {"data", "task",     "target",   "drop",
                                                  "keep", "features", "add-point"};
        for (int i = 0; i < COUNT(of_the_data); i++)
            reset(settings, of_the_data[i]);
        follow_model(settings);
    }
    if (setting->effect >= DRAWS_WEIGHTS) {
        reset(settings, "nudge");
        reset(settings, "set-weight");
        keep_silenced_that_exist(&settings->net);
        clear_past_depth(settings->net.frozen, spec_hidden_layers(&settings->net));
        clear_past_depth(settings->net.own_activation, settings->net.depth);
    }
    if ((setting->effect == DRAWS_WEIGHTS && !is(setting, "weights")) || is(setting, "data"))
        reset(settings, "weights");
    // The file's units are others, and their number is not known until it is read.
    if (is(setting, "weights"))
        reset(settings, "silence");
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

static bool check_silenced_exist(const NetSpec *net, Error *error) {
    FOR_EACH (const Unit, unit, net->silenced.items, net->silenced.count) {
        if (unit->slot >= net->depth)
            return FAIL_USAGE(error, "silence names layer %d, but the network has %s",
                              unit->slot + 1, format_counted(net->depth, "hidden layer").text);
        if (unit->unit >= spec_width(net, unit->slot))
            return FAIL_USAGE(error, "silence names unit %d, but layer %d has %d", unit->unit + 1,
                              unit->slot + 1, spec_width(net, unit->slot));
    }
    return true;
}

static bool check_model(const Settings *settings, Error *error) {
    static const char *const for_mlp_only[] = {"norm",     "residual",         "dropout",
                                               "pretrain", "layer-activation", "silence"};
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
    return check_model(settings, error) && check_silenced_exist(net, error) &&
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
