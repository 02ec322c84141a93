// A reading as a JSON record, from which the other formats are made. docs/commands.md lists the
// fields.
#pragma once

#include "gradfall/measure/moment.h"

#include <jansson.h>

json_t *record_of(const Stats *stats, bool with_data);

// null for what is not finite.
json_t *record_number(double value);

// {"activation": "relu", "lr": 0.1}: the values that `changes` assigns, with numbers as numbers.
json_t *record_settings(const Changes *changes);

// "activation=relu lr=0.1", for free(), and the same cut short.
char *record_settings_text(const json_t *settings);
Label record_settings_label(const json_t *settings);
