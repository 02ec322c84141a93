#include "gradfall/run/settings.h"

#include "gradfall/data/dataset.h"
#include "gradfall/data/generate.h"
#include "gradfall/data/source.h"
#include "gradfall/net/init.h"
#include "gradfall/net/model.h"
#include "gradfall/net/norm.h"
#include "gradfall/net/optimizer.h"
#include "gradfall/run/value.h"

#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define FIELD(value_kind, field) .kind = (value_kind), .offset = offsetof(Settings, field)
#define CHOICE(field, table) FIELD(VALUE_CHOICE, field), .choices = (table)
#define WHOLE(field, low, high) FIELD(VALUE_COUNT, field), .least = (low), .most = (high)
#define REAL(field, low, high) FIELD(VALUE_REAL, field), .least = (low), .most = (high)
#define LARGEST 1e38 // nearly float32's

const Choice *switch_choice(int index) {
    static const Choice positions[] = {{"off", "off", "switched off"}, {"on", "on", "switched on"}};
    return index < COUNT(positions) ? &positions[index] : NULL;
}

static const char rates[] = "1e-12 1e-11 1e-10 1e-9 1e-8 1e-7 1e-6 1e-5 3e-5 1e-4 3e-4 0.001 0.003 "
                            "0.01 0.03 0.1 0.3 1 3 10 30 100 1000";
static const char penalties[] = "0 1e-5 1e-4 0.001 0.01 0.1 1 10";
static const char signed_sizes[] = "auto -1 -0.5 -0.1 -0.05 0 0.05 0.1 0.5 1";

