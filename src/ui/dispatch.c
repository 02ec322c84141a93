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
        if (!something_open && view->press && view->press(app, key))
            return;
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

static void click(App *app, int x, int y) {
    Clickable *clickable = &app->clickable;
    const Hotspot *hotspot = hotspot_at(&clickable->hotspots, x, y);
    if (hotspot && hotspot->key != PRESS_NONE) {
        app_press(app, hotspot->key);
        return;
    }
    app->message.text[0] = '\0';
    if (!hotspot || !hotspot->handler)
        return;
    if (hotspot->follows_drag)
        clickable->held = *hotspot;
    hotspot->handler(app, hotspot_locate(hotspot, x, y));
}

// A drag keeps the hotspot as it was at the click, so that an axis cannot slide under the pointer.
void app_point(App *app, MouseEvent event) {
    Clickable *clickable = &app->clickable;
    // What was clicked is gone if a key has since changed the view or the panel.
    bool as_drawn = clickable->view == app->scene.view && clickable->panel == app->panel;
    if (event.kind != MOUSE_DRAG || !as_drawn)
        clickable->held.handler = NULL;
    if (event.kind == MOUSE_DOWN && as_drawn) {
        click(app, event.x, event.y);
    } else if (clickable->held.handler) {
        Click drag = hotspot_locate(&clickable->held, event.x, event.y);
        drag.dragged = true;
        clickable->held.handler(app, drag);
    }
}

static void start_hotspots(App *app, Canvas *canvas) {
    Clickable *clickable = &app->clickable;
    clickable->hotspots.count = 0;
    clickable->view = app->scene.view;
    clickable->panel = app->panel;
    canvas->hotspots = &clickable->hotspots;
    canvas->key_written = hotspot_key_named;
}

double app_draw(App *app, Area screen, double now) {
    app->size = (ScreenSize){screen.width, screen.height};
    start_hotspots(app, screen.canvas);
    double next_change = app_draw_view(app, screen, now);
    if (app->panel) {
        hotspot_key(screen, PRESS_ESCAPE); // a click beside a panel closes it
        panel_table[app->panel]->draw(screen, app);
    }
    if (*app->message.text && now < app->message_until) {
        draw_message(screen, app->footer_rows, &app->message);
        next_change = fmin(next_change, app->message_until - now);
    }
    screen.canvas->hotspots = NULL;
    return next_change;
}
