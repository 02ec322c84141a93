// The table of views.
#pragma once

#include "gradfall/ui/view/view.h"

extern const View *const view_table[VIEW_COUNT];
const Choice *view_choice(int index);
