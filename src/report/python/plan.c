// What a change does is learned by making it, in a run that skips its training. So the rules are
// not written a second time.
#include "gradfall/report/python/plan.h"

#include "gradfall/net/learn/init.h"
#include "gradfall/net/model/model.h"

#include <stdlib.h>

static bool check_kink(const Graph *graph, Error *error) {
    FOR_EACH (const Node, node, graph->nodes, graph->node_count)
        if (node->activation && node->activation->corner && node->kink != 0)
            return FAIL_USAGE(error, "a script cannot follow kink, as PyTorch always takes the "
                                     "slope left of a corner; export with kink 0");
    return true;
}

static bool check_silence(const Graph *graph, Error *error) {
    return graph->spec.silenced.count == 0 ||
           FAIL_USAGE(error, "a script cannot follow silence; export a run with no silenced unit");
}

static bool add_phase(Plan *plan, int64_t end, Error *error) {
    const Run *run = plan->run;
    int64_t step = run->clock.step;
    RESIZE(plan->phases, Phase, plan->count + 1);
    Phase *phase = &plan->phases[plan->count++];
    *phase = (Phase){
        .first = step,
        .end = end,
        .optimizer_since = step - run->optimizer.updates,
        .draws = run->clock.drawn_at == step,
        .data_in_unit_range = run->dataset->in_unit_range,
        .batch = run_batch_size(run),
        .lsuv_rows = run_affordable_rows(run, MIN(run->dataset->train_rows, LSUV_ROWS)),
        .settings = run->settings,
        .graph = graph_build(&run->settings.net, run->graph->problem),
        .file = run->weights_file ? weights_file_keep(run->weights_file) : NULL,
    };
    return check_kink(phase->graph, error) && check_silence(phase->graph, error);
}

static bool make_changes(Run *run, const Change *changes, int count, Error *error) {
    uintptr_t dataset = (uintptr_t)run->dataset;
    return run_change(run, changes, count, error) &&
           (run->clock.step == 0 || (uintptr_t)run->dataset == dataset ||
            FAIL_USAGE(error, "a script holds one set of rows, and this change brings others; "
                              "export a run that starts with the new settings"));
}

bool plan_make(Plan *plan, const Script *script, int64_t steps, Error *error) {
    Run *run = run_new(&script->start, NULL, error);
    *plan = (Plan){.run = run};
    if (!run)
        return false;
    const Changes *changes = &script->changes;
    for (int made = 0;;) {
        int64_t step = run->clock.step;
        int due = made;
        while (due < changes->count && changes->items[due].step <= step)
            due++;
        bool last = due == changes->count || changes->items[due].step > steps;
        int64_t end = last ? steps : changes->items[due].step;
        if ((due > made && !make_changes(run, changes->items + made, due - made, error)) ||
            !add_phase(plan, end, error)) {
            if (step > 0)
                error_prefix(error, "at step %s", format_count(step).text);
            return false;
        }
        if (last)
            return true;
        made = due;
        run->optimizer.updates += end - step;
        run->clock.step = end;
    }
}

void plan_free(Plan *plan) {
    FOR_EACH (Phase, phase, plan->phases, plan->count) {
        graph_free(phase->graph);
        weights_file_release(phase->file);
    }
    free(plan->phases);
    run_free(plan->run);
}
