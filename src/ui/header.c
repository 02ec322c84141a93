#include "gradfall/base/file.h"
#include "gradfall/data/source.h"
#include "gradfall/settings/edits.h"
#include "gradfall/settings/shape.h"
#include "gradfall/settings/value.h"
#include "gradfall/ui/frame.h"
#include "gradfall/ui/view/views.h"

#include <math.h>
#include <string.h>

// In a shorter window, a title that needs a second row takes the selectors'.
enum { ROWS_FOR_LONG_TITLE = 30 };

typedef struct {
    Label lead; // the program's name or the view's, for a pen
    bool lead_is_view;
    bool with_selectors; // which then show the activation and the init
    bool terse; // without the pace, and the data and the optimizer if they are the usual ones
} Title;

// These have a place of their own in the header.
static const char *const always_shown[] = {"activation", "init",      "depth", "width", "layers",
                                           "lr",         "optimizer", "data",  "model"};

static Label pace_label(const Scene *scene) {
    double actual = scene->snapshot->steps_per_second;
    bool keeps_up = scene->pace != FLAT_OUT && (actual == 0 || actual > 0.9 * (double)scene->pace ||
                                                actual > (double)scene->pace - 1);
    if (!keeps_up && actual == 0)
        return label("flat out");
    return label("%s a second",
                 keeps_up ? format_count(scene->pace).text : format_times(log10(actual)).text);
}

static Label status_label(const Scene *scene, Title title, bool printed) {
    if (!scene->snapshot)
        return label("starting…");
    const Snapshot *snapshot = scene->snapshot;
    int64_t step = scene_stats(scene)->step;
    int64_t end = curve_end(&scene_lane(scene)->curve);
    Label status = label("step %s", format_count(step).text);
    if (end > step)
        append(status.text, sizeof status.text, " of %s", format_count(end).text);
    if (scene->stale)
        return label("%s · working…", status.text);
    if (snapshot->paused)
        return printed ? status : label("%s · paused", status.text);
    return printed || title.terse ? status : label("%s · %s", status.text, pace_label(scene).text);
}

static bool needs_mention(const Scene *scene, const Setting *setting) {
    const Settings *settings = &scene->settings;
    // Regression has one loss, whatever was chosen for classes.
    if (setting == setting_named("loss") && scene->snapshot && scene_stats(scene)->classes == 0)
        return false;
    for (int i = 0; i < COUNT(always_shown); i++)
        if (strcmp(setting->choice.name, always_shown[i]) == 0)
            return false;
    return setting_is_off_default(settings, setting) && setting != depth_setting(settings);
}

static Label mention(const Scene *scene, const Setting *setting) {
    Label counted = edits_counted(&scene->settings, setting);
    if (*counted.text)
        return counted;
    Label value = value_label(&scene->settings, setting);
    if (setting->kind == VALUE_REAL && strlen(value.text) > 5)
        value = label("%.3g", value_number(&scene->settings, setting));
    Label text = label("%s %.40s", setting->choice.name,
                       setting->kind == VALUE_TEXT ? file_name(value.text) : value.text);
    if (setting != setting_named("clip") || !scene->snapshot || scene->stale)
        return text;
    const Stats *stats = scene_stats(scene);
    if (scene->snapshot->paused && stats->clip_factor < 1)
        return label("%s cuts this step ×%s", text.text, format_number(stats->clip_factor).text);
    if (scene->snapshot->paused || stats->clipped_share < 0.01)
        return label("%s cuts nothing", text.text);
    return label("%s cuts %s of steps, ×%s", text.text, format_percent(stats->clipped_share).text,
                 format_log10(stats->clipped_to_log10).text);
}

static void open_option(App *app, Click click) {
    app_open(app, PANEL_OPTIONS);
    app->option_cursor = click.index;
}

// What does not fit beside the status goes on to further rows, so that nothing is hidden.
static void add_item(Pen *pen, int first_row_width, const Setting *setting, Style style,
                     const char *text, const char *before) {
    int room = pen->y == 0 ? first_row_width : pen->area.width;
    if (pen->x > 0 &&
        pen->x + text_columns(pen->area.canvas, before) + text_columns(pen->area.canvas, text) >
            room)
        pen_new_line(pen);
    Area row = area_part(pen->area, 0, 0, pen->y == 0 ? first_row_width : pen->area.width,
                         pen->area.height);
    int start = draw_text(row, pen->x, pen->y, INK_PLAIN, pen->x > 0 ? before : "");
    pen->x = draw_text(row, start, pen->y, style, text);
    hotspot_click(area_part(row, start, pen->y, pen->x - start, 1), open_option,
                  (int)(setting - setting_table));
}

