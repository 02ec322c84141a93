// The prompt's way in for pasted text.
#pragma once

#include "gradfall/ui/app.h"

void prompt_paste(App *app, int character); // ignored unless the prompt is open
