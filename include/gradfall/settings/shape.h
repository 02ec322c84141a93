// What keys and the header need to know of the model, so that they need not ask which it is.
#pragma once

#include "gradfall/base/text.h"
#include "gradfall/settings/script.h"

// The setting that says how many rows there are: depth, or length.
const Setting *depth_setting(const Settings *settings);

// The place in a PerLayer of the layer that a row shows.
int settings_row_slot(const Settings *settings, int row);

// Gives the hidden layer in `slot` the activation after the one that it has.
void settings_next_own_activation(Settings *settings, int slot);

// The value of `layers` with each layer one stop wider (+1) or narrower (-1), for the caller to
// free. NULL where one width serves for all.
char *uneven_widths_moved(const Settings *settings, int direction);

// "10 layers of 32"
Label shape_label(const Settings *settings);

// An init or model key is a fresh start, which no forgotten gain or activation may spoil.
Changes changes_for_key(const Settings *settings, const Setting *setting, const char *value);

// The learning rate that often suits the chosen optimizer.
double settings_usual_rate(const Settings *settings);
