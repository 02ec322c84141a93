// How layers are dealt out to rows. With more layers than rows, neighbours share one.
#pragma once

#include "gradfall/ui/scene.h"

typedef struct {
    int layers;
    int count;     // of rows
    int thickness; // lines in each
} RowPlan;

typedef struct {
    int first, last;
} LayerRange;

RowPlan rows_plan(int layers, int lines, int most_thickness);
LayerRange rows_range(RowPlan plan, int row);
Area rows_area(RowPlan plan, Area area, int row);

// "3", "11-20" or "out"
Label range_label(RowPlan plan, LayerRange range);

// A click on a row chooses its first layer.
void hotspot_rows(Area area, RowPlan plan);

// The labels, with the chosen layer marked. Takes their columns off `area`, all of which is then
// hotspot_rows.
void draw_row_labels(Area *area, RowPlan plan, const Scene *scene);

int row_labels_width(RowPlan plan);
