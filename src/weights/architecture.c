#include "gradfall/weights/architecture.h"

#include "gradfall/base/file.h"
#include "gradfall/base/memory.h"
#include "gradfall/data/source.h"
#include "gradfall/net/model/kind.h"
#include "gradfall/net/model/model.h"
#include "gradfall/net/op/activations.h"
#include "gradfall/net/op/norm.h"
#include "gradfall/settings/shape.h"
#include "gradfall/settings/value.h"
#include "gradfall/weights/recurrent_file.h"
#include "gradfall/weights/state_dict.h"
#include "gradfall/weights/wiring.h"

#include <stdlib.h>
#include <string.h>

// The settings that a file's metadata holds. Those that draw are at odds with keeping its weights.
static const struct {
    const char *name;
    bool draws, is_shape;
} described[] = {
    {"model", true, true},        {"depth", true, true},
    {"width", true, true},        {"layers", true, true},
    {"activation", false, false}, {"layer-activation", false, false},
    {"slope", false, false},      {"norm", false, false},
    {"residual", false, false},   {"branch-scale", false, false},
    {"dropout", false, false},    {"length", false, false},
    {"init", true, false},        {"gain", true, false},
    {"sigma", true, false},       {"constant", true, false},
    {"low", true, false},         {"high", true, false},
    {"bias", true, false},        {"bias-sigma", true, false},
    {"forget-bias", true, false}, {"features", false, false},
    {"silence", false, false},
};

static Label key_of(const char *name) {
    return label("gradfall.%s", name);
}

static const char *metadata_value(const TensorList *tensors, const char *name) {
    return json_string_value(json_object_get(tensors->metadata, key_of(name).text));
}

bool architecture_is_described(const TensorList *tensors) {
    return metadata_value(tensors, "activation") != NULL;
}

json_t *architecture_metadata(const Settings *settings) {
    json_t *metadata = json_object();
    for (int i = 0; i < COUNT(described); i++) {
        char *value = value_text(settings, setting_named(described[i].name));
        json_object_set_new(metadata, key_of(described[i].name).text, json_string(value));
        free(value);
    }
    return metadata;
}

static bool is_given(const Settings *settings, const char *name) {
    return setting_is_given(settings, setting_named(name));
}

static bool adopt_metadata(Settings *settings, const TensorList *tensors, Precedence precedence,
                           Error *error) {
    for (int i = 0; i < COUNT(described); i++) {
        const Setting *setting = setting_named(described[i].name);
        const char *value = metadata_value(tensors, described[i].name);
        bool is_shape = described[i].is_shape;
        if (!value ||
            (!is_shape && precedence == KEEP_GIVEN && setting_is_given(settings, setting)))
            continue;
        uint64_t given = settings->given;
        bool valid = (is_shape ? settings_set : value_parse)(settings, setting, value, error);
        settings->given = given;
        if (!valid) {
            error->status = STATUS_BAD_FILE;
            error_prefix(error, "its metadata");
            return false;
        }
    }
    return true;
}

static int count_prelus(const StateDict *dict) {
    int count = 0;
    FOR_EACH (const StackLayer, layer, dict->layers, dict->layer_count)
        count += layer->prelu != NULL;
    return count;
}

// PReLU everywhere becomes the activation, and here and there, those layers' own.
static void adopt_prelus(Settings *settings, const StateDict *dict) {
    NetSpec *net = &settings->net;
    int prelu = choice_find(activation_choice, "prelu");
    int count = count_prelus(dict);
    if (count > 0 && count == net->depth && !is_given(settings, "activation"))
        net->activation = prelu;
    for (int i = 0; i < net->depth && count < net->depth && net->activation != prelu; i++)
        if (dict->layers[i].prelu)
            net->own_activation[i] = (uint16_t)(prelu + 1);
}

static bool adopt_stack(Settings *settings, const StateDict *dict, Error *error) {
    NetSpec *net = &settings->net;
    if (model_of(net)->shares_weights)
        return FAIL_FILE(error, "it holds Linear layers, and the model is recurrent");
    net->depth = dict->layer_count - 1;
    memset(net->widths, 0, sizeof net->widths);
    bool uneven = false;
    for (int i = net->depth - 1; i >= 0; i--) {
        const Tensor *weight = dict->layers[i].linear->weight;
        if (weight->rows > MAX_WIDTH)
            return FAIL_FILE(error, "tensor '%.80s' has %d units, and the limit is %d",
                             weight->name, weight->rows, MAX_WIDTH);
        if (i == net->depth - 1)
            net->width = weight->rows;
        uneven |= weight->rows != net->width;
        net->widths[i] = (uint16_t)(uneven ? weight->rows : 0);
    }
    const FileModule *norm = dict->layers[0].norm;
    if (norm && !is_given(settings, "norm"))
        net->norm = norm->running_mean ? NORM_BATCH : NORM_LAYER;
    adopt_prelus(settings, dict);
    return true;
}

// Data that cannot be read is reported when the run is made.
static int features_of(const Settings *settings) {
    bool is_table = settings_sequence_length(settings) == 0 && source_suits(&settings->data, false);
    Table *table = is_table ? source_open(&settings->data, settings->seed, 0, &(Error){0}) : NULL;
    int features = table ? table->features : 0;
    table_release(table);
    return features_are_plain(settings->data.features) ? features
                                                       : features_count(settings->data.features);
}

static bool open_dict(StateDict *dict, const Settings *settings, Error *error) {
    return state_dict_open(dict, settings->weights, features_of(settings), error);
}

static bool is_described(const char *path) {
    WeightsFile *file = weights_file_open(path, &(Error){0});
    bool described_in_file = file && architecture_is_described(&file->tensors);
    weights_file_release(file);
    return described_in_file;
}

