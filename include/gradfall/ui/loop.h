#pragma once

#include "gradfall/ui/app.h"

// Runs the app on the open terminal until it quits, or the terminal says to end.
void loop_run(App *app);
