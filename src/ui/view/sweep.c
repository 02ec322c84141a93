#include "gradfall/ui/view/sweep.h"
#include "gradfall/draw/bar.h"
#include "gradfall/settings/shape.h"
#include "gradfall/settings/value.h"
#include "gradfall/ui/panel/list.h"
#include "gradfall/ui/view/view.h"

#include <math.h>
#include <stdlib.h>

enum { BY_ACTIVATION_AND_INIT, PHASE_DIAGRAM, BY_OPTIMIZER_AND_RATE, PRESETS, TYPED = PRESETS };
enum { PHASE_STEPS = 1000, NAME_COLUMNS = 11, LEAST_CELL_COLUMNS = 8 };

static const SweepFindings *sweep_in(const Scene *scene) {
    return (const SweepFindings *)scene->findings[SEARCH_SWEEP];
}

static char *axes_for(const Scene *scene, int variant) {
    if (variant == PHASE_DIAGRAM)
        return copy_string(
            label("%s=2,5,10,20,40,80", depth_setting(&scene->settings)->choice.name).text);
    if (variant == BY_OPTIMIZER_AND_RATE)
        return copy_string("optimizer=sgd,momentum,rmsprop,adam lr=0.0003,0.003,0.03,0.3,3");
    return copy_string(variant == TYPED ? scene->sweep.typed : USUAL_SWEEP);
}

static void follow_settings(App *app) {
    Scene *scene = &app->scene;
    SweepState *state = &scene->sweep;
    const SweepFindings *sweep = sweep_in(scene);
    if (sweep && state->variant == scene_variant(scene) &&
        grid_covers_difference(sweep->grid, sweep->start, &scene->settings))
        return;
    state->variant = scene_variant(scene);
    bool phases = state->variant == PHASE_DIAGRAM;
    app_send(app, (SourceCommand){DO_SEARCH, phases ? PHASE_STEPS : USUAL_STEPS,
                                  .scripts = {script_new(&scene->settings, NULL)},
                                  .search = SEARCH_SWEEP, .axes = axes_for(scene, state->variant),
                                  .about_critical_gain = phases});
    if (sweep_in(scene))
        state->cursor = MIN(state->cursor, sweep_in(scene)->grid->count - 1);
}

// The grid fills only while it is in view.
static void tend(App *app, bool shown) {
    if (shown)
        follow_settings(app);
    app_send(app, (SourceCommand){DO_HOLD_SEARCH, !shown, .search = SEARCH_SWEEP});
}

void sweep_as_typed(App *app, const char *axes) {
    Scene *scene = &app->scene;
    Error error;
    Grid grid;
    bool fits =
        grid_parse(&grid, *axes ? axes : USUAL_SWEEP, &error) &&
        (grid.axis_count <= 2 ||
         FAIL_USAGE(&error, "the screen has room for two settings; gradfall sweep takes more"));
    grid_free(&grid);
    if (!fits) {
        app_complain(app, &error);
        return;
    }
    free(scene->sweep.typed);
    scene->sweep.typed = copy_string(axes);
    scene->sweep.variant = -1;
    scene->view = VIEW_SWEEP;
    scene->variants[scene->view] = *axes ? TYPED : BY_ACTIVATION_AND_INIT;
}

static Ink paper_for(const SweepCell *cell, bool hints) {
    if (cell->quality > 0.8)
        return INK_REGION + 17;
    if (hints && verdict_flow(cell->verdict) == FLOW_TOO_SMALL)
        return INK_REGION + 8;
    if (hints && verdict_flow(cell->verdict) == FLOW_TOO_LARGE)
        return INK_REGION + 2;
    return cell->quality > 0.5 ? INK_REGION + 16 : INK_REGION;
}

static void draw_sweep_cell(Area area, const SweepCell *cell, bool chosen, bool hints) {
    Label score = label(cell->done ? "refused" : "…");
    Label word = {""};
    Style style = INK_FAINT;
    if (cell->done && !cell->refused) {
        score = cell->overflowed ? label("step %s", format_count(cell->last_step).text)
                                 : label("%s", cell->score);
        word =
            label("%s", hints || cell->overflowed ? verdict_choice((int)cell->verdict)->name : "");
        style = INK_ON_PICTURE | ON(paper_for(cell, hints));
    }
    draw_fill(area, ' ', style);
    draw_text_centred(area, (area.height - 1) / 2, style | BOLD,
                      area.height > 1 ? score.text : label("%s %.4s", score.text, word.text).text);
    draw_text_centred(area, (area.height + 1) / 2, style, word.text);
    if (chosen)
        area_restyle(area_part(area, 0, (area.height - 1) / 2, area.width, 1),
                     style | REVERSE | BOLD);
}

