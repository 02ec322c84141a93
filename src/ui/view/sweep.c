#include "gradfall/ui/view/sweep.h"
#include "gradfall/draw/figure.h"
#include "gradfall/settings/shape.h"
#include "gradfall/settings/value.h"
#include "gradfall/ui/dispatch.h"
#include "gradfall/ui/panel/list.h"
#include "gradfall/ui/view/view.h"

#include <math.h>
#include <stdlib.h>

enum { BY_ACTIVATION_AND_INIT, PHASE_DIAGRAM, BY_OPTIMIZER_AND_RATE, PRESETS, TYPED = PRESETS };
enum { PHASE_STEPS = 1000, MOST_NAME_COLUMNS = 16, LEAST_TILE_COLUMNS = 8, MOST_TILE_ROWS = 12 };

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

static const struct {
    Ink paper;
    const char *brief; // for a narrow tile
} looks[] = {
    [VERDICT_DIVERGED] = {INK_TILE_OVERFLOWED, "div."},
    [VERDICT_SYMMETRIC] = {INK_TILE_STUCK, "sym."},
    [VERDICT_DEAD] = {INK_TILE_TOO_SMALL, "dead"},
    [VERDICT_EXPLODING] = {INK_TILE_TOO_LARGE, "expl."},
    [VERDICT_SATURATED] = {INK_TILE_STUCK, "sat."},
    [VERDICT_VANISHING] = {INK_TILE_TOO_SMALL, "van."},
    [VERDICT_OVERFITTING] = {INK_TILE_PARTLY, "over."},
    [VERDICT_UNSTABLE] = {INK_TILE_UNSTABLE, "unst."},
    [VERDICT_HEALTHY] = {INK_TILE_LEARNED, "✓"},
    [VERDICT_SLOW] = {INK_TILE_PARTLY, "slow"},
    [VERDICT_UNDERFITTING] = {INK_TILE_PARTLY, "under."},
    [VERDICT_STALLED] = {INK_TILE_STUCK, "stall"},
};

// That a run has stopped is no hint.
static bool shows_verdict(const SweepCell *cell, bool hints) {
    return hints || cell->overflowed;
}

static Ink paper_for(const SweepCell *cell, bool hints) {
    if (shows_verdict(cell, hints))
        return looks[cell->verdict].paper;
    return cell->quality > 0.8   ? INK_TILE_LEARNED
           : cell->quality > 0.5 ? INK_TILE_PARTLY
                                 : INK_TILE_STUCK;
}

static Label result_of(const SweepCell *cell) {
    return cell->overflowed ? label("step %s", format_count(cell->last_step).text)
                            : label("%s", cell->score);
}

static bool fits(Area area, Label text) {
    return text_columns(area.canvas, text.text) <= area.width;
}

static void write_tile(Area face, const SweepCell *cell, bool hints, bool chosen) {
    Style style = INK_ON_PICTURE | ON(paper_for(cell, hints));
    Label result = result_of(cell);
    Label word = label("%s", verdict_choice((int)cell->verdict)->name);
    const char *brief = looks[cell->verdict].brief;
    int y = (face.height - 1) / 2;
    if (shows_verdict(cell, hints) && face.height > 1) {
        draw_text_centred(face, y + 1, style, fits(face, word) ? word.text : brief);
    } else if (shows_verdict(cell, hints)) {
        Label whole = label("%s %s", result.text, word.text);
        Label shorter = label("%s %s", result.text, brief);
        result = fits(face, whole)     ? whole
                 : fits(face, shorter) ? shorter
                 : cell->overflowed    ? word
                                       : result;
    }
    if (chosen)
        draw_fill(area_part(face, 0, y, face.width, 1), ' ', REVERSE);
    draw_text_centred(face, y, (chosen ? REVERSE : style) | BOLD, result.text);
}

// The rows of a tile that hold words. Half a row under them is its margin, and half the gap.
static int face_rows(int height) {
    return height - (height > 1);
}

static bool has_score_line(int height) {
    return face_rows(height) > 3;
}

// Wholly in cells, since an image behind its words would not match their paper.
static void draw_tile(Area tile, const SweepCell *cell, bool hints, bool chosen) {
    Area face = area_cut_top(&tile, face_rows(tile.height));
    if (!cell->done || cell->refused) {
        draw_text_centred(face, (face.height - 1) / 2, chosen ? REVERSE : INK_FAINT,
                          cell->done ? "refused" : "…");
        return;
    }
    Ink paper = paper_for(cell, hints);
    draw_fill(face, ' ', ON(paper));
    if (tile.canvas->colours == COLOURS_256 && tile.canvas->tier != GLYPHS_ASCII)
        draw_fill(tile, U'▀', paper);
    Area line = area_cut_bottom(&face, has_score_line(face.height + tile.height));
    if (!cell->overflowed && cell->quality > 0)
        draw_fill(area_part(line, 1, 0, (int)lround((line.width - 2) * cell->quality), 1), U'─',
                  INK_ON_PICTURE | ON(paper) | BOLD);
    write_tile(face, cell, hints, chosen);
}

static void draw_critical_line(Area grid, Area foot, int x, CriticalGain critical) {
    if (x < 0 || x >= grid.width)
        return;
    figure_upright(figure_on(area_part(grid, x, 0, 1, grid.height), -1, 1, 0, 1), 0, LINE_SOLID,
                   (Brush){INK_TEST, .ascii = '|'});
    draw_text_right(foot, x - 1, 0, INK_VANISHING, "← errors shrink");
    int end = draw_text(
        foot, x, 0, INK_TEST | BOLD,
        label(critical.jumps ? "↑ theory: χ jumps over 1 near %.2g" : "↑ theory’s edge: gain %.3g",
              critical.gain)
            .text);
    draw_text_if_free(foot, end + 2, 0, INK_EXPLODING,
                      foot.width - end > 15 ? "errors grow →" : "grow →");
}

