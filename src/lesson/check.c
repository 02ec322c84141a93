#include "gradfall/lesson/check.h"

#include "gradfall/measure/moment.h"
#include "gradfall/train/timeline.h"
#include "gradfall/weights/architecture.h"

#include <stdlib.h>

bool claims_hold(const Claims *claims, const Facts *facts) {
    for (int i = 0; i < claims->count; i++) {
        Finding finding = {0};
        if (!claim_judge(claims->items[i].text, facts, &finding, &(Error){0}) || !finding.holds)
            return false;
    }
    return true;
}

// The facts' reading is for free(), and NULL on an error.
static Facts facts_at(Timeline *timeline, int64_t step, Error *error) {
    bool arrived = timeline && timeline_seek(timeline, step, error) == MOMENT_READY;
    Stats *stats = arrived ? stats_take(timeline->run, timeline->run->dataset->test_rows) : NULL;
    return stats ? (Facts){stats, verdict_of(stats), stats->step, true} : (Facts){0};
}

static bool judge(Checker *checker, const char *where, const Claims *claims, const Facts *facts,
                  bool should_miss, Error *error) {
    bool missed = !claims_hold(claims, facts);
    FOR_EACH (const Claim, claim, claims->items, claims->count) {
        Result result = {.where = where, .claim = claim};
        if (!claim_judge(claim->text, facts, &result.finding, error)) {
            error_prefix(error, "line %d", claim->line);
            return false;
        }
        result.as_it_should = should_miss ? missed : result.finding.holds;
        checker->failures += !result.as_it_should;
        checker->handle(&result, checker->context);
    }
    return true;
}

static bool try_goal(Checker *checker, const Lesson *lesson, const Script *script, int64_t steps,
                     const char *where, bool should_miss, Error *error) {
    Timeline *timeline = timeline_new(script, false, checker->cancel, error);
    Facts facts = facts_at(timeline, steps, error);
    bool judged =
        facts.stats && judge(checker, where, &lesson->exercise.goal, &facts, should_miss, error);
    free((void *)facts.stats);
    timeline_free(timeline);
    return judged;
}

static bool check_exercise(Checker *checker, const Lesson *lesson, Error *error) {
    const Exercise *exercise = &lesson->exercise;
    Script *untouched = script_new(&lesson->settings, NULL);
    Script *answered = script_varied(untouched, &exercise->answer);
    bool checked =
        try_goal(checker, lesson, untouched, exercise->steps, "untouched", true, error) &&
        exercise_allows(lesson, &answered->start, error) &&
        try_goal(checker, lesson, answered, exercise->steps, "model answer", false, error);
    script_free(untouched);
    script_free(answered);
    return checked;
}

// A question is asked over the end of the stage before, or over the start of the first.
static bool check_question(const Stage *stage, const Facts *facts, Error *error) {
    char *text = text_fill(stage->question ? stage->question : "", facts, error);
    bool filled = text != NULL;
    free(text);
    if (!filled)
        error_prefix(error, "line %d", stage->line);
    return filled;
}

// One run goes on from stage to stage, as it does on the screen.
static bool check_stage(Checker *checker, const Lesson *lesson, int index, Timeline **timeline,
                        Error *error) {
    const Stage *stage = &lesson->stages[index];
    bool afresh = !*timeline || stage->restart;
    int64_t start = afresh ? 0 : (*timeline)->run->clock.step;
    bool going = afresh || !(*timeline)->run->diverged ||
                 (stage->set.count == 0 && stage->steps == 0) ||
                 FAIL_FILE(error, "the run has diverged, so this stage needs restart: true");
    if (afresh) {
        Script *script = lesson_script(lesson, index, &start);
        timeline_free(*timeline);
        *timeline = timeline_new(script, false, checker->cancel, error);
        script_free(script);
    } else if (going && stage->set.count > 0) {
        going = timeline_change(*timeline, &stage->set, error);
    }
    Facts facts = going ? facts_at(*timeline, start + stage->steps, error) : (Facts){0};
    char *text = facts.stats ? text_fill(stage->text ? stage->text : "", &facts, error) : NULL;
    if (!text && *error->message)
        error_prefix(error, "line %d", stage->line);
    bool checked =
        text &&
        judge(checker, label("stage %d", index + 1).text, &stage->claims, &facts, false, error) &&
        (index > 0 || check_question(stage, &facts, error)) &&
        (index + 1 == lesson->stage_count || check_question(stage + 1, &facts, error));
    free(text);
    free((void *)facts.stats);
    return checked;
}

bool lesson_check(Checker *checker, const Lesson *lesson, Error *error) {
    Timeline *timeline = NULL;
    bool checked = true;
    for (int i = 0; i < lesson->stage_count && checked; i++)
        checked = check_stage(checker, lesson, i, &timeline, error);
    timeline_free(timeline);
    return checked && (!lesson_is_exercise(lesson) || check_exercise(checker, lesson, error));
}

bool exercise_mark(Checker *checker, const Lesson *exercise, const Lesson *answer, Error *error) {
    int64_t steps = 0;
    Script *script = lesson_whole_script(answer, &steps);
    Settings settings = script->start;
    bool fair = exercise_allows(exercise, &settings, error);
    for (int i = 0; fair && i < script->changes.count; i++)
        fair = settings_change(&settings, script->changes.items[i].setting,
                               script->changes.items[i].value, error) &&
               exercise_allows(exercise, &settings, error);
    bool marked =
        fair && try_goal(checker, exercise, script, steps > 0 ? steps : exercise->exercise.steps,
                         "answer", false, error);
    script_free(script);
    return marked;
}