static void draw_critical_line(Area grid, Area foot, int cell_width, CriticalGain critical) {
    int x = CRITICAL_GAINS / 2 * cell_width - 1;
    draw_fill(area_part(grid, x, 0, 1, grid.height), U'┃', INK_TEST | BOLD);
    draw_text(foot, x, 0, INK_TEST | BOLD,
              label(critical.jumps ? "↑ theory: χ jumps over 1 near %.2g"
                                   : "↑ theory: χ = 1 at gain %.3g",
                    critical.gain)
                  .text);
}

// A grid that is too large for the window scrolls with the cursor.
static void draw_grid(Area area, const Scene *scene) {
    const SweepState *state = &scene->sweep;
    const SweepFindings *sweep = sweep_in(scene);
    const Changes *across = &sweep->grid->axes[sweep->grid->axis_count - 1];
    int rows = sweep->grid->count / across->count;
    Area foot = area_cut_bottom(&area, !isnan(sweep->critical.gain));
    Area heading = area_cut_top(&area, 1);
    Area with_names = area;
    Area names = area_cut_left(&area, state->variant == PHASE_DIAGRAM ? 7 : NAME_COLUMNS + 1);
    draw_text(area_cut_left(&heading, names.width), 1, 0, INK_FAINT,
              sweep->grid->axis_count > 1 ? sweep->grid->axes[0].items->setting->choice.name : "");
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
        if (sweep->grid->axis_count > 1)
            draw_text_right(names, names.width - 1, (row - top) * height + (tall - 1) / 2, BOLD,
                            sweep->grid->axes[0].items[row].value);
        for (int column = left; column < across->count; column++) {
            int index = row * across->count + column;
            draw_sweep_cell(
                area_part(area, (column - left) * width, (row - top) * height, width - 1, tall),
                &sweep->cells[index], index == state->cursor, scene->hints);
        }
    }
    if (!isnan(sweep->critical.gain) && left == 0)
        draw_critical_line(area_part(area, 0, 0, area.width, rows * height), foot, width,
                           sweep->critical);
    // In the gap before the cell, whose score may fill it.
    draw_cell(with_names, names.width + (state->cursor % across->count - left) * width - 1,
              (state->cursor / across->count - top) * height + (tall - 1) / 2, U'▸', BOLD);
}

static void draw(Area body, const Scene *scene) {
    static const char *const next[] = {"depth × gain", "optimizer × lr", "activation × init",
                                       "activation × init"};
    const SweepFindings *sweep = sweep_in(scene);
    if (!sweep)
        return;
    Label title = label("sweep: %s", sweep->grid->axes[0].items->setting->choice.name);
    if (sweep->grid->axis_count > 1)
        append(title.text, sizeof title.text, " ↓ × %s →",
               sweep->grid->axes[1].items->setting->choice.name);
    Label sentence = label("Each cell is a whole run of %s steps, with its score and verdict. "
                           "Arrows choose one, and `Enter` makes it the live run.",
                           format_count(sweep->steps).text);
    draw_grid(draw_view_frame(body, title.text, sentence.text, next[scene->sweep.variant]), scene);
    int done = sweep->progress.done;
    draw_box_footnote(body, INK_FAINT,
                      done < sweep->grid->count
                          ? label("%d of %d done", done, sweep->grid->count).text
                          : ":sweep lr=0.1,1 width=8,64 makes your own");
}

static bool press(App *app, int key) {
    SweepState *state = &app->scene.sweep;
    follow_settings(app);
    const SweepFindings *sweep = sweep_in(&app->scene);
    if (!sweep)
        return false;
    int across = sweep->grid->axes[sweep->grid->axis_count - 1].count;
    if (key == PRESS_LEFT || key == PRESS_RIGHT) {
        state->cursor += (state->cursor + (key == PRESS_LEFT ? across - 1 : 1)) % across -
                         state->cursor % across;
    } else if (key == PRESS_UP || key == PRESS_DOWN) {
        state->cursor = (state->cursor + (key == PRESS_UP ? sweep->grid->count - across : across)) %
                        sweep->grid->count;
    } else if (key == PRESS_ENTER && app_change(app, grid_cell(sweep->grid, state->cursor))) {
        app_send(app, (SourceCommand){.kind = DO_RESTART});
        app->scene.view = VIEW_OVERVIEW;
    }
    return key == PRESS_ENTER || (key >= PRESS_UP && key <= PRESS_RIGHT);
}

static const Term guide[] = {
    {"", "Each cell is a whole run from step 0, with the live run’s settings but for two. It shows "
         "the score at the end, or the step at which it diverged."},
    {"χ", "What theory says a layer multiplies the squared error by. In the depth × gain grid, it "
          "vanishes left of the line and explodes right of it. With GELU or SiLU, χ jumps over 1 "
          "at the line, which lies further left for larger inputs."},
    {"e", "The next grid."},
    {0},
};

const View sweep_view = {
    {"sweep", "sweep", "a grid of whole runs over two settings"},
    draw,
    .press = press,
    .variants = PRESETS,
    .tend = tend,
    .needs = CAN(DO_SEARCH),
    .guide = guide,
};
