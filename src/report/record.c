#include "gradfall/report/record.h"

#include "gradfall/judge/verdict.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

json_t *record_number(double value) {
    return isfinite(value) ? json_real(value) : json_null();
}

// An exact zero is 0, and a size that a double cannot hold is null.
static json_t *from_log10(double exponent) {
    double size = pow(10, exponent);
    return record_number(isfinite(exponent) && size < DBL_MIN ? (double)NAN : size);
}

static json_t *layer_record(const LayerStats *layer) {
    return json_pack("{so so so so so so so so so so}", "grad", from_log10(layer->exact.gradient),
                     "grad_log10", record_number(layer->exact.gradient), "bias_grad",
                     from_log10(layer->bias_gradient), "delta", from_log10(layer->exact.error),
                     "delta_log10", record_number(layer->exact.error), "act_mean",
                     record_number(layer->activations.mean), "act_std",
                     record_number(layer->activations.deviation), "weight_std",
                     record_number(layer->weight_deviation), "dead", record_number(layer->dead),
                     "saturated", record_number(layer->saturated));
}

json_t *record_of(const Stats *stats, bool with_data) {
    json_t *record =
        json_pack("{sI so so so so so ss}", "step", (json_int_t)stats->step, "loss",
                  record_number(stats->loss), "accuracy", record_number(stats->accuracy),
                  "test_loss", record_number(stats->test.loss), "test_accuracy",
                  record_number(stats->test.accuracy), "test_r2", record_number(stats->test.r2),
                  "verdict", verdict_choice((int)verdict_of(stats))->name);
    if (with_data)
        json_object_set_new(record, "data",
                            json_pack("{si si so}", "rows", stats->rows, "features",
                                      stats->features, "classes",
                                      stats->classes ? json_integer(stats->classes) : json_null()));
    json_t *layers = json_array();
    // Among the uses of one layer, the output layer has no place.
    for (int i = 0; i < stats->count - stats_share_weights(stats); i++)
        json_array_append_new(layers, layer_record(&stats->layers[i]));
    json_object_set_new(record, stats->nouns->record_key, layers);
    return record;
}

static json_t *value_record(const Change *change) {
    char *end = NULL;
    double number = strtod(change->value, &end);
    if (change->setting->kind == VALUE_COUNT && !*end)
        return json_integer((json_int_t)number);
    if (change->setting->kind == VALUE_REAL && !*end)
        return json_real(number);
    char *text = copy_string(change->value);
    text_make_safe(text);
    json_t *value = json_string(text);
    free(text);
    return value;
}

json_t *record_settings(const Changes *changes) {
    json_t *settings = json_object();
    for (int i = 0; i < changes->count; i++)
        json_object_set_new(settings, changes->items[i].setting->choice.name,
                            value_record(&changes->items[i]));
    return settings;
}

char *record_settings_text(const json_t *settings) {
    char *text = NULL;
    size_t size = 0;
    FILE *list = string_stream(&text, &size);
    json_t *object = (json_t *)settings; // Jansson's iterators are not const
    for (void *entry = json_object_iter(object); entry;
         entry = json_object_iter_next(object, entry)) {
        const json_t *value = json_object_iter_value(entry);
        fprintf(list, "%s%s=%s", ftell(list) ? " " : "", json_object_iter_key(entry),
                json_is_string(value) ? json_string_value(value)
                                      : format_exact(json_number_value(value)).text);
    }
    fclose(list);
    return text;
}

Label record_settings_label(const json_t *settings) {
    char *text = record_settings_text(settings);
    Label shown = label("%s", text);
    free(text);
    return shown;
}
