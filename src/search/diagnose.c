#include "gradfall/search/diagnose.h"

#include "gradfall/base/file.h"
#include "gradfall/base/memory.h"
#include "gradfall/search/baseline.h"
#include "gradfall/settings/shape.h"
#include "gradfall/settings/value.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FIX_CHANGES = 8 };

#define SAY(diagnosis, ...) \
    append((diagnosis)->explanation, sizeof(diagnosis)->explanation, __VA_ARGS__)

Label fix_label(const Trial *fix) {
    Label text = {""};
    FOR_EACH (const Change, change, fix->difference.items, fix->difference.count)
        append(text.text, sizeof text.text, "%s%s %s", *text.text ? ", " : "",
               change->setting->choice.name, change->value);
    append(text.text, sizeof text.text, ": %s", stats_score(fix->stats).text);
    return text;
}

static void describe_course(Diagnosis *diagnosis, const Baseline *baseline) {
    Explanation first = explain(baseline->first, true);
    Explanation last = explain(baseline->last, false);
    bool gives_its_step = last.verdict == VERDICT_DIVERGED || last.verdict == VERDICT_STALLED;
    Label when = gives_its_step ? (Label){""}
                                : label("At step %s: ", format_count(baseline->last->step).text);
    if (first.verdict != VERDICT_HEALTHY && diagnosis->script->changes.count == 0) {
        SAY(diagnosis, "It was bad from the start (%s at step 0). %s",
            verdict_choice((int)first.verdict)->name, first.text);
        if (last.verdict == VERDICT_DIVERGED && baseline->last->step > 0)
            SAY(diagnosis, " %s", last.text);
    } else if (verdict_flow(last.verdict) == FLOW_SOUND &&
               baseline->best_quality < baseline->quality + 0.3) {
        SAY(diagnosis, "Its gradients are sound. %s%s", when.text, last.text);
    } else {
        SAY(diagnosis, "It was %s at step 0, and went bad later. %s%s",
            first.verdict == VERDICT_HEALTHY ? "sound" : verdict_choice((int)first.verdict)->name,
            when.text, last.text);
    }
}

static bool is_far_from_one(double size) {
    return size > 3 || size < 0.3;
}

// The first step is evidence only where its size is odd in itself.
static void say_of_rate(Diagnosis *diagnosis, const Baseline *baseline) {
    const Settings *settings = &diagnosis->search.patient.settings;
    Label step = odd_step_size(baseline->first);
    double usual = settings_usual_rate(settings);
    if (*step.text && !setting_differs(setting_named("lr"), settings, &baseline->first_settings))
        SAY(diagnosis, ": the first step was %s", step.text);
    else if (is_far_from_one(settings->update.rate / usual))
        SAY(diagnosis, ": the usual rate for %s is %s",
            value_label(settings, setting_named("optimizer")).text, format_exact(usual).text);
}

static void give_evidence(Diagnosis *diagnosis, const Baseline *baseline) {
    const Setting *cause = diagnosis->found.cause;
    const Settings *settings = &diagnosis->search.patient.settings;
    const Stats *first = baseline->first;
    if (cause == setting_named("init") && *baseline->first_settings.weights) {
        diagnosis->cause = "weights";
        SAY(diagnosis, " The file's weights are at fault: new ones do better.");
        return;
    }
    diagnosis->cause = cause->choice.name;
    SAY(diagnosis, " The setting at fault is %s (%s%s)", cause->choice.name,
        value_label(settings, cause).text,
        setting_differs(cause, settings, &baseline->last_settings) ? ", as it was before the change"
                                                                   : "");
    if (cause == setting_named("scale") && is_far_from_one(first->input_size))
        SAY(diagnosis, ": the inputs’ size is %s, and should be near 1",
            format_number(first->input_size).text);
    else if (cause == setting_named("scale") && first->classes == 0 &&
             is_far_from_one(sqrt(2 * first->chance_loss)))
        SAY(diagnosis, ": the target’s spread is %s, and should be near 1",
            format_number(sqrt(2 * first->chance_loss)).text);
    else if (cause == setting_named("lr"))
        say_of_rate(diagnosis, baseline);
    SAY(diagnosis, ".");
}

static void say_when_to_stop(Diagnosis *diagnosis, const Baseline *baseline) {
    const Stats *last = baseline->last;
    double least = baseline->least_test_loss;
    if (!last->overflow && least < last->chance_loss && last->train.loss < least &&
        last->test.loss > 1.15 * least + 0.03 * last->chance_loss)
        SAY(diagnosis,
            " The test loss was lowest, %s, at step %s, and has since risen to %s: stop there.",
            format_number(least).text, format_count(baseline->least_test_loss_at).text,
            format_number(last->test.loss).text);
}

// `blames` makes the data the cause, if it has such a fault.
static bool say_of_data(Diagnosis *diagnosis, const DataFaults *data, DataFaultKind kind,
                        bool blames) {
    if (data->found[kind])
        SAY(diagnosis, " %s", data->text[kind]);
    if (data->found[kind] && blames)
        diagnosis->cause = "data";
    return data->found[kind];
}

