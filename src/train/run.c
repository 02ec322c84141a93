#include "gradfall/train/run.h"

#include "gradfall/base/job.h"
#include "gradfall/net/exec/buffers.h"
#include "gradfall/net/exec/pipeline.h"
#include "gradfall/net/learn/init.h"
#include "gradfall/net/learn/optimizer.h"
#include "gradfall/net/learn/set_weight.h"
#include "gradfall/net/model/model.h"
#include "gradfall/net/op/norm.h"
#include "gradfall/weights/architecture.h"
#include "gradfall/weights/weights.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { VALIDATION_PARTS = 5 };

// What a look may cost, in multiplications: a few milliseconds.
static const double affordable_work = 3e8;

static Problem problem_of(const Dataset *dataset) {
    return (Problem){dataset_inputs(dataset), dataset_outputs(dataset),
                     dataset->table->classes == 0, dataset->table->is_text};
}

int run_batch_size(const Run *run) {
    int rows = run->dataset->train_rows;
    return run->settings.batch ? MIN(run->settings.batch, rows) : rows;
}

int run_affordable_rows(const Run *run, int most) {
    double rows = affordable_work / (double)run->graph->work;
    return (int)fmin(most, fmax(rows, PROBE_CAPACITY));
}

size_t run_optimizer_floats(const Run *run) {
    return (size_t)optimizers[run->settings.update.optimizer].memories * run->network->floats;
}

// Frees the parts of `run` that `other` does not share.
static void free_parts(const Run *run, const Run *other) {
    if (run->dataset != other->dataset)
        dataset_free(run->dataset);
    if (run->network != other->network)
        network_free(run->network);
    if (run->optimizer.block != other->optimizer.block)
        free(run->optimizer.block);
    weights_file_release(run->weights_file);
    pass_free(run->pass);
    pass_free(run->probe);
    graph_free(run->graph);
    autoencoder_free(run->autoencoder);
    free(run->averages);
}

static bool same_data(const Settings *a, const Settings *b) {
    for (int i = 0; setting_choice(i); i++)
        if (setting_table[i].effect == LOADS_DATA && setting_differs(&setting_table[i], a, b))
            return false;
    return a->data.features == b->data.features &&
           !setting_differs(setting_named("add-point"), a, b) && a->seed == b->seed &&
           settings_sequence_length(a) == settings_sequence_length(b);
}

static bool check_against_data(const Run *run, Error *error) {
    const Settings *settings = &run->settings;
    if (run->dataset->table->classes == 0 && settings->net.loss != LOSS_MSE &&
        setting_is_given(settings, setting_named("loss")))
        return FAIL_USAGE(error, "%s needs classes, and this data is regression, whose loss is mse",
                          losses[settings->net.loss].choice.name);
    if (settings->net.norm == NORM_BATCH && run_batch_size(run) == 1)
        return FAIL_USAGE(error,
                          "batch norm needs a batch of 2 or more, and there is one training row");
    return true;
}

static bool check_memory(const Run *run, Error *error) {
    // Values, gradients and the optimizer's memories, and one checkpoint of all but the gradients.
    double copies = 3 + 2 * optimizers[run->settings.update.optimizer].memories;
    double floats = copies * (double)run->graph->floats +
                    (double)pass_floats(run->graph, run_batch_size(run), PASS_DETAILED) +
                    (double)pass_floats(run->graph, PROBE_CAPACITY, PASS_FORWARD);
    double bytes = floats * sizeof(float);
    return bytes <= memory_available() ||
           FAIL_USAGE(error,
                      "that network needs %s of memory, and %s can be spared: make it narrower or "
                      "shallower, or the batch smaller",
                      format_bytes(bytes).text, format_bytes(memory_available()).text);
}

// The training rows are in a random order, and the test rows follow them.
static void hold_out_validation_rows(Dataset *dataset) {
    dataset->test_rows = dataset->train_rows / VALIDATION_PARTS;
    dataset->train_rows -= dataset->test_rows;
}

