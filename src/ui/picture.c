#include "gradfall/ui/picture.h"

#include "gradfall/base/clock.h"
#include "gradfall/ui/frame.h"
#include "gradfall/ui/receive.h"
#include "gradfall/ui/view/views.h"

#include <math.h>
#include <string.h>

// Below these heights the selectors, and then the verdict and key bar, give their rows to the view.
enum {
    ROWS_FOR_SELECTORS = 16,
    ROWS_FOR_VERDICT = 8,
    ROWS_FOR_KEY_BAR = 12,
    ROWS_FOR_ALL_BESIDE_LESSON = 34,
    ROWS_FOR_TABS = 42,
    COLUMNS_FOR_TABS = 120,
};

static const double seconds_between_looks = 0.1; // at work in the background

static void ask_for_view(App *app, const View *view, Area body) {
    const Scene *scene = &app->scene;
    Area picture = view->picture ? view->picture(body, scene) : (Area){0};
    Request wanted = {view->choose_detail ? view->choose_detail(scene) : view->detail,
                      scene->layer,
                      scene_variant(scene),
                      picture.width,
                      picture.height,
                      body.canvas->in_pixels,
                      view->units ? view->units(body, scene) : 0,
                      scene->show_theory,
                      scene->hints &&
                          !(app->player.lesson && !lesson_is_exercise(app->player.lesson) &&
                            !app->player.strayed),
                      exercise_all_locks(app->player.lesson),
                      view->window ? view->window(body, scene) : (DiagramWindow){0}};
    const Request *last = &app->request;
    if (wanted.kind == last->kind && wanted.layer == last->layer &&
        wanted.variant == last->variant && wanted.columns == last->columns &&
        wanted.rows == last->rows && wanted.in_pixels == last->in_pixels &&
        wanted.units == last->units && wanted.theory == last->theory && wanted.hint == last->hint &&
        wanted.locked == last->locked &&
        memcmp(&wanted.window, &last->window, sizeof wanted.window) == 0)
        return;
    app->request = wanted;
    app_send(app, (SourceCommand){DO_MEASURE, .request = wanted});
}

// In a short window, a lesson's text takes the rows of the selectors, the verdict and the key bar.
static Area draw_frame(const App *app, Area screen) {
    const Scene *scene = &app->scene;
    const Lesson *lesson = app->player.lesson;
    bool bare = view_table[scene->view]->bare || (lesson && !lesson_is_exercise(lesson) &&
                                                  screen.height < ROWS_FOR_ALL_BESIDE_LESSON);
    bool with_verdict =
        screen.height >= ROWS_FOR_VERDICT && (!lesson || (!bare && !lesson_is_exercise(lesson)));
    Area body = screen;
    bool with_keys = !bare && !screen.canvas->for_print;
    bool with_key_bar = with_keys && screen.height >= ROWS_FOR_KEY_BAR;
    draw_header(&body, scene, with_keys && screen.height >= ROWS_FOR_SELECTORS, !with_key_bar);
    if (with_keys && screen.height >= ROWS_FOR_TABS && screen.width >= COLUMNS_FOR_TABS)
        draw_view_tabs(area_cut_top(&body, 1), scene);
    Area key_bar = area_part(body, 0, body.height - 1, body.width, with_key_bar);
    if (key_bar.height > 0)
        draw_key_bar(&body, scene);
    if (lesson)
        draw_lesson(&body, app, !with_verdict);
    if (with_verdict)
        draw_verdict(&body, lesson ? area_part(body, 0, 0, 0, 0) : key_bar, scene);
    return body;
}

double app_draw_view(App *app, Area screen, double now) {
    Scene *scene = &app->scene;
    const View *view = view_table[scene->view];
    scene->stale = !scene->snapshot || scene->snapshot->commands_done < app->last_edit;
    double next_change = scene_prepare(scene, now);
    for (int i = 0; view_choice(i); i++)
        if (view_table[i]->tend)
            view_table[i]->tend(app, i == scene->view);
    if (app_follow_searches(app))
        next_change = fmin(next_change, seconds_between_looks);
    Area body = draw_frame(app, screen);
    app->footer_rows = screen.height - (body.y + body.height);
    if (scene->snapshot) {
        if (view->animate)
            next_change = fmin(next_change, view->animate(scene, now));
        view->draw(body, scene);
        ask_for_view(app, view, body);
    } else {
        draw_text_centred(body, body.height / 2, INK_FAINT, "Drawing the starting weights…");
    }
    return next_change;
}

void app_draw_picture(App *app, Canvas *canvas) {
    canvas->tier = app->glyphs;
    canvas->colours = COLOURS_256;
    canvas->in_pixels = canvas->for_print = true;
    app_draw_view(app, canvas_reset(canvas, app->size.width, app->size.height), clock_seconds());
}

// A source that is busy with something else is not waited for, since that can take any time.
void app_draw_measured(App *app, Canvas *canvas) {
    bool idle = app_is_current(app);
    app_draw_picture(app, canvas);
    while (idle && !app_is_current(app))
        app_wait_for_snapshot(app, HUGE_VAL);
    app_draw_picture(app, canvas);
}

void app_draw_settled(App *app, Canvas *canvas) {
    for (int round = 0; round < 3 || !app_is_current(app); round++) {
        while (!app_is_current(app) || app->scene.snapshot->hint.kind == HINT_TRYING)
            app_wait_for_snapshot(app, HUGE_VAL);
        while (app_follow_searches(app))
            app_wait_for_snapshot(app, seconds_between_looks / 10);
        app_draw_picture(app, canvas);
    }
}
