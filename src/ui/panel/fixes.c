#include "gradfall/draw/bar.h"
#include "gradfall/settings/value.h"
#include "gradfall/ui/panel/panels.h"
#include "gradfall/ui/view/views.h"

enum { HEADING_ROWS = 2, PANEL_COLUMNS = 96 };

// The run is judged where it is, or further on if the last change has not had its time.
void fixes_open(App *app) {
    if (!app->scene.snapshot)
        return;
    const Lane *lane = scene_lane(&app->scene);
    Script *script = script_until(lane->script, lane->stats->step);
    diagnosis_free(app->diagnosis);
    app->diagnosis = diagnosis_start(
        script, MAX(lane->stats->step, lane->stats->step - lane->stats->age + USUAL_STEPS));
    script_free(script);
    app_open(app, &fixes_panel);
}

static void draw_progress(Area screen, const Diagnosis *diagnosis) {
    Area inside = draw_dialog(screen, PANEL_COLUMNS, 6, "find a fix", "Esc cancel");
    int tried = atomic_load(&diagnosis->tried);
    int planned = atomic_load(&diagnosis->planned);
    draw_text(inside, 0, 1, INK_PLAIN,
              planned ? label("Training possible fixes: %d of %d done.", tried, planned).text
                      : "Running it on, to see how it goes…");
    draw_bar(area_part(inside, 0, 2, inside.width, 1), (double)tried / MAX(planned, 1), INK_KEY);
}

static void draw(Area screen, App *app) {
    const Diagnosis *diagnosis = app->diagnosis;
    if (!atomic_load(&diagnosis->job.done)) {
        draw_progress(screen, diagnosis);
        return;
    }
    const char *text = diagnosis->failed ? diagnosis->error.message : diagnosis->explanation;
    int text_rows =
        paragraph_rows(area_part(screen, 0, 0, MIN(PANEL_COLUMNS, screen.width) - 4, 0), text);
    int list_rows = diagnosis->fix_count ? diagnosis->fix_count + 1 + HEADING_ROWS : 0;
    Area inside =
        draw_dialog(screen, PANEL_COLUMNS, text_rows + list_rows + 2, "find a fix",
                    diagnosis->fix_count ? "↑ ↓ choose  Enter apply  Esc close" : "Esc close");
    Area list = area_cut_bottom(&inside, list_rows);
    draw_paragraph(inside, INK_PLAIN, text);
    area_cut_top(&list, 1);
    draw_paragraph(area_cut_top(&list, HEADING_ROWS), BOLD, FIXES_HEADING);
    for (int i = 0; i < diagnosis->fix_count; i++)
        draw_text(
            list, 0, i, i == app->cursor ? REVERSE | BOLD : INK_PLAIN,
            label("%s %s ", i == app->cursor ? "▸" : " ", fix_label(&diagnosis->fixes[i]).text)
                .text);
}

// A fix was tried on new weights, so it gets new ones here too.
static void apply(App *app, const Fix *fix) {
    Changes changes = changes_copy(&fix->changes);
    bool draws = false;
    for (int i = 0; i < changes.count; i++)
        draws |= changes.items[i].setting->effect >= DRAWS_WEIGHTS;
    if (!draws)
        changes_add(&changes, 0, setting_named("init"),
                    value_label(&app->scene.settings, setting_named("init")).text, true);
    app_change(app, changes);
}

// Any other key would change the run that was judged, so it closes the panel first.
static bool press(App *app, int key) {
    int count = atomic_load(&app->diagnosis->job.done) ? app->diagnosis->fix_count : 0;
    if (list_move(&app->cursor, count, key) ||
        (key == PRESS_ENTER && !atomic_load(&app->diagnosis->job.done)))
        return true;
    if (key == PRESS_ENTER && count > 0)
        apply(app, &app->diagnosis->fixes[app->cursor]);
    diagnosis_free(app->diagnosis);
    app->diagnosis = NULL;
    app->panel = NULL;
    return key == PRESS_ENTER;
}

const Panel fixes_panel = {draw, press};
