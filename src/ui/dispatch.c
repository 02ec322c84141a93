#include "gradfall/ui/dispatch.h"

#include "gradfall/ui/actions.h"
#include "gradfall/ui/frame.h"
#include "gradfall/ui/panel/panels.h"
#include "gradfall/ui/picture.h"
#include "gradfall/ui/player.h"
#include "gradfall/ui/view/views.h"

#include <math.h>

void app_press(App *app, int key) {
    bool something_open = app->panel || (*app->message.text && app->message.is_error);
    app->message.text[0] = '\0';
    const View *view = view_table[app->scene.view];
    if (app->panel && panel_table[app->panel]->press(app, key))
        return;
    if (key == PRESS_ESCAPE) {
        if (!something_open && !app_is_current(app))
            app->source->stop_reading(app->source);
        if (!something_open)
            player_stop(app);
        app->panel = PANEL_NONE;
        return;
    }
    if ((view->press && view->press(app, key)) || player_press(app, key))
        return;
    const Action *action = action_for_key(key);
    if (action)
        action_run(app, action);
}

double app_draw(App *app, Area screen, double now) {
    app->size = (ScreenSize){screen.width, screen.height};
    double next_change = app_draw_view(app, screen, now);
    if (app->panel)
        panel_table[app->panel]->draw(screen, app);
    if (*app->message.text && now < app->message_until) {
        draw_message(screen, app->footer_rows, &app->message);
        next_change = fmin(next_change, app->message_until - now);
    }
    return next_change;
}