// Gives `next` the parts that its settings need, sharing those of `old` that still fit.
static bool build_parts(Run *next, const Run *old, bool load_data, bool fresh_network,
                        Error *error) {
    const Settings *settings = &next->settings;
    if (!settings_check(settings, error))
        return false;
    if (*settings->weights && !(next->weights_file = weights_file_open(settings->weights, error)))
        return false;
    next->dataset = load_data || !same_data(settings, &old->settings)
                        ? dataset_open(&settings->data, settings->seed,
                                       settings_sequence_length(settings), error)
                        : old->dataset;
    if (next->dataset && next->dataset != old->dataset && settings->validates)
        hold_out_validation_rows(next->dataset);
    if (!next->dataset || !check_against_data(next, error))
        return false;
    next->graph = graph_build(&settings->net, problem_of(next->dataset));
    if (!set_weights_check(next->graph, error) || !check_memory(next, error))
        return false;
    bool keep = old->network && !fresh_network && graph_has_layout_of(next->graph, old->graph);
    next->network = keep ? old->network : network_new(next->graph);
    next->pass = pass_new(next->graph, run_batch_size(next), PASS_TRAINING);
    if (next->network) {
        keep = keep && run_optimizer_floats(next) == run_optimizer_floats(old);
        next->optimizer = keep ? old->optimizer
                               : (OptimizerState){allocate_floats(run_optimizer_floats(next)), 0};
    }
    if (!next->network || !next->pass || !next->optimizer.block)
        return FAIL_USAGE(error, "there is not enough memory for that network");
    next->averages = allocate(1, averages_bytes(next->pass->graph->row_count));
    return true;
}

// Everything that can fail comes before the run is touched.
static bool rebuild(Run *run, const Settings *settings, bool load_data, bool load_weights,
                    Error *error) {
    Run next = {
        .settings = *settings, .clock = run->clock, .cancel = run->cancel, .clip_factor = 1};
    if (!build_parts(&next, run, load_data, load_weights, error) ||
        (load_weights && !weights_load(next.network, settings, error))) {
        free_parts(&next, run);
        return false;
    }
    Run old = *run;
    *run = next;
    const Dataset *dataset = run->dataset;
    run->network->graph = run->graph;
    run->pass->cancel = run->cancel;
    run->chance_loss =
        dataset->table->classes
            ? loss_of_guessing(run->graph->loss, dataset->class_shares, dataset->table->classes)
            : pow(dataset->target_spread.deviation, 2) / 2;
    averages_restart(run->averages, run->clock.step);
    free_parts(&old, run);
    return true;
}

bool run_reshape(Run *run, const Settings *settings, Error *error) {
    return rebuild(run, settings, false, false, error);
}

static Pass *detailed_pass(const Run *run, int examples) {
    Pass *pass = pass_new(run->graph, examples, PASS_DETAILED);
    if (!pass)
        out_of_memory();
    pass->cancel = run->cancel;
    return pass;
}

static void fit_to_data(Run *run) {
    int rows = run_affordable_rows(run, MIN(run->dataset->train_rows, LSUV_ROWS));
    Pass *pass = detailed_pass(run, rows);
    pass->batch.mode = MODE_PROBE;

    dataset_gather(run->dataset, run->dataset->rows, pass_input(pass), &pass->batch.target);
    init_fit_to_data(run->network, pass);
    pass_free(pass);
}

static void nudge_weights(Run *run, const PerLayer already) {
    const NetSpec *spec = &run->settings.net;
    for (int layer = 0; layer < run->graph->layer_count; layer++) {
        int slot = graph_slot(run->graph, layer);
        for (int count = already[slot]; count < spec->nudges[slot]; count++)
            init_nudge(run->network, layer, count);
    }
}

