// A run as a command line.
#pragma once

#include "gradfall/settings/script.h"

#include <stdio.h>

// " --depth 30 --at 300:init=he", quoted for a shell.
void write_arguments(FILE *out, const Script *script);
