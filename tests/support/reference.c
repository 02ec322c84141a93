#include "support/reference.h"

#include "gradfall/weights/safetensors.h"

static const Tensor *tensor_named(const TensorList *list, Label name) {
    for (int i = 0; i < list->count; i++)
        if (strcmp(list->tensors[i].name, name.text) == 0)
            return &list->tensors[i];
    return NULL;
}

static void add_layer(Reference *reference, const Tensor *weights, const Tensor *bias) {
    ck_assert(reference->layer_count < REFERENCE_LAYERS);
    ck_assert(weights->rows <= REFERENCE_WIDTH && weights->columns <= REFERENCE_WIDTH);
    ReferenceLayer *layer = &reference->layers[reference->layer_count++];
    *layer = (ReferenceLayer){.units = weights->rows, .inputs = weights->columns};
    for (int unit = 0; unit < layer->units; unit++) {
        layer->bias[unit] = bias->values[unit];
        for (int input = 0; input < layer->inputs; input++)
            layer->weights[unit][input] = weights->values[unit * weights->stride + input];
    }
}

// Modules are numbered as in nn.Sequential, where an activation and a dropout each take a number.
static void read_layers(Reference *reference, const char *path) {
    TensorList list = {0};
    Error error = {0};
    ck_assert_msg(safetensors_read(path, &list, &error), "%s", error.message);
    for (int module = 0; module < 3 * REFERENCE_LAYERS; module++) {
        const Tensor *weights = tensor_named(&list, label("%d.weight", module));
        const Tensor *bias = tensor_named(&list, label("%d.bias", module));
        if (weights && bias)
            add_layer(reference, weights, bias);
    }
    ck_assert_int_eq(list.count, 2L * reference->layer_count);
    tensor_list_free(&list);
}

static void read_rows(Reference *reference, const char *csv) {
    for (char *at = strchr(csv, '\n'); at[1];) {
        ck_assert(reference->row_count < REFERENCE_ROWS);
        ReferenceRow *row = &reference->rows[reference->row_count++];
        for (int input = 0; input < reference->layers[0].inputs; input++)
            row->inputs[input] = strtod(at + 1, &at);
        row->class = (int)strtol(at + 1, &at, 10);
        ck_assert(*at == '\n');
    }
}

// "a=1 b=2" as " --a 1 --b 2".
static Label as_options(const char *assignments) {
    Label options = {" --"};
    for (const char *at = assignments; *at; at++)
        append(options.text, sizeof options.text, *at == ' ' ? " --" : "%c",
               *at == '=' ? ' ' : *at);
    return options;
}

Reference *reference_after(const char *assignments, int steps) {
    Reference *reference = until_the_end(NEW(Reference, 1), free);
    Label options = as_options(assignments);
    records("gradfall train %s --steps %d --format jsonl --save-weights reference.safetensors",
            options.text, steps);
    read_layers(reference, "reference.safetensors");
    Outcome exported = shell("gradfall export data %s", options.text);
    ck_assert_msg(exported.status == 0, "%s", exported.err);
    read_rows(reference, exported.out);
    return reference;
}

ReferenceValues reference_layer(const ReferenceLayer *layer, const double *inputs) {
    ReferenceValues values = {0};
    for (int unit = 0; unit < layer->units; unit++) {
        values.z[unit] = layer->bias[unit];
        for (int input = 0; input < layer->inputs; input++)
            values.z[unit] += layer->weights[unit][input] * inputs[input];
        values.h[unit] = 1 / (1 + exp(-values.z[unit]));
    }
    return values;
}

ReferenceValues reference_values(const Reference *reference, int row, int layer) {
    ReferenceValues values = reference_layer(reference->layers, reference->rows[row].inputs);
    for (int next = 1; next <= layer; next++)
        values = reference_layer(&reference->layers[next], values.h);
    return values;
}

int reference_answer(const Reference *reference, int row) {
    int last = reference->layer_count - 1;
    ReferenceValues output = reference_values(reference, row, last);
    int best = 0;
    for (int unit = 1; unit < reference->layers[last].units; unit++)
        best = output.z[unit] > output.z[best] ? unit : best;
    return best;
}

double reference_cross_entropy(const Reference *reference, int row) {
    int last = reference->layer_count - 1;
    ReferenceValues output = reference_values(reference, row, last);
    double sum = 0;
    for (int unit = 0; unit < reference->layers[last].units; unit++)
        sum += exp(output.z[unit]);
    return log(sum) - output.z[reference->rows[row].class];
}
