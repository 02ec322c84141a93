// A run written down, so that it can be made again.
#pragma once

#include "gradfall/run/script.h"

// As a lesson with no text, which ends at `step`.
bool run_file_save(const Script *script, int64_t step, const char *path, Error *error);

// " --depth 30 --at 300:init=he", quoted for a shell.
void write_arguments(FILE *out, const Script *script);