// The essentials come first, since the options panel and the help keep this order.
const Setting setting_table[] = {
    {{"activation", "Essentials", "each hidden unit's function"},
     "sigmoid",
     KEEPS_WEIGHTS,
     CHOICE(net.activation, activation_choice)},
    {{"init", "Essentials", "how the weights are drawn"},
     "xavier",
     DRAWS_WEIGHTS,
     CHOICE(net.init, init_choice)},
    {{"depth", "Essentials", "hidden layers"},
     "10",
     DRAWS_WEIGHTS,
     WHOLE(net.depth, 0, MAX_DEPTH),
     .stops = "0 1 2 3 4 5 6 8 10 15 20 30 50 100 200 300 500 1000"},
    {{"width", "Essentials", "units in each hidden layer"},
     "32",
     DRAWS_WEIGHTS,
     WHOLE(net.width, 1, MAX_WIDTH),
     .stops = "1 2 4 8 16 32 64 128 256 512 1024 2048 4096"},
    {{"lr", "Essentials", "the learning rate"},
     "0.03",
     KEEPS_WEIGHTS,
     REAL(update.rate, 0, LARGEST),
     .stops = rates},
    {{"data", "Essentials", "a built-in set, a CSV file, an IDX folder, or -"},
     "spiral",
     LOADS_DATA,
     FIELD(VALUE_TEXT, data.source),
     .choices = data_choice},

    {{"norm", "Cures", "standardises z before the activation"},
     "none",
     KEEPS_WEIGHTS,
     CHOICE(net.norm, norm_choice)},
    {{"residual", "Cures", "adds each layer's input to its output"},
     "off",
     KEEPS_WEIGHTS,
     CHOICE(net.residual, switch_choice)},
    {{"branch-scale", "Cures", "multiplies a residual branch; auto is 1/√depth"},
     "auto",
     KEEPS_WEIGHTS,
     REAL(net.branch_scale, -LARGEST, LARGEST),
     .word = "auto",
     .stops = "auto 0 0.1 0.3 0.5 1 2"},
    {{"clip", "Cures", "the greatest norm of all gradients; 0 is off"},
     "0",
     KEEPS_WEIGHTS,
     REAL(update.clip, 0, LARGEST),
     .stops = "0 0.01 0.1 0.3 1 3 10 100"},
    {{"optimizer", "Cures", "turns gradients into updates"},
     "sgd",
     CLEARS_OPTIMIZER,
     CHOICE(update.optimizer, optimizer_choice)},
    {{"pretrain", "Cures", "autoencoder steps for each layer, before step 0"},
     "0",
     DRAWS_WEIGHTS,
     WHOLE(pretrain, 0, 1000000),
     .stops = "0 100 300 1000 3000"},

    {{"batch", "Training", "examples in each step"},
     "32",
     KEEPS_WEIGHTS,
     WHOLE(batch, 1, MAX_ROWS),
     .word = "all",
     .stops = "1 2 4 8 16 32 64 128 256 512 all"},
    {{"loss", "Training", "what training makes small; mse for regression"},
     "cross-entropy",
     KEEPS_WEIGHTS,
     CHOICE(net.loss, loss_choice)},
    {{"l1", "Training", "pulls each weight towards 0 by this much"},
     "0",
     KEEPS_WEIGHTS,
     REAL(update.l1, 0, LARGEST),
     .stops = penalties},
    {{"l2", "Training", "pulls each weight towards 0 by this share"},
     "0",
     KEEPS_WEIGHTS,
     REAL(update.l2, 0, LARGEST),
     .stops = penalties},
    {{"dropout", "Training", "the share of units silenced in each step"},
     "0",
     KEEPS_WEIGHTS,
     REAL(net.dropout, 0, 1),
     .stops = "0 0.05 0.1 0.2 0.3 0.5 0.8"},
    {{"seed", "Training", "decides data, split, weights, batches and dropout"},
     "1",
     DRAWS_WEIGHTS,
     WHOLE(seed, 0, INT_MAX)},

    {{"gain", "Starting weights", "multiplies any init"},
     "1",
     DRAWS_WEIGHTS,
     REAL(net.gain, -LARGEST, LARGEST)},
    {{"sigma", "Starting weights", "the deviation of gaussian"},
     "1",
     DRAWS_WEIGHTS,
     REAL(net.sigma, 0, LARGEST),
     .stops = "0 0.001 0.01 0.03 0.1 0.3 1 3 10"},
    {{"constant", "Starting weights", "the value of constant; auto is 1/fan_in"},
     "auto",
     DRAWS_WEIGHTS,
     REAL(net.constant, -LARGEST, LARGEST),
     .word = "auto",
     .stops = signed_sizes},
    {{"low", "Starting weights", "where uniform begins; auto is -1/√fan_in"},
     "auto",
     DRAWS_WEIGHTS,
     REAL(net.low, -LARGEST, LARGEST),
     .word = "auto",
     .stops = signed_sizes},
    {{"high", "Starting weights", "where uniform ends; auto is 1/√fan_in"},
     "auto",
     DRAWS_WEIGHTS,
     REAL(net.high, -LARGEST, LARGEST),
     .word = "auto",
     .stops = signed_sizes},
    {{"bias", "Starting weights", "the biases' mean"},
     "0",
     DRAWS_WEIGHTS,
     REAL(net.bias, -LARGEST, LARGEST),
     .stops = "-5 -3 -2 -1 -0.5 -0.1 0 0.1 0.5 1 2 3 5"},
    {{"bias-sigma", "Starting weights", "the biases' deviation"},
     "0",
     DRAWS_WEIGHTS,
     REAL(net.bias_sigma, 0, LARGEST),
     .stops = "0 0.01 0.1 0.3 1 3"},

    {{"model", "Network", "the kind of network"},
     "mlp",
     DRAWS_WEIGHTS,
     CHOICE(net.model, model_choice)},
    {{"length", "Network", "time steps, for rnn and lstm"},
     "50",
     DRAWS_WEIGHTS,
     WHOLE(net.length, 1, MAX_DEPTH),
     .stops = "1 2 3 5 10 20 30 50 100 200 300 500 1000"},
    {{"forget-bias", "Network", "how far open an LSTM's forget gate starts"},
     "3",
     DRAWS_WEIGHTS,
     REAL(net.forget_bias, -LARGEST, LARGEST),
     .stops = "-2 -1 0 1 2 3 5 10"},
    {{"layers", "Network", "each hidden layer's width, as in 64,32,16"},
     "auto",
     DRAWS_WEIGHTS,
     FIELD(VALUE_WIDTHS, net.widths),
     .word = "auto"},
    {{"slope", "Network", "leaky ReLU's slope below 0"},
     "0.01",
     KEEPS_WEIGHTS,
     REAL(net.slope, -LARGEST, LARGEST),
     .stops = "0 0.01 0.05 0.1 0.2 0.3 0.5 1"},
    {{"kink", "Network", "the derivative used at ReLU's corner"},
     "0",
     KEEPS_WEIGHTS,
     REAL(net.kink, 0, 1),
     .stops = "0 0.25 0.5 0.75 1"},
    {{"layer-activation", "Network", "layers with their own, as in 3:relu,5:tanh"},
     "none",
     KEEPS_WEIGHTS,
     FIELD(VALUE_LAYER_ACTIVATIONS, net.own_activation),
     .word = "none"},
    {{"freeze", "Network", "layers that are not updated, as in 1-3,out"},
     "none",
     KEEPS_WEIGHTS,
     FIELD(VALUE_LAYERS, net.frozen),
     .word = "none"},
    {{"nudge", "Network", "layers in which one weight got 0.1 added"},
     "none",
     KEEPS_WEIGHTS,
     FIELD(VALUE_LAYERS, net.nudges),
     .word = "none"},

    {{"samples", "Data", "rows to make (auto is 1000) or to read (all)"},
     "auto",
     LOADS_DATA,
     WHOLE(data.samples, 1, MAX_ROWS),
     .word = "auto",
     .stops = "auto 20 50 100 200 500 1000 2000 5000 10000"},
    {{"noise", "Data", "the deviation of a generated set's noise"},
     "0.03",
     LOADS_DATA,
     REAL(data.noise, 0, 1e30),
     .stops = "0 0.01 0.03 0.05 0.1 0.2 0.3 0.5"},
    {{"test-split", "Data", "the share of rows held back for testing"},
     "0.2",
     LOADS_DATA,
     REAL(data.test_split, 0, 0.99),
     .stops = "0 0.1 0.2 0.3 0.5 0.8 0.9"},
    {{"scale", "Data", "how the numbers are scaled"},
     "standard",
     LOADS_DATA,
     CHOICE(data.scale, scale_choice)},
    {{"target", "Data", "the column to predict, by name or from 1"},
     "",
     LOADS_DATA,
     FIELD(VALUE_TEXT, data.target)},
    {{"task", "Data", "whether the target is a class or a number"},
     "auto",
     LOADS_DATA,
     CHOICE(data.task, task_choice)},

    {{"weights", "Files", "a safetensors file to start from; sets the shape"},
     "",
     DRAWS_WEIGHTS,
     FIELD(VALUE_TEXT, weights)},
    {{"save-weights", "Files", "a safetensors file to write at the end"},
     "",
     KEEPS_WEIGHTS,
     FIELD(VALUE_TEXT, save_weights)},
};

_Static_assert(COUNT(setting_table) <= 64, "Settings.given has a bit for each");

const Choice *setting_choice(int index) {
    return index < COUNT(setting_table) ? &setting_table[index].choice : NULL;
}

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
    for (int i = 0; i < COUNT(setting_table); i++)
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
        reset(settings, "data");
        reset(settings, "task");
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
    return setting->kind == VALUE_TEXT && !is(setting, "target");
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
    for (const Setting *setting = setting_table; setting < setting_table + COUNT(setting_table);
         setting++)
        if (setting_differs(setting, settings, other))
            append(list.text, sizeof list.text, "%s%s=%s", *list.text ? " " : "",
                   setting->choice.name, value_label(settings, setting).text);
    return list;
}
