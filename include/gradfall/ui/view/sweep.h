// The sweep view's way in from the prompt.
#pragma once

#include "gradfall/ui/app.h"

// Opens the sweep view on axes such as "lr=0.1,1 width=8,64".
void sweep_as_typed(App *app, const char *axes);