static bool is_usual(const Settings *settings, const char *name) {
    return !setting_is_off_default(settings, setting_named(name));
}

static int draw_title(Area area, const Scene *scene, Title title) {
    const Settings *settings = &scene->settings;
    bool printed = area.canvas->for_print;
    Label status = status_label(scene, title, printed);
    // A fixed allowance, so that a growing step count does not move the rest about.
    int usual_allowance = printed ? 0 : title.terse ? 22 : 29;
    int allowance =
        MAX(text_columns(area.canvas, status.text) + 2, MIN(usual_allowance, area.width / 2));
    bool calm = scene->snapshot && (printed || !scene->snapshot->paused) && !scene->stale;
    draw_text_right(area, area.width - 1, 0, calm ? INK_PLAIN : INK_WARNING | BOLD, status.text);

    Area first = area_part(area, 1, 0, area.width - allowance, 1);
    Pen pen = {area_part(area, 1, 0, area.width - 2, area.height), 0, 0};
    pen_write(&pen, BOLD, title.lead.text);
    if (title.lead_is_view)
        hotspot_view_name(&pen, scene);
    bool with_data = !title.terse || !is_usual(settings, "data");
    if (with_data)
        add_item(&pen, first.width, setting_named("data"), INK_PLAIN,
                 label("%.40s", source_name(&settings->data).text).text, "  ");
    add_item(&pen, first.width, depth_setting(settings), INK_PLAIN, shape_label(settings).text,
             with_data ? " · " : "  ");
    if (!title.terse || !is_usual(settings, "optimizer") || !is_usual(settings, "lr"))
        add_item(&pen, first.width, setting_named("optimizer"), INK_PLAIN,
                 label("%s %s", value_choice(settings, setting_named("optimizer"))->title,
                       format_exact(settings->update.rate).text)
                     .text,
                 " · ");
    if (!title.with_selectors) {
        add_item(&pen, first.width, setting_named("activation"), BOLD,
                 value_choice(settings, setting_named("activation"))->title, " · ");
        add_item(&pen, first.width, setting_named("init"), BOLD,
                 *settings->weights ? "from a file"
                                    : value_choice(settings, setting_named("init"))->title,
                 " · ");
    }
    for (int i = 0; setting_choice(i); i++)
        if (needs_mention(scene, &setting_table[i]))
            add_item(&pen, first.width, &setting_table[i], INK_WARNING | BOLD,
                     mention(scene, &setting_table[i]).text, " · ");
    return MAX(pen_rows(&pen), 1);
}

void draw_header(Area *screen, const Scene *scene, bool with_selectors, bool with_view_name) {
    Area unseen = area_part(*screen, 0, 0, screen->width, 0);
    Title title = {.with_selectors = with_selectors && scene_can(scene, CAN(DO_CHANGE)),
                   .lead_is_view = with_view_name};
    bool printed = screen->canvas->for_print;
    if (with_view_name)
        title.lead =
            printed ? label("%s", view_choice(scene->view)->title) : view_name_label(scene);
    if (screen->height < ROWS_FOR_LONG_TITLE && draw_title(unseen, scene, title) > 1)
        title.with_selectors = false;

    // Beside a view's name, what is usual gives way if that saves a row. The program's name gives
    // way to the settings.
    Title other = title;
    if (with_view_name)
        other.terse = !printed;
    else
        other.lead = label("`gradfall`");
    int rows = draw_title(unseen, scene, title);
    int other_rows = draw_title(unseen, scene, other);
    if (with_view_name ? other_rows < rows : other_rows == rows)
        title = other;
    draw_title(area_cut_top(screen, MIN(MIN(rows, other_rows), MAX(screen->height / 6, 1))), scene,
               title);
    if (title.with_selectors)
        draw_selectors(area_cut_top(screen, 1), &scene->settings);
}