// No option can undo a change that comes later, so none is offered for one.
static void blame_the_changes(Diagnosis *diagnosis, const Baseline *baseline) {
    const Changes *changes = &diagnosis->script->changes;
    if (diagnosis->afresh || changes->count == 0)
        return;
    Trial unchanged = {0};
    fix_search_try(&diagnosis->search,
                   &(Origin){.script = &(Script){.start = diagnosis->script->start}}, &unchanged,
                   1);
    if (unchanged.stats && unchanged.quality >= baseline->quality + LEAST_GAIN)
        SAY(diagnosis, " Without the changes from step %s on, it gets %s.",
            format_count(changes->items[0].step).text, stats_score(unchanged.stats).text);
    trial_free(&unchanged);
}

static void search_for_fixes(Diagnosis *diagnosis, const Baseline *baseline,
                             const atomic_bool *cancel) {
    FixSearch *search = &diagnosis->search;
    const Script *script = diagnosis->script;
    Script fresh = {.start = baseline->last_settings};
    bool from_file = *baseline->first_settings.weights;
    fresh.start.weights[0] = '\0';
    search->origin = (Origin){.script = diagnosis->afresh ? &fresh : script};
    search->patient = (Patient){diagnosis->afresh ? fresh.start : baseline->first_settings,
                                diagnosis->afresh ? NULL : &baseline->last_settings,
                                diagnosis->verdict, diagnosis->locked, from_file};
    search->steps = baseline->trial_steps;
    search->most_changes = MOST_FIX_CHANGES;
    search->cancel = cancel;
    finalists_find(&diagnosis->found, search);
    const Stats *if_left = diagnosis->found.if_left.stats;
    if (diagnosis->found.count > 0 && if_left)
        snprintf(diagnosis->heading, sizeof diagnosis->heading,
                 "Fixes, by their %s score after %.20s steps. With no fix it %.30s.",
                 if_left->test.rows ? "test" : "training", format_count(search->steps).text,
                 if_left->overflow ? "diverges" : label("gets %s", stats_score(if_left).text).text);
}

static void end_topic(Diagnosis *diagnosis, Topic topic) {
    diagnosis->topic_ends[topic] = strlen(diagnosis->explanation);
}

static void conclude(Diagnosis *diagnosis, const Baseline *baseline, const atomic_bool *cancel) {
    const DataFaults *data = &baseline->data;
    diagnosis->verdict = verdict_of(baseline->last);
    bool sound = verdict_flow(diagnosis->verdict) == FLOW_SOUND;
    // Settings that get round a bad column would only hide it.
    bool data_first =
        sound && (data->found[DATA_LEAK] || (data->found[DATA_SENTINEL] && !baseline->learns_well));
    if (!baseline->learns_well && !data_first)
        search_for_fixes(diagnosis, baseline, cancel);
    bool unexplained = !baseline->learns_well && diagnosis->found.count == 0;
    if (baseline->learns_well)
        SAY(diagnosis, "After %s steps it gets %s.%s", format_count(baseline->last->step).text,
            score_beside_guessing(baseline->last).text,
            data_first ? "" : " It learns well, and needs no fix.");
    else
        describe_course(diagnosis, baseline);
    end_topic(diagnosis, TOPIC_RUN);
    if (diagnosis->found.count > 0)
        give_evidence(diagnosis, baseline);
    else if (unexplained && !data_first)
        SAY(diagnosis, " None of the %d changes tried helped.", diagnosis->search.count - 1);
    end_topic(diagnosis, TOPIC_SETTING);
    say_of_data(diagnosis, data, DATA_LEAK, data_first);
    say_of_data(diagnosis, data, DATA_SENTINEL, unexplained);
    if (!baseline->learns_well) {
        say_of_data(diagnosis, data, DATA_HEAVY_TAILS, unexplained);
        bool rare =
            say_of_data(diagnosis, data, DATA_RARE_CLASS, unexplained && baseline->quality < 0.5);
        if (unexplained && !rare && baseline->quality < 0.25)
            say_of_data(diagnosis, data, DATA_UNPREDICTABLE, true);
    }
    end_topic(diagnosis, TOPIC_DATA);
    if (unexplained && !data_first)
        blame_the_changes(diagnosis, baseline);
    end_topic(diagnosis, TOPIC_CHANGES);
    say_when_to_stop(diagnosis, baseline);
    end_topic(diagnosis, TOPIC_STOP);
}

static void work(void *context, const atomic_bool *cancel) {
    Diagnosis *diagnosis = context;
    Baseline *baseline = NEW(Baseline, 1);
    diagnosis->failed =
        !baseline_run(baseline, diagnosis->script, diagnosis->steps, cancel, &diagnosis->error);
    if (!diagnosis->failed)
        conclude(diagnosis, baseline, cancel);
    free(baseline->first);
    free(baseline->last);
    free(baseline);
}

Diagnosis *diagnosis_start(const Script *script, int64_t steps, SettingSet locked, bool afresh) {
    Diagnosis *diagnosis = NEW(Diagnosis, 1);
    diagnosis->script = script_copy(script);
    diagnosis->steps = steps;
    diagnosis->locked = locked;
    diagnosis->afresh = afresh;
    job_start(&diagnosis->job, work, diagnosis);
    return diagnosis;
}

static void destroy(void *context) {
    Diagnosis *diagnosis = context;
    fix_search_free(&diagnosis->search);
    finalists_free(&diagnosis->found);
    script_free(diagnosis->script);
    free(diagnosis);
}

void diagnosis_free(Diagnosis *diagnosis) {
    if (diagnosis)
        job_abandon(&diagnosis->job, destroy, diagnosis);
}
