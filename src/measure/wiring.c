#include "gradfall/measure/wiring.h"

#include "gradfall/net/exec/buffers.h"

#include <math.h>
#include <string.h>

static void find_wires(int8_t wires[WIRES_IN], const float *weights, int count) {
    memset(wires, NO_WIRE, WIRES_IN);
    for (int from = 0; from < count; from++) {
        int place = WIRES_IN;
        while (place > 0 &&
               fabsf(weights[from]) >
                   (wires[place - 1] == NO_WIRE ? 0 : fabsf(weights[wires[place - 1]])))
            place--;
        if (place == WIRES_IN)
            continue;
        memmove(wires + place + 1, wires + place, (size_t)(WIRES_IN - 1 - place));
        wires[place] = (int8_t)from;
    }
}

static void read_row(WiredRow *row, const Pass *pass, int index, int before, int most) {
    const Context *c = &pass->contexts[pass->graph->rows[index].erring];
    Matrix weights =
        parameter_in(pass->batch.values, graph_row_module(pass->graph, index)->parameters);
    int units = c->node->signal_units;
    row->units = MIN(units, most);
    for (int unit = 0; unit < row->units; unit++) {
        Matrix own = matrix_rows(&c->error, unit, 1);
        row->errors[unit] =
            (float)magnitude_log10((Magnitude){matrix_size(&own) * sqrt(units), c->exponent});
        find_wires(row->wires[unit], matrix_row(&weights, unit), before);
    }
}

Wiring *wiring_measure(Run *run, int units) {
    Pass *pass = run_in_detail(run);
    if (!pass)
        return NULL;
    int count = run->graph->row_count;
    Wiring *wiring = allocate(1, sizeof(Wiring) + (size_t)count * sizeof(WiredRow));
    units = MIN(units, MOST_WIRED_UNITS);
    wiring->count = count;
    // Time steps each take an input of their own, and so have none before the first.
    wiring->inputs = graph_row_module(run->graph, 0)->state_columns
                         ? 0
                         : MIN(dataset_inputs(run->dataset), units);
    for (int i = 0; i < count; i++)
        read_row(&wiring->rows[i], pass, i, i ? wiring->rows[i - 1].units : wiring->inputs, units);
    pass_free(pass);
    return wiring;
}
