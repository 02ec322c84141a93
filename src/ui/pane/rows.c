#include "gradfall/ui/pane/rows.h"

#include "gradfall/draw/write.h"
#include "gradfall/ui/effects.h"

#include <string.h>

RowPlan rows_plan(int layers, int lines, int most_thickness) {
    if (lines >= layers)
        return (RowPlan){layers, layers, MIN(lines / layers, most_thickness)};
    return (RowPlan){layers, MAX(lines, 0), 1};
}

// The output layer keeps a row to itself.
LayerRange rows_range(RowPlan plan, int row) {
    if (plan.count == 1)
        return (LayerRange){0, plan.layers - 1};
    int hidden = plan.layers - 1;
    if (row == plan.count - 1)
        return (LayerRange){hidden, hidden};
    return (LayerRange){row * hidden / (plan.count - 1), (row + 1) * hidden / (plan.count - 1) - 1};
}

Area rows_area(RowPlan plan, Area area, int row) {
    return area_part(area, 0, row * plan.thickness, area.width, plan.thickness);
}

Label range_label(RowPlan plan, LayerRange range) {
    if (range.last == plan.layers - 1)
        return label(range.first == range.last ? "out" : "all");
    return range.first == range.last ? label("%d", range.first + 1)
                                     : label("%d-%d", range.first + 1, range.last + 1);
}

// The last hidden row has the longest.
int row_labels_width(RowPlan plan) {
    return 2 +
           (plan.count < 2
                ? 3
                : MAX(3, (int)strlen(range_label(plan, rows_range(plan, plan.count - 2)).text)));
}

void hotspot_rows(Area area, RowPlan plan) {
    for (int row = 0; row < plan.count; row++)
        hotspot_click(rows_area(plan, area, row), click_layer, rows_range(plan, row).first);
}

void draw_row_labels(Area *area, RowPlan plan, const Scene *scene) {
    hotspot_rows(*area, plan);
    int widest = row_labels_width(plan) - 2;
    Area labels = area_cut_left(area, widest + 2);
    int pretraining = scene->snapshot->pretraining_layer;
    int marked = pretraining >= 0 ? pretraining : scene->layer;
    for (int row = 0; row < plan.count; row++) {
        LayerRange range = rows_range(plan, row);
        bool chosen = marked >= range.first && marked <= range.last;
        Area line = rows_area(plan, labels, row);
        draw_text_right(line, widest + 1, plan.thickness / 2, chosen ? INK_KEY | BOLD : INK_PLAIN,
                        range_label(plan, range).text);
        if (chosen)
            draw_cell(line, 0, plan.thickness / 2, U'▸', INK_KEY | BOLD);
    }
}