// Drawing a wide network takes seconds, so it waits until the weights are needed. If it is
// cancelled, it will begin afresh.
static bool draw_if_due(Run *run) {
    const Settings *settings = &run->settings;
    if (!run->undrawn)
        return true;
    if (!*settings->weights) {
        init_draw(run->network, settings->seed, run->cancel);
        if (inits[settings->net.init].fits_data)
            fit_to_data(run);
        if (is_cancelled(run->cancel))
            return false;
    }
    nudge_weights(run, (PerLayer){0});
    set_weights_apply(run->network, 0);
    run->undrawn = false;
    return true;
}

static bool take_on(Run *run, const Settings *settings, Effect effect, Error *error) {
    PerLayer nudged;
    memcpy(nudged, run->settings.net.nudges, sizeof nudged);
    int weights_set = run->settings.net.set_weights.count;
    bool undrawn = run->undrawn || effect >= DRAWS_WEIGHTS;
    bool switches = settings->net.activation != run->settings.net.activation;
    if (!rebuild(run, settings, effect == LOADS_DATA, effect >= DRAWS_WEIGHTS && *settings->weights,
                 error))
        return false;
    if (effect >= CLEARS_OPTIMIZER) {
        memset(run->optimizer.block, 0, run_optimizer_floats(run) * sizeof(float));
        run->optimizer.updates = 0;
    }
    if (effect >= DRAWS_WEIGHTS) {
        run->clock.drawn_at = run->clock.step;
        run->clock.pretraining_left = (int64_t)settings->pretrain * settings->net.depth;
    }
    if (effect == LOADS_DATA)
        run->clock.data_since = run->clock.step;
    if (switches)
        run->clock.switched_at = run->clock.step;
    if (run->clock.drawn_at == run->clock.step)
        run->clock.drawn_activation = settings->net.activation;
    run->undrawn = undrawn;
    if (!undrawn) {
        nudge_weights(run, nudged);
        set_weights_apply(run->network, weights_set);
    }
    return true;
}

Run *run_new(const Settings *settings, const atomic_bool *cancel, Error *error) {
    Run *run = NEW(Run, 1);
    Settings start = *settings;
    // Starting values have no order, as a saved run keeps none.
    FOR_EACH (WeightEdit, edit, start.net.set_weights.items, start.net.set_weights.count)
        edit->later_nudges = 0;
    run->cancel = cancel;
    if ((!*start.weights || architecture_adopt(&start, KEEP_GIVEN, error)) &&
        take_on(run, &start, LOADS_DATA, error))
        return run;
    free(run);
    return NULL;
}

void run_free(Run *run) {
    if (run)
        free_parts(run, &(Run){0});
    free(run);
}

bool run_change(Run *run, const Change *changes, int count, Error *error) {
    Settings settings = run->settings;
    Effect effect = KEEPS_WEIGHTS;
    FOR_EACH (const Change, change, changes, count) {
        if (!settings_change(&settings, change->setting, change->value, error))
            return false;
        if (change->setting == setting_named("weights") && *settings.weights &&
            !architecture_adopt(&settings, REPLACE_GIVEN, error))
            return false;
        effect = MAX(effect, change->setting->effect);
    }
    if (setting_differs(setting_named("data"), &settings, &run->settings))
        effect = LOADS_DATA;
    // LSUV and pre-training depend on every setting. Doing them again makes changes that come one
    // by one at a step equal to the same changes made together, as a replay makes them.
    if (run->clock.drawn_at == run->clock.step &&
        (settings.pretrain > 0 || inits[settings.net.init].fits_data))
        effect = MAX(effect, DRAWS_WEIGHTS);
    return take_on(run, &settings, effect, error);
}

static bool pass_batch(Run *run, Pass *pass, Gradient *gradient) {
    const int *rows = dataset_batch(run->dataset, run->clock.step, pass->capacity);
    dataset_gather(run->dataset, rows, pass_input(pass), &pass->batch.target);
    pass->batch.mode = MODE_TRAIN;
    pass->batch.dropout_key =
        random_start(run->settings.seed, STREAM_DROPOUT, run->clock.step).state;
    return forward(pass, run->network->values) && backward_for_update(pass, gradient);
}

