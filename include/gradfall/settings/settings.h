// Every setting, in one table that the command line, the prompt, files and help all read.
#pragma once

#include "gradfall/settings/setting.h"

#include <stdio.h>

extern const Setting setting_table[];
const Choice *setting_choice(int index);
const Choice *switch_choice(int index); // off, on

// The row of a name that is known to exist.
const Setting *setting_named(const char *name);
const Setting *setting_parse_name(const char *name, Error *error);

const Settings *settings_default(void);

// On failure nothing is changed.
bool settings_set(Settings *settings, const Setting *setting, const char *value, Error *error);

// As settings_set, for a change to a run under way: it also lets go of what the change outdates.
bool settings_change(Settings *settings, const Setting *setting, const char *value, Error *error);

// Whether the settings make sense together.
bool settings_check(const Settings *settings, Error *error);

bool setting_takes_file(const Setting *setting);
bool setting_names_file(const Setting *setting, const char *value);

bool setting_is_given(const Settings *settings, const Setting *setting);
bool setting_differs(const Setting *setting, const Settings *a, const Settings *b);

// Whether it has to be written down for `settings` to be reproduced.
bool setting_is_off_default(const Settings *settings, const Setting *setting);

// "activation=relu init=he": what `settings` has that `other` has not.
Label settings_difference(const Settings *settings, const Settings *other);

// What source_open is to be given.
int settings_sequence_length(const Settings *settings);
