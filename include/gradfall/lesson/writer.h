// A run written down, so that it can be made again.
#pragma once

#include "gradfall/settings/script.h"

// As a lesson with no text, which ends at `step`. The scripts after the first are its rivals.
// Nothing is written that would not open.
bool run_file_save(const Script *const *scripts, int count, int64_t step, const char *path,
                   Error *error);
