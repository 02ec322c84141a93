#include "gradfall/report/python/start.h"

#include "gradfall/net/learn/init.h"
#include "gradfall/net/learn/set_weight.h"
#include "gradfall/report/python/names.h"
#include "gradfall/report/python/network.h"

#include <math.h>
#include <string.h>

static Label or_by_fan_in(double setting, const char *formula) {
    return isnan(setting) ? label("%s", formula) : format_exact(setting);
}

static Label draw_of(const NetSpec *spec) {
    const TextBlank blanks[] = {
        {"{sigma}", format_exact(spec->sigma)},
        {"{constant}", or_by_fan_in(spec->constant, "1 / w.shape[1]")},
        {"{low}", or_by_fan_in(spec->low, "-w.shape[1] ** -0.5")},
        {"{high}", or_by_fan_in(spec->high, "w.shape[1] ** -0.5")},
    };
    return label_filled(inits[spec->init].torch, blanks, COUNT(blanks));
}

static void write_gain(FILE *out, const char *indent, const Graph *graph) {
    Label gain = format_exact(graph->spec.gain);
    bool all_alike = true;
    FOR_EACH (const Module, module, graph->modules, graph->module_count)
        all_alike &= !module_has_matrix(module) || (module->takes_gain && !module->state_columns);
    if (all_alike) {
        fprintf(out, "%sfor layer in model.layers:\n%s    layer[0].weight.data *= %s\n", indent,
                indent, gain.text);
        return;
    }
    FOR_EACH (const Module, module, graph->modules, graph->module_count)
        if (module->takes_gain)
            fprintf(out, "%s%s *= %s\n", indent, python_matrix(graph, module->layer).text,
                    gain.text);
}

static void write_draw(FILE *out, const char *indent, Template *template, const Phase *phase) {
    const Graph *graph = phase->graph;
    const NetSpec *spec = &graph->spec;
    template_flag(template, "draws", true);
    fprintf(out, "%sfor index in range(len(model.layers)):\n", indent);
    fprintf(out, "%s    for w in model.matrices(index):\n", indent);
    fprintf(out, "%s        %s\n", indent, draw_of(spec).text);
    if (spec->bias_sigma > 0)
        fprintf(out, "%s    model.bias(index).normal_(%s, %s)\n", indent,
                format_exact(spec->bias).text, format_exact(spec->bias_sigma).text);
    else
        fprintf(out, "%s    model.bias(index).fill_(%s)\n", indent, format_exact(spec->bias).text);
    FOR_EACH (const Module, module, graph->modules, graph->module_count)
        for (int gate = 0; gate < module->gates; gate++)
            if (module->gate_biases[gate] != 0)
                fprintf(out, "%smodel.bias(%d).chunk(%d)[%d].add_(%s)\n", indent, module->layer,
                        module->gates, gate, format_exact(module->gate_biases[gate]).text);
    if (inits[spec->init].fits_data) {
        template_flag(template, "lsuv", true);
        fprintf(out, "%slsuv(model, examples(rows[:%d])[0])\n", indent, phase->lsuv_rows);
    }
    if (spec->gain != 1)
        write_gain(out, indent, graph);
}

void python_write_nudges(FILE *out, const char *indent, const Phase *phase,
                         const PerLayer already) {
    const Graph *graph = phase->graph;
    for (int layer = 0; layer < graph->layer_count; layer++) {
        int slot = graph_slot(graph, layer);
        for (int count = already[slot]; count < graph->spec.nudges[slot]; count++)
            fprintf(out, "%s%s[%d, 0] += %g\n", indent, python_matrix(graph, layer).text,
                    count % graph_parameter(graph, layer, ROLE_WEIGHTS)->rows, (double)NUDGE);
    }
}

void python_write_set_weights(FILE *out, const char *indent, const Phase *phase, int first) {
    const Graph *graph = phase->graph;
    for (int i = first; i < graph->spec.set_weights.count; i++) {
        const WeightEdit *edit = &graph->spec.set_weights.items[i];
        int layer = set_weight_layer(graph, edit);
        fprintf(out, "%s%s = %.9g\n", indent,
                python_weight(graph, layer, edit->to.unit, edit->input).text,
                (double)set_weight_value(graph, edit));
    }
}

static void write_pretraining(FILE *out, const char *indent, Template *template,
                              const Phase *phase) {
    const Graph *graph = phase->graph;
    template_flag(template, "pretrains", true);
    fprintf(out, "%spretrain(model, batches(rows, %d), %d, binary=[", indent, phase->batch,
            phase->settings.pretrain);
    for (int row = 0, listed = 0; row < graph->row_count - 1; row++)
        if (row == 0 ? phase->data_in_unit_range : graph->rows[row - 1].in_unit_range)
            fprintf(out, "%s%d", listed++ ? ", " : "", row);
    fputs("])\n", out);
}

void python_write_start(FILE *out, Template *template, const Phase *phase) {
    bool renames = template_has(template, "renames");
    const char *names = !renames ? "" : phase->file ? ", names" : ", {}";
    const char *indent = phase->first == 0 ? "        " : "    ";
    if (renames && phase->file) {
        fputs("    names = ", out);
        python_write_names(out, template, phase);
        fputc('\n', out);
    }
    if (phase->first == 0)
        fprintf(out, "    if weights:\n        load_weights(model, weights%s)\n    else:\n", names);
    if (phase->file) {
        fprintf(out, "%sload_weights(model, ", indent);
        write_python_string(out, phase->settings.weights);
        fprintf(out, "%s)\n", names);
    } else {
        write_draw(out, indent, template, phase);
    }
    python_write_nudges(out, indent, phase, (PerLayer){0});
    python_write_set_weights(out, indent, phase, 0);
    if (phase->settings.pretrain > 0) {
        write_pretraining(out, indent, template, phase);
        python_write_set_weights(out, indent, phase, 0);
    }
}
