// The table of panels.
#pragma once

#include "gradfall/ui/panel/panel.h"

extern const Panel *const panel_table[PANEL_COUNT]; // NULL for PANEL_NONE
