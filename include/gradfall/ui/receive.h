// How snapshots reach the app.
#pragma once

#include "gradfall/ui/app.h"

// Takes in the source's newest snapshot. Returns whether there was one.
bool app_receive(App *app);

// After an undo or a seek, only the source knows the settings. This waits a frame for them.
bool app_knows_settings(App *app);

// For an export, which has no screen to keep alive.
void app_wait_for_snapshot(App *app, double seconds);
