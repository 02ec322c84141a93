#include "gradfall/draw/bar.h"
#include "gradfall/settings/shape.h"
#include "gradfall/settings/value.h"
#include "gradfall/ui/panel/panels.h"
#include "gradfall/ui/view/views.h"

#include <math.h>
#include <stdlib.h>

enum { BY_ACTIVATION_AND_INIT, PHASE_DIAGRAM, BY_OPTIMIZER_AND_RATE, PRESETS, TYPED = PRESETS };
enum { PHASE_STEPS = 1000, PHASE_GAINS = 6, NAME_COLUMNS = 11, LEAST_CELL_COLUMNS = 8 };

static const double seconds_between_looks = 0.1;

// Steps of √2, half of them on each side of the critical gain, whose line runs down the middle.
static Label phase_axes(const Settings *settings, double critical_gain) {
    Label axes = label("%s=2,5,10,20,40,80 gain=", depth_setting(settings)->choice.name);
    for (int i = -PHASE_GAINS / 2; i < PHASE_GAINS / 2; i++)
        append(axes.text, sizeof axes.text, "%.2g,",
               (isnan(critical_gain) ? 1 : critical_gain) * exp2((i + 0.5) / 2));
    return axes;
}

static Sweep *make_sweep(SweepState *state, const Settings *settings, int variant, Error *error) {
    Script script = {.start = *settings};
    state->critical_gain = variant == PHASE_DIAGRAM ? theory_critical_gain(settings) : (double)NAN;
    if (variant == PHASE_DIAGRAM)
        return sweep_new(&script, phase_axes(settings, state->critical_gain).text, PHASE_STEPS,
                         error);
    const char *preset = variant == BY_ACTIVATION_AND_INIT
                             ? USUAL_SWEEP
                             : "optimizer=sgd,momentum,rmsprop,adam lr=0.0003,0.003,0.03,0.3,3";
    return sweep_new(&script, variant == TYPED ? state->typed : preset, USUAL_STEPS, error);
}

static void follow_settings(Scene *scene) {
    SweepState *state = &scene->sweep;
    if (state->sweep && state->variant == scene_variant(scene) &&
        sweep_starts_from(state->sweep, &scene->settings))
        return;
    sweep_free(state->sweep);
    state->variant = scene_variant(scene);
    state->sweep = make_sweep(state, &scene->settings, state->variant, &(Error){0});
    state->cursor = MIN(state->cursor, state->sweep->count - 1);
}

// The grid fills only while it is in view.
static double tend(Scene *scene, bool shown) {
    if (shown)
        follow_settings(scene);
    Sweep *sweep = scene->sweep.sweep;
    bool wanted = shown && trials_done(sweep->cells, sweep->count) < sweep->count;
    if (sweep)
        (wanted ? sweep_start : sweep_pause)(sweep);
    return wanted ? seconds_between_looks : HUGE_VAL;
}

void sweep_as_typed(App *app, const char *axes) {
    Scene *scene = &app->scene;
    Error error;
    Sweep *sweep =
        sweep_new(&(Script){.start = scene->settings}, *axes ? axes : USUAL_SWEEP, 0, &error);
    bool fits =
        sweep &&
        (sweep->axis_count <= 2 ||
         FAIL_USAGE(&error, "the screen has room for two settings; gradfall sweep takes more"));
    sweep_free(sweep);
    if (!fits) {
        app_complain(app, &error);
        return;
    }
    free(scene->sweep.typed);
    scene->sweep.typed = copy_string(axes);
    scene->sweep.variant = -1;
    scene->view = choice_find(view_choice, "sweep");
    scene->variants[scene->view] = *axes ? TYPED : BY_ACTIVATION_AND_INIT;
}

static Ink paper_for(const Trial *cell, Verdict verdict, bool hints) {
    if (cell->quality > 0.8)
        return INK_REGION + 2;
    if (hints && verdict_flow(verdict) == FLOW_TOO_SMALL)
        return INK_REGION;
    if (hints && verdict_flow(verdict) == FLOW_TOO_LARGE)
        return INK_REGION + 1;
    return cell->quality > 0.5 ? INK_LEANING + 2 : INK_UNDECIDED;
}

static void draw_sweep_cell(Area area, const Trial *cell, bool chosen, bool hints) {
    Label score = label(!atomic_load(&cell->done) ? "…" : "refused");
    Label word = {""};
    Style style = INK_FAINT;
    if (atomic_load(&cell->done) && cell->stats) {
        Verdict verdict = verdict_of(cell->stats);
        score = cell->stats->overflow ? label("step %s", format_count(cell->stats->step).text)
                                      : stats_score(cell->stats);
        word =
            label("%s", hints || cell->stats->overflow ? verdict_choice((int)verdict)->name : "");
        style = INK_ON_PICTURE | ON(paper_for(cell, verdict, hints));
    }

    draw_fill(area, ' ', style);
    draw_text_centred(area, (area.height - 1) / 2, style | BOLD,
                      area.height > 1 ? score.text : label("%s %.4s", score.text, word.text).text);
    draw_text_centred(area, (area.height + 1) / 2, style, word.text);
    if (chosen)
        area_restyle(area_part(area, 0, (area.height - 1) / 2, area.width, 1),
                     style | REVERSE | BOLD);
}

