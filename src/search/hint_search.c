#include "gradfall/search/hint_search.h"

#include "gradfall/base/memory.h"
#include "gradfall/base/workers.h"
#include "gradfall/settings/value.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_HINT_CHANGES = 3, LEAST_TRIAL_STEPS = 300 };

static const double good_enough = 0.75; // a quality

static void note_trial(Hint *hint, HintKind kind, const Trial *trial) {
    hint->kind = kind;
    snprintf(hint->score, sizeof hint->score, "%.20s", stats_score(trial->stats).text);
    FOR_EACH (const Change, change, trial->difference.items, trial->difference.count)
        append(hint->changes, sizeof hint->changes, "%s%s=%s", *hint->changes ? " " : "",
               change->setting->choice.name, change->value);
}

static void offer_untried(Hint *hint, const Patient *patient) {
    Candidates candidates = simple_candidates(patient);
    hint->kind = candidates.count ? HINT_UNTRIED : HINT_NOTHING_HELPS;
    snprintf(hint->changes, sizeof hint->changes, "%s", candidates.texts[0].text);
}

static void work(void *context, const atomic_bool *cancel) {
    HintSearch *own = context;
    FixSearch *search = &own->search;
    workers_go_background();
    search->cancel = cancel;
    if (search->steps < LEAST_TRIAL_STEPS) {
        offer_untried(&own->hint, &search->patient);
        return;
    }
    Attempt attempts[MOST_TRIALS];
    int helpful = fix_search_run(search, attempts);
    const Trial *if_left = search->trials;
    own->hint = (Hint){HINT_NOTHING_HELPS, .steps = search->steps, .tried = search->count - 1};
    if (helpful > 0)
        note_trial(&own->hint, HINT_TRIED, attempts[0].trial);
    else if (if_left->stats && if_left->quality >= MIN(good_enough, own->quality + LEAST_GAIN))
        note_trial(&own->hint, HINT_WAIT, if_left);
}

static Settings settings_at_step_zero(const Script *script) {
    Script *first = script_until(script, 0);
    Settings settings = script_last_settings(first);
    script_free(first);
    return settings;
}

HintSearch *hint_search_start(const Timeline *timeline, Verdict verdict, SettingSet locked) {
    Run *run = timeline->run;
    HintSearch *own = NEW(HintSearch, 1);
    FixSearch *search = &own->search;
    int64_t step = run->diverged ? 0 : run->clock.step;
    own->script =
        run->diverged ? script_copy(timeline->script) : script_until(timeline->script, step);
    search->steps = trial_affordable_steps(run, USUAL_STEPS);
    if (!run->diverged && search->steps >= LEAST_TRIAL_STEPS) {
        own->checkpoint = checkpoint_take(run, timeline->applied);
        own->quality = run_quality(run);
    }
    search->origin = (Origin){own->script, true, step, own->checkpoint};
    search->patient =
        (Patient){run->diverged ? settings_at_step_zero(own->script) : run->settings, NULL, verdict,
                  locked, *run->settings.weights || (!run->diverged && run->clock.drawn_at < step)};
    search->most_changes = MOST_HINT_CHANGES;
    search->stops_early = true;
    job_start(&own->job, work, own);
    return own;
}

static void destroy(void *context) {
    HintSearch *own = context;
    fix_search_free(&own->search);
    checkpoint_free(own->checkpoint);
    script_free(own->script);
    free(own);
}

void hint_search_free(HintSearch *search) {
    if (search)
        job_abandon(&search->job, destroy, search);
}
