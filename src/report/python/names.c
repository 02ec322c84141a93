// Two tensors are the same parameter if they have one place in the flat vector.
#include "gradfall/report/python/names.h"

#include "gradfall/net/model/model.h"
#include "gradfall/weights/architecture.h"
#include "gradfall/weights/places.h"
#include "gradfall/weights/recurrent_file.h"
#include "gradfall/weights/state_dict.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const TensorList *file;
    float *vector; // never read; a second bias's place is past the parameters
    TensorList places;
    const Tensor **targets; // each of the file's tensors' place, or NULL
} Placing;

static void place_at(Placing *placing, const Tensor *tensor, const float *values) {
    FOR_EACH (const Tensor, place, placing->places.tensors, placing->places.count)
        if (place->values == values)
            placing->targets[tensor - placing->file->tensors] = place;
}

static bool place_own(Placing *placing, const Phase *phase) {
    Settings filed = phase->settings;
    const TensorList *file = placing->file;
    if (!architecture_is_described(file) || !architecture_adopt(&filed, REPLACE_GIVEN, &(Error){0}))
        return false;
    Graph *graph = graph_build(&filed.net, phase->graph->problem);
    TensorList saved = graph_has_layout_of(graph, phase->graph)
                           ? places_of(graph, placing->vector, placing->vector + graph->floats)
                           : (TensorList){0};
    bool same = saved.count == file->count;
    for (int i = 0; same && i < file->count; i++)
        same = strcmp(saved.tensors[i].name, file->tensors[i].name) == 0;
    for (int i = 0; same && i < file->count; i++)
        place_at(placing, &file->tensors[i], saved.tensors[i].values);
    places_free(&saved);
    graph_free(graph);
    return same;
}

static void place_foreign(Placing *placing, const Phase *phase) {
    const TensorList *file = placing->file;
    StateDict dict;
    if (holds_recurrent_weights(file)) {
        for (int i = 0; i < file->count; i++)
            placing->targets[i] = recurrent_file_place(&file->tensors[i], &placing->places);
    } else if (state_dict_open(&dict, phase->file->path, phase->graph->problem.inputs,
                               &(Error){0})) {
        for (int layer = 0; dict.file == phase->file && layer < dict.layer_count; layer++) {
            for (int role = 0; role <= ROLE_RUNNING_VARIANCE; role++) {
                const Tensor *tensor = stack_layer_tensor(&dict.layers[layer], (Role)role);
                if (tensor)
                    place_at(placing, tensor,
                             placing->vector +
                                 graph_parameter(phase->graph, layer, (Role)role)->offset);
            }
        }
        state_dict_close(&dict, true, NULL);
    }
}

// `graph` has the phase's layout.
static Placing placing_new(const Phase *phase, const Graph *graph) {
    Placing placing = {&phase->file->tensors, NEW(float, graph->floats + 1),
                       .targets = NEW(const Tensor *, phase->file->tensors.count)};
    placing.places = places_of(graph, placing.vector, placing.vector + graph->floats);
    if (!place_own(&placing, phase))
        place_foreign(&placing, phase);
    return placing;
}

static void placing_free(Placing *placing) {
    places_free(&placing->places);
    free(placing->vector);
    free((void *)placing->targets);
}

bool python_file_is_renamed(const Phase *phase) {
    Placing placing = placing_new(phase, phase->graph);
    bool same = placing.places.count == placing.file->count;
    for (int i = 0; same && i < placing.file->count; i++) {
        const Tensor *from = &placing.file->tensors[i];
        const Tensor *to = placing.targets[i];
        same = to && strcmp(from->name, to->name) == 0 && from->rows == to->rows &&
               from->rank == to->rank;
    }
    placing_free(&placing);
    return !same;
}

void python_write_names(FILE *out, Template *template, const Phase *phase) {
    Placing placing = placing_new(phase, phase->graph);
    fputs("{\n", out);
    for (int i = 0; i < placing.file->count; i++) {
        const Tensor *from = &placing.file->tensors[i];
        const Tensor *to = placing.targets[i];
        fputs("        ", out);
        write_python_string(out, from->name);
        fprintf(out, ": %s,\n", to ? label("\"%s\"", to->name).text : "None");
        template_flag(template, "one_logit", to && to->rows != from->rows);
    }
    fputs("    }", out);
    placing_free(&placing);
}

static bool check_dropped(const Phase *loading, const Phase *later, Error *error) {
    Placing then = placing_new(loading, loading->graph);
    Placing now = placing_new(loading, later->graph);
    bool follows = true;
    for (int i = 0; follows && i < then.file->count; i++)
        follows = then.targets[i] || !now.targets[i] ||
                  FAIL_USAGE(error,
                             "at step %s: a script cannot take up tensor '%.80s', which was not in "
                             "use when its file was read",
                             format_count(later->first).text, then.file->tensors[i].name);
    placing_free(&then);
    placing_free(&now);
    return follows;
}

bool python_check_files(const Plan *plan, Error *error) {
    const Phase *loading = plan->phases;
    FOR_EACH (const Phase, phase, plan->phases, plan->count) {
        if (phase->draws)
            loading = phase;
        else if (loading->file && !check_dropped(loading, phase, error))
            return false;
    }
    return true;
}
