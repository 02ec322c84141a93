// A run written down, so that it can be made again.
#pragma once

#include "gradfall/run/script.h"

// As a lesson with no text, which ends at `step`.
bool run_file_save(const Script *script, int64_t step, const char *path, Error *error);
