// The prompt's commands that write files. None replaces a file without asking.
#pragma once

#include "gradfall/ui/app.h"

void save_weights_as(App *app, const char *path);
