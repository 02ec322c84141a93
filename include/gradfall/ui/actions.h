// Everything that a key can do. The keys, the menu, the prompt and the help all read this table.
#pragma once

#include "gradfall/ui/action.h"

extern const Action action_table[];
const Choice *action_choice(int index);

// Each NULL if there is none.
const Action *action_for_key(int key);

const Action *action_named(const char *name);

// The one that makes just the hint's changes to these settings: its own, unless another does.
const Action *action_for_hint(const Hint *hint, const Settings *settings);

// The key that gives a setting this value, or PRESS_NONE.
int key_for_value(const char *setting, const char *value);

// Closes the panel, and runs the action whose place in the table is the click's index.
ClickHandler click_action;
