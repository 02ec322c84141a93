// Which files a script reads, so that no output replaces one.
#pragma once

#include "gradfall/settings/script.h"

// The setting that ever makes the script read `path`, or NULL.
const Setting *script_reads(const Script *script, const char *path);

// For `return` where an output would replace an input. `role` is as in "data" or "lesson".
bool refuse_to_replace(const char *path, const char *role, Error *error);