bool architecture_adopt(Settings *settings, Precedence precedence, Error *error) {
    StateDict dict = {0};
    if (is_described(settings->weights)) {
        dict.file = weights_file_open(settings->weights, error);
        return dict.file &&
               state_dict_close(
                   &dict, adopt_metadata(settings, &dict.file->tensors, precedence, error), error);
    }
    if (!open_dict(&dict, settings, error))
        return false;
    const TensorList *tensors = &dict.file->tensors;
    bool adopted = holds_recurrent_weights(tensors) ? recurrent_file_adopt(settings, tensors, error)
                                                    : adopt_stack(settings, &dict, error);
    return state_dict_close(&dict, adopted, error);
}

static bool draws(const Setting *setting) {
    for (int i = 0; i < COUNT(described); i++)
        if (setting == setting_named(described[i].name))
            return described[i].draws;
    return false;
}

bool settings_assign(Settings *settings, const Changes *typed, Error *error) {
    Settings as_filed = *settings;
    if (!changes_set(typed, settings, error))
        return false;
    bool any_draws = false;
    FOR_EACH (const Change, change, typed->items, typed->count) {
        any_draws |= draws(change->setting);
        if (!draws(change->setting))
            settings_set(&as_filed, change->setting, change->value, error);
    }
    if (!*settings->weights || !any_draws)
        return true;
    if (!architecture_adopt(&as_filed, KEEP_GIVEN, error))
        return false;
    Settings on_top = as_filed;
    bool differs = false;
    FOR_EACH (const Change, change, typed->items, typed->count) {
        if (!draws(change->setting))
            continue;
        Settings alone = as_filed;
        settings_set(&alone, change->setting, change->value, error);
        differs |= *settings_difference(&alone, &as_filed).text ||
                   (change->setting == setting_named("init") && !is_described(settings->weights));
        settings_change(&on_top, change->setting, change->value, error);
    }
    if (differs)
        *settings = on_top;
    return true;
}

// Each value was checked when it was parsed, and a bad file is reported when the run is made.
Script *script_varied(const Script *script, const Changes *difference) {
    Script *varied = script_copy(script);
    settings_assign(&varied->start, difference, &(Error){0});
    return varied;
}

// A bad file is reported when the run comes to it.
int script_deepest(const Script *script) {
    Settings settings = script->start;
    if (*settings.weights)
        architecture_adopt(&settings, KEEP_GIVEN, &(Error){0});
    int deepest = spec_hidden_rows(&settings.net);
    FOR_EACH (const Change, change, script->changes.items, script->changes.count) {
        settings_change(&settings, change->setting, change->value, &(Error){0});
        if (change->setting == setting_named("weights") && *settings.weights)
            architecture_adopt(&settings, REPLACE_GIVEN, &(Error){0});
        deepest = MAX(deepest, spec_hidden_rows(&settings.net));
    }
    return deepest;
}

static bool check_doubts(const StateDict *dict, const Settings *settings, Error *error) {
    const TensorList *tensors = &dict->file->tensors;

    if (!is_given(settings, "residual") && !wiring_check_no_skips(dict, error))
        return false;
    bool tensors_tell =
        !holds_recurrent_weights(tensors) && count_prelus(dict) == dict->layer_count - 1;
    return tensors_tell || is_given(settings, "activation") ||
           FAIL_USAGE(error, "weights do not say which activation they were trained with, and "
                             "another would make them another network. Give it, as in "
                             "--activation relu, or at the prompt, weights FILE activation=relu");
}

bool architecture_check_doubts(const Settings *settings, Error *error) {
    StateDict dict;
    return is_described(settings->weights) ||
           (open_dict(&dict, settings, error) &&
            state_dict_close(&dict, check_doubts(&dict, settings, error), error));
}

bool architecture_check_changes(const Settings *settings, const Changes *typed, Error *error) {
    Settings changed = *settings;
    bool named = false;
    FOR_EACH (const Change, change, typed->items, typed->count) {
        settings_change(&changed, change->setting, change->value, &(Error){0});
        named |= change->setting == setting_named("weights");
        if (change + 1 < typed->items + typed->count && change[1].step == change->step)
            continue;
        if (named && *changed.weights && !architecture_check_doubts(&changed, error))
            return false;
        named = false;
    }
    return true;
}

static Label shape_of(const Settings *settings) {
    const NetSpec *net = &settings->net;
    if (model_of(net)->shares_weights)
        return label("an %s of %d units", model_of(net)->choice.title, net->width);
    if (net->widths[0])
        return label("hidden layers of %.40s", value_label(settings, setting_named("layers")).text);
    if (net->depth == 0)
        return label("no hidden layer");
    return label("%d hidden layer%s of %d", net->depth, net->depth == 1 ? "" : "s", net->width);
}

Label architecture_summary(const Settings *settings) {
    const NetSpec *net = &settings->net;
    Label line = label("%.60s: %s, %s, %s, %s", file_name(settings->weights),
                       shape_of(settings).text, activation_choice(net->activation)->title,
                       norm_choice(net->norm)->title, net->residual ? "with skips" : "no skips");
    StateDict dict;
    if (open_dict(&dict, settings, &(Error){0})) {
        Table *table = source_open(&settings->data, settings->seed,
                                   settings_sequence_length(settings), &(Error){0});
        if (table && table->classes == 2 && state_dict_outputs(&dict) == 1)
            append(line.text, sizeof line.text, "; its one logit is read as two classes");
        table_release(table);
        state_dict_close(&dict, true, NULL);
    }
    text_make_safe(line.text);
    return line;
}
