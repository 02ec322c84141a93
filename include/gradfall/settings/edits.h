// The values that say what was done by hand: features, set weights, silenced units, added points.
#pragma once

#include "gradfall/settings/setting.h"

// One that fails with no message of its own gets the usual one, which says what it takes.
typedef bool ValueParser(Settings *settings, const Setting *setting, const char *text,
                         Error *error);
typedef void ValueWriter(FILE *out, const Settings *settings, const Setting *setting);

// Weights and points join those that the settings have. Features and units replace them.
ValueParser parse_features, parse_units, parse_weight_edits, parse_points;
ValueWriter write_features, write_units, write_weight_edits, write_points;

// "3 points added", for a setting whose list only grows. Empty for any other.
Label edits_counted(const Settings *settings, const Setting *setting);

// The value of `silence` with one unit silenced, or heard again. Both count from 0. The caller
// frees it.
char *silence_toggled(const Settings *settings, int slot, int unit);

// The value of `features` with one row of feature_choice switched on or off. Switching the last one
// off gives a value that is refused.
Label features_toggled(const Settings *settings, int feature);