// In full, since a tile may be too small for it.
static void describe_choice(Area row, const Scene *scene) {
    const SweepFindings *sweep = sweep_in(scene);
    const SweepCell *cell = &sweep->cells[scene->sweep.cursor];
    Changes changes = grid_cell(sweep->grid, scene->sweep.cursor);
    int x = draw_text(row, 1, 0, INK_KEY | BOLD, "Enter");
    for (int i = 0; i < changes.count; i++)
        x = draw_text(row, x, 0, INK_PLAIN,
                      label("%s %s %s", i ? "," : " runs", changes.items[i].setting->choice.name,
                            changes.items[i].value)
                          .text);
    changes_free(&changes);
    hotspot_key(area_part(row, 1, 0, x - 1, 1), PRESS_ENTER);
    if (!cell->done || cell->refused || !shows_verdict(cell, scene->hints))
        return;
    const Choice *verdict = verdict_choice((int)cell->verdict);
    x = draw_text(row, x + 2, 0, verdict_style(cell->verdict) | BOLD, verdict->title);
    draw_text_if_free(row, x + 1, 0, INK_FAINT, verdict->summary);
}

static int name_columns(const Canvas *canvas, const Grid *grid) {
    if (grid->axis_count < 2)
        return 1;
    int widest = text_columns(canvas, grid->axes[0].items->setting->choice.name);
    FOR_EACH (const Change, change, grid->axes[0].items, grid->axes[0].count)
        widest = MAX(widest, text_columns(canvas, change->value));
    return MIN(widest, MOST_NAME_COLUMNS) + 2;
}

// The first click chooses a tile, and the second runs it.
static void click_tile(App *app, Click click) {
    const SweepFindings *sweep = sweep_in(&app->scene);
    if (sweep && list_click(&app->scene.sweep.cursor, sweep->grid->count, click))
        app_press(app, PRESS_ENTER);
}

// A grid that is too large for the window scrolls with the cursor.
static void draw_grid(Area area, const Scene *scene) {
    const SweepState *state = &scene->sweep;
    const SweepFindings *sweep = sweep_in(scene);
    const Changes *across = &sweep->grid->axes[sweep->grid->axis_count - 1];
    int rows = sweep->grid->count / across->count;
    bool has_theory = !isnan(sweep->critical.gain);
    int spare = area.height - 1 - has_theory;
    int height = CLAMP(spare / rows, 1, MOST_TILE_ROWS);
    // Tiles that have room for their words are not shrunk for it.
    describe_choice(area_cut_bottom(&area, spare > rows * height || (height == 1 && spare > 2)),
                    scene);
    Area heading = area_cut_top(&area, 1);
    area.height = MIN(area.height, rows * height + has_theory);
    Area foot = area_cut_bottom(&area, has_theory);
    Area with_names = area;
    Area names = area_cut_left(&area, name_columns(area.canvas, sweep->grid));
    draw_text_right(area_cut_left(&heading, names.width), names.width - 1, 0, INK_FAINT,
                    sweep->grid->axis_count > 1 ? sweep->grid->axes[0].items->setting->choice.name
                                                : "");
    area_cut_left(&foot, names.width);
    int width = MAX(area.width / across->count, LEAST_TILE_COLUMNS + 1);
    int middle = (face_rows(height) - 1 - has_score_line(height)) / 2;
    int left = list_top(state->cursor % across->count, across->count, MAX(area.width / width, 1));
    int top = list_top(state->cursor / across->count, rows, MAX(area.height / height, 1));
    int right = MIN(across->count, left + MAX(area.width / width, 1));
    for (int column = left; column < right; column++) {
        Area above = area_part(heading, (column - left) * width, 0, width - 1, 1);
        const Change *change = &across->items[column];
        Label named = label("%s %s", change->setting->choice.name, change->value);
        draw_text_centred(above, 0, BOLD,
                          column == left && fits(above, named) ? named.text : change->value);
    }
    for (int row = top; row < rows && (row - top) * height < area.height; row++) {
        if (sweep->grid->axis_count > 1)
            draw_text_right(names, names.width - 1, (row - top) * height + middle, BOLD,
                            sweep->grid->axes[0].items[row].value);
        for (int column = left; column < right; column++) {
            int index = row * across->count + column;
            Area tile =
                area_part(area, (column - left) * width, (row - top) * height, width - 1, height);
            hotspot_click(tile, click_tile, index);
            draw_tile(tile, &sweep->cells[index], scene->hints, index == state->cursor);
        }
    }
    if (has_theory)
        draw_critical_line(area, foot, (CRITICAL_GAINS / 2 - left) * width - 1, sweep->critical);
    // In the gap before the tile, whose score may fill it.
    draw_cell(with_names, names.width + (state->cursor % across->count - left) * width - 1,
              (state->cursor / across->count - top) * height + middle, U'▸', BOLD);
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
    Label sentence =
        label(scene->sweep.variant == PHASE_DIAGRAM
                  ? "Each tile is a whole run of %s steps. Gain multiplies the starting "
                    "weights: the deeper the network, the nearer the line it must be."
                  : "Each tile is a whole run of %s steps, with its score at the end. "
                    "The arrows choose one, and `Enter` makes it the live run.",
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
    {"", "Each tile is a whole run from step 0, with the live run’s settings but for two. It shows "
         "the score at the end, or the step at which it diverged."},
    {"colours", "Green has learned, and pale green falls short with sound gradients. Blue has too "
                "little gradient, orange too much, and red has overflowed. Olive is unstable, and "
                "grey is stuck for another reason."},
    {"line", "The white line in a large tile runs from guessing to a perfect score."},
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
