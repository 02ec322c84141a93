#include "gradfall/ui/receive.h"

#include "gradfall/base/clock.h"
#include "gradfall/base/wakeup.h"
#include "gradfall/ui/player.h"

static const double seconds_of_patience = 0.025;

bool app_receive(App *app) {
    Snapshot *snapshot = app->source->take(app->source);
    if (!snapshot)
        return false;
    // Ghosts of another run would claim a change that nobody made.
    bool other_run = app->scene.snapshot && app->scene.snapshot->commands_done < app->last_start;
    scene_accept(&app->scene, snapshot);
    if (other_run)
        app->scene.ghost_count = 0;
    if (snapshot->commands_done >= app->last_edit) {
        app->scene.settings = snapshot->lanes[0].settings;
        app->last_jump = 0;
        app->paused = snapshot->paused;
    }
    player_follow(app);
    if (snapshot->notice.serial != app->notices_seen) {
        app->notices_seen = snapshot->notice.serial;
        app_show_notice(app, &snapshot->notice);
    }
    return true;
}

void app_wait_for_snapshot(App *app, double seconds) {
    wakeup_wait(&(Wakeup){app->source->descriptor, -1}, seconds);
    app_receive(app);
}

bool app_knows_settings(App *app) {
    for (double until = clock_seconds() + seconds_of_patience;
         app->last_jump && clock_seconds() < until;)
        app_wait_for_snapshot(app, until - clock_seconds());
    return !app->last_jump;
}
