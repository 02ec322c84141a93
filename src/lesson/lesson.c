#include "gradfall/lesson/lesson.h"

#include "gradfall/base/file.h"

#include <stdlib.h>
#include <string.h>

static void claims_free(Claims *claims) {
    for (int i = 0; i < claims->count; i++)
        free(claims->items[i].text);
    free(claims->items);
}

void lesson_free(Lesson *lesson) { // NOLINT(misc-no-recursion): a rival has no rivals
    if (!lesson)
        return;
    for (int i = 0; i < lesson->stage_count; i++) {
        Stage *stage = &lesson->stages[i];
        free(stage->text);
        free(stage->question);
        free(stage->view);
        changes_free(&stage->set);
        claims_free(&stage->claims);
    }
    claims_free(&lesson->exercise.goal);
    changes_free(&lesson->exercise.answer);
    for (int i = 0; i < lesson->rival_count; i++)
        lesson_free(lesson->rivals[i]);
    digests_free(&lesson->digests);
    free(lesson->stages);
    free(lesson->name);
    free(lesson->title);
    free(lesson->summary);
    free(lesson->source);
    free(lesson);
}

Script *lesson_script(const Lesson *lesson, int stage, int64_t *start) {
    int first = stage;
    while (first > 0 && !lesson->stages[first].restart)
        first--;
    Script *script = script_new(&lesson->settings, NULL);
    digests_add_all(&script->digests, &lesson->digests);
    *start = 0;
    for (int i = first; i <= stage; i++) {
        const Stage *own = &lesson->stages[i];
        if (own->restart)
            changes_set(&own->set, &script->start,
                        &(Error){0}); // each value was checked when it was read
        for (int c = 0; !own->restart && c < own->set.count; c++)
            changes_add(&script->changes, *start, own->set.items[c].setting,
                        own->set.items[c].value, c > 0);
        *start += i < stage ? own->steps : 0;
    }
    return script;
}

Script *lesson_whole_script(const Lesson *lesson, int64_t *steps) {
    Script *script = lesson_script(lesson, lesson->stage_count - 1, steps);
    *steps += lesson->stages[lesson->stage_count - 1].steps;
    return script;
}

bool lesson_is_bare_run(const Lesson *lesson) {
    bool bare = !lesson_is_exercise(lesson) && strcmp(lesson->title, file_name(lesson->name)) == 0;
    FOR_EACH (const Stage, stage, lesson->stages, lesson->stage_count)
        bare &= !stage->text && !stage->question && !stage->restart && stage->claims.count == 0;
    return bare;
}

bool lesson_is_exercise(const Lesson *lesson) {
    return lesson->exercise.goal.count > 0;
}

// No exercise is solved by easier data or ready-made weights, or by a way round its locks.
bool exercise_locks(const Lesson *lesson, const Setting *setting) {
    const Exercise *exercise = &lesson->exercise;
    if (!lesson_is_exercise(lesson))
        return false;
    static const char *const implied[][2] = {
        {"activation", "layer-activation"}, {"width", "layers"}, {"init", "pretrain"}};
    for (int i = 0; i < COUNT(implied); i++)
        if (setting == setting_named(implied[i][1]) &&
            exercise->locked >> (setting_named(implied[i][0]) - setting_table) & 1)
            return true;
    static const char *const always[] = {"length", "features", "add-point", "weights",
                                         "set-weight"};
    for (int i = 0; i < COUNT(always); i++)
        if (setting == setting_named(always[i]))
            return true;
    return exercise->locked >> (setting - setting_table) & 1 ||
           (setting->effect == LOADS_DATA && setting != setting_named("scale"));
}

SettingSet exercise_all_locks(const Lesson *lesson) {
    SettingSet locks = 0;
    for (int i = 0; lesson && setting_choice(i); i++)
        locks |= (SettingSet)exercise_locks(lesson, &setting_table[i]) << i;
    return locks;
}

bool exercise_allows(const Lesson *lesson, const Settings *settings, Error *error) {
    for (int i = 0; setting_choice(i); i++)
        if (exercise_locks(lesson, &setting_table[i]) &&
            setting_differs(&setting_table[i], settings, &lesson->settings))
            return FAIL_FILE(error, "%s is locked in this exercise", setting_choice(i)->name);
    return true;
}
