// What the rows of the action table do.
#pragma once

#include "gradfall/ui/action.h"

typedef void Effector(App *app, const Action *action);

Effector act_assign, act_move_setting, act_toggle_clip, act_freeze, act_own_activation, act_nudge;
Effector act_point_class;
Effector act_pause, act_step, act_pace, act_restart, act_travel, act_jump, act_undo;
Effector act_choose_layer, act_next_view, act_show_view, act_variant, act_theory, act_glyphs;
Effector act_take_hint, act_find_fix, act_lessons, act_pin, act_options, act_prompt, act_menu,
    act_help, act_quit;

// Moves a setting to its next value up or down.
void move_setting(App *app, const Setting *setting, int direction);

// Pauses, and goes to the step, or to the nearest that the run has reached.
void seek_step(App *app, int64_t step);

// Chooses the layer that is the click's index.
ClickHandler click_layer;
