#include "gradfall/ui/player.h"

#include "gradfall/lesson/check.h"
#include "gradfall/ui/view/views.h"

#include <stdlib.h>

// A stage's training takes about this long to watch, unless it has a pace of its own.
enum { STAGE_SECONDS = 5 };

static const Stage *stage_in_hand(const Player *player) {
    return &player->lesson->stages[player->stage];
}

static void show_view_of(Scene *scene, const Lesson *lesson, int index) {
    scene->view = VIEW_OVERVIEW;
    scene->layer = 0;
    for (const Stage *stage = lesson->stages; stage <= lesson->stages + index; stage++) {
        scene->view =
            stage->view ? MAX(VIEW_OVERVIEW, choice_find(view_choice, stage->view)) : scene->view;
        scene->layer = stage->layer ? (int)MIN(stage->layer, MAX_LAYERS) - 1 : scene->layer;
    }
    const View *view = view_table[scene->view];
    int64_t explore = MIN(lesson->stages[index].explore, 4 * (int64_t)MAX_LAYERS);
    scene->variants[scene->view] =
        (int)(scene->view == VIEW_CHAIN ? explore : explore % MAX(view->variants, 1));
    scene->show_theory = lesson->stages[index].theory;
}

// Brings the run to the end of a stage. It is made again unless it is still that stage's own.
static void reach_end_of(App *app, int index) {
    Player *player = &app->player;
    int64_t start = 0;
    Script *script = lesson_script(player->lesson, index, &start);
    if (index == player->loaded_stage && app->changes_made == player->changes_then)
        script_free(script);
    else
        app_send(app, (SourceCommand){DO_LOAD, .scripts = {script}});
    player->end = start + player->lesson->stages[index].steps;
    app_send(app, (SourceCommand){DO_SEEK, .number = player->end});
}

static void play_stage(App *app, int index) {
    Player *player = &app->player;
    const Stage *stage = &player->lesson->stages[index];
    if (stage->restart || index == 0) {
        app_send(app, (SourceCommand){DO_LOAD, .scripts = {lesson_script(player->lesson, index,
                                                                         &player->end)}});
    } else {
        reach_end_of(app, index - 1);
        if (stage->set.count > 0)
            app_send(app, (SourceCommand){DO_CHANGE, .changes = changes_copy(&stage->set)});
    }
    player->end += stage->steps;
    app->scene.pace =
        stage->pace ? stage->pace : MAX(DEFAULT_PACE, stage->steps / STAGE_SECONDS / 100 * 100);
    app_send(app, (SourceCommand){DO_PACE, .number = app->scene.pace});
    app_send(app, (SourceCommand){DO_PLAY_TO,
                                  .number = lesson_is_exercise(player->lesson) ? -1 : player->end});
}

static void load_stage(App *app, int index, bool play) {
    Player *player = &app->player;
    (play ? play_stage : reach_end_of)(app, index);
    player->loaded_stage = index;
    player->loaded_at = app->commands_sent;
    player->changes_then = app->changes_made;
    player->goal_met = false;
    show_view_of(&app->scene, player->lesson, index);
}

// A question is asked over the end of the stage before, so that the answer is not yet in sight.
static void go_to(App *app, int index, bool ask, bool play) {
    Player *player = &app->player;
    player->stage = index;
    player->asking = ask && stage_in_hand(player)->question;
    load_stage(app, player->asking ? MAX(index - 1, 0) : index, play && !player->asking);
    if (player->asking && index == 0)
        app_send(app, (SourceCommand){DO_SEEK, .number = 0});
}

void player_stop(App *app) {
    Player *player = &app->player;
    if (player->lesson)
        app->scene.hints = player->hints_before;
    lesson_free(player->lesson);
    free(player->text);
    *player = (Player){0};
}

void player_start(App *app, Lesson *lesson) {
    player_stop(app);
    app->player = (Player){.lesson = lesson, .loaded_stage = -1, .hints_before = app->scene.hints};
    app->scene.hints &= !lesson_is_exercise(lesson);
    free(app->opened_path);
    app->opened_path = copy_string(lesson->name);
    app->opened_bare_run = false;
    go_to(app, 0, true, true);
    app->last_start = app->commands_sent;
}

static void go_on(App *app) {
    Player *player = &app->player;
    bool strayed = app->changes_made != player->changes_then && !lesson_is_exercise(player->lesson);
    if (player->asking)
        go_to(app, player->stage, false, true);
    else if (strayed)
        go_to(app, player->stage, false, false);
    else if (player->stage + 1 < player->lesson->stage_count)
        go_to(app, player->stage + 1, true, true);
    else if (!lesson_is_exercise(player->lesson))
        app_open_lessons(app);
}

bool player_press(App *app, int key) {
    Player *player = &app->player;
    if (!player->lesson)
        return false;
    if (key == PRESS_PAGE_DOWN || (key == PRESS_ENTER && !lesson_is_exercise(player->lesson)))
        go_on(app);
    else if (key == PRESS_PAGE_UP)
        go_to(app, MAX(player->stage - 1, 0), false, lesson_is_exercise(player->lesson));
    else
        return false;
    return true;
}

void player_follow(App *app) {
    Player *player = &app->player;
    const Snapshot *snapshot = app->scene.snapshot;
    if (!player->lesson || snapshot->commands_done < player->loaded_at)
        return;
    const Lane *lane = &snapshot->lanes[0];
    const Stage *stage = stage_in_hand(player);
    const Exercise *exercise = &player->lesson->exercise;
    Facts facts = {lane->stats, lane->explanation.verdict,
                   snapshot->blowup.active ? snapshot->blowup.step : lane->stats->step,
                   snapshot->paused};
    player->strayed = app->changes_made != player->changes_then && exercise->goal.count == 0;
    // Once the run is the user's own, the text keeps the numbers of the lesson's.
    if (!player->strayed) {
        const char *text = player->asking ? stage->question : stage->text;
        Error error;
        free(player->text);
        player->text = text_fill(text ? text : "", &facts, &error);
        player->text = player->text ? player->text : copy_string(error.message);
    }
    bool arrived = snapshot->paused && snapshot->pretraining_layer < 0 &&
                   (facts.step == player->end || snapshot->blowup.active);
    player->judged = arrived && !player->asking && !player->strayed && stage->claims.count > 0;
    player->claims_hold = player->judged && claims_hold(&stage->claims, &facts);

    // It stops at the very step that met the goal, so that a saved run meets it too.
    bool met = exercise->goal.count > 0 && app_is_current(app) && !snapshot->blowup.active &&
               claims_hold(&exercise->goal, &facts);
    if (met && !player->goal_met && !snapshot->paused)
        app_send(app, (SourceCommand){DO_SEEK, .number = facts.step});
    player->goal_met = met || (player->goal_met && !app_is_current(app));
}

bool player_locks(const Player *player, const Setting *setting) {
    return setting && player->lesson && exercise_locks(player->lesson, setting);
}
