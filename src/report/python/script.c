// The PyTorch script's main(): each phase of the run changes what it must, and trains.
#include "gradfall/net/learn/optimizer.h"
#include "gradfall/report/export.h"
#include "gradfall/report/python/names.h"
#include "gradfall/report/python/network.h"
#include "gradfall/report/python/rows.h"
#include "gradfall/report/python/start.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// What one phase needs, all must have: these decide the form of the functions that they share.
static void survey(Template *template, const Plan *plan) {
    FOR_EACH (const Phase, phase, plan->phases, plan->count) {
        const UpdateSpec *update = &phase->settings.update;
        free(python_network(template, phase->graph));
        template_flag(template, "renames",
                      phase->draws && phase->file && python_file_is_renamed(phase));
        template_flag(template, "clip", update->clip > 0);
        template_flag(template, "penalties", update->l1 > 0 || update->l2 > 0);
    }
    fprintf(template_blank(template, "options"), "%s%s",
            template_has(template, "clip") ? ", clip: float = 0" : "",
            template_has(template, "penalties") ? ", l1: float = 0, l2: float = 0" : "");
}

static void write_heading(FILE *out, const Phase *phase) {
    Label changes = settings_difference(&phase->settings, &phase[-1].settings);
    fprintf(out, "\n    # From step %" PRId64 "%s", phase->first, *changes.text ? ": " : "");
    for (const unsigned char *at = (const unsigned char *)changes.text; *at; at++)
        fputc(*at < ' ' || *at > '~' ? '?' : *at, out);
    fputc('\n', out);
}

// Returns whether the model is a new one. `kept` says whether the script has that dict in hand.
static bool write_model(FILE *out, Template *template, const Phase *phase, bool *kept) {
    char *network = python_network(template, phase->graph);
    char *before = phase->draws ? NULL : python_network(template, phase[-1].graph);
    bool differs = !before || strcmp(network, before) != 0;
    if (phase->draws) {
        fprintf(out, "    model = %s\n", network);
        python_write_start(out, template, phase);
        *kept = false;
    } else {
        template_flag(template, "rebuilds", differs);
        if (differs)
            fprintf(out, "%s    model = keep_weights(model, %s, kept)\n",
                    *kept ? "" : "    kept = {}\n", network);
        *kept |= differs;
        python_write_nudges(out, "    ", phase, phase[-1].settings.net.nudges);
        python_write_set_weights(out, "    ", phase, phase[-1].settings.net.set_weights.count);
    }
    free(network);
    free(before);
    return differs;
}

static void write_optimizer(FILE *out, Template *template, const Phase *phase, bool new_model) {
    const UpdateSpec *update = &phase->settings.update;
    const Optimizer *optimizer = &optimizers[update->optimizer];
    Label call = label("torch.optim.%s, lr=%s)", optimizer->torch, format_exact(update->rate).text);
    int64_t updates = phase->first - phase->optimizer_since;
    if (updates == 0 || (new_model && optimizer->memories == 0)) {
        fprintf(out, "    optimizer = %s\n", call.text);
    } else if (new_model) {
        template_flag(template, "resumes", true);
        fprintf(out, "    optimizer = keep_memory(optimizer, %s, updates=%" PRId64 ")\n", call.text,
                updates);
    } else if (update->rate != phase[-1].settings.update.rate) {
        fprintf(out, "    optimizer.param_groups[0][\"lr\"] = %s\n",
                format_exact(update->rate).text);
    }
}

static void write_option(FILE *out, const char *name, double value) {
    if (value > 0)
        fprintf(out, ", %s=%s", name, format_exact(value).text);
}

static void write_training(FILE *out, Template *template, const Phase *phase, bool last) {
    const UpdateSpec *update = &phase->settings.update;
    Label loss = python_loss(template, phase->graph);
    if (phase->first == 0 || phase->batch != phase[-1].batch)
        fprintf(out, "    data = batches(rows, %d)\n", phase->batch);
    fprintf(out, "    train(model, optimizer, %s, data, range(%s%s)", loss.text,
            phase->first ? label("%" PRId64 ", ", phase->first).text : "",
            last ? "STEPS" : label("%" PRId64, phase->end).text);
    write_option(out, "clip", update->clip);
    write_option(out, "l1", update->l1);
    write_option(out, "l2", update->l2);
    fputs(")\n", out);
    if (last)
        fprintf(out, "    report(model, %s, data%s)\n", loss.text,
                template_has(template, "tests") ? ", rows[TRAIN_ROWS:]" : "");
}

static void fill_run(Template *template, const Plan *plan) {
    FILE *out = template_blank(template, "run");
    bool kept = false;
    survey(template, plan);
    for (int i = 0; i < plan->count; i++) {
        const Phase *phase = &plan->phases[i];
        if (i > 0)
            write_heading(out, phase);
        write_optimizer(out, template, phase, write_model(out, template, phase, &kept));
        write_training(out, template, phase, i + 1 == plan->count);
    }
    Problem problem = plan->run->graph->problem;
    bool pretrains = template_has(template, "pretrains");
    template_flag(template, "regression", problem.regression);
    template_flag(template, "every_step", problem.every_step);
    template_flag(template, "functional", !problem.regression || pretrains);
    template_flag(template, "probes", pretrains || template_has(template, "lsuv"));
    fprintf(template_blank(template, "seed"), "%d", plan->run->settings.seed);
}

bool prepare_pytorch(Exported *exported, Error *error) {
    Plan plan;
    Template template = {0};
    bool follows = plan_make(&plan, exported->timeline->script, exported->steps, error) &&
                   python_check_files(&plan, error) && python_fill_rows(&template, plan.run, error);
    if (follows)
        fill_run(&template, &plan);
    fprintf(template_blank(&template, "steps"), "%" PRId64, exported->steps);
    fprintf(template_blank(&template, "every"), "%" PRId64, exported->every);
    exported->text = template_finish(&template);
    plan_free(&plan);
    return follows;
}

void write_pytorch(FILE *out, const void *context) {
    fputs(((const Exported *)context)->text, out);
}
