#include "gradfall/weights/places.h"

#include "gradfall/base/memory.h"

static void add_place(TensorList *list, const Module *module, const char *name, int rank,
                      Matrix matrix) {
    list->tensors[list->count++] = (Tensor){copy_string(label("%s.%s", module->name, name).text),
                                            rank,
                                            matrix.rows,
                                            matrix.columns,
                                            (size_t)matrix.stride,
                                            matrix.values};
}

static void add_parameter(TensorList *list, const Module *module, const ParameterName *kind,
                          Matrix first, float *zeros) {
    int rank = kind->role == ROLE_WEIGHTS ? 2 : 1;
    Matrix second = first;
    if (kind->second_name && rank == 2) {
        first.columns = module->state_columns;
        second.columns -= first.columns;
        second.values += first.columns;
    } else if (zeros) {
        second.values = zeros;
    }
    add_place(list, module, kind->name, rank, first);
    if (kind->second_name)
        add_place(list, module, kind->second_name, rank, second);
}

TensorList places_of(const Graph *graph, float *values, float *zeros) {
    TensorList list = {.tensors = NEW(Tensor, 2 * MOST_PARAMETERS * graph->module_count)};
    FOR_EACH (const Module, module, graph->modules, graph->module_count)
        FOR_EACH (const Parameter, p, module->parameters, module->count)
            add_parameter(&list, module, p->kind, parameter_in(values, p), zeros);
    return list;
}

void places_free(TensorList *places) {
    FOR_EACH (Tensor, place, places->tensors, places->count)
        place->values = NULL; // the network's own
    tensor_list_free(places);
}

void place_add(const Tensor *place, const Tensor *from) {
    for (size_t row = 0; row < (size_t)from->rows; row++)
        for (size_t i = 0; i < (size_t)from->columns; i++)
            place->values[row * place->stride + i] += from->values[row * from->stride + i];
}
