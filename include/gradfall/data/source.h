#pragma once

#include "gradfall/data/table.h"

// Makes or reads the rows that `spec` names. A file that has not changed is not read again.
Table *source_open(const DataSpec *spec, int64_t seed, Error *error);

// The name to show for it, safe to print.
Label source_name(const DataSpec *spec);
