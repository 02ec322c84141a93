// Where the overview's panes go. A pane that has to be dropped has no size.
#pragma once

#include "gradfall/ui/scene.h"

typedef struct {
    Area layers, loss, prediction; // neighbours share a column
} Layout;

// `named_rows` is how many classes the prediction lists by name, or 0 where it is a picture.
Layout layout_overview(Area body, int layers, int named_rows);
