#include "gradfall/search/diagnose.h"

#include "gradfall/search/baseline.h"
#include "gradfall/search/fixes.h"
#include "gradfall/settings/value.h"

#include <math.h>
#include <stdlib.h>

#define SAY(diagnosis, ...) \
    append((diagnosis)->explanation, sizeof(diagnosis)->explanation, __VA_ARGS__)

Label fix_label(const Fix *fix) {
    Label text = {""};
    for (int i = 0; i < fix->changes.count; i++)
        append(text.text, sizeof text.text, "%s%s %s", i ? ", " : "",
               fix->changes.items[i].setting->choice.name, fix->changes.items[i].value);
    append(text.text, sizeof text.text, ": %s after %s steps", stats_score(fix->stats).text,
           format_count(fix->stats->step).text);
    for (int i = 0; i < OTHER_SEEDS; i++) {
        const Stats *other = fix->others[i];
        append(text.text, sizeof text.text, "%s%s%s", i ? ", " : " (other seeds ",
               !other            ? "–"
               : other->overflow ? "diverged"
                                 : stats_score(other).text,
               i + 1 < OTHER_SEEDS ? "" : ")");
    }
    return text;
}

static void describe_course(Diagnosis *diagnosis, const Baseline *baseline) {
    Explanation first = explain(baseline->first, &diagnosis->script->start, true);
    Explanation last = explain(baseline->last, &baseline->settings, false);
    Label end = format_count(baseline->last->step);
    if (first.verdict != VERDICT_HEALTHY && diagnosis->script->changes.count == 0) {
        SAY(diagnosis, "It was bad from the start (%s at step 0). %s",
            verdict_choice((int)first.verdict)->name, first.text);
        if (last.verdict == VERDICT_DIVERGED && baseline->last->step > 0)
            SAY(diagnosis, " %s", last.text);
    } else if (last.verdict >= VERDICT_OVERFITTING &&
               baseline->best_quality < baseline->quality + 0.3) {
        SAY(diagnosis, "Its gradients are sound, but after %s steps it scores %s.", end.text,
            stats_score(baseline->last).text);
        SAY(diagnosis, " %s", last.verdict == VERDICT_HEALTHY ? "" : last.text);
    } else {
        SAY(diagnosis, "It was %s at step 0, and went bad later. ",
            first.verdict == VERDICT_HEALTHY ? "sound" : verdict_choice((int)first.verdict)->name);
        SAY(diagnosis, "%s%s",
            last.verdict == VERDICT_DIVERGED ? "" : label("At step %s: ", end.text).text,
            last.text);
    }
}

static void give_evidence(Diagnosis *diagnosis, const Baseline *baseline) {
    const Setting *cause = diagnosis->cause;
    SAY(diagnosis, " The setting at fault is %s (%s)", cause->choice.name,
        value_label(&baseline->settings, cause).text);
    if (cause == setting_named("scale"))
        SAY(diagnosis,
            ": the inputs’ size is %s and guessing loses %s, where both should be near 1",
            format_number(baseline->first->input_size).text,
            format_number(baseline->first->chance_loss).text);
    else if (cause == setting_named("lr") &&
             baseline->settings.update.optimizer == settings_default()->update.optimizer)
        SAY(diagnosis, ": the first step was %s of the weights",
            format_log10(update_ratio(baseline->first, &baseline->settings)).text);
    SAY(diagnosis, ".");
}

static void conclude(Diagnosis *diagnosis, const Baseline *baseline, const atomic_bool *cancel) {
    diagnosis->verdict = verdict_of(baseline->last);
    Label result =
        label("%s%s after %s steps", stats_score(baseline->last).text,
              baseline->last->test.rows > 0 ? "" : " on the training rows (there are no test rows)",
              format_count(baseline->last->step).text);
    if (baseline->learns_well) {
        SAY(diagnosis, "It learns well, and needs no fix: %s.", result.text);
        return;
    }
    search_for_fixes(diagnosis, baseline, cancel);
    if (diagnosis->fix_count == 0 && diagnosis->verdict == VERDICT_HEALTHY) {
        SAY(diagnosis,
            "Nothing is holding it back: it scores %s, and none of the %d changes tried did "
            "clearly better.",
            result.text, atomic_load(&diagnosis->tried));
        return;
    }
    describe_course(diagnosis, baseline);
    text_trim(diagnosis->explanation);
    if (diagnosis->fix_count > 0)
        give_evidence(diagnosis, baseline);
    else
        SAY(diagnosis, " None of the %d changes tried helped, so the limit may lie in the data.",
            atomic_load(&diagnosis->tried));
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

Diagnosis *diagnosis_start(const Script *script, int64_t steps) {
    Diagnosis *diagnosis = NEW(Diagnosis, 1);
    diagnosis->script = script_new(&script->start, &script->changes);
    diagnosis->steps = steps;
    job_start(&diagnosis->job, work, diagnosis);
    return diagnosis;
}

static void destroy(void *context) {
    Diagnosis *diagnosis = context;
    for (int i = 0; i < diagnosis->fix_count; i++) {
        changes_free(&diagnosis->fixes[i].changes);
        free(diagnosis->fixes[i].stats);
        for (int seed = 0; seed < OTHER_SEEDS; seed++)
            free(diagnosis->fixes[i].others[seed]);
    }
    script_free(diagnosis->script);
    free(diagnosis);
}

void diagnosis_free(Diagnosis *diagnosis) {
    if (diagnosis)
        job_abandon(&diagnosis->job, destroy, diagnosis);
}