Pass *run_in_detail(Run *run) {
    Pass *pass = detailed_pass(run, run_batch_size(run));
    if (pass_batch(run, pass, NULL))
        return pass;
    pass_free(pass);
    return NULL;
}

bool run_save_weights(Run *run, const char *path, Error *error) {
    if (run->has_gradient && run->diverged)
        return FAIL_FILE(error,
                         "the run diverged, so its weights are of no use and were not saved");
    return (draw_if_due(run) || FAIL_FILE(error, "interrupted, so %s was not saved", path)) &&
           weights_save(run->network, &run->settings, path, error);
}

static bool overflows(Magnitude size) {
    return !(size.exponent > 0 ? magnitude_value(size) <= FLT_MAX : isfinite(size.value));
}

// The exponents keep a size true past float32, but no update could use it.
static bool has_overflowed(const Run *run) {
    bool overflowed = !isfinite(run->pass->batch.loss);
    for (int row = 0; row < run->graph->row_count; row++)
        overflowed |=
            overflows(pass_gradient(run->pass, row)) || overflows(pass_error(run->pass, row));
    // The time steps' gradients can each be finite, and their sum not.
    return overflowed ||
           overflows(run->network->gradient
                         .modules[graph_row_module(run->graph, 0) - run->graph->modules]);
}

UpdatePreview run_preview_update(const Run *run, const Module *module) {
    return run->diverged ? (UpdatePreview){-HUGE_VAL, NAN}
                         : update_preview(run->network, module, &run->settings.update,
                                          &run->optimizer, run->clip_factor);
}

bool run_compute_gradient(Run *run) {
    if (run->has_gradient)
        return true;
    if (!draw_if_due(run) || !pass_batch(run, run->pass, &run->network->gradient))
        return false;
    run->has_gradient = true;
    run->diverged = has_overflowed(run);
    run->clip_factor = run->diverged ? 1 : update_clip_factor(run->network, &run->settings.update);
    if (!run->diverged && run->clock.pretraining_left == 0)
        averages_absorb(run->averages, run->clock.step, run->pass, run->clip_factor,
                        run->chance_loss);
    if (averages_just_settled(run->averages) && optimizers[run->settings.update.optimizer].adaptive)
        averages_note_update(run->averages,
                             run_preview_update(run, graph_row_module(run->graph, 0)).ratio);
    return true;
}

void run_update(Run *run) {
    FOR_EACH (const Module, module, run->graph->modules, run->graph->module_count)
        if (module->op && module->op->track)
            module->op->track(&run->pass->contexts[module->last_node], run->network->values);
    update_apply(run->network, &run->settings.update, &run->optimizer, run->clip_factor);
    run->clock.step++;
    run->has_gradient = false;
}

int run_pretraining_layer(const Run *run) {
    return run->settings.net.depth - 1 -
           (int)((run->clock.pretraining_left - 1) / run->settings.pretrain);
}

bool run_pretrain(Run *run) {
    if (is_cancelled(run->cancel) || !draw_if_due(run))
        return false;
    Pass *pass = run->pass;
    int layer = run_pretraining_layer(run);
    if (!run->autoencoder)
        run->autoencoder = autoencoder_new(run->network, pass, layer, run->dataset->in_unit_range);
    int64_t done =
        (int64_t)run->settings.pretrain * run->settings.net.depth - run->clock.pretraining_left;
    dataset_gather(run->dataset, dataset_batch(run->dataset, done, pass->capacity),
                   pass_input(pass), &pass->batch.target);
    pass->batch.mode = MODE_PROBE;
    run->has_gradient = run->diverged = false;
    if (!autoencoder_step(run->autoencoder, run->network, pass, &run->pretraining_loss))
        return false;
    if (--run->clock.pretraining_left % run->settings.pretrain == 0) {
        autoencoder_free(run->autoencoder);
        run->autoencoder = NULL;
    }
    // A typed value is for the step itself, which comes after pre-training.
    if (run->clock.pretraining_left == 0)
        set_weights_apply(run->network, 0);
    return true;
}
