// A setting's value as text, and back.
#pragma once

#include "gradfall/settings/setting.h"

bool value_parse(Settings *settings, const Setting *setting, const char *text, Error *error);

// Text that value_parse reads back to the same value. The caller frees it.
char *value_text(const Settings *settings, const Setting *setting);

// The same, cut short and safe to print.
Label value_label(const Settings *settings, const Setting *setting);

// What the setting takes: "0 to 1000", or its choices.
Label value_range(const Setting *setting);

// The value of a count or a real.
double value_number(const Settings *settings, const Setting *setting);

// The next value up (+1) or down (-1), or "" where there is none.
Label value_neighbour(const Settings *settings, const Setting *setting, int direction);

// The row that is chosen, of a setting that has choices.
const Choice *value_choice(const Settings *settings, const Setting *setting);
