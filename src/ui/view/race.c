#include "gradfall/settings/value.h"
#include "gradfall/ui/pane/panes.h"
#include "gradfall/ui/view/view.h"

#include <string.h>

enum { NUMBER_COLUMNS = 9, LEAST_PLOT_ROWS = 8, FRAME_AND_RESULT = 3 };

static bool lanes_differ_in(const Snapshot *snapshot, const Setting *setting) {
    for (int i = 1; i < snapshot->lane_count; i++)
        if (setting_differs(setting, &snapshot->lanes[0].settings, &snapshot->lanes[i].settings))
            return true;
    return false;
}

// Its own values of the settings that are not the same in all. A name such as relu speaks for
// itself.
static Label lane_name(const Snapshot *snapshot, int index, uint64_t differing) {
    Label name = label("%c", 'A' + index);
    for (int i = 0; setting_choice(i); i++) {
        const Setting *setting = &setting_table[i];
        bool speaks = setting->choices && choice_count(setting->choices) > 3;
        if (differing >> i & 1)
            append(name.text, sizeof name.text, " %s%s%s", speaks ? "" : setting->choice.name,
                   speaks ? "" : " ", value_label(&snapshot->lanes[index].settings, setting).text);
    }
    append(name.text, sizeof name.text, differing ? "" : index ? " pinned" : " live");
    return name;
}

static void draw_result(Area row, const Scene *scene, const Lane *lane) {
    int x =
        draw_text(row, 1, 0, BOLD,
                  lane->stats->overflow ? "" : label("%s ", stats_score(lane->stats).text).text);
    if (scene->hints || lane->stats->overflow)
        draw_text(row, x, 0, verdict_style(lane->explanation.verdict) | BOLD,
                  verdict_choice((int)lane->explanation.verdict)->name);
}

static void draw_lane(Area area, const Scene *scene, int index, const char *name, bool labelled) {
    const Lane *lane = &scene->snapshot->lanes[index];
    Style colour = (Style)(INK_LANE + index);
    Area inside = draw_box(area, name);
    area_restyle(area_part(area, 2, 0, MIN(text_columns(area.canvas, name), area.width - 3), 1),
                 colour | BOLD);
    draw_result(area_cut_top(&inside, 1), scene, lane);
    RowPlan plan = rows_plan(lane->stats->count, inside.height, 3);
    if (labelled)
        draw_row_labels(&inside, plan, scene);
    else
        hotspot_rows(inside, plan);
    area_cut_left(&inside, !labelled);
    area_cut_right(&inside, 1);
    draw_bar_column(
        inside, scene,
        (BarColumn){lane, BARS_GRADIENT, plan, false, inside.width >= 24 ? NUMBER_COLUMNS : 0,
                    area_part(area, inside.x - area.x - 1, area.height - 1, inside.width + 1, 1)});
}

static void draw(Area body, const Scene *scene) {
    const Snapshot *snapshot = scene->snapshot;
    if (snapshot->lane_count == 1) {
        Area inside = draw_box(body, "race");
        draw_paragraph(
            area_centre(inside, MIN(inside.width - 2, 60), 4), INK_PLAIN,
            "Press `p` to pin this run as a rival, and then change a setting. Up to four runs "
            "train on the same batches, with their gradients side by side. `P` ends the race.");
        return;
    }
    uint64_t differing = 0;
    int layers = 0;
    bool same_depth = true;
    for (int i = 0; setting_choice(i); i++)
        differing |= (uint64_t)lanes_differ_in(snapshot, &setting_table[i]) << i;
    for (int i = 0; i < snapshot->lane_count; i++) {
        layers = MAX(layers, snapshot->lanes[i].stats->count);
        same_depth &= snapshot->lanes[i].stats->count == snapshot->lanes[0].stats->count;
    }
    int room = body.height - MAX(MIN(LEAST_PLOT_ROWS, body.height / 2), body.height / 3) -
               FRAME_AND_RESULT;
    // Pools of one size keep a staircase straight, and the loss gets the rows that they leave.
    int pool = room > 1 && room < layers ? DIVIDE_UP(layers - 1, room - 1) : 0;
    RowPlan plan = rows_plan(layers, pool ? DIVIDE_UP(layers - 1, pool) + 1 : room, 3);
    Area bars = area_cut_top(&body, plan.count * plan.thickness + FRAME_AND_RESULT);
    // The first lane has the labels' columns on top of its share, so that all axes are equally
    // long.
    int labels = same_depth ? row_labels_width(plan) - 1 : 0;
    int each = (bars.width - 1 - labels) / snapshot->lane_count;
    for (int i = 0; i < snapshot->lane_count; i++) {
        int x = i * each + (i ? labels : 0);
        draw_lane(area_part(bars, x, 0, each + 1 + (i ? 0 : labels), bars.height), scene, i,
                  lane_name(snapshot, i, differing).text, i == 0 || !same_depth);
    }
    draw_loss_pane(body, scene);
    draw_box_note(body, INK_FAINT,
                  body.canvas->for_print ? "bars are gradients"
                                         : "bars are gradients; keys change A");
}

static const Term guide[] = {
    {"", "Each box is a run, with a gradient bar for each layer, its score and its verdict. All "
         "train on the same batches. Keys change only A, but new data or a new seed goes to all."},
    {"p, P", "Pin A as one more rival, and end the race."},
    {0},
};

const View race_view = {
    {"race", "race", "up to four runs side by side, on the same batches"},
    .draw = draw,
    .guide = guide,
};
