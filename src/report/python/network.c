#include "gradfall/report/python/network.h"

#include "gradfall/net/op/op.h"

#include <stdlib.h>
#include <string.h>

static Label module_of(const Graph *graph, const Node *node) {
    return op_text(graph, node, node->op->words.torch);
}

static void define(Template *template, const char *definition) {
    if (definition)
        template_add_once(template, "classes", definition);
}

// An op may keep its parameters in the place of another's, and so take over its values.
static void note_place(Template *template, const Graph *graph, const Node *node) {
    const ParameterName *place = graph->modules[node->module].parameters->kind;
    for (const Op *const *op = ops; *op; op++) {
        if ((*op)->parameters != place)
            continue;
        Label own = module_of(graph, node);
        Label other = op_text(graph, node, (*op)->words.torch);
        own.text[strcspn(own.text, "(")] = other.text[strcspn(other.text, "(")] = '\0';
        if (strcmp(own.text, other.text) != 0)
            template_add_once(template, "alike", label("%s: %s,", own.text, other.text).text);
    }
}

static void write_module(FILE *out, Template *template, const Graph *graph, const Node *node) {
    define(template, node->op->words.torch_class);
    if (node->activation)
        define(template, node->activation->torch_class);
    if (node->module >= 0)
        note_place(template, graph, node);
    fputs(module_of(graph, node).text, out);
}

// An op that also takes the layer's input is a container of the modules before it.
static bool contains(const Node *node) {
    return node->inputs[1] != DATA_NODE;
}

static char *layer_text(Template *template, const Graph *graph, const Row *row) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = string_stream(&text, &size);
    const Node *nodes = graph->nodes;
    bool plain = !contains(&nodes[row->output]);
    fputs(plain ? "nn.Sequential(" : "", out);
    for (int n = row->output; n >= row->first; n--)
        if (contains(&nodes[n]))
            write_module(out, template, graph, &nodes[n]);
    for (int n = row->first; n <= row->output; n++) {
        fputs(contains(&nodes[n]) ? ")" : n > row->first ? ", " : "", out);
        if (!contains(&nodes[n]))
            write_module(out, template, graph, &nodes[n]);
    }
    fputs(plain ? ")" : "", out);
    if (graph->modules[nodes[row->weighted].module].frozen)
        fputs(".requires_grad_(False)", out);
    fclose(out);
    return text;
}

static void write_layers(FILE *out, Template *template, const Graph *graph) {
    char *layer = layer_text(template, graph, graph->rows);
    for (int row = 1, repeats = 1; layer; row++, repeats++) {
        char *next = row < graph->row_count ? layer_text(template, graph, &graph->rows[row]) : NULL;
        if (!next || strcmp(next, layer) != 0) {
            if (repeats > 1)
                fprintf(out, "        *(%s for _ in range(%d)),\n", layer, repeats);
            else
                fprintf(out, "        %s,\n", layer);
            repeats = 0;
        }
        free(layer);
        layer = next;
    }
}

static const char *argument_end(const Module *module) {
    return module->frozen ? ".requires_grad_(False),\n" : ",\n";
}

// All rows but the last are one cell, used again.
static void write_cell_and_head(FILE *out, Template *template, const Graph *graph) {
    const Node *cell = &graph->nodes[graph->rows->activated];
    const Module *shared = graph_row_module(graph, 0);
    const Module *head = graph_row_module(graph, graph->row_count - 1);
    const CellWords *words = &cell->op->words.torch_cell;
    fprintf(out, "        %s(%d, %d, batch_first=True)%s        ", words->module,
            graph->problem.inputs, shared->state_columns, argument_end(shared));
    write_module(out, template, graph, &graph->nodes[head->last_node]);
    fputs(argument_end(head), out);
    if (!cell->activation->in_torch_cells)
        template_flag(template, "stepped", true);
    if (!template_has(template, "stepped"))
        return;
    define(template, words->definition);
    fputs("        ", out);
    write_module(out, template, graph, cell);
    fprintf(out, "%s        %s,\n", argument_end(shared), words->step);
}

char *python_network(Template *template, const Graph *graph) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = string_stream(&text, &size);
    fputs("Network(\n", out);
    (carries_state(graph) ? write_cell_and_head : write_layers)(out, template, graph);
    fputs("    )", out);
    fclose(out);
    template_flag(template, "stateful", carries_state(graph));
    FOR_EACH (const Module, module, graph->modules, graph->module_count)
        template_flag(template, "freezes", module->frozen);
    return text;
}

Label python_loss(Template *template, const Graph *graph) {
    Label name = label("%s", graph->loss->choice.name);
    for (char *at = name.text; *at; at++)
        if (*at == '-')
            *at = '_';
    char definition[2 * sizeof(Label)] = "";
    append(definition, sizeof definition,
           "def %s(z: Tensor, y: Tensor) -> Tensor:\n    return %s\n\n\n", name.text,
           module_of(graph, &graph->nodes[graph->node_count - 1]).text);
    template_add_once(template, "losses", definition);
    return name;
}

Label python_matrix(const Graph *graph, int layer) {
    FOR_EACH (const Module, module, graph->modules, graph->module_count)
        if (carries_state(graph) && module->layer == layer && module_has_matrix(module))
            return label("model.%s.%s.data", module->name, module->parameters->kind->name);
    return label("model.layers[%d][0].weight.data", layer);
}

Label python_weight(const Graph *graph, int layer, int unit, int input) {
    const Module *module = graph->modules;
    while (module->layer != layer || !module_has_matrix(module))
        module++;
    const char *name = module->parameters[input == BIAS_INPUT].kind->name;
    if (module->state_columns > 0 && input >= module->state_columns) {
        name = module->parameters->kind->second_name;
        input -= module->state_columns;
    }
    Label owner = carries_state(graph) ? label("%s", module->name) : label("layers[%d][0]", layer);
    return label("model.%s.%s.data[%d%s]", owner.text, name, unit,
                 input == BIAS_INPUT ? "" : label(", %d", input).text);
}