static void draw_critical_line(Area grid, Area foot, int cell_width, double critical) {
    int x = PHASE_GAINS / 2 * cell_width - 1;
    draw_fill(area_part(grid, x, 0, 1, grid.height), U'┃', INK_TEST | BOLD);
    draw_text(foot, x, 0, INK_TEST | BOLD, label("↑ theory: χ = 1 at gain %.3g", critical).text);
}

// A grid that is too large for the window scrolls with the cursor.
static void draw_grid(Area area, const Scene *scene) {
    const SweepState *state = &scene->sweep;
    const Sweep *sweep = state->sweep;
    const Changes *across = &sweep->axes[sweep->axis_count - 1];
    int rows = sweep->count / across->count;
    Area foot = area_cut_bottom(&area, !isnan(state->critical_gain));
    Area heading = area_cut_top(&area, 1);
    Area with_names = area;
    Area names = area_cut_left(&area, state->variant == PHASE_DIAGRAM ? 7 : NAME_COLUMNS + 1);
    draw_text(area_cut_left(&heading, names.width), 1, 0, INK_FAINT,
              sweep->axis_count > 1 ? sweep->axes[0].items->setting->choice.name : "");
    area_cut_left(&foot, names.width);
    int width = MAX(area.width / across->count, LEAST_CELL_COLUMNS + 1);
    int height = CLAMP(area.height / rows, 1, 9);
    int tall = height - (height > 2);
    int left = list_top(state->cursor % across->count, across->count, MAX(area.width / width, 1));
    int top = list_top(state->cursor / across->count, rows, MAX(area.height / height, 1));
    for (int column = left; column < across->count; column++)
        draw_text_centred(area_part(heading, (column - left) * width, 0, width - 1, 1), 0, BOLD,
                          across->items[column].value);
    for (int row = top; row < rows && (row - top) * height < area.height; row++) {
        if (sweep->axis_count > 1)
            draw_text_right(names, names.width - 1, (row - top) * height + (tall - 1) / 2, BOLD,
                            sweep->axes[0].items[row].value);
        for (int column = left; column < across->count; column++) {
            int index = row * across->count + column;
            draw_sweep_cell(
                area_part(area, (column - left) * width, (row - top) * height, width - 1, tall),
                &sweep->cells[index], index == state->cursor, scene->hints);
        }
    }
    if (!isnan(state->critical_gain) && left == 0)
        draw_critical_line(area_part(area, 0, 0, area.width, rows * height), foot, width,
                           state->critical_gain);
    // In the gap before the cell, whose score may fill it.
    draw_cell(with_names, names.width + (state->cursor % across->count - left) * width - 1,
              (state->cursor / across->count - top) * height + (tall - 1) / 2, U'▸', BOLD);
}

static void draw(Area body, const Scene *scene) {
    static const char *const next[] = {"depth × gain", "optimizer × lr", "activation × init",
                                       "activation × init"};
    const Sweep *sweep = scene->sweep.sweep;
    Label title = label("sweep: %s", sweep->axes[0].items->setting->choice.name);
    if (sweep->axis_count > 1)
        append(title.text, sizeof title.text, " ↓ × %s →",
               sweep->axes[1].items->setting->choice.name);
    Label sentence = label("Each cell is a whole run of %s steps, with its score and verdict. "
                           "Arrows choose one, and `Enter` makes it the live run.",
                           format_count(sweep->cells[0].steps).text);
    draw_grid(draw_view_frame(body, title.text, sentence.text, next[scene->sweep.variant]), scene);
    int done = trials_done(sweep->cells, sweep->count);
    draw_box_footnote(body, INK_FAINT,
                      done < sweep->count ? label("%d of %d done", done, sweep->count).text
                                          : ":sweep lr=0.1,1 width=8,64 makes your own");
}

static bool press(App *app, int key) {
    SweepState *state = &app->scene.sweep;
    follow_settings(&app->scene);
    const Sweep *sweep = state->sweep;
    int across = sweep->axes[sweep->axis_count - 1].count;
    if (key == PRESS_LEFT || key == PRESS_RIGHT) {
        state->cursor += (state->cursor + (key == PRESS_LEFT ? across - 1 : 1)) % across -
                         state->cursor % across;
    } else if (key == PRESS_UP || key == PRESS_DOWN) {
        state->cursor =
            (state->cursor + (key == PRESS_UP ? sweep->count - across : across)) % sweep->count;
    } else if (key == PRESS_ENTER &&
               app_change(app, changes_copy(&sweep->cells[state->cursor].difference))) {
        app_send(app, (EngineCommand){.kind = DO_RESTART});
        app->scene.view = 0;
    }
    return key == PRESS_ENTER || (key >= PRESS_UP && key <= PRESS_RIGHT);
}

static const Term guide[] = {
    {"", "Each cell is a whole run from step 0, with the live run’s settings but for two. It shows "
         "the score at the end, or the step at which it diverged."},
    {"χ", "What theory says a layer multiplies the squared error by. In the depth × gain grid, it "
          "vanishes left of the line χ = 1 and explodes right of it."},
    {"e", "The next grid."},
    {0},
};

const View sweep_view = {
    {"sweep", "sweep", "a grid of whole runs over two settings"},
    draw,
    .press = press,
    .variants = PRESETS,
    .tend = tend,
    .guide = guide,
};
