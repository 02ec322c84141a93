#pragma once

#include "gradfall/data/table.h"

// Makes or reads the rows that `spec` names. A file that has not changed is not read again.
// `length` is that of a sequence, or 0 for a table; the source must suit it.
Table *source_open(const DataSpec *spec, int64_t seed, int length, Error *error);
bool source_suits(const DataSpec *spec, bool sequences);

// The name to show for it, safe to print.
Label source_name(const DataSpec *spec);
