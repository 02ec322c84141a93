#include "gradfall/cli/advice.h"

#include "gradfall/base/workers.h"
#include "gradfall/cli/progress.h"
#include "gradfall/report/record.h"
#include "gradfall/search/hint_search.h"

static bool find_hint(Hint *hint, const Timeline *timeline, Verdict verdict, SettingSet locked) {
    workers_keep_priority();
    HintSearch *search = hint_search_start(timeline, verdict, locked);
    while (!job_wait(&search->job, PROGRESS_SECONDS) && !atomic_load(&interrupted))
        progress_show("trying fixes",
                      (double)atomic_load(&search->search.tried) / (double)MOST_CANDIDATES);
    job_stop(&search->job);
    *hint = search->hint;
    hint_search_free(search);
    return !atomic_load(&interrupted);
}

bool advice_add(json_t *record, const Timeline *timeline, const Stats *stats, SettingSet locked) {
    Explanation explanation = explain(stats, false);
    Hint hint = {.kind = HINT_NONE};
    if (explanation.verdict != VERDICT_HEALTHY &&
        !find_hint(&hint, timeline, explanation.verdict, locked))
        return false;
    Changes changes = hint_changes(&hint);
    json_object_set_new(record, "explanation",
                        json_sprintf("%s%s%s", explanation.text, hint.kind == HINT_NONE ? "" : " ",
                                     hint_sentence(&hint, NULL).text));
    json_object_set_new(record, "hint", changes.count ? record_settings(&changes) : json_null());
    changes_free(&changes);
    return true;
}

void advice_print(const json_t *record) {
    const json_t *hint = json_object_get(record, "hint");
    putchar('\n');
    print_wrapped(stdout, json_string_value(json_object_get(record, "explanation")), 0, 0);
    if (json_is_object(hint))
        printf("hint: %s\n", record_settings_label(hint).text);
}
