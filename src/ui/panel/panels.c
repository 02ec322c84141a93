#include "gradfall/ui/panel/panels.h"

extern const Panel options_panel, menu_panel, help_panel, prompt_panel, fixes_panel, lessons_panel,
    replace_panel;

const Panel *const panel_table[PANEL_COUNT] = {
    [PANEL_OPTIONS] = &options_panel, [PANEL_MENU] = &menu_panel,
    [PANEL_HELP] = &help_panel,       [PANEL_PROMPT] = &prompt_panel,
    [PANEL_FIXES] = &fixes_panel,     [PANEL_LESSONS] = &lessons_panel,
    [PANEL_REPLACE] = &replace_panel,
};
